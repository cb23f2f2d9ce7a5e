//! Libraries that are incomplete or empty, and what they say about the device.

use compute_opencl::{Buffer, ByteSize, Context, DeviceKind, Queue, Result, backend};
use opencl_sys::{Api, CL_DEVICE_NOT_FOUND, CL_OUT_OF_HOST_MEMORY, CL_PLATFORM_NOT_FOUND_KHR};

use crate::fake;
use crate::wrappers::ledger::{ledger, with_ledger};
use crate::wrappers::{assert_fails_with, no_cache};

#[test]
fn an_absent_symbol_fails_only_its_own_call_and_is_named() -> Result<()> {
    with_ledger(|| {
        let api = Api { clCreateProgramWithSource: None, ..fake::api() };
        let queue = Queue::new(&Context::with_cache(fake::device(api)?, no_cache())?)?;
        assert_fails_with(
            fake::build(queue.context(), "source"),
            &["OpenCL library lacks", "`clCreateProgramWithSource`"],
        );
        assert_eq!(Buffer::from_slice(&queue, &[7u8])?.to_vec()?, [7]);
        Ok(())
    })
}

#[test]
fn no_platform_gives_an_empty_list_after_one_call() -> Result<()> {
    with_ledger(|| {
        ledger().broken = Some(("clGetPlatformIDs", CL_PLATFORM_NOT_FOUND_KHR));
        assert!(fake::driver(fake::api()).devices()?.is_empty());
        assert_eq!(ledger().calls, ["clGetPlatformIDs"]);
        Ok(())
    })
}

#[test]
fn a_platform_that_is_empty_or_broken_gives_advice() {
    for code in [CL_DEVICE_NOT_FOUND, CL_OUT_OF_HOST_MEMORY] {
        with_ledger(|| {
            ledger().broken = Some(("clGetDeviceIDs", code));
            assert_fails_with(backend::for_driver(fake::driver(fake::api())), &["no usable device", "PoCL"]);
        });
    }
}

#[test]
fn a_name_of_four_kilobytes_is_whole() -> Result<()> {
    with_ledger(|| {
        let name = "long".repeat(1024);
        ledger().name = name.clone().into_bytes();
        assert_eq!(fake::device(fake::api())?.name()?, name);
        Ok(())
    })
}

#[test]
fn listing_backends_describes_their_devices_and_opens_none() -> Result<()> {
    with_ledger(|| {
        let backends = backend::for_driver(fake::driver(fake::api()))?;
        let info = backends[0].info();
        assert_eq!((&*info.id(), info.kind, info.uuid), ("opencl:0", DeviceKind::Gpu, None));
        assert_eq!((info.memory, info.limits.max_allocation), (ByteSize(1 << 30), ByteSize(1 << 28)));
        assert!(!info.limits.f64 && !info.limits.atomics_64, "an extension counts only by its whole name");
        assert_eq!(ledger().count_calls("clCreateContext"), 0);
        Ok(())
    })
}
