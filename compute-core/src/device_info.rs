//! What a device is, as data.

use std::fmt;

use crate::{ByteSize, Error};

/// What a device is and what it can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceInfo {
    /// The backend's name in lower case, such as `cuda`.
    pub backend: &'static str,
    /// The position among that backend's devices.
    pub ordinal: usize,
    /// The name that the maker gave it.
    pub name: String,
    /// The kind of processor.
    pub kind: DeviceKind,
    /// The number of cores or multiprocessors.
    pub compute_units: u32,
    /// All of its memory.
    pub memory: ByteSize,
    /// Whether that memory is the host's own, as for a CPU or an integrated GPU.
    pub shares_host_memory: bool,
    /// What it can do.
    pub limits: Limits,
    /// The same through every backend that reaches the device, where the driver tells it.
    pub uuid: Option<Uuid>,
}

impl DeviceInfo {
    /// The name that selects the device, such as `cpu` or `opencl:1`.
    pub fn id(&self) -> String {
        if self.backend == "cpu" {
            self.backend.to_owned()
        } else {
            format!("{}:{}", self.backend, self.ordinal)
        }
    }

    /// The error for a capability that the device does not have.
    pub fn lacks(&self, what: String) -> Error {
        Error::Unsupported { by: format!("{} ({})", self.id(), self.name), what }
    }
}

/// The kind of processor that a device is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DeviceKind {
    /// The host's processor, directly or through OpenCL.
    Cpu,
    /// A graphics processor.
    Gpu,
    /// Anything else, such as an FPGA.
    Accelerator,
}

impl fmt::Display for DeviceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Cpu => "CPU",
            Self::Gpu => "GPU",
            Self::Accelerator => "accelerator",
        })
    }
}

/// What a device can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The largest buffer.
    pub max_allocation: ByteSize,
    /// The most that one launch can pass by value, its buffers' addresses included.
    pub max_arguments: ByteSize,
    /// The most threads in a group.
    pub max_group_size: u32,
    /// Whether kernels can use `f64`.
    pub f64: bool,
    /// Whether kernels can use atomics of 64 bits.
    pub atomics_64: bool,
}

/// A device's universally unique identifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Uuid(pub [u8; 16]);

impl fmt::Display for Uuid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(position, byte)| {
            write!(f, "{}{byte:02x}", if matches!(position, 4 | 6 | 8 | 10) { "-" } else { "" })
        })
    }
}
