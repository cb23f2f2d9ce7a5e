//! The kernels, each in the forms that the libraries need.

pub mod arithmetic;
pub mod indexing;
pub mod math;
mod plain_c;
pub mod streaming;

use anyhow::{Context, Result};
use compute::Buffer;

pub use self::plain_c::PlainC;
use crate::host_array::HostArray;
use crate::value::Tolerance;

/// A kernel that writes `len` of `O`, from some arrays of `len` of `I` and one parameter `P`.
#[derive(Clone, Copy)]
pub struct Workload<I: compute::Element, O: compute::Element, P> {
    pub name: &'static str,
    pub len: usize,
    pub inputs: usize,
    pub parameter: P,
    pub ours: OurLaunch<I, O, P>,
    pub rayon: Option<RayonLoop<I, O, P>>,
    pub plain_c: Option<PlainC>,
    pub expected: Reference<I, O, P>,
    pub tolerance: Tolerance,
}

type OurLaunch<I, O, P> = fn(&mut Buffer<O>, &[Buffer<I>], P) -> compute::Result<()>;
type RayonLoop<I, O, P> = fn(&mut [O], &[HostArray<I>], P, Grain);
/// Gives the output at an index, from the output that was there before.
type Reference<I, O, P> = fn(usize, O, &[HostArray<I>], P) -> O;

/// The fewest items that rayon may give to a task.
#[derive(Clone, Copy)]
pub struct Grain(pub usize);

impl<I: compute::Element, O: compute::Element, P> Workload<I, O, P> {
    pub fn plain_c(&self) -> Result<&PlainC> {
        (self.plain_c.as_ref()).context("the workload has no form in C")
    }

    fn in_c(self, kernel: PlainC) -> Self {
        Self { plain_c: Some(kernel), ..self }
    }

    fn within(self, tolerance: Tolerance) -> Self {
        Self { tolerance, ..self }
    }
}

/// Makes a [`Workload`] whose kernel, rayon loop and reference are the very same tokens.
///
/// `fn name(out: &mut O, inputs, ...: &I; parameter: P = value) { body }`
macro_rules! element_wise {
    (
        $len:expr,
        fn $name:ident(
            $out:ident: &mut $O:ident, $($input:ident),+: &$I:ident;
            $parameter:ident: $P:ident = $value:expr
        ) { $($body:tt)* }
    ) => {{
        #[compute::kernel]
        fn $name($out: &mut $O, $($input: &$I,)+ $parameter: $P) { $($body)* }

        $crate::workloads::Workload::<$I, $O, $P> {
            name: stringify!($name),
            len: $len,
            inputs: [$(stringify!($input)),+].len(),
            parameter: $value,
            ours: |output, inputs, parameter| {
                let [$($input),+] = $crate::workloads::each(inputs);
                $name::launch(output, $($input,)+ parameter)
            },
            rayon: Some(|output, inputs, $parameter, grain| {
                use rayon::prelude::*;
                let [$($input),+] = $crate::workloads::each(inputs);
                (output, $(&$input[..]),+)
                    .into_par_iter()
                    .with_min_len(grain.0)
                    .for_each(move |($out, $($input),+)| { $($body)* });
            }),
            plain_c: None,
            expected: |index, mut output, inputs, $parameter| {
                let [$($input),+] = $crate::workloads::each(inputs);
                let ($out, $($input),+) = (&mut output, $(&$input[index]),+);
                { $($body)* }
                output
            },
            tolerance: $crate::value::Tolerance::EXACT,
        }
    }};
}
use element_wise;

/// The inputs as an array, to be taken apart by a pattern.
fn each<T, const N: usize>(inputs: &[T]) -> &[T; N] {
    (inputs.try_into()).expect("a workload is given as many inputs as it declares")
}
