//! Compares a kernel with the same text compiled by rustc alone.

use std::fmt::Debug;

use compute::prelude::*;

/// Runs `$body` on each input as a kernel and as an ordinary closure, and compares the results.
///
/// The second form is a list of expressions, each cast to the output type. One that would panic
/// in plain Rust is followed by `=>` and what it should equal.
macro_rules! same_as_rust {
    ($device:expr, $inputs:expr, |$input:tt: $ty:ty| -> $output:ty $body:block) => {{
        #[compute::kernel]
        fn subject($input: $ty) -> $output $body

        #[compute::kernel]
        fn apply(output: &mut $output, input: &$ty) {
            *output = subject(*input);
        }

        crate::reference::compare($device, $inputs, |output, input| apply::launch(output, input), |$input: $ty| -> $output { $body }, &[])?
    }};
    ($device:expr, $inputs:expr, |$input:tt: $ty:ty| each as $output:ty [$($expression:expr $(=> $expected:expr)?),* $(,)?]) => {{
        const LABELS: &[&str] = &[$(stringify!($expression)),*];

        #[compute::kernel]
        fn apply(output: &mut [$output; LABELS.len()], input: &$ty) {
            let $input = *input;
            *output = [$($expression as $output),*];
        }

        #[allow(clippy::unnecessary_cast, reason = "some expressions have the output's type already")]
        let reference = |$input: $ty| [$(same_as_rust!(@last $expression $(, $expected)?) as $output),*];
        crate::reference::compare($device, $inputs, |output, input| apply::launch(output, input), reference, LABELS)?
    }};
    (@last $only:expr) => { $only };
    (@last $first:expr, $second:expr) => { $second };
}
pub(crate) use same_as_rust;

/// Results are compared as text, so that the sign of a zero counts and one NaN equals another.
pub fn compare<Input: Element + Debug, Output: Element + Debug>(
    device: &Device,
    inputs: impl IntoIterator<Item = Input>,
    launch: impl FnOnce(&mut Buffer<Output>, &Buffer<Input>) -> compute::Result<()>,
    reference: impl Fn(Input) -> Output,
    labels: &[&str],
) -> crate::Outcome {
    let inputs: Vec<Input> = inputs.into_iter().collect();
    let mut outputs = Buffer::zeros(device, inputs.len())?;
    launch(&mut outputs, &Buffer::from_slice(device, &inputs)?)?;
    assert!(!inputs.is_empty());
    for (input, output) in inputs.into_iter().zip(outputs.into_vec()?) {
        let (found, expected) = (format!("{output:?}"), format!("{:?}", reference(input)));
        for (label, (found, expected)) in labels.iter().zip(found.split(", ").zip(expected.split(", "))) {
            assert_eq!(found, expected, "`{label}` of {input:?}");
        }
        assert_eq!(found, expected, "of {input:?}");
    }
    Ok(())
}

/// A fixed stream of random bits.
pub fn random() -> impl Iterator<Item = u64> {
    (1u64..).map(|step| {
        let bits = step.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bits = (bits ^ bits >> 31).wrapping_mul(0xd6e8_feb8_6659_fd93);
        bits ^ bits >> 32
    })
}

/// Every pair of `edges`, then pairs of `others`, each with a third value from either.
pub fn triples<T: Copy>(edges: &[T], others: impl Iterator<Item = T>) -> Vec<[T; 3]> {
    let others: Vec<T> = others.take(900).collect();
    let pairs = edges.iter().flat_map(|&a| edges.iter().map(move |&b| (a, b)));
    let thirds = random().map(|bits| edges[bits as usize % edges.len()]);
    pairs.zip(thirds).map(|((a, b), c)| [a, b, c]).chain(others.as_chunks().0.iter().copied()).collect()
}
