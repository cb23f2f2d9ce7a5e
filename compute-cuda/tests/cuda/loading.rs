//! Libraries that are incomplete or unusable, and what they say about the device.

use std::path::Path;

use compute_cuda::{Architecture, Buffer, ByteSize, Context, Queue, Result, Version, backend};
use cuda_sys::{driver, nvrtc};

use crate::fake;
use crate::wrappers::ledger::{ledger, with_ledger};
use crate::wrappers::{SOURCE, assert_fails_with, no_cache};

#[test]
fn an_absent_symbol_fails_only_its_own_call_and_is_named() -> Result<()> {
    with_ledger(|| {
        let device = fake::device(driver::Api { cuMemsetD8Async: None, ..fake::api() })?;
        let queue = Queue::new(&Context::with_cache(device, no_cache())?)?;
        assert_fails_with(Buffer::<u8>::zeros(&queue, 1), &["CUDA driver lacks", "`cuMemsetD8Async`"]);
        assert_eq!(Buffer::from_slice(&queue, &[7u8])?.to_vec()?, [7]);

        let without_ptx = || nvrtc::Api { nvrtcGetPTX: None, ..fake::nvrtc_api() };
        assert_fails_with(fake::compiler(without_ptx(), 120)?.compile(SOURCE, &[]), &["`nvrtcGetPTX`"]);
        fake::compiler(without_ptx(), 90)?.compile(SOURCE, &[]).map(drop)
    })
}

#[test]
fn the_link_stub_is_named_as_one() {
    with_ledger(|| {
        ledger().broken = Some(("cuInit", 34));
        let stub = driver::Api { library: Some(Path::new("stubs/libcuda.so")), ..fake::api() };
        assert_fails_with(fake::device(stub), &["stubs/libcuda.so", "link stub", "COMPUTE_CUDA_LIBRARY"]);
    });
}

#[test]
fn a_driver_with_no_gpu_says_what_to_check() {
    with_ledger(|| {
        ledger().broken = Some(("cuInit", 100));
        assert_fails_with(fake::device(fake::api()), &["CUDA_ERROR_NO_DEVICE", "CUDA_VISIBLE_DEVICES"]);
    });
}

#[test]
fn a_name_too_long_for_its_buffer_is_cut() -> Result<()> {
    with_ledger(|| {
        ledger().name = vec![b'x'; 4096];
        assert_eq!(fake::device(fake::api())?.name()?, "x".repeat(1024));
        Ok(())
    })
}

#[test]
fn the_options_and_the_target_reach_nvrtc() -> Result<()> {
    with_ledger(|| {
        for (gpu, target) in [(80, "sm_80"), (120, "compute_90")] {
            let image = fake::compiler(fake::nvrtc_api(), gpu)?.compile(SOURCE, &["--fmad=false"])?;
            assert_eq!(image, format!("\0--fmad=false --gpu-architecture={target}\0").as_bytes());
        }
        Ok(())
    })
}

#[test]
fn a_backend_describes_its_device_without_opening_it() -> Result<()> {
    with_ledger(|| {
        let device = fake::device(fake::api())?;
        assert_eq!(device.architecture()?, Architecture(90));
        assert_eq!(device.driver().version()?, Version { major: 12, minor: 4 });
        let backend = backend::for_device(device, 2, fake::compiler(fake::nvrtc_api(), 90)?)?;
        backend.synchronize()?;
        let info = backend.info();
        assert_eq!((&*info.id(), info.compute_units, info.memory), ("cuda:2", 132, ByteSize(1 << 30)));
        assert_eq!(ledger().count_calls("cuDevicePrimaryCtxRetain"), 0);
        Ok(())
    })
}
