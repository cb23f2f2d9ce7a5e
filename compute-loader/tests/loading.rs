//! The loader, on files that are absent and on the system's own C library.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_int};
use std::path::{Path, PathBuf};
use std::{ptr, thread};

use compute_loader::{Host, Library, LoadError, Loader, Os};

// On 32-bit Windows `abs` is not `extern "system"`, so these tests do not call it.
compute_loader::function_table! {
    struct Api {
        fn abs(x: c_int) -> c_int;
        fn notInAnyLibrary() -> ();
    }
}

const C_LIBRARY: &str = if cfg!(windows) {
    "msvcrt.dll"
} else if cfg!(target_os = "macos") {
    "/usr/lib/libSystem.B.dylib"
} else {
    "libc.so.6"
};

fn loader(marker: &'static CStr) -> Loader<Api> {
    Loader::new(Library {
        name: "libc",
        variable: "LIBC_PATH",
        install: "a C library",
        marker,
        companions: &[],
    })
}

fn bare() -> Host {
    Host::described(Os::Linux)
}

fn paths(names: &[&str]) -> Vec<PathBuf> {
    names.iter().map(PathBuf::from).collect()
}

fn first(loader: &Loader<Api>, host: &Host, names: &[&str]) -> Result<&'static Api, LoadError> {
    // SAFETY: the only candidate that exists is the C library, which is already in the process.
    unsafe { loader.first(host, |_| paths(names)) }
}

#[test]
fn the_first_candidate_that_opens_is_used() {
    let api = first(&loader(c"abs"), &bare(), &["no-such-library", C_LIBRARY]).unwrap();
    assert_eq!(api.library, Some(Path::new(C_LIBRARY)));
    assert!(api.abs.is_some());
    // SAFETY: the function is absent, so nothing is called.
    let error = unsafe { api.notInAnyLibrary() }.unwrap_err();
    assert!(error.to_string().contains("`notInAnyLibrary`"));
}

#[test]
fn a_failure_says_what_was_tried_and_what_to_do() {
    let error = first(&loader(c"abs"), &bare(), &["absent-a", "absent-b", "absent-a"]).unwrap_err();
    let tried: Vec<_> = error.attempts.iter().map(|attempt| attempt.path.clone()).collect();
    assert_eq!(tried, paths(&["absent-a", "absent-b"]));
    let text = error.to_string();
    let reason = &error.attempts[1].reason;
    assert!(!reason.is_empty());
    for part in ["libc", &format!("absent-b: {reason}"), "install a C library", "set LIBC_PATH"] {
        assert!(text.contains(part), "{part:?} is not in {text:?}");
    }
}

#[test]
fn some_other_library_is_refused() {
    let error = first(&loader(c"notInAnyLibrary"), &bare(), &[C_LIBRARY]).unwrap_err();
    assert_eq!(error.attempts[0].reason, "does not export `notInAnyLibrary`");
}

#[test]
fn an_override_is_the_only_candidate() {
    let host = bare().with_variable("LIBC_PATH", "absent");
    let error = first(&loader(c"abs"), &host, &[C_LIBRARY]).unwrap_err();
    assert_eq!(error.attempts.len(), 1);
    assert!(error.to_string().contains("LIBC_PATH is set"));
}

#[test]
fn an_empty_override_is_ignored() {
    let host = bare().with_variable("LIBC_PATH", "");
    assert!(first(&loader(c"abs"), &host, &[C_LIBRARY]).is_ok());
}

#[test]
fn a_platform_with_no_candidates_is_told_so() {
    let error = first(&loader(c"abs"), &bare(), &[]).unwrap_err();
    assert_eq!(error.to_string(), "libc is not available on this platform");
}

#[test]
fn every_thread_and_every_search_gets_the_same_table() {
    let loader = loader(c"abs");
    let tables = thread::scope(|scope| {
        let threads = [(); 16].map(|()| scope.spawn(|| first(&loader, &bare(), &[C_LIBRARY])));
        threads.map(|thread| thread.join().unwrap().unwrap())
    });
    // SAFETY: as in `first`.
    let all: Vec<_> = unsafe { loader.all(&bare(), &|_| paths(&["absent", C_LIBRARY])) }.collect();
    assert_eq!(all.len(), 1);
    assert!(tables.iter().all(|&table| ptr::eq(table, all[0])));
}
