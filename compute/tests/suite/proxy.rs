//! A backend from outside the project: it passes everything on, and may claim lesser limits.
#![allow(unsafe_code)]

use std::alloc::Layout;
use std::sync::Arc;

use compute::backend::ir::item::{Grid, GroupLimits};
use compute::backend::{Backend, Byte, CompiledKernel, DeviceInfo, Mapped, Memory, Region, ir};
use compute::{ByteSize, Dialect, Result};
use compute_cuda::Compiler;

use crate::shadow::{self, Shadow};

pub struct Proxy {
    pub inner: Arc<dyn Backend>,
    pub info: DeviceInfo,
    /// Compiles each kernel as CUDA too, and discards the result.
    pub also_cuda: Option<Compiler>,
    /// Stands in for mapped memory, for one thread.
    pub shadow: Option<Arc<Shadow>>,
}

impl Proxy {
    pub fn new(inner: Arc<dyn Backend>) -> Self {
        Self { info: inner.info().clone(), inner, also_cuda: None, shadow: None }
    }
}

// SAFETY: the inner backend does all the work.
unsafe impl Backend for Proxy {
    fn info(&self) -> &DeviceInfo {
        &self.info
    }

    fn allocate(&self, layout: Layout) -> Result<Box<dyn Memory>> {
        self.inner.allocate(layout)
    }

    fn allocate_mapped(&self, size: ByteSize) -> Result<Mapped> {
        self.shadow.as_ref().map_or_else(|| self.inner.allocate_mapped(size), |shadow| shadow.map(size))
    }

    unsafe fn zero(&self, region: Region<'_>) -> Result<()> {
        assert!(region.len > 0);
        // SAFETY: the caller's promise.
        unsafe { self.inner.zero(region) }
    }

    unsafe fn copy(&self, from: Region<'_>, to: Region<'_>) -> Result<()> {
        assert!(to.len > 0);
        let [from, to] = [from, to].map(|region| Region { memory: shadow::unwrap(region.memory), ..region });
        self.shadow.iter().try_for_each(|shadow| shadow.push())?;
        // SAFETY: the caller's promise.
        unsafe { self.inner.copy(from, to) }
    }

    unsafe fn upload(&self, from: &[Byte], to: Region<'_>) -> Result<()> {
        assert!(to.len > 0);
        // SAFETY: the caller's promise.
        unsafe { self.inner.upload(from, to) }
    }

    unsafe fn download(&self, from: Region<'_>, to: &mut [Byte]) -> Result<()> {
        assert!(from.len > 0);
        // SAFETY: the caller's promise.
        unsafe { self.inner.download(from, to) }
    }

    fn synchronize(&self) -> Result<()> {
        self.shadow.iter().try_for_each(|shadow| shadow.pull())?;
        self.inner.synchronize()
    }

    fn compile(&self, kernel: &ir::Kernel) -> Result<Box<dyn CompiledKernel>> {
        if let Some(compiler) = &self.also_cuda {
            let image = compiler
                .compile(&ir::print(kernel, Dialect::Cuda), compute_cuda::backend::options(kernel))?;
            assert!(image.starts_with(b"\x7fELF"), "NVRTC gave no CUBIN");
        }
        Ok(Box::new(Capped {
            inner: self.inner.compile(kernel)?,
            most: self.info.limits.max_group_size,
            shadow: self.shadow.clone(),
        }))
    }
}

struct Capped {
    inner: Box<dyn CompiledKernel>,
    most: u32,
    shadow: Option<Arc<Shadow>>,
}

impl CompiledKernel for Capped {
    fn group_limits(&self) -> GroupLimits {
        let limits = self.inner.group_limits();
        GroupLimits { threads: limits.threads.min(self.most), ..limits }
    }

    unsafe fn launch(&self, grid: Grid, buffers: &[&dyn Memory], uniforms: &[Byte]) -> Result<()> {
        assert!((1..=self.most).contains(&grid.group_size.iter().product()), "{grid:?}");
        let buffers: Vec<&dyn Memory> = buffers.iter().map(|&memory| shadow::unwrap(memory)).collect();
        self.shadow.iter().try_for_each(|shadow| shadow.push())?;
        // SAFETY: the caller's promise.
        unsafe { self.inner.launch(grid, &buffers, uniforms) }
    }
}
