//! Every check that is not a test of the product.

use anyhow::Result;
use xtask::{cargo, root, run};

/// Runs the checks, quickest first, and stops at the first failure.
pub fn run_all() -> Result<()> {
    let mut steps = vec![cargo("fmt --all --check")];
    if root().join("bench/Cargo.toml").exists() {
        steps.push(cargo("fmt --all --manifest-path bench/Cargo.toml --check"));
    }
    steps.push(cargo("clippy --workspace --all-targets --features xtask/bindings -- -D warnings"));
    for features in ["", "opencl", "cuda", "opencl,cuda"] {
        steps.push(cargo(&format!("check --package compute --no-default-features --features={features}")));
    }
    let mut doc = cargo("doc --workspace --no-deps");
    doc.env("RUSTDOCFLAGS", "-D warnings");
    steps.push(doc);
    // `cargo test --workspace` leaves the generator out, with its feature.
    steps.push(cargo("test --package xtask --features bindings --bin bindings"));
    for mut step in steps {
        eprintln!("$ {}", xtask::command_line(&step));
        run(&mut step)?;
    }
    crate::bindings(&["--check"])
}
