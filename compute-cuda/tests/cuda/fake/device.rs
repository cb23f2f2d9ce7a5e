//! The fake's functions that need no context.

use std::ffi::{c_char, c_int, c_uint};
use std::ptr;

use cuda_sys::driver::{Api, CUcontext, CUdevice, CUdevice_attribute as Attribute, CUresult};

use super::{CONTEXTS, PRIMARY, anywhere};
use crate::wrappers::functions::give;

fn attribute(attribute: Attribute) -> c_int {
    match attribute {
        Attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR => 9,
        Attribute::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT => 132,
        Attribute::CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK => 1024,
        _ => 0,
    }
}

crate::fake_functions! {
    install(Api) through anywhere;

    fn cuInit(ledger, flags: c_uint) -> CUresult { ledger.require(flags == 0, "the flags are zero") }
    fn cuDriverGetVersion(_, version: *mut c_int) -> CUresult { give(version, 12_040) }
    fn cuDeviceGetCount(_, count: *mut c_int) -> CUresult { give(count, 1) }
    fn cuDeviceGet(_, device: *mut CUdevice, ordinal: c_int) -> CUresult { give(device, ordinal) }
    fn cuDeviceTotalMem_v2(_, bytes: *mut usize, _: CUdevice) -> CUresult { give(bytes, 1 << 30) }
    fn cuDeviceGetAttribute(_, value: *mut c_int, name: Attribute, _: CUdevice) -> CUresult {
        give(value, attribute(name))
    }
    fn cuDeviceGetName(ledger, name: *mut c_char, room: c_int, _: CUdevice) -> CUresult {
        name.copy_from(ledger.name.as_ptr().cast(), ledger.name.len().min(room as usize));
        Ok(())
    }

    fn cuDevicePrimaryCtxRetain(ledger, context: *mut CUcontext, _: CUdevice) -> CUresult {
        ledger.create::<u8>("context", Vec::new());
        give(context, ptr::without_provenance_mut(PRIMARY))
    }
    fn cuDevicePrimaryCtxRelease_v2(ledger, _: CUdevice) -> CUresult {
        let retains = ledger.live("context");
        ledger.release("context", retains.first().copied().unwrap_or(0))?;
        // Only this frees the objects of a lost context.
        if retains.len() == 1 && ledger.lost.is_some() {
            ledger.reset();
        }
        Ok(())
    }

    fn cuCtxGetCurrent(_, context: *mut CUcontext) -> CUresult {
        give(context, ptr::without_provenance_mut(CONTEXTS.with_borrow(|stack| *stack.last().unwrap_or(&0))))
    }
    fn cuCtxSetCurrent(_, context: CUcontext) -> CUresult {
        CONTEXTS.with_borrow_mut(|stack| {
            stack.pop();
            stack.push(context.addr());
        });
        Ok(())
    }
    fn cuCtxPushCurrent_v2(_, context: CUcontext) -> CUresult {
        CONTEXTS.with_borrow_mut(|stack| stack.push(context.addr()));
        Ok(())
    }
    fn cuCtxPopCurrent_v2(ledger, context: *mut CUcontext) -> CUresult {
        let popped = CONTEXTS.with_borrow_mut(Vec::pop);
        ledger.require(popped == Some(PRIMARY), "a pop undoes the caller's own push")?;
        give(context, ptr::without_provenance_mut(PRIMARY))
    }
}
