KERNEL void entry(OUTPUT(float4) y, INPUT(float4) x, float a, unsigned threads) {
    unsigned i = THREAD_X;
    if (i >= threads) return;
    float4 sum = y[i], term = x[i];
    sum.x += a * term.x;
    sum.y += a * term.y;
    sum.z += a * term.z;
    sum.w += a * term.w;
    y[i] = sum;
}
