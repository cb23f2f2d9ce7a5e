//! Builds, their cache and the text that drivers give.

use std::thread;

use super::ledger::{ledger, with_ledger};
use super::{SOURCE, assert_fails_with, fill, fill_kernel, open};
use crate::fake;
use crate::wrapper::{Buffer, Context, Error, KernelCache, Result};

/// What a driver may write, and the text that it stands for.
fn texts() -> [(Vec<u8>, String); 6] {
    let long = "x".repeat(1000);
    let cases: [(&[u8], &str); 6] = [
        (b"", ""),
        (b"\0", ""),
        (b"unterminated", "unterminated"),
        (b"  padded \0\0\0", "padded"),
        (b"bad \xff\0", "bad \u{fffd}"),
        (long.as_bytes(), &long),
    ];
    cases.map(|(bytes, text)| (bytes.to_vec(), text.to_owned()))
}

#[test]
fn names_decode_however_the_driver_writes_them() -> Result<()> {
    with_ledger(|| {
        for (bytes, text) in texts() {
            ledger().name = bytes;
            assert_eq!(fake::device(fake::api())?.name()?, text);
        }
        Ok(())
    })
}

#[test]
fn a_failed_build_carries_its_log() -> Result<()> {
    with_ledger(|| {
        let queue = open()?;
        let lines = (b"line\n\0".repeat(2000), "line\n".repeat(2000).trim().to_owned());
        for (bytes, text) in texts().into_iter().chain([lines]) {
            ledger().log = bytes;
            let Err(Error::Build { log, .. }) = fake::build(queue.context(), "error") else {
                panic!("the build did not fail as one");
            };
            // The last line is the call and its code.
            assert_eq!(log.rsplit_once('\n').unwrap().0, text);
        }
        Ok(())
    })
}

#[test]
fn text_with_a_nul_and_an_unknown_kernel_are_errors() -> Result<()> {
    with_ledger(|| {
        let queue = open()?;
        assert_fails_with(fake::build(queue.context(), "fill\0error"), &["the source", "byte 4 is NUL"]);
        let program = fake::build(queue.context(), SOURCE)?;
        assert_fails_with(program.kernel("fill\0"), &["NUL"]);
        assert_fails_with(program.kernel("absent"), &["failed with code"]);
        Ok(())
    })
}

#[test]
fn a_cached_binary_is_loaded_and_a_rejected_one_is_rebuilt() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    for (binary_format, compiled, loaded) in [(1, 1, 0), (1, 0, 1), (2, 1, 0), (2, 0, 1)] {
        with_ledger(|| {
            ledger().binary_format = binary_format;
            let cache = KernelCache::new(Some(folder.path().into()), KernelCache::DEFAULT_LIMIT);
            let context = Context::with_cache(fake::device(fake::api())?, cache)?;
            fake::build(&context, SOURCE)?.kernel("fill")?;
            let statistics = context.cache().statistics();
            assert_eq!((statistics.compiled, statistics.loaded), (compiled, loaded));
            Ok::<(), Error>(())
        })?;
    }
    Ok(())
}

#[test]
fn threads_that_share_a_kernel_keep_their_own_arguments() -> Result<()> {
    with_ledger(|| {
        let queue = &open()?;
        let kernel = &fill_kernel(queue)?;
        thread::scope(|scope| {
            for first in (0..240).step_by(30) {
                scope.spawn(move || {
                    let buffer = Buffer::zeros(queue, 5).unwrap();
                    for byte in first..first + 30 {
                        fill(kernel, queue, &buffer, byte).unwrap();
                        assert_eq!(buffer.to_vec().unwrap(), [byte; 5]);
                    }
                });
            }
        });
        Ok(())
    })
}
