//! C types whose layout is Rust's, and literals of them.

use super::Printer;
use crate::{Record, Scalar, Type};

impl Printer<'_> {
    /// The type of a local value.
    pub(super) fn value_type(&mut self, ty: &Type) -> String {
        if *ty == Type::Scalar(Scalar::Bool) { "bool".to_owned() } else { self.stored_type(ty) }
    }

    /// The type in memory, where C does not fix the size of `bool`.
    pub(super) fn stored_type(&mut self, ty: &Type) -> String {
        if let Some(position) = self.aggregates.iter().position(|known| known == ty) {
            return format!("T{position}");
        }
        let members = match ty {
            Type::Scalar(scalar) => return self.scalar_type(*scalar).to_owned(),
            Type::Array(element, len) => {
                format!("{} e[{}]; ", self.stored_type(element), (*len).max(1))
            }
            Type::Record(record) => self.members(record),
        };
        let (name, size) = (format!("T{}", self.aggregates.len()), ty.size());
        self.aggregates.push(ty.clone());
        // A compiler that disagrees about the layout stops at the second line.
        self.define(format!(
            "typedef struct {{ {members}}} {name};\n\
             typedef char {name}_has_rusts_size[sizeof({name}) == {size} ? 1 : -1];"
        ));
        name
    }

    pub(super) fn scalar_type(&mut self, scalar: Scalar) -> &'static str {
        match scalar {
            Scalar::Bool | Scalar::U8 => "u8",
            Scalar::U16 | Scalar::F16 | Scalar::BF16 => "u16",
            Scalar::U32 => "u32",
            Scalar::U64 => "u64",
            Scalar::I8 => "i8",
            Scalar::I16 => "i16",
            Scalar::I32 => "i32",
            Scalar::I64 => "i64",
            Scalar::F32 => "float",
            Scalar::F64 => "double",
            Scalar::U128 | Scalar::I128 => {
                self.define("typedef struct { u64 f0, f1; } Wide;".to_owned());
                "Wide"
            }
        }
    }

    pub(super) fn literal(&mut self, scalar: Scalar, bits: u64) -> String {
        let long = self.spelling.long_suffix;
        let (single, double) = (f32::from_bits(bits as u32), f64::from_bits(bits));
        match scalar {
            Scalar::Bool => (bits != 0).to_string(),
            Scalar::U32 => format!("{bits}u"),
            Scalar::U64 => format!("{bits}u{long}"),
            // Nine digits survive a compiler that reads a double and rounds it again.
            Scalar::F32 if single.is_finite() && format!("{single:?}").parse() == Ok(f64::from(single)) => {
                format!("({single:?}f)")
            }
            Scalar::F32 if single.is_finite() => format!("({single:.8e}f)"),
            Scalar::F64 if double.is_finite() => format!("({double:?})"),
            Scalar::F32 | Scalar::F64 => {
                let bits = self.literal(scalar.unsigned(), bits);
                format!("{}({bits})", self.dialect.bitcast(scalar))
            }
            Scalar::I64 => format!("(i64){bits}u{long}"),
            _ => format!("({}){bits}u", self.scalar_type(scalar)),
        }
    }

    /// The fields in order of their offsets, with every gap spelt out.
    fn members(&mut self, record: &Record) -> String {
        let mut order: Vec<usize> = (0..record.fields.len()).collect();
        order.sort_by_key(|&position| record.fields[position].offset);
        let gap = |from: usize, to: usize| {
            if from < to { format!("u8 gap{from}[{}]; ", to - from) } else { String::new() }
        };
        let (mut members, mut end) = (String::new(), 0);
        for position in order {
            let field = &record.fields[position];
            members += &format!("{}{} f{position}; ", gap(end, field.offset), self.stored_type(&field.ty));
            end = field.offset + field.ty.size();
        }
        members + &gap(end, record.size)
    }
}
