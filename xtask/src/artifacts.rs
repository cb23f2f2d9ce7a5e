//! Finding the executables that cargo built, from its JSON messages.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::Value;

/// An executable, and its place in the bundle.
#[derive(Debug, PartialEq)]
pub struct Artifact {
    pub built: PathBuf,
    pub bundled: PathBuf,
}

/// Runs a cargo command in release mode, and returns the executables that belong in a bundle.
pub fn build(arguments: &str) -> Result<Vec<Artifact>> {
    let mut cargo = xtask::cargo(arguments);
    cargo.args(["--release", "--message-format=json-render-diagnostics"]);
    let mut artifacts = Vec::new();
    for line in xtask::output(&mut cargo)?.lines().filter(|line| line.starts_with('{')) {
        artifacts.extend(artifact(&serde_json::from_str(line)?));
    }
    Ok(artifacts)
}

fn artifact(message: &Value) -> Option<Artifact> {
    let built = message["executable"].as_str()?.into();
    let name = message["target"]["name"].as_str()?;
    let kind = message["target"]["kind"][0].as_str()?;
    let package = Path::new(message["manifest_path"].as_str()?).parent()?.file_name()?.to_str()?;
    // These need cargo, or the compiler's own libraries.
    if package == "xtask" || kind == "proc-macro" || name == "with_cargo" {
        return None;
    }
    let bundled = match (kind, message["profile"]["test"].as_bool()?) {
        ("test", _) | (_, true) => format!("tests/{package}.{kind}.{name}"),
        ("example", _) => format!("examples/{name}"),
        ("bin", _) if package == "bench" => "bench".to_owned(),
        ("bin", _) => name.to_owned(),
        _ => return None,
    };
    Some(Artifact { built, bundled: bundled.into() })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn place(package: &str, kind: &str, name: &str, test: bool) -> Option<PathBuf> {
        let message = json!({
            "manifest_path": format!("/project/{package}/Cargo.toml"),
            "target": { "kind": [kind], "name": name },
            "profile": { "test": test },
            "executable": "/project/target/built",
        });
        artifact(&message).map(|artifact| artifact.bundled)
    }

    #[test]
    fn executables_are_sorted_by_kind() {
        assert_eq!(place("a", "lib", "a", true), Some("tests/a.lib.a".into()));
        assert_eq!(place("a", "test", "suite", true), Some("tests/a.test.suite".into()));
        assert_eq!(place("a", "example", "edges", false), Some("examples/edges".into()));
        assert_eq!(place("a", "bin", "compute-info", false), Some("compute-info".into()));
        assert_eq!(place("bench", "bin", "compare", false), Some("bench".into()));
    }

    #[test]
    fn what_needs_a_toolchain_is_left_out() {
        assert_eq!(place("xtask", "bin", "xtask", true), None);
        assert_eq!(place("macros", "proc-macro", "macros", true), None);
        assert_eq!(place("a", "test", "with_cargo", true), None);
        assert_eq!(artifact(&json!({ "reason": "build-finished" })), None);
    }
}
