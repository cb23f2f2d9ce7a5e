//! Setting every element to one value.

use std::mem::MaybeUninit;
use std::slice;

use compute_ir::Scalar;
use compute_native::{Cost, run_items};

use super::SliceMut;
use crate::{Element, Result, kernel};

/// A larger value may be more than a launch can pass.
const LARGEST_PASSED: usize = 256;
const PATTERN_SIZE: usize = 4 << 20;

#[kernel(crate = crate)]
fn fill_with<T: Element>(element: &mut T, value: T) {
    *element = value;
}

pub(super) fn fill<T: Element>(mut target: SliceMut<'_, T>, value: T) -> Result<()> {
    let (extent, len) = (target.extent(), target.len());
    if let Some(address) = extent.host_address() {
        static COST: Cost = Cost::unknown();
        return extent.overwrite(|_| {
            // SAFETY: there is aligned room for `len` elements, and this borrow is the only one.
            let room: &mut [MaybeUninit<T>] =
                unsafe { slice::from_raw_parts_mut(address.cast().as_ptr(), len) };
            let filled = run_items(
                [len],
                (room, ((), ((), ((), ())))),
                &COST,
                #[inline(always)]
                move |_, (element, _)| {
                    element.write(value);
                    Ok(())
                },
            );
            kernel::support::finish("fill", filled)
        });
    }
    // A device without `f64` can still hold them.
    if size_of::<T>() <= LARGEST_PASSED
        && (target.device().limits().f64 || !T::ir_type().contains(Scalar::F64))
    {
        return fill_with::launch(&mut target, value);
    }
    let pattern = vec![value; PATTERN_SIZE.div_ceil(size_of::<T>()).min(len.max(1))];
    target.chunks_mut(pattern.len())?.try_for_each(|mut chunk| chunk.write(&pattern[..chunk.len()]))
}
