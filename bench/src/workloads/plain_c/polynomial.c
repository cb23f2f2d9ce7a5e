KERNEL void entry(OUTPUT(float) out, INPUT(float) x, unsigned degree, unsigned threads) {
    unsigned i = THREAD_X;
    if (i >= threads) return;
    float t = 1.0f - x[i] * 0.001f;
    float sum = 1.0f;
    for (unsigned power = 0; power < degree; power++) sum = fma(sum, t, 0.5f);
    out[i] = sum;
}
