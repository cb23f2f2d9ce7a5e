//! Checks that each driver symbol is paired with its own signature.
//!
//! `cudaTypedefs.h` has a typedef for every revision of a function, named for the CUDA version that
//! brought it. The oldest belongs to the bare symbol, the next to `_v2`, and so on.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::{Context, Result};

use crate::headers::{self, Header};
use crate::model::Function;

pub fn check(header: &Header, functions: &[Function]) -> Result<()> {
    let folder = header.folders.first().context("no include folder")?;
    let typedefs = headers::read(folder, "cudaTypedefs.h")?;
    let mut assertions = String::new();
    for Function { name, .. } in functions {
        let typedef = typedef(&typedefs, name).with_context(|| format!("{name} has no typedef"))?;
        let same = format!("__builtin_types_compatible_p(__typeof__(&{name}), {typedef})");
        writeln!(assertions, "_Static_assert({same}, \"{name} is not a {typedef}\");")?;
    }
    header.verify("signatures", &assertions)
}

/// The name of the typedef for an exact symbol.
fn typedef(typedefs: &str, symbol: &str) -> Option<String> {
    let (base, revision) = symbol.rsplit_once("_v").unwrap_or((symbol, "1"));
    let prefix = format!("PFN_{base}_v");
    let versions: BTreeSet<u32> = typedefs
        .split(&format!("*{prefix}"))
        .skip(1)
        .filter_map(|rest| rest.split_once(')')?.0.parse().ok())
        .collect();
    let version = versions.iter().nth(revision.parse::<usize>().ok()?.checked_sub(1)?)?;
    Some(format!("{prefix}{version}"))
}

#[cfg(test)]
mod tests {
    use super::typedef;

    #[test]
    fn suffixes_count_revisions_from_the_oldest() {
        let text = "(*PFN_cuMake_v11040)() (*PFN_cuMake_v7000_ptsz)() (*PFN_cuMake_v3020)()";
        assert_eq!(typedef(text, "cuMake").as_deref(), Some("PFN_cuMake_v3020"));
        assert_eq!(typedef(text, "cuMake_v2").as_deref(), Some("PFN_cuMake_v11040"));
        assert_eq!(typedef(text, "cuMake_v3"), None);
    }
}
