KERNEL void entry(OUTPUT(float) out, INPUT(float) grid, unsigned side, unsigned threads) {
    unsigned x = THREAD_X, y = THREAD_Y, i = y * side + x;
    if (x >= side || y >= side) return;
    if (x > 0 && x + 1 < side && y > 0 && y + 1 < side) {
        out[i] = 0.25f * (grid[i - side] + grid[i - 1] + grid[i + 1] + grid[i + side]);
    } else {
        out[i] = grid[i];
    }
}
