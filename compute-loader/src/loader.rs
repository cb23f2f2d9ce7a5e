//! Turning a list of candidate files into function tables.
#![allow(unsafe_code)]

use std::path::{Path, PathBuf};
use std::ptr;
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::library::Handle;
use crate::{Attempt, Host, Library, LoadError, Table};

/// Loads tables of type `T`, once for each installed copy of a library. Made to be a `static`.
pub struct Loader<T: 'static> {
    library: Library,
    first: OnceLock<Result<&'static T, LoadError>>,
    /// Keyed by the marker's address, since several candidates can lead to one file.
    tables: Mutex<Vec<(usize, &'static T)>>,
}

impl<T: Table> Loader<T> {
    /// A loader that has opened nothing yet.
    pub const fn new(library: Library) -> Self {
        Self { library, first: OnceLock::new(), tables: Mutex::new(Vec::new()) }
    }

    /// The table of the first candidate that opens. The search runs once, and its outcome, good
    /// or bad, is what later calls return.
    ///
    /// # Safety
    ///
    /// Each candidate, and the file that the override variable names, must be absent or sound to
    /// load, and if it exports the marker then its functions must have `T`'s signatures.
    pub unsafe fn first(
        &self,
        host: &Host,
        search: impl FnOnce(&Host) -> Vec<PathBuf>,
    ) -> Result<&'static T, LoadError> {
        let outcome = self.first.get_or_init(|| {
            let mut attempts = Vec::new();
            for path in self.candidates(host, search) {
                // SAFETY: the caller vouches for every candidate.
                match unsafe { self.open(&path) } {
                    Ok(table) => return Ok(table),
                    Err(reason) => attempts.push(Attempt { path, reason }),
                }
            }
            let Library { name, variable, install, .. } = self.library;
            let overridden = host.variable(variable).is_some();
            Err(LoadError { library: name, attempts, variable, overridden, install })
        });
        outcome.clone()
    }

    /// The table of every distinct candidate that opens. Each is opened when the iterator gets
    /// to it.
    ///
    /// # Safety
    ///
    /// As for [`Loader::first`].
    pub unsafe fn all(
        &self,
        host: &Host,
        search: &dyn Fn(&Host) -> Vec<PathBuf>,
    ) -> impl Iterator<Item = &'static T> + use<'_, T> {
        let mut seen: Vec<&T> = Vec::new();
        self.candidates(host, search).into_iter().filter_map(move |path| {
            // SAFETY: the caller vouches for every candidate.
            let table = unsafe { self.open(&path) }.ok()?;
            let is_new = !seen.iter().any(|&other| ptr::eq(other, table));
            seen.push(table);
            is_new.then_some(table)
        })
    }

    /// What is tried, in order: the override alone if it is set, else `search` without repeats.
    pub fn candidates(&self, host: &Host, search: impl FnOnce(&Host) -> Vec<PathBuf>) -> Vec<PathBuf> {
        if let Some(path) = host.variable(self.library.variable) {
            return vec![path];
        }
        let mut distinct = Vec::new();
        for path in search(host) {
            if !distinct.contains(&path) {
                distinct.push(path);
            }
        }
        distinct
    }

    /// # Safety
    ///
    /// As for a candidate of [`Loader::first`].
    unsafe fn open(&self, path: &Path) -> Result<&'static T, String> {
        // SAFETY: the caller vouches that the file is sound to load.
        let handle = unsafe { Handle::open(&self.library, path) }?;
        let identity = handle.symbol(self.library.marker).addr();
        let mut tables = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, table)) = tables.iter().find(|(other, _)| *other == identity) {
            return Ok(table);
        }
        let path: &'static Path = Box::leak(path.into());
        // SAFETY: the caller vouches for the signatures, and the library is never unloaded.
        let table = unsafe { T::fill(Some(path), &mut |name| handle.symbol(name)) };
        let table: &'static T = Box::leak(Box::new(table));
        tables.push((identity, table));
        Ok(table)
    }
}
