//! What a search for a library may know about the machine.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The conventions by which a system names and places libraries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Os {
    /// Linux, WSL included, and other systems with `.so` files.
    Linux,
    /// macOS.
    MacOs,
    /// Windows.
    Windows,
}

/// An operating system, its environment variables and its folders: real, or described by a test.
///
/// ```
/// use compute_loader::{Host, Os};
///
/// let host = Host::described(Os::Windows).with_variable("SDK", r"C:\sdk");
/// let sdk = host.variable("SDK").unwrap();
/// assert_eq!(host.join(&sdk, "bin/x64").as_os_str(), r"C:\sdk\bin\x64");
/// ```
#[derive(Clone, Debug)]
pub struct Host {
    os: Os,
    /// `None` stands for this process's own environment and file system.
    described: Option<Description>,
}

#[derive(Clone, Debug, Default)]
struct Description {
    variables: Vec<(String, OsString)>,
    entries: Vec<(PathBuf, String)>,
}

impl Host {
    /// The machine that this process runs on.
    pub fn current() -> Self {
        let os = match env::consts::OS {
            "windows" => Os::Windows,
            "macos" => Os::MacOs,
            _ => Os::Linux,
        };
        Self { os, described: None }
    }

    /// A machine with no variables and no files, until the `with_` methods add some.
    pub fn described(os: Os) -> Self {
        Self { os, described: Some(Description::default()) }
    }

    /// Adds an environment variable to the description.
    #[must_use]
    pub fn with_variable(mut self, name: &str, value: impl Into<OsString>) -> Self {
        let variables = &mut self.described.get_or_insert_default().variables;
        variables.push((name.to_owned(), value.into()));
        self
    }

    /// Adds a file or folder called `name`, inside `folder`, to the description.
    #[must_use]
    pub fn with_entry(mut self, folder: impl Into<PathBuf>, name: &str) -> Self {
        let entries = &mut self.described.get_or_insert_default().entries;
        entries.push((folder.into(), name.to_owned()));
        self
    }

    /// The operating system.
    pub fn os(&self) -> Os {
        self.os
    }

    /// The path that an environment variable holds. An empty one counts as unset.
    pub fn variable(&self, name: &str) -> Option<PathBuf> {
        let value = match &self.described {
            None => env::var_os(name)?,
            Some(host) => host.variables.iter().rfind(|(key, _)| key == name)?.1.clone(),
        };
        (!value.is_empty()).then(|| value.into())
    }

    /// The entries of `folder` whose names start with `prefix`, highest version first.
    pub fn entries(&self, folder: &Path, prefix: &str) -> Vec<PathBuf> {
        let mut names: Vec<String> = match &self.described {
            None => fs::read_dir(folder)
                .into_iter()
                .flatten()
                .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
                .collect(),
            Some(host) => host
                .entries
                .iter()
                .filter(|(parent, _)| parent == folder)
                .map(|(_, name)| name.clone())
                .collect(),
        };
        names.retain(|name| name.starts_with(prefix));
        names.sort_by(|a, b| numbers(b).cmp(numbers(a)).then(a.cmp(b)));
        names.iter().map(|name| self.join(folder, name)).collect()
    }

    /// Appends `relative`, written with `/`, to `folder` with this system's separator.
    pub fn join(&self, folder: &Path, relative: &str) -> PathBuf {
        let separator = if self.os == Os::Windows { "\\" } else { "/" };
        let mut path = folder.as_os_str().to_owned();
        if !path.as_encoded_bytes().ends_with(separator.as_bytes()) {
            path.push(separator);
        }
        path.push(relative.replace('/', separator));
        path.into()
    }
}

/// The numbers in a name, so that `12.10` sorts above `12.9`.
fn numbers(name: &str) -> impl Iterator<Item = u64> {
    name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}
