//! Statements as C.

use super::Printer;
use crate::kernel::Statement;
use crate::{AtomicOp, FaultRecord, Field, Place, Scalar, Type, Value};

/// NVIDIA's compilers do the assignment of a larger aggregate as a loop that reads its source too
/// late, when that may have changed.
const LARGEST_ASSIGNED: usize = 64;
/// A longer array is not going to stay in registers.
const LONGEST_UNROLLED: usize = 64;

/// Statements that do `to = from`.
fn copy(to: &str, from: &str, ty: &Type) -> String {
    match ty {
        Type::Array(element, len) if ty.size() > LARGEST_ASSIGNED => {
            let i = format!("i{}_", to.matches('[').count());
            let unroll = if *len <= LONGEST_UNROLLED { "\n#pragma unroll\n" } else { "" };
            let body = copy(&format!("{to}.e[{i}]"), &format!("{from}.e[{i}]"), element);
            format!("{unroll}for (u32 {i} = 0; {i} < {len}u; {i}++) {{ {body} }}")
        }
        Type::Record(record) if ty.size() > LARGEST_ASSIGNED => {
            let field =
                |(n, field): (usize, &Field)| copy(&format!("{to}.f{n}"), &format!("{from}.f{n}"), &field.ty);
            record.fields.iter().enumerate().map(field).collect::<Vec<_>>().join(" ")
        }
        _ => format!("{to} = {from};"),
    }
}

impl Printer<'_> {
    pub(super) fn block(&mut self, block: &[Statement]) {
        self.depth += 1;
        block.iter().for_each(|statement| self.statement(statement));
        self.depth -= 1;
    }

    fn nested(&mut self, opening: &str, block: &[Statement]) -> String {
        self.line(opening);
        self.block(block);
        "}".to_owned()
    }

    fn statement(&mut self, statement: &Statement) {
        let last_line = match statement {
            Statement::Let(value) => {
                let (expression, ty) = (self.expression(*value), self.kernel.ty(*value));
                if ty.size() > LARGEST_ASSIGNED {
                    let (declared, name) = (self.value_type(ty), self.value(*value));
                    format!("{declared} {name}; {}", copy(&name, &expression, ty))
                } else {
                    self.binding(*value, &expression)
                }
            }
            Statement::Store(place, value) => copy(&self.place(place), &self.value(*value), &place.ty),
            Statement::If(condition, then, otherwise) => {
                let opening = format!("if ({}) {{", self.value(*condition));
                let closing = self.nested(&opening, then);
                if otherwise.is_empty() { closing } else { self.nested("} else {", otherwise) }
            }
            Statement::Loop(body) => self.nested("for (;;) {", body),
            Statement::Labelled(label, body) => {
                format!("{} end{}:;", self.nested("{", body), label.0)
            }
            Statement::Exit(label) => format!("goto end{};", label.0),
            Statement::Return => "return;".to_owned(),
            Statement::Atomic { previous, op, place, operands } => {
                let call = self.atomic(*op, self.kernel.scalar(*previous), place, operands);
                self.binding(*previous, &call)
            }
            Statement::Advance(buffer, bytes) => {
                let (name, pointer) = (self.buffer_name(buffer.0), self.pointer_type(buffer.0));
                format!(
                    "{name} = ({pointer})(({}char*){name} + {});",
                    self.spelling.global,
                    self.value(*bytes)
                )
            }
            Statement::WideCopy { local, global, width, to_global } => {
                self.wide_copy(local, global, *width, *to_global)
            }
            Statement::Fault(words) => {
                self.define_report();
                format!("report(faults, {}); return;", self.list(words))
            }
        };
        self.line(&last_line);
    }

    fn binding(&mut self, value: Value, expression: &str) -> String {
        format!("{} {} = {expression};", self.value_type(self.kernel.ty(value)), self.value(value))
    }

    fn atomic(&mut self, op: AtomicOp, scalar: Scalar, place: &Place, operands: &[Value]) -> String {
        // CUDA has signed forms of these two alone, and the others give the same bits.
        let keeps_type = scalar.is_float() || matches!(op, AtomicOp::Min | AtomicOp::Max);
        let word = self.scalar_type(if keeps_type { scalar } else { scalar.unsigned() });
        let (global, place) = (self.spelling.global, self.place(place));
        if op == AtomicOp::Load {
            return format!("*(volatile {global}{word}*)&{place}");
        }
        let (name, definition) = self.dialect.atomic(op, scalar);
        definition.into_iter().for_each(|definition| self.define(definition));
        let operands: String =
            operands.iter().map(|&operand| format!(", ({word}){}", self.value(operand))).collect();
        format!("{name}(({global}{word}*)&{place}{operands})")
    }

    /// Goes through a union, since compilers split the copy of an aligned struct into its fields.
    fn wide_copy(&mut self, local: &Place, global: &Place, width: usize, to_global: bool) -> String {
        let word = match width {
            16 => "uint4",
            8 => "uint2",
            4 => "u32",
            _ => "u16",
        };
        let (ty, count) = (self.stored_type(&local.ty), local.ty.size() / width);
        let (held, local, global) = (&local.ty, self.place(local), self.place(global));
        let pointer = format!("(({}{word}*)&{global})", self.spelling.global);
        let words = 0..count;
        let moves: String = if to_global {
            let stores: String = words.map(|i| format!(" {pointer}[{i}] = wide.words[{i}];")).collect();
            format!(" {}{stores}", copy("wide.value", &local, held))
        } else {
            let loads: String = words.map(|i| format!(" wide.words[{i}] = {pointer}[{i}];")).collect();
            format!("{loads} {}", copy(&local, "wide.value", held))
        };
        format!("{{ union {{ {word} words[{count}]; {ty} value; }} wide;{moves} }}")
    }

    /// Writes a [`FaultRecord`]. The plain read keeps a million failing items off one atomic.
    fn define_report(&mut self) {
        let (function, global, words) = (self.spelling.function, self.spelling.global, FaultRecord::WORDS);
        let (claim, _) = self.dialect.atomic(AtomicOp::CompareAndSwap, Scalar::U32);
        self.define(format!(
            "{function} void report({global}u32* records, u32 own, u32 check, u64 index, u64 len) {{
    {global}u32* record = records + {words}u * own;
    if (*(volatile {global}u32*)record != 0u || {claim}(record, 0u, check + 1u) != 0u) return;
    record[1] = (u32)index; record[2] = (u32)(index >> 32);
    record[3] = (u32)len; record[4] = (u32)(len >> 32);
}}"
        ));
    }
}
