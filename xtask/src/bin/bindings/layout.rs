//! Checks the committed types and constants against a C compiler.
//!
//! A small program, built against the sys crates, prints what rustc makes of each size, alignment,
//! offset and value as a `_Static_assert`. The C compiler then reads those after the header.

use std::fmt::Write;
use std::fs;

use anyhow::Result;

use crate::headers::scratch_folder;
use crate::model::{Items, Module, Typed};

/// Two expressions that must be equal.
struct Fact {
    rust: String,
    c: String,
}

pub fn check(module: &Module) -> Result<()> {
    let mut program = format!("use std::mem::offset_of;\nuse {}::*;\n", module.path);
    program += "fn size<T, F>(_: fn(&T) -> *const F) -> usize { size_of::<F>() }\n";
    program += "fn main() { let facts: &[(&str, i128)] = &[\n";
    for Fact { rust, c } in facts(&module.items) {
        writeln!(program, "({c:?}, {rust} as i128),")?;
    }
    program +=
        r#"]; for (c, n) in facts { println!("_Static_assert({c} == {n}, \"Rust has {n} for {c}\");") } }"#;

    let package = scratch_folder()?.join("probe");
    fs::create_dir_all(package.join("src"))?;
    fs::write(package.join("src/main.rs"), format!("#![allow(unused)]\n{program}"))?;
    fs::write(package.join("Cargo.toml"), manifest())?;
    fs::copy(xtask::root().join("Cargo.lock"), package.join("Cargo.lock"))?;
    let mut probe = xtask::cargo("run --quiet --manifest-path");
    probe.arg(package.join("Cargo.toml")).arg("--target-dir").arg(xtask::target_folder());
    module.header.verify("layouts", &xtask::output(&mut probe)?)
}

fn manifest() -> String {
    let [opencl, cuda] = ["opencl-sys", "cuda-sys"].map(|name| xtask::root().join(name));
    format!(
        "[package]\nname = 'probe'\nedition = '2024'\n[workspace]\n[dependencies]\n\
         opencl-sys.path = {opencl:?}\ncuda-sys.path = {cuda:?}\n"
    )
}

fn facts(items: &Items) -> Vec<Fact> {
    // C knows a record by its typedef. Those with only a tag are reached as fields of the others.
    let aliased = |name: &str| items.aliases.iter().any(|alias| alias.ty == name);
    let untagged = items.records.iter().map(|record| &record.name);
    let untagged =
        untagged.filter(|name| !aliased(name) && !name.ends_with("_st") && !name.contains("__bindgen"));
    let aliases = items.aliases.iter().map(|alias| &alias.name);
    let enums = items.enums.iter().map(|item| &item.name);

    let mut facts = Vec::new();
    for ty in aliases.chain(enums).chain(untagged) {
        facts.push(Fact { rust: format!("size_of::<{ty}>()"), c: format!("sizeof({ty})") });
        facts.push(Fact { rust: format!("align_of::<{ty}>()"), c: format!("_Alignof({ty})") });
        fields(items, ty, ty, &[], &mut facts);
    }
    for constant in &items.constants {
        facts.push(Fact { rust: constant.name.clone(), c: format!("(long long)({})", constant.name) });
    }
    for item in &items.enums {
        for (name, _) in &item.values {
            facts.push(Fact { rust: format!("{}::{name}.0", item.name), c: name.clone() });
        }
    }
    facts
}

/// The offset and size of every field, at any depth, of the `ty` that lies at `path` in `root`.
fn fields(items: &Items, root: &str, ty: &str, path: &[&str], facts: &mut Vec<Fact>) {
    // Bindgen names C's anonymous members.
    let is_named = |name: &str| !name.starts_with("__bindgen");
    for Typed { name, ty } in items.record(ty).map_or(&[][..], |record| &record.fields) {
        let path = [path, &[name]].concat();
        if is_named(name) {
            let c = path.iter().filter(|name| is_named(name)).map(|name| c_name(name));
            let (rust, c) = (path.join("."), c.collect::<Vec<_>>().join("."));
            facts.push(Fact {
                rust: format!("offset_of!({root}, {rust})"),
                c: format!("offsetof({root}, {c})"),
            });
            facts.push(Fact {
                rust: format!("size(|value: &{root}| unsafe {{ &raw const value.{rust} }})"),
                c: format!("sizeof((({root} *)0)->{c})"),
            });
        }
        fields(items, root, ty, &path, facts);
    }
}

/// Undoes bindgen's respelling of Rust keywords. C's own `default_` keeps its underscore.
fn c_name(field: &str) -> &str {
    let is_keyword = |word: &&str| syn::parse_str::<syn::Ident>(word).is_err();
    field.strip_suffix('_').filter(is_keyword).unwrap_or(field)
}
