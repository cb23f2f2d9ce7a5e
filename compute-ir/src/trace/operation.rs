//! Operators and methods, which are each one method of the [`Builder`].

use super::{Meaning, Term, Tracer};
use crate::{AtomicOp, Builder, Scalar, Site, Type, Value};

macro_rules! appliers {
    ($($name:ident($($operand:ident: $value:ty),+ $(; $site:ident)?),)*) => {$(
        /// Applies a method of the [`Builder`] to the values of some terms.
        pub fn $name(
            &self,
            operation: fn(&mut Builder, $($value),+ $(, site_type!($site))?) -> Value,
            $($operand: Term),+
            $(, $site: &'static Site)?
        ) -> Term {
            self.evaluate(|s| {
                $(let $operand = s.value($operand);)+
                Meaning::Value(operation(&mut s.builder, $($operand),+ $(, $site)?))
            })
        }
    )*};
}

macro_rules! site_type {
    ($site:ident) => { &'static Site };
}

impl Tracer {
    appliers! {
        apply1(a: Value),
        apply2(a: Value, b: Value),
        apply3(a: Value, b: Value, c: Value),
        apply4(a: Value, b: Value, c: Value, d: Value),
        checked1(a: Value; site),
        checked2(a: Value, b: Value; site),
    }

    /// Applies a method of the [`Builder`] that makes a scalar of type `to`.
    pub fn convert(&self, operation: fn(&mut Builder, Value, Scalar) -> Value, a: Term, to: Type) -> Term {
        self.evaluate(|s| {
            let (Type::Scalar(to), a) = (to, s.value(a)) else { panic!("only scalars are converted") };
            Meaning::Value(operation(&mut s.builder, a, to))
        })
    }

    /// A method of an `Atomic`.
    pub fn atomic(&self, op: AtomicOp, target: Term, operands: &[Term]) -> Term {
        self.evaluate(|s| {
            let (place, operands) = (s.place(target), s.values(operands));
            Meaning::Value(s.builder.atomic(op, &place, &operands))
        })
    }
}
