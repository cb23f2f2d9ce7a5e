HELPER float normal_cdf(float d) {
    float k = 1.0f / (1.0f + 0.2316419f * fabs(d));
    float series =
        k * (0.31938153f + k * (-0.35656378f + k * (1.7814779f + k * (-1.821256f + k * 1.3302745f))));
    float tail = 0.3989423f * exp(-0.5f * d * d) * series;
    return d > 0.0f ? 1.0f - tail : tail;
}

KERNEL void entry(OUTPUT(float) call, INPUT(float) spot, INPUT(float) strike, INPUT(float) years,
                  float volatility, unsigned threads) {
    unsigned i = THREAD_X;
    if (i >= threads) return;
    float rate = 0.02f;
    float spread = volatility * sqrt(years[i]);
    float drift = (rate + 0.5f * volatility * volatility) * years[i];
    float d = (log(spot[i] / strike[i]) + drift) / spread;
    call[i] = spot[i] * normal_cdf(d) - strike[i] * exp(-rate * years[i]) * normal_cdf(d - spread);
}
