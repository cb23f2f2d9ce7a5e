//! What is reported when a library, or one function of it, is absent.

use std::fmt;
use std::path::PathBuf;

/// A call through a table whose library does not export the function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the loaded library does not export `{name}`; it may be too old")]
pub struct MissingSymbol {
    /// The exact name of the symbol, version suffix included.
    pub name: &'static str,
}

/// One candidate that could not be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// The file name or path given to the system's loader.
    pub path: PathBuf,
    /// Why it was of no use, in the system loader's words where it gave any.
    pub reason: String,
}

/// No candidate for a library could be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct LoadError {
    /// The library's name, for people.
    pub library: &'static str,
    /// Every candidate, in the order tried.
    pub attempts: Vec<Attempt>,
    /// The environment variable that replaces the search.
    pub variable: &'static str,
    /// Whether that variable was set, so that nothing else was tried.
    pub overridden: bool,
    /// What to install to get the library.
    pub install: &'static str,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { library, variable, install, .. } = self;
        if self.attempts.is_empty() {
            return write!(f, "{library} is not available on this platform");
        }
        writeln!(f, "could not load {library}; tried:")?;
        for Attempt { path, reason } in &self.attempts {
            writeln!(f, "  {}: {reason}", path.display())?;
        }
        if self.overridden {
            write!(
                f,
                "{variable} is set, so nothing else was tried: correct it, or unset it and install {install}"
            )
        } else {
            write!(f, "install {install}, or set {variable} to the library's path")
        }
    }
}
