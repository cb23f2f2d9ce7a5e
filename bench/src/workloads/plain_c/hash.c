KERNEL void entry(OUTPUT(unsigned) out, INPUT(unsigned) key, unsigned seed, unsigned threads) {
    unsigned i = THREAD_X;
    if (i >= threads) return;
    unsigned bits = key[i];
    for (unsigned pass = 0; pass < 8; pass++) {
        bits += seed ^ pass;
        bits = (bits ^ (bits >> 16)) * 0x85ebca6bu;
        bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
        bits = (bits << 7) | (bits >> 25);
    }
    out[i] = bits;
}
