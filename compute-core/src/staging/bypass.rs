//! A copy that leaves nothing in the processor's caches.
//!
//! A device reads lines that are dirty in a core's cache at a third of the speed of its bus.

use std::ptr;

use crate::Byte;

/// Below this, the bytes would reach memory no sooner.
const LEAST: usize = 64 << 10;
const LINE: usize = 64;

/// # Safety
///
/// `to` has room for the bytes, and nothing else uses it.
pub(super) unsafe fn copy_past_caches(from: &[Byte], to: *mut Byte) {
    let (head, aligned) = from.split_at(to.align_offset(LINE).min(from.len()));
    let bypasses = cfg!(target_arch = "x86_64") && aligned.len() >= LEAST;
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    let (lines, tail) = aligned.split_at(if bypasses { aligned.len() / LINE * LINE } else { 0 });
    #[cfg(target_arch = "x86_64")]
    if bypasses {
        // Assembly, because the intrinsics must not be given padding, which has no value.
        // SAFETY: it reads `lines`, which is not empty, and writes as many bytes to aligned room.
        // The fence orders those writes as ordinary ones are.
        unsafe {
            std::arch::asm!(
                "2:",
                "movdqu {vector}, [{from} + {at}]",
                "movntdq [{to} + {at}], {vector}",
                "add {at}, 16",
                "cmp {at}, {len}",
                "jb 2b",
                "sfence",
                from = in(reg) lines.as_ptr(),
                to = in(reg) to.add(head.len()),
                len = in(reg) lines.len(),
                at = inout(reg) 0usize => _,
                vector = out(xmm_reg) _,
                options(nostack),
            );
        }
    }
    // SAFETY: the caller's promise.
    unsafe {
        ptr::copy_nonoverlapping(head.as_ptr(), to, head.len());
        ptr::copy_nonoverlapping(tail.as_ptr(), to.add(from.len() - tail.len()), tail.len());
    }
}
