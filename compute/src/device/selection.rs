//! Finding devices, and choosing one.
//!
//! Each backend is asked for its devices once in a process, and only when they are needed. The
//! engines live in statics and are never dropped, so no driver is called after `main`.

use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use compute_core::Backend;
use compute_native::CpuBackend;

use super::{Device, Engine};
use crate::{DeviceKind, Error, Result};

type Engines = LazyLock<Result<Vec<Engine>>>;

static CPU: LazyLock<Engine> =
    LazyLock::new(|| Engine { holds_vecs: true, ..Engine::new(Arc::new(CpuBackend::default())) });

macro_rules! optional_backend {
    ($feature:literal, $what:literal, $discover:path) => {
        LazyLock::new(|| {
            #[cfg(feature = $feature)]
            let backends = $discover();
            #[cfg(not(feature = $feature))]
            let backends = Err(Error::Unavailable {
                what: $what,
                reason: concat!("`compute` was built without its feature `", $feature, "`").to_owned(),
            });
            backends.map(engines)
        })
    };
}

static CUDA: Engines = optional_backend!("cuda", "CUDA", compute_cuda::backend::discover);
static OPENCL: Engines = optional_backend!("opencl", "OpenCL", compute_opencl::backend::discover);

fn engines(backends: Vec<Arc<dyn Backend>>) -> Vec<Engine> {
    backends.into_iter().map(Engine::new).collect()
}

impl Device {
    /// The names of the built-in backends, the most preferred first.
    pub const BACKENDS: [&str; 3] = ["cuda", "opencl", "cpu"];

    /// The host's processor, which is always there.
    pub fn cpu() -> Self {
        Self::of(&CPU)
    }

    /// Every device of every backend that is present. The CPU is the last.
    pub fn all() -> Vec<Self> {
        Self::BACKENDS.into_iter().flat_map(|backend| Self::of_backend(backend).unwrap_or_default()).collect()
    }

    /// The devices of one of the [`BACKENDS`](Self::BACKENDS). If it has none, the error says what
    /// was tried and what to install.
    pub fn of_backend(backend: &str) -> Result<Vec<Self>> {
        let engines = match backend {
            "cuda" => &CUDA,
            "opencl" => &OPENCL,
            "cpu" => return Ok(vec![Self::cpu()]),
            _ => {
                return Err(Error::invalid(
                    format!("list {backend:?}"),
                    format!("the backends are {:?}", Self::BACKENDS),
                ));
            }
        };
        Ok(engines.as_ref().map_err(Error::clone)?.iter().map(Self::of).collect())
    }

    /// The device that `COMPUTE_DEVICE` names; or else the first CUDA device, an OpenCL GPU, or the CPU.
    ///
    /// It fails only if that variable names no device.
    pub fn best() -> Result<Self> {
        if let Some(name) = std::env::var_os("COMPUTE_DEVICE").filter(|name| !name.is_empty()) {
            return name.to_string_lossy().parse().map_err(|error| match error {
                Error::NoSuchDevice { wanted, found } => {
                    Error::NoSuchDevice { wanted: format!("COMPUTE_DEVICE={wanted}"), found }
                }
                other => other,
            });
        }
        let gpu = |backend| {
            preferred(Self::of_backend(backend).ok()?).filter(|device| device.kind() == DeviceKind::Gpu)
        };
        Ok(gpu("cuda").or_else(|| gpu("opencl")).unwrap_or_else(Self::cpu))
    }

    /// The first device of [`all`](Self::all) that `predicate` accepts.
    pub fn find(predicate: impl FnMut(&Self) -> bool) -> Result<Self> {
        Self::all().into_iter().find(predicate).ok_or_else(|| no_such_device("the predicate".to_owned()))
    }
}

/// Takes a backend with or without a position (`cpu`, `cuda`, `opencl:1`), or else any part of a
/// device's name (`h100`). Case does not matter.
impl FromStr for Device {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let wanted = text.trim().to_lowercase();
        let (backend, position) =
            wanted.split_once(':').map_or((&*wanted, None), |(backend, position)| (backend, Some(position)));
        let found = match position {
            _ if wanted.is_empty() => None,
            _ if !Self::BACKENDS.contains(&backend) => {
                Self::all().into_iter().find(|device| device.name().to_lowercase().contains(&wanted))
            }
            None => preferred(Self::of_backend(backend)?),
            Some(position) => Self::of_backend(backend)?
                .into_iter()
                .find(|device| position.parse() == Ok(device.info().ordinal)),
        };
        found.ok_or_else(|| no_such_device(format!("{text:?}")))
    }
}

/// The first GPU with memory of its own, or else the first GPU, or else the first device.
fn preferred(devices: Vec<Device>) -> Option<Device> {
    devices
        .into_iter()
        .min_by_key(|device| (device.kind() != DeviceKind::Gpu, device.info().shares_host_memory))
}

fn no_such_device(wanted: String) -> Error {
    Error::NoSuchDevice { wanted, found: format!("the devices are {:?}", Device::all()) }
}
