//! The disk cache of compiled kernels.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Barrier;
use std::thread;
use std::time::{Duration, SystemTime};

use compute_core::{ByteSize, Error, KernelCache, Result};
use tempfile::tempdir;

use crate::samples::sample;

const BINARY_SIZE: usize = 1000;

#[derive(Debug, PartialEq)]
enum Origin {
    Built,
    Loaded,
}
use Origin::{Built, Loaded};

fn cache_in(folder: &Path) -> KernelCache {
    KernelCache::new(Some(folder.into()), KernelCache::DEFAULT_LIMIT)
}

/// Fails the test if the driver is shown anything but the binary that was built.
fn get(cache: &KernelCache, key: &[&str]) -> Origin {
    let binary = sample(key.concat().bytes().map(usize::from).sum(), BINARY_SIZE);
    let load = |stored: &[u8]| {
        assert!(stored == binary, "a damaged binary was loaded");
        Ok(Loaded)
    };
    cache.load_or_build(key, load, || Ok((Built, binary.clone()))).unwrap()
}

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// Moves every file's last use an hour back, so that the order does not hang on the clock's grain.
fn age(folder: &Path) {
    for path in files(folder) {
        let used: SystemTime = fs::metadata(&path).unwrap().modified().unwrap();
        File::options()
            .write(true)
            .open(path)
            .unwrap()
            .set_modified(used - Duration::from_secs(3600))
            .unwrap();
    }
}

#[test]
fn a_later_cache_on_the_folder_compiles_nothing() {
    let parent = tempdir().unwrap();
    let folder = parent.path().join("not").join("there");
    for (origin, counts) in [(Built, (1, 0)), (Loaded, (0, 1))] {
        let cache = cache_in(&folder);
        assert_eq!(get(&cache, &["source"]), origin);
        assert_eq!((cache.statistics().compiled, cache.statistics().loaded), counts);
    }
}

#[test]
fn a_change_to_any_part_of_the_key_misses() {
    let folder = tempdir().unwrap();
    let cache = cache_in(folder.path());
    let keys: [&[&str]; 6] =
        [&["ab", "c"], &["xb", "c"], &["ab", "x"], &["a", "bc"], &["c", "ab"], &["ab", "c", ""]];
    assert_eq!(keys.map(|key| get(&cache, key)), [const { Built }; 6]);
    assert_eq!(keys.map(|key| get(&cache, key)), [const { Loaded }; 6]);
}

#[test]
fn a_damaged_entry_is_rebuilt_and_replaced() {
    let folder = tempdir().unwrap();
    let cache = cache_in(folder.path());
    get(&cache, &["source"]);
    let path = &files(folder.path())[0];
    let whole = fs::read(path).unwrap();
    for position in [0, 15, 16, 500, whole.len() - 1] {
        let mut flipped = whole.clone();
        flipped[position] ^= 4;
        for damaged in [&whole[..position], &flipped] {
            fs::write(path, damaged).unwrap();
            assert_eq!([get(&cache, &["source"]), get(&cache, &["source"])], [Built, Loaded]);
        }
    }
}

#[test]
fn a_rejected_entry_is_rebuilt_and_replaced() -> Result<()> {
    let folder = tempdir().unwrap();
    let cache = cache_in(folder.path());
    get(&cache, &["source"]);
    let load = |binary: &[u8]| (binary == b"new").then_some(Loaded).ok_or(Error::invalid("load", "too old"));
    for origin in [Built, Loaded] {
        assert_eq!(cache.load_or_build(&["source"], load, || Ok((Built, b"new".to_vec())))?, origin);
    }
    Ok(())
}

#[test]
fn a_failed_build_is_reported_and_not_stored() {
    let (folder, error) = (tempdir().unwrap(), Error::invalid("build", "no"));
    let result = cache_in(folder.path()).load_or_build(&["source"], |_| Ok(()), || Err(error.clone()));
    assert_eq!((result, files(folder.path())), (Err(error), vec![]));
}

#[test]
fn a_folder_that_is_absent_or_cannot_be_written_is_no_error() {
    // Not even root can make a folder inside a file.
    let file = tempfile::NamedTempFile::new().unwrap();
    for cache in [cache_in(&file.path().join("kernels")), KernelCache::new(None, KernelCache::DEFAULT_LIMIT)]
    {
        assert_eq!([get(&cache, &["source"]), get(&cache, &["source"])], [Built, Built]);
    }
}

#[test]
fn the_cap_evicts_the_least_recently_used_and_never_a_foreign_file() {
    let folder = tempdir().unwrap();
    let foreign = folder.path().join("notes.txt");
    fs::write(&foreign, [0; 10 * BINARY_SIZE]).unwrap();
    let cache = KernelCache::new(Some(folder.path().into()), ByteSize(BINARY_SIZE * 7 / 2));
    for key in ["a", "b", "c", "a", "d"] {
        age(folder.path());
        get(&cache, &[key]);
    }
    assert_eq!(["a", "c", "d", "b"].map(|key| get(&cache, &[key])), [Loaded, Loaded, Loaded, Built]);
    assert!(foreign.exists());
}

#[test]
fn a_binary_over_the_cap_evicts_nothing() -> Result<()> {
    let folder = tempdir().unwrap();
    let cache = KernelCache::new(Some(folder.path().into()), ByteSize(2 * BINARY_SIZE));
    get(&cache, &["small"]);
    age(folder.path());
    cache.load_or_build(&["large"], |_| Ok(()), || Ok(((), vec![1; 2 * BINARY_SIZE])))?;
    assert_eq!((get(&cache, &["small"]), files(folder.path()).len()), (Loaded, 1));
    Ok(())
}

#[test]
fn many_threads_on_one_cold_folder_all_succeed() {
    const THREADS: usize = 8;
    let (folder, start, keys) = (tempdir().unwrap(), Barrier::new(THREADS), ["a", "b", "c", "d"]);
    thread::scope(|scope| {
        for _ in 0..THREADS {
            scope.spawn(|| {
                let cache = cache_in(folder.path());
                start.wait();
                for key in keys.repeat(3) {
                    get(&cache, &[key]);
                }
            });
        }
    });
    assert_eq!(keys.map(|key| get(&cache_in(folder.path()), &[key])), [const { Loaded }; 4]);
    assert_eq!(files(folder.path()).len(), keys.len());
}

#[test]
fn a_program_that_includes_a_file_is_never_cached() {
    let folder = tempdir().unwrap();
    let cache = cache_in(folder.path());
    let twice = |text: &str| [(); 2].map(|()| get(&cache, &["device", text]));
    for text in ["#include \"a.h\"", "int x;\n #  include <a.h>", "--pre-include=a.h"] {
        assert_eq!(twice(text), [Built, Built], "{text}");
    }
    assert_eq!(twice("bool include_edges;"), [Built, Loaded]);
}
