//! Where each library is looked for, on systems other than the one that runs the test.
#![cfg(target_pointer_width = "64")]

use std::path::PathBuf;

use compute_loader::{Host, Os};
use cuda_sys::{cublas, driver, nvrtc};

#[track_caller]
fn assert_in_order(candidates: &[PathBuf], expected: &[&str]) {
    let mut rest = candidates.iter();
    for path in expected {
        assert!(rest.any(|other| other.as_os_str() == *path), "{path} in {candidates:#?}");
    }
}

#[test]
fn the_driver_comes_before_the_link_stub_also_on_wsl() {
    let found = driver::candidates(&Host::described(Os::Linux));
    assert_in_order(&found, &["libcuda.so.1", "/usr/lib/wsl/lib/libcuda.so.1", "libcuda.so"]);
}

#[test]
fn versioned_names_come_before_bare_ones() {
    let host = Host::described(Os::Linux);
    assert_in_order(&nvrtc::candidates(&host, None), &["libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so"]);
    assert_in_order(
        &cublas::candidates(&host, None),
        &["libcublas.so.13", "libcublas.so.12", "libcublas.so"],
    );
}

#[test]
fn the_drivers_major_version_comes_first() {
    let host = Host::described(Os::Linux);
    let old = ["libnvrtc.so.12", "/usr/local/cuda/lib64/libnvrtc.so.12", "libnvrtc.so.13"];
    assert_in_order(&nvrtc::candidates(&host, Some(12)), &old);
    let future = ["libnvrtc.so.14", "libnvrtc.so.13", "libnvrtc.so.12"];
    assert_in_order(&nvrtc::candidates(&host, Some(14)), &future);
}

#[test]
fn linux_toolkits_conda_and_wheels_are_searched() {
    let host = Host::described(Os::Linux)
        .with_variable("CUDA_HOME", "/sdk/")
        .with_variable("CONDA_PREFIX", "/conda")
        .with_variable("VIRTUAL_ENV", "/venv")
        .with_entry("/venv/lib", "python3.12")
        .with_entry("/usr/local", "cuda-12.9")
        .with_entry("/usr/local", "cuda-12.10");
    assert_in_order(
        &nvrtc::candidates(&host, None),
        &[
            "/venv/lib/python3.12/site-packages/nvidia/cu13/lib/libnvrtc.so.13",
            "/sdk/lib64/libnvrtc.so.12",
            "/conda/lib/libnvrtc.so.12",
            "/usr/local/cuda-12.10/lib64/libnvrtc.so.12",
            "/usr/local/cuda-12.9/lib64/libnvrtc.so.12",
            "/usr/local/nvidia/lib64/libnvrtc.so.12",
            "/venv/lib/python3.12/site-packages/nvidia/cuda_nvrtc/lib/libnvrtc.so.12",
        ],
    );
}

#[test]
fn windows_has_its_own_names_and_folders() {
    let host = Host::described(Os::Windows)
        .with_variable("CUDA_PATH", r"C:\CUDA")
        .with_variable("VIRTUAL_ENV", r"C:\venv");
    assert_in_order(&driver::candidates(&host), &["nvcuda.dll"]);
    assert_in_order(&cublas::candidates(&host, None), &["cublas64_13.dll", "cublas64_12.dll"]);
    assert_in_order(
        &nvrtc::candidates(&host, None),
        &[
            "nvrtc64_130_0.dll",
            r"C:\CUDA\bin\x64\nvrtc64_130_0.dll",
            "nvrtc64_120_0.dll",
            r"C:\CUDA\bin\nvrtc64_120_0.dll",
            r"C:\venv\Lib\site-packages\nvidia\cuda_nvrtc\bin\nvrtc64_120_0.dll",
        ],
    );
}

#[test]
fn macos_has_no_cuda() {
    let host = Host::described(Os::MacOs);
    assert!(driver::candidates(&host).is_empty());
    assert!(nvrtc::candidates(&host, None).is_empty());
}

#[test]
fn each_library_has_its_own_override() {
    let host = Host::described(Os::Linux)
        .with_variable("COMPUTE_CUDA_LIBRARY", "/a")
        .with_variable("COMPUTE_NVRTC_LIBRARY", "/b")
        .with_variable("COMPUTE_CUBLAS_LIBRARY", "/c");
    assert_eq!(driver::candidates(&host), [PathBuf::from("/a")]);
    assert_eq!(nvrtc::candidates(&host, Some(12)), [PathBuf::from("/b")]);
    assert_eq!(cublas::candidates(&host, None), [PathBuf::from("/c")]);
}
