//! One C printer. What CUDA C and OpenCL C spell differently is in [`dialect`].

mod dialect;
mod expression;
mod statement;
mod types;

use std::fmt::Write;

use crate::{Kernel, Type};
pub use dialect::Dialect;
use dialect::Spelling;

/// Writes `kernel` as source that needs no header and no include path.
pub fn print(kernel: &Kernel, dialect: Dialect) -> String {
    let mut printer = Printer {
        kernel,
        dialect,
        spelling: dialect.spelling(),
        aggregates: Vec::new(),
        definitions: Vec::new(),
        text: String::new(),
        depth: 0,
    };
    printer.tables();
    printer.entry();
    [dialect.preamble(kernel), printer.definitions.join("\n"), printer.text].join("\n")
}

/// A C identifier that shows the user's name, but cannot be a keyword or anything but a name.
pub(crate) fn identifier(unique_prefix: &str, name: &str) -> String {
    let words = name.trim_start_matches("r#").split(|c: char| !c.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).fold(unique_prefix.to_owned(), |text, word| text + "_" + word)
}

struct Printer<'a> {
    kernel: &'a Kernel,
    dialect: Dialect,
    spelling: &'static Spelling,
    /// The aggregate types that have a definition, each named for its position.
    aggregates: Vec<Type>,
    /// Types, tables and helper functions, each after those it uses.
    definitions: Vec<String>,
    text: String,
    depth: usize,
}

impl Printer<'_> {
    fn line(&mut self, line: &str) {
        let _ = writeln!(self.text, "{:indent$}{line}", "", indent = 4 * self.depth);
    }

    fn define(&mut self, definition: String) {
        if !self.definitions.contains(&definition) {
            self.definitions.push(definition);
        }
    }

    /// A table is given as words, since C cannot spell every float in an initialiser.
    fn tables(&mut self) {
        for (position, table) in self.kernel.tables.iter().enumerate() {
            let (ty, len) = (self.stored_type(&table.ty), table.words.len());
            let words: Vec<String> = table.words.iter().map(|word| format!("{word:#x}u")).collect();
            let (space, words) = (self.spelling.table, words.join(", "));
            self.define(format!(
                "typedef union {{ u32 words[{len}]; {ty} value; }} Table{position};\n\
                 {space} Table{position} table{position} = {{{{{words}}}}};"
            ));
        }
    }

    fn entry(&mut self) {
        let (kernel, spelling) = (self.kernel, self.spelling);
        let mut parameters: Vec<String> = (0..kernel.buffers.len())
            .map(|id| format!("{} {} {}", self.pointer_type(id), spelling.restrict, self.buffer_name(id)))
            .collect();
        if !kernel.checks.is_empty() {
            parameters.push(format!("{}u32* faults", spelling.global));
        }
        if let Some(ty) = &kernel.uniforms {
            parameters.push(format!("const {} uniforms", self.stored_type(ty)));
        }
        self.line(&format!(
            "\n{} void {}({}) {{",
            spelling.entry,
            kernel.entry_name(),
            parameters.join(", ")
        ));
        self.depth += 1;
        for (id, variable) in kernel.variables.iter().enumerate() {
            let declaration = format!("{} {};", self.value_type(&variable.ty), self.variable_name(id));
            self.line(&declaration);
        }
        self.depth -= 1;
        self.block(&kernel.body);
        self.line("}");
    }

    fn pointer_type(&mut self, buffer: usize) -> String {
        let buffer = &self.kernel.buffers[buffer];
        let constness = if buffer.writable { "" } else { "const " };
        format!("{}{constness}{}*", self.spelling.global, self.stored_type(&buffer.element))
    }

    fn buffer_name(&self, id: usize) -> String {
        identifier(&format!("b{id}"), &self.kernel.buffers[id].name)
    }

    fn variable_name(&self, id: usize) -> String {
        identifier(&format!("m{id}"), &self.kernel.variables[id].name)
    }
}

#[cfg(test)]
mod tests {
    use super::identifier;

    #[test]
    fn a_name_stays_a_name() {
        assert_eq!(identifier("m1", "r#if"), "m1_if");
        assert_eq!(identifier("m2", "__größe"), "m2_gr_e");
        assert_eq!(identifier("k", "a() {} /* \"\n#include"), "k_a_include");
    }
}
