//! The bundle's `run` script, on a bundle of stand-in programs.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use anyhow::Result;

// One test, because a file that one thread is writing cannot be run while another thread forks.
#[test]
fn goes_on_after_a_failure_and_reports_it() -> Result<()> {
    let dist = tempfile::Builder::new().prefix("a bundle").tempdir()?;
    fs::copy(xtask::root().join("xtask/run.sh"), dist.path().join("run"))?;
    fs::create_dir(dist.path().join("tests"))?;
    for (name, body) in
        [("compute-info", "true"), ("tests/a", "exit 3"), ("tests/b", "true"), ("bench", "echo \"got $1\"")]
    {
        let path = dist.path().join(name);
        fs::write(&path, format!("#!/bin/sh\n{body}\n"))?;
        fs::set_permissions(path, fs::Permissions::from_mode(0o755))?;
    }
    let run = |arguments: &[&str]| -> Result<(Option<i32>, String)> {
        let output = Command::new(dist.path().join("run")).args(arguments).output()?;
        Ok((output.status.code(), String::from_utf8(output.stdout)?))
    };

    let (status, text) = run(&[])?;
    assert_eq!(status, Some(1));
    let summary = "FAILED  tests/a (status 3)\nok      tests/b\nok      bench\n4 run, 1 failed\n";
    assert!(text.ends_with(summary), "{text}");

    let (status, text) = run(&["bench", "two words"])?;
    assert_eq!(status, Some(0));
    assert!(text.contains("got two words"), "{text}");

    assert_eq!(run(&["nonsense"])?.0, Some(2));
    Ok(())
}
