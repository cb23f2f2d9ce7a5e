//! What goes into `cuda-sys`. The headers are those of CUDA 12.0, the oldest version served.

use std::path::PathBuf;

use anyhow::Result;

use crate::headers::{Header, wheel};
use crate::model::{Constant, Module};
use crate::{parse, signatures};

const DEPRECATED: &str = "cu(Tex|Surf)Ref.*|cuModuleGet(Tex|Surf)Ref|cuParamSet.*|cuLaunch\
    |cuLaunchGrid.*|cuLaunchCooperativeKernelMultiDevice|cuFuncSet(BlockShape|SharedSize)\
    |cuCtx(Attach|Detach)|cuDevice(GetProperties|ComputeCapability)";

/// Functions that came after 12.0, and that callers can do without.
const NEWER: &str = "cuFuncGetName|cuFuncGetParamInfo|cuKernelGetParamInfo";

/// Macros with a cast in them, which bindgen skips. The C compiler checks these values too.
const CASTS: [(&str, &str, i128); 7] = [
    ("CU_DEVICE_CPU", "CUdevice", -1),
    ("CU_DEVICE_INVALID", "CUdevice", -2),
    ("CU_STREAM_LEGACY", "CUstream", 1),
    ("CU_STREAM_PER_THREAD", "CUstream", 2),
    ("CU_LAUNCH_PARAM_END", "*mut c_void", 0),
    ("CU_LAUNCH_PARAM_BUFFER_POINTER", "*mut c_void", 1),
    ("CU_LAUNCH_PARAM_BUFFER_SIZE", "*mut c_void", 2),
];

const CUBLAS_FUNCTIONS: &str = "cublas(Create|Destroy|GetVersion|SetWorkspace)_v2\
    |cublas[GS]et(Stream_v2|PointerMode_v2|MathMode)|cublasGetStatus(Name|String)\
    |cublas[SD](gemm|gemv|gbmv)_v2|cublasGemm(StridedBatched)?Ex";

/// Some headers that cuBLAS includes need the CUDA compiler's own, so their few types stand here.
const CUBLAS_SOURCE: &str = "
#define __DRIVER_TYPES_H__
#define CU_COMPLEX_H_
#define __CUDA_FP16_H__
#define __CUDA_BF16_H__
#define __host__
#define __device__
#include <stddef.h>
typedef struct CUstream_st *cudaStream_t;
typedef struct { float x, y; } cuComplex;
typedef struct { double x, y; } cuDoubleComplex;
#include <cublas_v2.h>
";

fn runtime_12() -> Result<PathBuf> {
    wheel("nvidia-cuda-runtime-cu12==12.0.146", "nvidia/cuda_runtime/include")
}

pub fn driver() -> Result<Module> {
    let source = "#include <cudaTypedefs.h>";
    let header = Header { name: "driver", source, folders: vec![runtime_12()?] };
    let bindgen = header.bindgen().allowlist_file(r".*/cuda\.h").blocklist_function(DEPRECATED);
    let mut items = parse::items(bindgen)?;
    signatures::check(&header, &items.functions)?;

    let runtime_13 = wheel("nvidia-cuda-runtime==13.0.96", "nvidia/cu13/include")?;
    let header_13 = Header { name: "driver_13", source, folders: vec![runtime_13] };
    let newer = header_13.bindgen().allowlist_function(NEWER).allowlist_recursively(false);
    let newer = parse::items(newer)?.functions;
    signatures::check(&header_13, &newer)?;
    items.functions.extend(newer);

    items.constants.extend(CASTS.map(|(name, ty, value)| Constant {
        name: name.into(),
        ty: ty.into(),
        value,
        is_pointer: ty != "CUdevice",
    }));
    Ok(Module {
        folder: "cuda-sys/src/driver/generated",
        path: "cuda_sys::driver",
        library: "the CUDA driver",
        header,
        items,
    })
}

pub fn nvrtc() -> Result<Module> {
    let include = wheel("nvidia-cuda-nvrtc-cu12==12.0.140", "nvidia/cuda_nvrtc/include")?;
    let header = Header { name: "nvrtc", source: "#include <nvrtc.h>", folders: vec![include] };
    // NVRTC 13 no longer has the NVVM functions.
    let bindgen = header.bindgen().allowlist_function("nvrtc.*").blocklist_function(".*NVVM.*");
    let items = parse::items(bindgen)?;
    Ok(Module {
        folder: "cuda-sys/src/nvrtc/generated",
        path: "cuda_sys::nvrtc",
        library: "NVRTC",
        header,
        items,
    })
}

pub fn cublas() -> Result<Module> {
    let include = wheel("nvidia-cublas-cu12==12.0.2.224", "nvidia/cublas/include")?;
    let header = Header { name: "cublas", source: CUBLAS_SOURCE, folders: vec![include, runtime_12()?] };
    let bindgen = header.bindgen().allowlist_function(CUBLAS_FUNCTIONS).blocklist_type("CUstream_st");
    let mut items = parse::items(bindgen)?;
    items.imports.push("crate::driver::CUstream_st");
    Ok(Module {
        folder: "cuda-sys/src/cublas/generated",
        path: "cuda_sys::cublas",
        library: "cuBLAS",
        header,
        items,
    })
}
