//! NVRTC.

use std::ffi::c_char;
use std::ptr;

use compute_core::{DriverError, c_string, decode_text};
use cuda_sys::nvrtc::{self, Api, nvrtcProgram, nvrtcResult};

use crate::driver::{Outcome, call, lacks};
use crate::{Architecture, Device, Error, Result, Target, Version};

/// One installed NVRTC, and what it compiles for. It needs neither a GPU nor a driver.
#[derive(Clone, Copy, Debug)]
pub struct Compiler {
    library: Library,
    version: Version,
    target: Target,
}

#[derive(Clone, Copy, Debug)]
struct Library(&'static Api);

impl Compiler {
    /// The first installed NVRTC that suits the device and its driver.
    pub fn for_device(device: Device) -> Result<Self> {
        Self::for_architecture(device.architecture()?, device.driver().version()?)
    }

    /// The first installed NVRTC that suits such a GPU and driver.
    pub fn for_architecture(gpu: Architecture, driver: Version) -> Result<Self> {
        let mut refusal = None;
        for api in nvrtc::load_all(Some(driver.major)) {
            // SAFETY: the table was filled from a real NVRTC.
            match unsafe { Self::from_api(api, gpu, driver) } {
                Ok(compiler) => return Ok(compiler),
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
        let reason = || nvrtc::load().err().map(|error| error.to_string()).unwrap_or_default();
        Err(refusal.unwrap_or_else(|| Error::Unavailable { what: "NVRTC", reason: reason() }))
    }

    /// Uses a table of the caller's.
    ///
    /// # Safety
    ///
    /// Each function in the table does what NVRTC says it does.
    pub unsafe fn from_api(api: &'static Api, gpu: Architecture, driver: Version) -> Result<Self> {
        let (library, mut major, mut minor, mut count) = (Library(api), 0, 0, 0);
        // SAFETY: each output outlives its call, and the list has the length that NVRTC gave.
        let known = unsafe {
            call!(library, nvrtcVersion(&mut major, &mut minor))?;
            call!(library, nvrtcGetNumSupportedArchs(&mut count))?;
            let mut known = vec![0; count as usize];
            call!(library, nvrtcGetSupportedArchs(known.as_mut_ptr()))?;
            known
        };
        let known: Vec<Architecture> = known.into_iter().map(|number| Architecture(number as u32)).collect();
        let version = Version { major: major as u32, minor: minor as u32 };
        Ok(Self { library, version, target: Target::choose(gpu, &known, version, driver)? })
    }

    /// NVRTC's version.
    pub fn version(&self) -> Version {
        self.version
    }

    /// What it produces.
    pub fn target(&self) -> Target {
        self.target
    }

    /// Compiles CUDA C++ to an image for the driver. A failure carries the compiler's log.
    pub fn compile(&self, source: &str, options: &[&str]) -> Result<Vec<u8>> {
        let (library, source, target) = (self.library, c_string("the source", source)?, self.target.option());
        let options = options
            .iter()
            .chain([&&*target])
            .map(|option| c_string("an option", option))
            .collect::<Result<Vec<_>>>()?;
        let options: Vec<*const c_char> = options.iter().map(|option| option.as_ptr()).collect();

        let mut unit = Unit { library, raw: ptr::null_mut() };
        // SAFETY: the strings end in NUL and outlive the calls, and the options go with their count.
        let compiled = unsafe {
            call!(
                library,
                nvrtcCreateProgram(
                    &mut unit.raw,
                    source.as_ptr(),
                    c"kernel.cu".as_ptr(),
                    0,
                    ptr::null(),
                    ptr::null()
                )
            )?;
            call!(library, nvrtcCompileProgram(unit.raw, options.len() as _, options.as_ptr()))
        };
        if let Err(error) = compiled {
            let log = decode_text(
                &unit.output(Api::nvrtcGetProgramLogSize, Api::nvrtcGetProgramLog).unwrap_or_default(),
            );
            return Err(Error::Build {
                program: format!("a program with NVRTC {}", self.version),
                log: format!("{log}\n{error}"),
            });
        }
        match self.target {
            Target::Cubin(_) => unit.output(Api::nvrtcGetCUBINSize, Api::nvrtcGetCUBIN),
            Target::Ptx(_) => unit.output(Api::nvrtcGetPTXSize, Api::nvrtcGetPTX),
        }
    }
}

impl Library {
    fn call(self, name: &'static str, call: impl FnOnce(&Api) -> Outcome<nvrtcResult>) -> Result<()> {
        match call(self.0).map_err(|missing| lacks("NVRTC", missing))? {
            nvrtcResult::NVRTC_SUCCESS => Ok(()),
            code => Err(Error::Driver(DriverError {
                call: name,
                code: code.0 as i32,
                description: format!("{code:?}"),
                out_of_memory: false,
            })),
        }
    }
}

/// A translation unit.
struct Unit {
    library: Library,
    raw: nvrtcProgram,
}

type Getter<T> = unsafe fn(&Api, nvrtcProgram, *mut T) -> Outcome<nvrtcResult>;

impl Unit {
    fn output(&self, size_of_output: Getter<usize>, output: Getter<c_char>) -> Result<Vec<u8>> {
        const NAME: &str = "reading NVRTC's output";
        let mut size = 0;
        // SAFETY: the unit is alive, and the size outlives the call.
        self.library.call(NAME, |api| unsafe { size_of_output(api, self.raw, &mut size) })?;
        let mut bytes = vec![0u8; size];
        if size > 0 {
            // SAFETY: there is room for as many bytes as NVRTC asked for.
            self.library.call(NAME, |api| unsafe { output(api, self.raw, bytes.as_mut_ptr().cast()) })?;
        }
        Ok(bytes)
    }
}

impl Drop for Unit {
    fn drop(&mut self) {
        if !self.raw.is_null() {
            // SAFETY: it was created, and is destroyed only here.
            let _ = unsafe { call!(self.library, nvrtcDestroyProgram(&mut self.raw)) };
        }
    }
}
