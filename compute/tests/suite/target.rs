//! The devices that the suite runs on.

use std::ops::Deref;
use std::sync::Arc;

use compute::Device;
use compute::backend::Backend;
use compute_cuda::{Architecture, Compiler, Version};

use crate::proxy::Proxy;

/// A device, with a way to get one like it that no other test uses.
#[derive(Clone)]
pub struct Target {
    device: Device,
    backend: Arc<dyn Backend>,
}

/// Why a backend's tests cannot run.
#[derive(Clone)]
pub struct Absent {
    pub reason: String,
    pub is_required: bool,
}

impl Absent {
    /// `needs` are the words of `COMPUTE_REQUIRE` that together make the absence a failure.
    pub fn new(needs: &[&str], error: compute::Error) -> Self {
        let required = std::env::var("COMPUTE_REQUIRE").unwrap_or_default();
        let required: Vec<&str> =
            required.split(',').map(str::trim).filter(|word| !word.is_empty()).collect();
        assert!(
            required.iter().all(|word| ["opencl", "nvrtc", "cuda"].contains(word)),
            "COMPUTE_REQUIRE has an unknown word: {required:?}"
        );
        Self { reason: error.to_string(), is_required: needs.iter().all(|need| required.contains(need)) }
    }
}

impl Target {
    pub fn all() -> Vec<(String, Result<Self, Absent>)> {
        let cpu: Arc<dyn Backend> = Arc::new(compute_native::CpuBackend::default());
        let opencl = compute_opencl::backend::discover();
        let mut targets = Vec::new();
        for (name, backends) in
            [("cpu", Ok(vec![cpu])), ("opencl", opencl.clone()), ("cuda", compute_cuda::backend::discover())]
        {
            match Device::of_backend(name).and_then(|devices| Ok(devices.into_iter().zip(backends?))) {
                Ok(found) => targets.extend(
                    found.map(|(device, backend)| (device.to_string(), Ok(Self { device, backend }))),
                ),
                Err(error) => targets.push((name.to_owned(), Err(Absent::new(&[name], error)))),
            }
        }
        let compiling_twice = nvrtc().and_then(|compiler| {
            let backend: Arc<dyn Backend> =
                Arc::new(Proxy { also_cuda: Some(compiler), ..Proxy::new(Arc::clone(&opencl?[0])) });
            Ok(Self { device: Device::from_backend(Arc::clone(&backend)), backend })
        });
        targets.push((
            "nvrtc".to_owned(),
            compiling_twice.map_err(|error| Absent::new(&["nvrtc", "opencl"], error)),
        ));
        targets
    }

    /// The same hardware with a pool and kernels of its own, and as `restrict` leaves it.
    pub fn private(&self, restrict: impl FnOnce(&mut Proxy)) -> Device {
        let mut proxy = Proxy::new(Arc::clone(&self.backend));
        restrict(&mut proxy);
        Device::from_backend(Arc::new(proxy))
    }
}

impl Deref for Target {
    type Target = Device;

    fn deref(&self) -> &Device {
        &self.device
    }
}

/// The installed NVRTC, set up for an H100.
pub fn nvrtc() -> compute::Result<Compiler> {
    Compiler::for_architecture(Architecture(90), Version { major: 13, minor: 0 })
}
