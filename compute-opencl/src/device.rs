//! A device and its properties (`clGetDeviceInfo`).

use opencl_sys as cl;

use crate::driver::call;
use crate::info::Info;
use crate::{ByteSize, DeviceKind, Driver, Error, Platform, Result, Uuid};

/// A device. It holds no resource; a [`Context`](crate::Context) does.
#[derive(Clone, Copy, Debug)]
pub struct Device {
    pub(crate) platform: Platform,
    pub(crate) raw: cl::cl_device_id,
}

// SAFETY: a root device lives as long as the process, and any thread may use it.
unsafe impl Send for Device {}
// SAFETY: as above.
unsafe impl Sync for Device {}

/// A version of OpenCL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub struct Version {
    pub major: u32,
    pub minor: u32,
}

impl Device {
    /// The vendor's driver that listed it.
    pub fn platform(self) -> Platform {
        self.platform
    }

    /// The product's name.
    pub fn name(self) -> Result<String> {
        self.info(cl::CL_DEVICE_NAME).map(Info::text)
    }

    /// The OpenCL version that the device supports.
    pub fn version(self) -> Result<Version> {
        let text = self.info(cl::CL_DEVICE_VERSION)?.text();
        let mut numbers = text.split([' ', '.']).skip(1).map_while(|number| number.parse().ok());
        let version = numbers.next().zip(numbers.next()).map(|(major, minor)| Version { major, minor });
        version.ok_or_else(|| Error::invalid("read the OpenCL version", format!("the driver gave {text:?}")))
    }

    /// The version of the vendor's driver.
    pub fn driver_version(self) -> Result<String> {
        self.info(cl::CL_DRIVER_VERSION).map(Info::text)
    }

    /// The kind of processor.
    pub fn kind(self) -> Result<DeviceKind> {
        Ok(match self.info(cl::CL_DEVICE_TYPE)?.u64()? {
            bits if bits & cl::CL_DEVICE_TYPE_CPU != 0 => DeviceKind::Cpu,
            bits if bits & cl::CL_DEVICE_TYPE_GPU != 0 => DeviceKind::Gpu,
            _ => DeviceKind::Accelerator,
        })
    }

    /// The identifier, if the device has `cl_khr_device_uuid`.
    pub fn uuid(self) -> Result<Option<Uuid>> {
        self.has_extension("cl_khr_device_uuid")?
            .then(|| self.info(cl::CL_DEVICE_UUID_KHR)?.bytes().map(Uuid))
            .transpose()
    }

    /// Whether it has the extension of this name.
    pub fn has_extension(self, name: &str) -> Result<bool> {
        Ok(self.info(cl::CL_DEVICE_EXTENSIONS)?.text().split_whitespace().any(|extension| extension == name))
    }

    /// Whether it is available and can build programs from source.
    pub fn can_compile(self) -> Result<bool> {
        Ok(self.flag(cl::CL_DEVICE_AVAILABLE)? && self.flag(cl::CL_DEVICE_COMPILER_AVAILABLE)?)
    }

    /// The number of cores or multiprocessors.
    pub fn compute_units(self) -> Result<u32> {
        self.info(cl::CL_DEVICE_MAX_COMPUTE_UNITS)?.u32()
    }

    /// All of its global memory.
    pub fn memory(self) -> Result<ByteSize> {
        self.info(cl::CL_DEVICE_GLOBAL_MEM_SIZE)?.u64().map(ByteSize::saturating)
    }

    /// Whether that memory is the host's own. A driver that no longer answers this is taken to say no.
    pub fn shares_host_memory(self) -> bool {
        self.flag(cl::CL_DEVICE_HOST_UNIFIED_MEMORY).unwrap_or(false)
    }

    /// The largest buffer, which is often a quarter of the memory.
    pub fn max_allocation(self) -> Result<ByteSize> {
        self.info(cl::CL_DEVICE_MAX_MEM_ALLOC_SIZE)?.u64().map(ByteSize::saturating)
    }

    /// The most that one launch can pass by value.
    pub fn max_arguments(self) -> Result<ByteSize> {
        self.info(cl::CL_DEVICE_MAX_PARAMETER_SIZE)?.size().map(ByteSize)
    }

    /// The most items in a work-group.
    pub fn max_group_size(self) -> Result<u32> {
        self.info(cl::CL_DEVICE_MAX_WORK_GROUP_SIZE).map(|info| info.limits::<1>()[0])
    }

    /// The most items along each axis of a work-group.
    pub fn max_group_extents(self) -> Result<[u32; 3]> {
        self.info(cl::CL_DEVICE_MAX_WORK_ITEM_SIZES).map(Info::limits)
    }

    /// Whether `f32` division and square root can be asked to round correctly.
    pub fn can_round_division(self) -> Result<bool> {
        Ok(self.info(cl::CL_DEVICE_SINGLE_FP_CONFIG)?.u64()? & cl::CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT != 0)
    }

    pub(crate) fn driver(self) -> Driver {
        self.platform.driver
    }

    fn flag(self, name: cl::cl_device_info) -> Result<bool> {
        Ok(self.info(name)?.u32()? != 0)
    }

    fn info(self, name: cl::cl_device_info) -> Result<Info> {
        // SAFETY: `ask` passes room with its size.
        Info::ask(|size, room, needed| unsafe {
            call!(self.driver(), clGetDeviceInfo(self.raw, name, size, room, needed))
        })
    }
}
