//! Writing a [`Module`] as Rust source.

use std::fmt::Write;
use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::headers::scratch_folder;
use crate::model::{Constant, Enum, Function, Items, Module, Record, Typed};

const BANNER: &str = "// Written by `cargo xtask bindings`. Do not edit.\n\n";

const ROOT: &str = "\
#![allow(missing_docs, non_camel_case_types, non_snake_case, non_upper_case_globals, unsafe_code)]
#![allow(clippy::type_complexity, clippy::unused_unit, clippy::upper_case_acronyms)]

use std::ffi::*;
";

/// The name and formatted text of each of the module's files.
pub fn files(module: &Module) -> Result<Vec<(&'static str, String)>> {
    let items = &module.items;
    let mut parts = vec![
        ("constants.rs", constants(items)?),
        ("enums.rs", enums(items)?),
        ("functions.rs", functions(module)?),
        ("types.rs", types(items)?),
    ];
    parts.retain(|(_, text)| !text.is_empty());

    let mut root = ROOT.to_owned();
    for import in &items.imports {
        writeln!(root, "\nuse {import};")?;
    }
    let mut files = Vec::new();
    for (file, text) in parts {
        let name = file.trim_end_matches(".rs");
        writeln!(root, "\nmod {name};\npub use {name}::*;")?;
        files.push((file, format(&format!("#[allow(unused_imports)]\nuse super::*;\n\n{text}"))?));
    }
    files.push(("mod.rs", format(&root)?));
    Ok(files)
}

fn format(source: &str) -> Result<String> {
    let file = scratch_folder()?.join("unformatted.rs");
    fs::write(&file, format!("{BANNER}{source}"))?;
    // Through standard input, rustfmt does not look for the files of `mod` items.
    let mut rustfmt = Command::new("rustfmt");
    rustfmt.current_dir(xtask::root()).args(["--edition", "2024"]).stdin(fs::File::open(file)?);
    xtask::output(&mut rustfmt)
}

fn constants(items: &Items) -> Result<String> {
    let mut out = String::new();
    for Constant { name, ty, value, is_pointer } in &items.constants {
        let value = match value {
            _ if *is_pointer => format!("std::ptr::without_provenance_mut({value})"),
            256.. => format!("{value:#X}"),
            _ => value.to_string(),
        };
        writeln!(out, "pub const {name}: {ty} = {value};")?;
    }
    if !items.error_codes.is_empty() {
        out += "\n/// The name of the constant for a status code, if it is a known one.\n";
        out += "pub const fn error_name(code: cl_int) -> Option<&'static str> { match code {\n";
        for name in &items.error_codes {
            writeln!(out, "{name} => Some({name:?}),")?;
        }
        out += "_ => None } }\n";
    }
    Ok(out)
}

fn enums(items: &Items) -> Result<String> {
    let mut out = String::new();
    for Enum { name, integer, values } in &items.enums {
        writeln!(out, "compute_loader::c_enum! {{\n    {name}({integer}) {{")?;
        for (name, value) in values {
            writeln!(out, "        {name} = {value},")?;
        }
        out += "    }\n}\n\n";
    }
    Ok(out)
}

fn types(items: &Items) -> Result<String> {
    let mut out = String::new();
    for Typed { name, ty } in &items.aliases {
        writeln!(out, "pub type {name} = {ty};")?;
    }
    for name in &items.opaque {
        writeln!(out, "\n#[repr(C)]\npub struct {name} {{ _opaque: [u8; 0] }}")?;
    }
    for Record { keyword, name, repr, fields } in &items.records {
        let fields = list(fields, "pub ");
        writeln!(out, "\n#[repr({repr})]\n#[derive(Clone, Copy)]")?;
        writeln!(out, "pub {keyword} {name} {{ {fields} }}")?;
    }
    if !items.records.is_empty() {
        out += "\n// SAFETY: these hold only numbers, raw pointers and optional function pointers.\n";
        out += "compute_loader::default_to_zero! {\n    unsafe {\n";
        for record in &items.records {
            writeln!(out, "        {},", record.name)?;
        }
        out += "    }\n}\n";
    }
    Ok(out)
}

fn functions(module: &Module) -> Result<String> {
    let mut out = String::from("compute_loader::function_table! {\n");
    writeln!(out, "    /// The functions of {}, by exact symbol name.", module.library)?;
    out += "    pub struct Api {\n";
    for Function { name, parameters, output } in &module.items.functions {
        writeln!(out, "        fn {name}({}) -> {output};", list(parameters, ""))?;
    }
    Ok(out + "    }\n}\n")
}

fn list(members: &[Typed], prefix: &str) -> String {
    let members = members.iter().map(|Typed { name, ty }| format!("{prefix}{name}: {ty}"));
    members.collect::<Vec<_>>().join(", ")
}
