//! The fake's functions that work in a context. Device addresses are host addresses.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};

use cuda_sys::driver::{
    Api, CUdeviceptr, CUevent, CUfunction, CUfunction_attribute, CUmodule, CUresult, CUstream,
};

use super::in_context;
use crate::wrappers::functions::give;
use crate::wrappers::ledger::{Ledger, Outcome, Work};

/// Every module has this one function, `fill(bytes, byte)`, whose handle is the module's.
const KERNEL: &CStr = c"fill";
const INVALID_IMAGE: i32 = 200;
const NOT_FOUND: i32 = 500;

fn on_device(ledger: &mut Ledger, address: CUdeviceptr, len: usize) -> Outcome<usize> {
    ledger.containing("memory", address as usize, len).map(|_| address as usize)
}

crate::fake_functions! {
    install(Api) through in_context;

    fn cuStreamCreate(ledger, stream: *mut CUstream, _: c_uint) -> CUresult {
        give(stream, ledger.create("queue", Vec::new()))
    }
    fn cuStreamSynchronize(ledger, stream: CUstream) -> CUresult { ledger.finish(stream.addr()) }
    fn cuCtxSynchronize(ledger) -> CUresult {
        ledger.live("queue").into_iter().try_for_each(|queue| ledger.finish(queue))
    }
    fn cuStreamDestroy_v2(ledger, stream: CUstream) -> CUresult {
        ledger.release_idle("queue", stream.addr())
    }

    fn cuEventCreate(ledger, event: *mut CUevent, _: c_uint) -> CUresult {
        give(event, ledger.create("event", Vec::new()))
    }
    fn cuEventRecord(ledger, event: CUevent, stream: CUstream) -> CUresult {
        ledger.get("event", event.addr())?;
        ledger.enqueue(stream.addr(), Work::Reach(event.addr()))
    }
    fn cuEventSynchronize(ledger, event: CUevent) -> CUresult { ledger.wait("event", event.addr()) }
    fn cuEventDestroy_v2(ledger, event: CUevent) -> CUresult { ledger.release("event", event.addr()) }

    fn cuMemAlloc_v2(ledger, address: *mut CUdeviceptr, size: usize) -> CUresult {
        give(address, ledger.allocate::<u8>("memory", size)?.addr() as CUdeviceptr)
    }
    fn cuMemFree_v2(ledger, address: CUdeviceptr) -> CUresult {
        ledger.release_idle("memory", address as usize)
    }
    fn cuMemHostAlloc(ledger, host: *mut *mut c_void, size: usize, _: c_uint) -> CUresult {
        give(host, ledger.allocate("pinned", size)?)
    }
    fn cuMemFreeHost(ledger, host: *mut c_void) -> CUresult { ledger.release_idle("pinned", host.addr()) }

    fn cuMemsetD8Async(ledger, to: CUdeviceptr, byte: u8, len: usize, stream: CUstream) -> CUresult {
        let to = on_device(ledger, to, len)?;
        ledger.enqueue(stream.addr(), Work::Fill { to, byte, len })
    }
    fn cuMemcpyDtoDAsync_v2(
        ledger, to: CUdeviceptr, from: CUdeviceptr, len: usize, on: CUstream
    ) -> CUresult {
        let (to, from) = (on_device(ledger, to, len)?, on_device(ledger, from, len)?);
        ledger.enqueue(on.addr(), Work::Copy { to, from, len })
    }
    fn cuMemcpyHtoDAsync_v2(
        ledger, to: CUdeviceptr, from: *const c_void, len: usize, on: CUstream
    ) -> CUresult {
        let to = on_device(ledger, to, len)?;
        ledger.enqueue(on.addr(), Work::Copy { to, from: from.expose_provenance(), len })
    }
    fn cuMemcpyDtoHAsync_v2(
        ledger, to: *mut c_void, from: CUdeviceptr, len: usize, on: CUstream
    ) -> CUresult {
        let from = on_device(ledger, from, len)?;
        ledger.enqueue(on.addr(), Work::Copy { to: to.expose_provenance(), from, len })
    }

    fn cuModuleLoadData(ledger, module: *mut CUmodule, image: *const c_void) -> CUresult {
        if *image.cast::<u8>() != ledger.binary_format {
            return Err(INVALID_IMAGE);
        }
        give(module, ledger.allocate("module", 1)?)
    }
    fn cuModuleUnload(ledger, module: CUmodule) -> CUresult { ledger.release_idle("module", module.addr()) }
    fn cuModuleGetFunction(
        ledger, function: *mut CUfunction, module: CUmodule, name: *const c_char
    ) -> CUresult {
        ledger.get("module", module.addr())?;
        if CStr::from_ptr(name) == KERNEL { give(function, module.cast()) } else { Err(NOT_FOUND) }
    }
    fn cuFuncGetAttribute(
        ledger, value: *mut c_int, _: CUfunction_attribute, function: CUfunction
    ) -> CUresult {
        ledger.containing("module", function.addr(), 1)?;
        give(value, 1024)
    }
    fn cuLaunchKernel(
        ledger, function: CUfunction, x: c_uint, y: c_uint, z: c_uint, width: c_uint, height: c_uint,
        depth: c_uint, _: c_uint, stream: CUstream, arguments: *mut *mut c_void, _: *mut *mut c_void
    ) -> CUresult {
        let (groups, group_size) = (x * y * z, width * height * depth);
        ledger.require(groups > 0 && (1..=1024).contains(&group_size), "the grid is within the limits")?;
        let module = ledger.containing("module", function.addr(), 1)?;
        let (len, byte) = ((groups * group_size) as usize, *(*arguments.add(1)).cast());
        let fill = Work::Fill { to: on_device(ledger, *(*arguments).cast(), len)?, byte, len };
        [Work::Reach(module), fill].into_iter().try_for_each(|work| ledger.enqueue(stream.addr(), work))
    }
}
