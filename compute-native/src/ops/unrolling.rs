//! Unrolls a loop that the optimiser would not.

use super::Checked;

/// How many copies of the innermost bodies a loop unrolls to, given those of the loops inside it.
pub const fn copies(rounds: i128, mut inner: &[i128]) -> i128 {
    let mut each = 0i128;
    while let [first, rest @ ..] = inner {
        (each, inner) = (each.saturating_add(*first), rest);
    }
    if each > 1 { rounds.saturating_mul(each) } else { rounds }
}

/// Gives a closure its signature, and a position where it can have an attribute.
#[inline(always)]
pub fn with_round<I: Iterator, Round: FnMut(I::Item) -> Checked<()>>(
    sequence: I,
    round: Round,
) -> (I, Round) {
    (sequence, round)
}

/// Runs up to `N` rounds, which is at most 16, with no loop.
#[inline(always)]
pub fn unroll<const N: usize, I: Iterator>(
    sequence: &mut I,
    round: &mut impl FnMut(I::Item) -> Checked<()>,
) -> Checked<()> {
    macro_rules! rounds {
        ($($number:literal)*) => {$(
            if const { $number < N } {
                if let Some(element) = sequence.next() {
                    (*round)(element)?;
                }
            }
        )*};
    }
    rounds!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    Ok(())
}
