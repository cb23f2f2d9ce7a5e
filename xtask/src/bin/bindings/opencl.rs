//! What goes into `opencl-sys`.

use std::collections::HashMap;
use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use crate::headers::{self, Header};
use crate::model::Module;
use crate::parse;

const RELEASE: &str = "2023.02.06";
const FILES: [&str; 5] = ["cl.h", "cl_ext.h", "cl_gl.h", "cl_platform.h", "cl_version.h"];
/// Of the `FILES` of that release, one after another.
const SHA256: &str = "8f4bb686dcb316fcc2c0a7246d96571755838fe93ca8b3bd2789262cc6e17e3e";

const SOURCE: &str = "
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <CL/cl_gl.h>
/* NVIDIA's drivers answer these, but the Khronos headers do not list them. */
#define CL_DEVICE_PCI_BUS_ID_NV 0x4008
#define CL_DEVICE_PCI_SLOT_ID_NV 0x4009
#define CL_DEVICE_PCI_DOMAIN_ID_NV 0x400A
";

/// What is taken from outside `cl.h` and `cl_gl.h`, besides the constants below.
const EXTRA_ITEMS: &str = "cl_(u?(char|short|int|long)|half|float|double)\
    |cl_device_pci_bus_info_khr|clIcdGetPlatformIDsKHR|CL_DEVICE_.*_NV";

/// The constants whose types no heading in `cl.h` or `cl_gl.h` gives.
const EXTRA_CONSTANTS: [(&str, &[&str]); 5] = [
    ("cl_int", &["CL_PLATFORM_NOT_FOUND_KHR"]),
    ("cl_platform_info", &["CL_PLATFORM_ICD_SUFFIX_KHR"]),
    ("cl_command_type", &["CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR"]),
    ("usize", &["CL_UUID_SIZE_KHR", "CL_LUID_SIZE_KHR", "CL_NAME_VERSION_MAX_NAME_SIZE"]),
    (
        "cl_device_info",
        &[
            "CL_DEVICE_HALF_FP_CONFIG",
            "CL_DEVICE_UUID_KHR",
            "CL_DRIVER_UUID_KHR",
            "CL_DEVICE_LUID_VALID_KHR",
            "CL_DEVICE_LUID_KHR",
            "CL_DEVICE_NODE_MASK_KHR",
            "CL_DEVICE_PCI_BUS_INFO_KHR",
        ],
    ),
];

/// The heading of the error codes, which are `cl_int`s like the execution statuses.
const ERRORS: &str = "Error Codes";

pub fn module() -> Result<Module> {
    let include = env::var_os("OPENCL_HEADERS").map_or("/usr/include".into(), PathBuf::from);
    let advice = || {
        format!(
            "install opencl-c-headers {RELEASE}, or set OPENCL_HEADERS to the folder that holds that release's CL/"
        )
    };
    let texts = FILES.iter().map(|name| headers::read(&include.join("CL"), name));
    let text = texts.collect::<Result<String>>().with_context(advice)?;
    let digest = format!("{:x}", Sha256::digest(&text));
    ensure!(digest == SHA256, "the OpenCL headers hash to {digest}, not to the pin: {}", advice());

    let header = Header { name: "opencl", source: SOURCE, folders: vec![include] };
    let extras = EXTRA_CONSTANTS.iter().flat_map(|(ty, names)| names.iter().map(|name| (*name, *ty)));
    let extras: HashMap<_, _> = extras.collect();
    let bindgen = header
        .bindgen()
        .allowlist_file(r".*/CL/cl(_gl)?\.h")
        .allowlist_item(EXTRA_ITEMS)
        .blocklist_var("cl_.*")
        .blocklist_item(".*INTEL.*|.*_fn");
    let mut items = parse::items(extras.keys().fold(bindgen, |all, name| all.allowlist_var(name)))?;

    let headings = headings(&text);
    for constant in &mut items.constants {
        let name = constant.name.as_str();
        let heading = headings.get(name).copied();
        if heading == Some(ERRORS) {
            items.error_codes.push(name.to_owned());
        }
        let ty = match (extras.get(name), heading) {
            (Some(ty), _) => ty,
            _ if name.ends_with("_NV") => "cl_device_info",
            (_, Some(ERRORS)) => "cl_int",
            (_, heading) => heading.with_context(|| format!("the type of {name} is not known"))?,
        };
        constant.ty = ty.to_owned();
    }
    Ok(Module { folder: "opencl-sys/src/generated", path: "opencl_sys", library: "OpenCL", header, items })
}

/// The heading above each macro. C macros have no type, but the headings name the intended one.
fn headings(text: &str) -> HashMap<&str, &str> {
    let mut headings = HashMap::new();
    let mut current = None;
    for line in text.lines() {
        if let Some(comment) = line.strip_prefix("/* ") {
            let comment = comment.trim_start_matches("Additional ");
            current = match comment.split_whitespace().next() {
                _ if comment.starts_with(ERRORS) => Some(ERRORS),
                _ if comment.starts_with("command execution status") => Some("cl_int"),
                Some(word) if word.starts_with("cl_") => Some(word),
                _ => current,
            };
        } else if let Some(definition) = line.strip_prefix("#define ")
            && let Some((name, heading)) = definition.split_whitespace().next().zip(current)
        {
            headings.entry(name).or_insert(heading);
        }
    }
    headings
}
