//! Test data.

/// Bytes that depend on the seed, in which a piece that is out of place shows.
pub fn sample(seed: usize, len: usize) -> Vec<u8> {
    // A prime period lines up with no piece or slot, and repeating it is quick in a debug build.
    const PERIOD: u64 = 4099;
    let mix = |n: u64| (n * n + seed as u64 * (n + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15).to_be_bytes()[0];
    let mut bytes = (0..PERIOD).map(mix).collect::<Vec<u8>>().repeat(len.div_ceil(PERIOD as usize));
    bytes.truncate(len);
    bytes
}
