//! A built program.

use std::ffi::CStr;
use std::ptr::{self, null_mut};
use std::sync::Arc;

use compute_core::c_string;
use opencl_sys::{_cl_program, CL_PROGRAM_BINARIES, CL_PROGRAM_BINARY_SIZES, CL_PROGRAM_BUILD_LOG};

use crate::driver::{call, create};
use crate::handle::Owned;
use crate::info::Info;
use crate::{Context, Error, Kernel, Result};

/// A program that is built for its context's device. Clones share it.
#[derive(Clone, Debug)]
pub struct Program {
    handle: Arc<Owned<_cl_program>>,
    context: Context,
}

impl Program {
    /// Builds OpenCL C with the compiler's `options`, or loads it from the context's cache.
    ///
    /// OpenCL takes its options as one line, so one with white space in it is refused.
    pub fn build(context: &Context, source: &str, options: &[&str]) -> Result<Self> {
        if let Some(option) = options.iter().find(|option| option.contains(char::is_whitespace)) {
            return Err(Error::invalid(
                "build a program",
                format!("the option {option:?} has white space in it"),
            ));
        }
        let (device, options) = (context.device(), options.join(" "));
        let (c_source, c_options) = (c_string("the source", source)?, c_string("an option", &options)?);
        let key =
            [&device.platform().version()?, &device.name()?, &device.driver_version()?, &options, source];
        let build = || {
            let program = Self::from_source(context, &c_source)?.built(&c_options)?;
            // A driver that gives no binary just goes uncached.
            let binary = program.binary().unwrap_or_default();
            Ok((program, binary))
        };
        context.cache().load_or_build(
            &key,
            |binary| Self::from_binary(context, binary)?.built(&c_options),
            build,
        )
    }

    /// The context.
    #[inline]
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The kernel of this name (`clCreateKernel`).
    pub fn kernel(&self, name: &str) -> Result<Kernel> {
        let (driver, name) = (self.handle.driver, c_string("a kernel's name", name)?);
        // SAFETY: the name ends in NUL, and the new reference is ours.
        Kernel::new(self.clone(), unsafe {
            Owned::new(driver, create!(driver, clCreateKernel(self.handle.raw, name.as_ptr()))?)
        })
    }

    fn from_source(context: &Context, source: &CStr) -> Result<Self> {
        let (driver, mut text) = (context.driver(), source.as_ptr());
        // SAFETY: there is one string, which ends in NUL, and the new reference is ours.
        let handle = unsafe {
            Owned::new(
                driver,
                create!(driver, clCreateProgramWithSource(context.raw(), 1, &mut text, ptr::null()))?,
            )
        };
        Ok(Self { handle: Arc::new(handle), context: context.clone() })
    }

    /// Drivers trust a binary, so it must be one that they made and that has been verified.
    fn from_binary(context: &Context, binary: &[u8]) -> Result<Self> {
        let (driver, device, len, mut bytes) =
            (context.driver(), context.device().raw, binary.len(), binary.as_ptr());
        // SAFETY: each list has one entry, and the new reference is ours.
        let handle = unsafe {
            Owned::new(
                driver,
                create!(
                    driver,
                    clCreateProgramWithBinary(context.raw(), 1, &device, &len, &mut bytes, null_mut())
                )?,
            )
        };
        Ok(Self { handle: Arc::new(handle), context: context.clone() })
    }

    fn built(self, options: &CStr) -> Result<Self> {
        let (driver, program, device) = (self.handle.driver, self.handle.raw, self.context.device());
        // SAFETY: the options end in NUL, and with no callback the call returns when it is done.
        match unsafe {
            call!(driver, clBuildProgram(program, 1, &device.raw, options.as_ptr(), None, null_mut()))
        } {
            Ok(()) => Ok(self),
            Err(error) if error.is_out_of_memory() => Err(error),
            Err(error) => {
                // SAFETY: `ask` passes room with its size.
                let log = Info::ask(|size, room, needed| unsafe {
                    call!(
                        driver,
                        clGetProgramBuildInfo(program, device.raw, CL_PROGRAM_BUILD_LOG, size, room, needed)
                    )
                });
                let log = format!("{}\n{error}", log.map(Info::text).unwrap_or_default());
                Err(Error::Build { program: format!("a program for {}", device.name()?), log })
            }
        }
    }

    fn binary(&self) -> Result<Vec<u8>> {
        let (driver, program) = (self.handle.driver, self.handle.raw);
        // SAFETY: `ask` passes room with its size.
        let size = Info::ask(|size, room, needed| unsafe {
            call!(driver, clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, size, room, needed))
        });
        let mut binary = vec![0u8; size?.size()?];
        let mut list = [binary.as_mut_ptr()];
        if !binary.is_empty() {
            // SAFETY: the program has one device, whose entry points to room of the size it gave.
            unsafe {
                call!(
                    driver,
                    clGetProgramInfo(
                        program,
                        CL_PROGRAM_BINARIES,
                        size_of_val(&list),
                        list.as_mut_ptr().cast(),
                        null_mut()
                    )
                )?
            };
        }
        Ok(binary)
    }
}
