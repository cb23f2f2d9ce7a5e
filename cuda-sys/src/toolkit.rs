//! Where the CUDA toolkit's libraries get installed.

use std::path::{Path, PathBuf};

use compute_loader::{Host, Os};

/// The major versions that the bindings serve, newest first.
const MAJORS: [u32; 2] = [13, 12];

/// Where WSL puts the Windows driver's libraries.
pub(crate) const WSL: &str = "/usr/lib/wsl/lib";

/// Where container runtimes mount NVIDIA's libraries.
pub(crate) const CONTAINER: &str = "/usr/local/nvidia/lib64";

/// Whether CUDA exists for `host`. The bindings' device pointers and layouts are the 64-bit ones.
pub(crate) fn supports(host: &Host) -> bool {
    host.os() != Os::MacOs && usize::BITS == 64
}

/// One library of the toolkit.
pub(crate) struct Component {
    /// `stem` in `lib{stem}.so.12` and `{stem}64_12.dll`.
    pub stem: &'static str,
    /// What follows the major version in the DLL's name.
    pub dll_suffix: &'static str,
    /// Its folder under `nvidia` in the wheels of CUDA 12. Later ones share a folder.
    pub wheel: &'static str,
}

impl Component {
    /// Every place for the best major version, then every place for the next.
    pub(crate) fn search(&self, host: &Host, driver_major: Option<u32>) -> Vec<PathBuf> {
        if !supports(host) {
            return Vec::new();
        }
        let Self { stem, dll_suffix, .. } = self;
        let (toolkits, sites) = (toolkit_folders(host), site_packages(host));
        let mut paths = Vec::new();
        for major in majors(driver_major) {
            let name = match host.os() {
                Os::Windows => format!("{stem}64_{major}{dll_suffix}.dll"),
                _ => format!("lib{stem}.so.{major}"),
            };
            let in_wheel = self.wheel_folder(host.os(), major);
            let wheels = sites.iter().map(|site| host.join(site, &in_wheel));
            let folders = toolkits.iter().cloned().chain(wheels);
            paths.push(PathBuf::from(&name));
            paths.extend(folders.map(|folder| host.join(&folder, &name)));
        }
        if host.os() == Os::Linux {
            paths.push(format!("lib{stem}.so").into());
        }
        paths
    }

    fn wheel_folder(&self, os: Os, major: u32) -> String {
        match (os, major) {
            (Os::Windows, 12) => format!("nvidia/{}/bin", self.wheel),
            (Os::Windows, _) => format!("nvidia/cu{major}/bin/x86_64"),
            (_, 12) => format!("nvidia/{}/lib", self.wheel),
            (_, _) => format!("nvidia/cu{major}/lib"),
        }
    }
}

/// The driver's own version, then older ones, which it can run. Newer ones come last, so that the
/// caller can at least say which version it found.
fn majors(driver_major: Option<u32>) -> Vec<u32> {
    let mut majors = MAJORS.to_vec();
    if let Some(driver) = driver_major {
        if driver > MAJORS[0] {
            majors.insert(0, driver);
        }
        majors.sort_by_key(|&major| major > driver);
    }
    majors
}

/// The library folders of toolkits and of the active conda environment.
fn toolkit_folders(host: &Host) -> Vec<PathBuf> {
    let (in_toolkit, in_conda): (&[&str], &[&str]) = match host.os() {
        Os::Windows => (&["bin/x64", "bin"], &["Library/bin/x64", "Library/bin", "bin"]),
        _ => (&["lib64", "lib"], &["lib"]),
    };
    let mut folders = Vec::new();
    for (variable, inside) in
        [("CUDA_PATH", in_toolkit), ("CUDA_HOME", in_toolkit), ("CONDA_PREFIX", in_conda)]
    {
        if let Some(root) = host.variable(variable) {
            folders.extend(inside.iter().map(|folder| host.join(&root, folder)));
        }
    }
    if host.os() == Os::Linux {
        let local = Path::new("/usr/local");
        let roots = [host.join(local, "cuda")].into_iter().chain(host.entries(local, "cuda-"));
        folders.extend(roots.map(|root| host.join(&root, "lib64")));
        folders.extend(["/opt/cuda/lib64", CONTAINER, WSL].map(PathBuf::from));
    }
    folders
}

/// Where pip installs wheels in the active Python environments.
fn site_packages(host: &Host) -> Vec<PathBuf> {
    let roots = ["VIRTUAL_ENV", "CONDA_PREFIX"].into_iter().filter_map(|name| host.variable(name));
    let libraries = roots.flat_map(|root| match host.os() {
        Os::Windows => vec![host.join(&root, "Lib")],
        _ => host.entries(&host.join(&root, "lib"), "python3"),
    });
    libraries.map(|library| host.join(&library, "site-packages")).collect()
}
