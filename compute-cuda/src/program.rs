//! A module of compiled kernels.

use std::ptr;
use std::sync::Arc;

use compute_core::c_string;
use cuda_sys::driver::CUmod_st;

use crate::context::Handle;
use crate::driver::call;
use crate::{Compiler, Context, Error, Kernel, Result};

/// A loaded module. Clones share it.
#[derive(Clone, Debug)]
pub struct Program(Arc<Module>);

#[derive(Debug)]
struct Module {
    context: Context,
    raw: Handle<CUmod_st>,
}

impl Program {
    /// Compiles CUDA C++ with NVRTC's `options`, or loads it from the context's cache.
    pub fn build(context: &Context, compiler: &Compiler, source: &str, options: &[&str]) -> Result<Self> {
        let driver = context.device().driver().version()?;
        let toolchain = format!("cuda {driver}, nvrtc {}, {:?}", compiler.version(), compiler.target());
        // SAFETY: NVRTC made the image, and if it was on disk its checksum has been verified.
        let load = |image: &[u8]| unsafe { Self::load(context, image) };
        let build = || match compiler.compile(source, options)? {
            image if image.is_empty() => {
                Err(Error::invalid("build a program", format!("the options {options:?} give no code")))
            }
            image => Ok((load(&image)?, image)),
        };
        context.cache().load_or_build(&[&[&*toolchain, source], options].concat(), load, build)
    }

    /// Loads machine code or assembly (`cuModuleLoadData`).
    ///
    /// # Safety
    ///
    /// The driver takes no length: `image` is a whole CUBIN or fatbin, or PTX that ends in NUL.
    pub unsafe fn load(context: &Context, image: &[u8]) -> Result<Self> {
        let mut raw = ptr::null_mut();
        // SAFETY: the caller's promise, and the output outlives the call.
        unsafe { call!(context, cuModuleLoadData(&mut raw, image.as_ptr().cast()))? };
        Ok(Self(Arc::new(Module { context: context.clone(), raw: Handle(raw) })))
    }

    /// The context.
    #[inline]
    pub fn context(&self) -> &Context {
        &self.0.context
    }

    /// The `extern "C"` kernel of this name (`cuModuleGetFunction`).
    pub fn kernel(&self, name: &str) -> Result<Kernel> {
        let (name, mut raw) = (c_string("a kernel's name", name)?, ptr::null_mut());
        // SAFETY: the module is alive, the name ends in NUL, and the output outlives the call.
        unsafe { call!(self.0.context, cuModuleGetFunction(&mut raw, self.0.raw.0, name.as_ptr()))? };
        Ok(Kernel { program: self.clone(), raw: Handle(raw) })
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        // SAFETY: every kernel holds the module, so none is left, and the wait lets launches end.
        unsafe {
            let _ = call!(self.context, cuCtxSynchronize());
            let _ = call!(self.context, cuModuleUnload(self.raw.0));
        }
    }
}
