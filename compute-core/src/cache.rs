//! Compiled kernels, kept on disk between processes.
//!
//! An entry is one file, named for the hash of its key. It holds a checksum of that hash and the
//! binary, then the binary. The cache is disposable, so every failure to use it is just a miss.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::SystemTime;

use twox_hash::XxHash3_128;

use crate::{ByteSize, Result};

const EXTENSION: &str = ".compute-kernel";

/// How many programs were compiled, and how many came from the disk cache.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct KernelStatistics {
    /// Programs that a compiler built.
    pub compiled: u64,
    /// Programs that were loaded from the disk cache.
    pub loaded: u64,
}

/// A folder of compiled kernels, with checksums and a cap on its size.
#[derive(Debug)]
pub struct KernelCache {
    folder: Option<PathBuf>,
    limit: ByteSize,
    compiled: AtomicU64,
    loaded: AtomicU64,
}

/// The folder that `COMPUTE_CACHE_DIR` names, none if that is empty, or else one in the user's
/// cache folder.
impl Default for KernelCache {
    fn default() -> Self {
        let folder = match std::env::var_os("COMPUTE_CACHE_DIR") {
            Some(named) => (!named.is_empty()).then(|| named.into()),
            None => dirs::cache_dir().map(|caches| caches.join("compute").join("kernels")),
        };
        Self::new(folder, Self::DEFAULT_LIMIT)
    }
}

impl KernelCache {
    /// The size past which the entries that were used longest ago are deleted.
    pub const DEFAULT_LIMIT: ByteSize = ByteSize::mebibytes(256);

    /// A cache in `folder`, or one that keeps nothing.
    pub fn new(folder: Option<PathBuf>, limit: ByteSize) -> Self {
        Self { folder, limit, compiled: AtomicU64::new(0), loaded: AtomicU64::new(0) }
    }

    /// Gives what `load` makes of the binary stored under `key`. If there is none, it is damaged
    /// or `load` rejects it, gives what `build` makes and stores the binary that came with it.
    ///
    /// The key must hold all that the binary depends on: source, options, device and compiler. It
    /// cannot hold other files, so a program that includes one is always built.
    pub fn load_or_build<T>(
        &self,
        key: &[&str],
        load: impl FnOnce(&[u8]) -> Result<T>,
        build: impl FnOnce() -> Result<(T, Vec<u8>)>,
    ) -> Result<T> {
        let folder = self.folder.as_ref().filter(|_| !key.iter().any(|part| includes_a_file(part)));
        let parts = [env!("CARGO_PKG_VERSION")].into_iter().chain(key.iter().copied());
        let key = hash(parts.map(str::as_bytes));
        let path = folder.map(|folder| folder.join(format!("{:032x}{EXTENSION}", u128::from_le_bytes(key))));
        if let Some(Ok(program)) = path.as_ref().and_then(|path| read(path, key)).map(|binary| load(&binary))
        {
            self.loaded.fetch_add(1, Relaxed);
            return Ok(program);
        }
        let (program, binary) = build()?;
        self.compiled.fetch_add(1, Relaxed);
        // An entry that is over the cap by itself would push out all the others, and then go too.
        let fits = !binary.is_empty() && size_of_val(&key) + binary.len() <= self.limit.0;
        if let Some((folder, path)) = folder.zip(path).filter(|_| fits) {
            let _ = write(folder, &path, key, &binary).and_then(|()| evict(folder, self.limit));
        }
        Ok(program)
    }

    /// The counts for this value of the cache, since it was made.
    pub fn statistics(&self) -> KernelStatistics {
        KernelStatistics { compiled: self.compiled.load(Relaxed), loaded: self.loaded.load(Relaxed) }
    }
}

/// Looks for `#include`, and for options such as `-include`.
fn includes_a_file(text: &str) -> bool {
    text.match_indices("include").any(|(at, _)| text[..at].trim_end().ends_with(['#', '-']))
}

/// Each part goes in with its length, so that moving a boundary changes the hash.
fn hash<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> [u8; 16] {
    let mut hasher = XxHash3_128::new();
    for part in parts {
        hasher.write(&(part.len() as u64).to_le_bytes());
        hasher.write(part);
    }
    hasher.finish_128().to_le_bytes()
}

fn read(path: &Path, key: [u8; 16]) -> Option<Vec<u8>> {
    let entry = fs::read(path).ok()?;
    let (checksum, binary) = entry.split_first_chunk::<16>()?;
    // The time of the last use decides what is evicted.
    let _ = File::options().append(true).open(path).and_then(|file| file.set_modified(SystemTime::now()));
    (*checksum == hash([&key, binary])).then(|| binary.to_vec())
}

/// Renames a finished file into place, so that other processes see all of it or nothing.
fn write(folder: &Path, path: &Path, key: [u8; 16], binary: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    // With this suffix, eviction also removes what a crash leaves behind.
    let mut file = tempfile::Builder::new().suffix(EXTENSION).tempfile_in(folder)?;
    file.write_all(&hash([&key, binary]))?;
    file.write_all(binary)?;
    file.persist(path)?;
    Ok(())
}

fn evict(folder: &Path, limit: ByteSize) -> io::Result<()> {
    let ours = |entry: &fs::DirEntry| entry.file_name().to_string_lossy().ends_with(EXTENSION);
    let describe = |entry: fs::DirEntry| {
        let metadata = entry.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len(), entry.path()))
    };
    let mut entries: Vec<_> = fs::read_dir(folder)?.flatten().filter(ours).filter_map(describe).collect();
    entries.sort();
    let mut kept = 0;
    for (_, size, path) in entries.into_iter().rev() {
        kept += size;
        if ByteSize::saturating(kept) > limit {
            let _ = fs::remove_file(path);
        }
    }
    Ok(())
}
