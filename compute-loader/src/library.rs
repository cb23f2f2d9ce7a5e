//! Opening one shared library, for the rest of the process.
#![allow(unsafe_code)]

use std::error::Error;
use std::ffi::{CStr, c_void};
use std::mem::ManuallyDrop;
use std::path::Path;
use std::ptr;

use crate::Host;

/// The facts about a library that do not depend on where it is installed.
#[derive(Clone, Copy, Debug)]
pub struct Library {
    /// Its name, for people.
    pub name: &'static str,
    /// The environment variable that, when set, holds the only path to try.
    pub variable: &'static str,
    /// What to install to get it; follows the word "install" in a message.
    pub install: &'static str,
    /// A symbol that every version exports. A file without it is some other library.
    pub marker: &'static CStr,
    /// How the names start of files beside it that it opens by bare name. The system would not
    /// find those in a folder off its search path, but it does find what is already loaded.
    pub companions: &'static [&'static str],
}

/// An open library. It is never closed: drivers leave threads and exit handlers behind.
pub(crate) struct Handle(ManuallyDrop<libloading::Library>);

impl Handle {
    /// Opens `path`, or says why that failed.
    ///
    /// # Safety
    ///
    /// The file's initialisers, and those of its companions, must be sound to run.
    pub(crate) unsafe fn open(library: &Library, path: &Path) -> Result<Self, String> {
        // Only the companions hang on the file's existence: macOS opens frameworks that have none.
        if let Some(folder) = path.parent().filter(|_| path.is_file()) {
            for prefix in library.companions {
                for companion in Host::current().entries(folder, prefix) {
                    // SAFETY: the caller vouches for the companions. If one that is needed fails
                    // to open, the library itself reports that.
                    let _ = unsafe { Self::open_file(&companion) };
                }
            }
        }
        // SAFETY: the caller vouches for the file.
        let handle = unsafe { Self::open_file(path) }.map_err(|error| reason(path, &error))?;
        if handle.symbol(library.marker).is_null() {
            return Err(format!("does not export `{}`", library.marker.to_string_lossy()));
        }
        Ok(handle)
    }

    /// # Safety
    ///
    /// The file's initialisers must be sound to run.
    unsafe fn open_file(path: &Path) -> Result<Self, libloading::Error> {
        // SAFETY: the caller vouches for the initialisers, and we never unload.
        let library = unsafe { libloading::Library::new(path) }?;
        Ok(Self(ManuallyDrop::new(library)))
    }

    /// The address of a symbol, or null.
    pub(crate) fn symbol(&self, name: &CStr) -> *const c_void {
        // SAFETY: any symbol's address is a valid raw pointer, and nothing is read through it.
        let symbol = unsafe { self.0.get::<*const c_void>(name.to_bytes_with_nul()) };
        symbol.map_or(ptr::null(), |address| *address)
    }
}

/// The system's own words: Windows has them in the error's source, and glibc repeats the path.
fn reason(path: &Path, error: &libloading::Error) -> String {
    let text = error.source().unwrap_or(error).to_string();
    let repeated = format!("{}: ", path.display());
    text.strip_prefix(&repeated).unwrap_or(&text).to_owned()
}
