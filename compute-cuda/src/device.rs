//! A GPU and its attributes.

use compute_core::decode_text;
use cuda_sys::driver::{CUdevice, CUdevice_attribute as Attribute, CUuuid};

use crate::driver::call;
use crate::{Architecture, ByteSize, Driver, Result, Uuid};

/// A GPU. It holds no resource; a [`Context`](crate::Context) does.
#[derive(Clone, Copy, Debug)]
pub struct Device {
    pub(crate) driver: Driver,
    pub(crate) raw: CUdevice,
}

impl Device {
    /// The driver that listed it.
    pub fn driver(self) -> Driver {
        self.driver
    }

    /// The product's name (`cuDeviceGetName`).
    pub fn name(self) -> Result<String> {
        let mut name = [0u8; 1024];
        // SAFETY: the buffer goes with its length.
        unsafe { call!(self.driver, cuDeviceGetName(name.as_mut_ptr().cast(), name.len() as _, self.raw))? };
        Ok(decode_text(name.split(|&byte| byte == 0).next().unwrap_or_default()))
    }

    /// The identifier of the GPU, or of its MIG instance (`cuDeviceGetUuid_v2`).
    pub fn uuid(self) -> Result<Uuid> {
        let mut uuid = CUuuid::default();
        // SAFETY: the output outlives the call.
        unsafe { call!(self.driver, cuDeviceGetUuid_v2(&mut uuid, self.raw))? };
        Ok(Uuid(uuid.bytes.map(|byte| byte.to_ne_bytes()[0])))
    }

    /// All of its memory (`cuDeviceTotalMem_v2`).
    pub fn memory(self) -> Result<ByteSize> {
        let mut bytes = 0;
        // SAFETY: the output outlives the call.
        unsafe { call!(self.driver, cuDeviceTotalMem_v2(&mut bytes, self.raw))? };
        Ok(ByteSize(bytes))
    }

    /// Whether that memory is the host's own.
    pub fn shares_host_memory(self) -> Result<bool> {
        Ok(self.attribute(Attribute::CU_DEVICE_ATTRIBUTE_INTEGRATED)? != 0)
    }

    /// The number of multiprocessors.
    pub fn compute_units(self) -> Result<u32> {
        self.attribute(Attribute::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)
    }

    /// The most threads in a block.
    pub fn max_group_size(self) -> Result<u32> {
        self.attribute(Attribute::CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK)
    }

    /// The compute capability.
    pub fn architecture(self) -> Result<Architecture> {
        let major = self.attribute(Attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?;
        Ok(Architecture(
            10 * major + self.attribute(Attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?,
        ))
    }

    fn attribute(self, attribute: Attribute) -> Result<u32> {
        let mut value = 0;
        // SAFETY: the output outlives the call.
        unsafe { call!(self.driver, cuDeviceGetAttribute(&mut value, attribute, self.raw))? };
        Ok(value as u32)
    }
}
