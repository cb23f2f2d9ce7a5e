KERNEL void entry(OUTPUT(float) out, INPUT(float) grid, unsigned side, unsigned threads) {
    unsigned i = THREAD_X;
    if (i >= threads) return;
    unsigned x = i % side;
    if (x > 0 && x + 1 < side && i >= side && i + side < threads) {
        out[i] = 0.25f * (grid[i - side] + grid[i - 1] + grid[i + 1] + grid[i + side]);
    } else {
        out[i] = grid[i];
    }
}
