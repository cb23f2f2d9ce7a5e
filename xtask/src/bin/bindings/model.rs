//! Bindings as plain data, between bindgen's output and ours.

use crate::headers::Header;

/// One generated Rust module.
pub struct Module {
    /// Where its files go, from the workspace's top folder.
    pub folder: &'static str,
    /// The Rust path of its items.
    pub path: &'static str,
    /// The library's name, for documentation.
    pub library: &'static str,
    /// What its types and constants come from.
    pub header: Header,
    pub items: Items,
}

/// Declarations, in the header's order. Types are Rust source text.
#[derive(Default)]
pub struct Items {
    /// Paths of types that another module declares.
    pub imports: Vec<&'static str>,
    pub aliases: Vec<Typed>,
    pub enums: Vec<Enum>,
    /// Structs that C leaves incomplete, and that are only ever pointed to.
    pub opaque: Vec<String>,
    pub records: Vec<Record>,
    pub constants: Vec<Constant>,
    /// The constants that `error_name` knows, where error codes are not an enum.
    pub error_codes: Vec<String>,
    pub functions: Vec<Function>,
}

/// A field, parameter or alias.
pub struct Typed {
    pub name: String,
    pub ty: String,
}

pub struct Enum {
    pub name: String,
    pub integer: String,
    pub values: Vec<(String, i128)>,
}

/// A struct or union.
pub struct Record {
    pub keyword: &'static str,
    pub name: String,
    /// What stands inside `#[repr(..)]`.
    pub repr: String,
    pub fields: Vec<Typed>,
}

pub struct Constant {
    pub name: String,
    pub ty: String,
    pub value: i128,
    /// Whether the type is a handle, with `value` as a reserved address.
    pub is_pointer: bool,
}

pub struct Function {
    pub name: String,
    pub parameters: Vec<Typed>,
    pub output: String,
}

impl Items {
    /// The struct or union that `ty` names, through any aliases.
    pub fn record(&self, ty: &str) -> Option<&Record> {
        match self.aliases.iter().find(|alias| alias.name == ty) {
            Some(alias) => self.record(&alias.ty),
            None => self.records.iter().find(|record| record.name == ty),
        }
    }
}
