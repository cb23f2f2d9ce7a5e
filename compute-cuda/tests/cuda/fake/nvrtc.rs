//! An NVRTC whose images are the ledger's format byte, and then the options.

use std::ffi::{CStr, c_char, c_int};
use std::{ptr, slice};

use cuda_sys::nvrtc::{Api, nvrtcProgram, nvrtcResult};

use crate::wrappers::functions::{give, give_all};
use crate::wrappers::ledger::{Ledger, Outcome, call};

const ARCHITECTURES: [c_int; 2] = [80, 90];
const COMPILATION: i32 = 6;

fn enter(name: &'static str, body: impl FnOnce(&mut Ledger) -> Outcome) -> nvrtcResult {
    nvrtcResult(call(name, body).err().unwrap_or(0) as _)
}

/// The image, if it is for a target that starts with `prefix`, and otherwise nothing.
fn image(ledger: &mut Ledger, unit: nvrtcProgram, prefix: &str) -> Outcome<Vec<u8>> {
    let format = ledger.binary_format;
    let options = String::from_utf8_lossy(ledger.get("unit", unit.addr())?).into_owned();
    let is_wanted = options.contains(&format!("--gpu-architecture={prefix}"));
    Ok(if is_wanted { [&[format], options.trim_end().as_bytes(), b"\0"].concat() } else { Vec::new() })
}

crate::fake_functions! {
    install(Api) through enter;

    fn nvrtcVersion(_, major: *mut c_int, minor: *mut c_int) -> nvrtcResult {
        give(major, 12).and(give(minor, 4))
    }
    fn nvrtcGetNumSupportedArchs(_, count: *mut c_int) -> nvrtcResult {
        give(count, ARCHITECTURES.len() as _)
    }
    fn nvrtcGetSupportedArchs(_, list: *mut c_int) -> nvrtcResult { give_all(list, &ARCHITECTURES) }

    fn nvrtcCreateProgram(
        ledger, unit: *mut nvrtcProgram, source: *const c_char, _: *const c_char, _: c_int,
        _: *const *const c_char, _: *const *const c_char
    ) -> nvrtcResult {
        // A valid unit has room for its options.
        let room = if CStr::from_ptr(source).to_string_lossy().contains("error") { 0 } else { 256 };
        give(unit, ledger.create("unit", vec![b' '; room]))
    }
    fn nvrtcCompileProgram(
        ledger, unit: nvrtcProgram, count: c_int, list: *const *const c_char
    ) -> nvrtcResult {
        let options = slice::from_raw_parts(list, count as usize).iter().map(|&text| CStr::from_ptr(text));
        let line = options.map(CStr::to_bytes).collect::<Vec<_>>().join(&b' ');
        ledger.get("unit", unit.addr())?.get_mut(..line.len()).ok_or(COMPILATION)?.copy_from_slice(&line);
        Ok(())
    }
    fn nvrtcDestroyProgram(ledger, unit: *mut nvrtcProgram) -> nvrtcResult {
        ledger.release("unit", unit.replace(ptr::null_mut()).addr())
    }

    fn nvrtcGetProgramLogSize(ledger, _: nvrtcProgram, size: *mut usize) -> nvrtcResult {
        give(size, ledger.log.len())
    }
    fn nvrtcGetProgramLog(ledger, _: nvrtcProgram, log: *mut c_char) -> nvrtcResult {
        ledger.require(!ledger.log.is_empty(), "there is room for a log")?;
        give_all(log.cast(), &ledger.log)
    }
    fn nvrtcGetCUBINSize(ledger, unit: nvrtcProgram, size: *mut usize) -> nvrtcResult {
        give(size, image(ledger, unit, "sm_")?.len())
    }
    fn nvrtcGetCUBIN(ledger, unit: nvrtcProgram, bytes: *mut c_char) -> nvrtcResult {
        give_all(bytes.cast(), &image(ledger, unit, "sm_")?)
    }
    fn nvrtcGetPTXSize(ledger, unit: nvrtcProgram, size: *mut usize) -> nvrtcResult {
        give(size, image(ledger, unit, "compute_")?.len())
    }
    fn nvrtcGetPTX(ledger, unit: nvrtcProgram, bytes: *mut c_char) -> nvrtcResult {
        give_all(bytes.cast(), &image(ledger, unit, "compute_")?)
    }
}
