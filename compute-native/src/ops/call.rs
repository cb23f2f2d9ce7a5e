//! Calls from one kernel function to another.
//!
//! Inlined, a helper takes on its caller's SIMD level. But forcing every helper inline would make
//! nested big-number arithmetic take minutes to build, so a large caller leaves it to LLVM.

use super::{Checked, Mode, Traits};

/// How a caller wants a function's body to be run.
pub trait Calling: Copy + Sync {
    fn run<T>(self, mode: Mode<'_>, body: impl FnOnce(Mode<'_>) -> Checked<T>) -> Checked<T>;
}

#[derive(Clone, Copy)]
pub struct Call<const MAY_STAY_A_CALL: bool>;

impl Calling for Call<false> {
    #[inline(always)]
    fn run<T>(self, mode: Mode<'_>, body: impl FnOnce(Mode<'_>) -> Checked<T>) -> Checked<T> {
        body(mode)
    }
}

/// For a body with no math, which needs no mode.
impl Calling for Call<true> {
    #[inline(always)]
    fn run<T>(self, _: Mode<'_>, body: impl FnOnce(Mode<'_>) -> Checked<T>) -> Checked<T> {
        // Rustc would see through any direct call, and find the attribute that forces it inline.
        trait Indirect<Body, R> {
            fn call(&self, body: Body) -> R;
        }
        impl<R, Body: FnOnce(Mode<'_>) -> R> Indirect<Body, R> for () {
            #[inline]
            fn call(&self, body: Body) -> R {
                body(Traits::NONE.mode())
            }
        }
        <dyn Indirect<_, _>>::call(&(), body)
    }
}
