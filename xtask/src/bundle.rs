//! Packing executables for a GPU machine that has no Rust.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use xtask::{root, run};

use crate::artifacts;

const MIB: f64 = 1024.0 * 1024.0;
const LIMIT_MIB: f64 = 50.0;

/// Builds everything, and replaces `dist/` with the result.
pub fn pack(with_bench: bool) -> Result<()> {
    let mut artifacts = artifacts::build("test --no-run --workspace --exclude xtask --tests")?;
    artifacts.extend(artifacts::build("build --workspace --exclude xtask --bins --examples")?);
    if with_bench {
        artifacts.extend(artifacts::build("build --manifest-path bench/Cargo.toml --bins")?);
    }
    artifacts.sort_by(|a, b| a.bundled.cmp(&b.bundled));
    artifacts.dedup_by(|a, b| a.bundled == b.bundled);

    let dist = root().join("dist");
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    fs::create_dir_all(dist.join("tests"))?;
    fs::create_dir_all(dist.join("examples"))?;
    let mut total = fs::copy(root().join("xtask/run.sh"), dist.join("run"))? as f64 / MIB;
    for artifact in &artifacts {
        let path = dist.join(&artifact.bundled);
        // Stripping a copy leaves cargo's own output fit for a profiler.
        run(Command::new("strip").arg("-o").arg(&path).arg(&artifact.built))?;
        let size = fs::metadata(&path)?.len() as f64 / MIB;
        println!("{size:6.1} MiB  {}", artifact.bundled.display());
        total += size;
    }
    println!("{total:6.1} MiB  in all; start it with dist/run");
    ensure!(total < LIMIT_MIB, "the bundle takes {total:.1} MiB, and must stay under {LIMIT_MIB}");
    Ok(())
}
