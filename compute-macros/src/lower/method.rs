//! The table of operators and methods on numbers.

use proc_macro2::{Span, TokenStream};
use quote::format_ident;
use syn::Ident;

use super::{Halves, site, split};

/// A family of operations: the trait of `ops` that has them on the CPU, the number of operands,
/// whether they can fault, and their names.
///
/// Each has up to three words: what the user writes, the trait's function, and the builder's
/// method. A word that is left out is the same as the one before it.
type Family = (&'static str, usize, bool, &'static str);

const OPERATORS: &[Family] = &[
    (
        "ScalarOps",
        2,
        false,
        "== equal eq, != unequal ne, < less lt, <= at_most le, > greater gt, >= at_least ge",
    ),
    ("BitOps", 2, false, "& and bitand, | or bitor, ^ xor bitxor"),
    ("BitOps", 1, false, "! complement not"),
    ("NumberOps", 2, false, "+ plus add, - minus sub, * times mul"),
    ("NumberOps", 2, true, "/ quotient div, % remainder rem"),
    ("SignedOps", 1, false, "- negated neg"),
    ("IntegerOps", 2, false, "<< shift_left shl, >> shift_right shr"),
];

const METHODS: &[Family] = &[
    (
        "NumberOps",
        2,
        false,
        "min, max, wrapping_add plus add, wrapping_sub minus sub, wrapping_mul times mul",
    ),
    ("NumberOps", 2, true, "div_euclid, rem_euclid, wrapping_div quotient div, wrapping_rem remainder rem"),
    ("NumberOps", 3, false, "clamp"),
    ("SignedOps", 1, false, "abs, signum, wrapping_abs abs"),
    (
        "IntegerOps",
        1,
        false,
        "count_ones, count_zeros, leading_zeros, leading_ones, trailing_zeros, trailing_ones, swap_bytes, \
         reverse_bits, to_le_bytes, to_be_bytes, cast_signed, cast_unsigned, unsigned_abs, is_negative, \
         is_positive, wrapping_neg wrapping_neg neg",
    ),
    ("IntegerOps", 1, true, "ilog2"),
    (
        "IntegerOps",
        2,
        false,
        "rotate_left, rotate_right, abs_diff, saturating_add, saturating_sub, saturating_mul, overflowing_add, \
         overflowing_sub, overflowing_mul, pow wrapping_pow pow, wrapping_pow wrapping_pow pow, \
         wrapping_shl wrapping_shl shl, wrapping_shr wrapping_shr shr",
    ),
    ("UnsignedOps", 1, false, "is_power_of_two, next_power_of_two"),
    ("UnsignedOps", 2, false, "is_multiple_of, wrapping_add_signed, saturating_add_signed, widening_mul"),
    ("UnsignedOps", 2, true, "div_ceil"),
    ("UnsignedOps", 3, false, "carrying_add, borrowing_sub, carrying_mul"),
    ("UnsignedOps", 4, false, "carrying_mul_add"),
    (
        "FloatOps",
        1,
        false,
        "ceil, floor, fract, is_finite, is_infinite, is_nan, is_sign_negative, is_sign_positive, recip, \
         round, round_ties_even, sqrt, to_bits, to_degrees, to_radians, trunc",
    ),
    (
        "MathOps",
        1,
        false,
        "acos, acosh, asin, asinh, atan, atanh, cbrt, cos, cosh, erf, exp, exp2, exp_m1, ln, ln_1p, log10, \
         log2, sin, sin_cos, sinh, tan, tanh",
    ),
    ("MathOps", 2, false, "atan2, hypot, log, powf"),
    ("FloatOps", 2, false, "copysign, powi"),
    ("FloatOps", 3, false, "mul_add"),
];

pub(super) struct Operation {
    ops: &'static str,
    function: &'static str,
    builder_method: &'static str,
    pub(super) operands: usize,
    can_fault: bool,
}

impl Operation {
    /// What it adds to a function's `Traits`.
    pub(super) fn traits(&self) -> Option<&'static str> {
        match self.ops {
            "FloatOps" => Some("NEEDS_FEATURES"),
            "MathOps" => Some("HAS_MATH"),
            _ => None,
        }
    }

    pub(super) fn operator(symbol: &str, operands: usize) -> Option<Self> {
        Self::named(OPERATORS, symbol).find(|operation| operation.operands == operands)
    }

    pub(super) fn method(name: &Ident) -> Option<Self> {
        Self::named(METHODS, &name.to_string()).next()
    }

    fn named(table: &'static [Family], wanted: &str) -> impl Iterator<Item = Self> {
        table.iter().filter_map(move |&(ops, operands, can_fault, names)| {
            let mut words = names
                .split(',')
                .map(str::split_whitespace)
                .find(|words| words.clone().next() == Some(wanted))?;
            let written = words.next()?;
            let function = words.next().unwrap_or(written);
            Some(Self {
                ops,
                function,
                builder_method: words.next().unwrap_or(function),
                operands,
                can_fault,
            })
        })
    }

    /// Applies the operation, on the type `owner` if one is written.
    pub(super) fn apply(&self, owner: Option<TokenStream>, operands: Vec<Halves>, span: Span) -> Halves {
        let [ops, function, method] =
            [self.ops, self.function, self.builder_method].map(|name| Ident::new(name, span));
        let (owner, (cpu, ir)) = (owner.unwrap_or(code!(span => _)), split(operands));
        let function = code!(span => <#owner as __k::ops::#ops>::#function);
        if !self.can_fault {
            let mode = (self.ops == "MathOps").then(|| code!(span => mode));
            let apply = format_ident!("apply{}", self.operands);
            return Halves {
                cpu: code!(span => #function(#(#cpu,)* #mode)),
                ir: code!(span => t.#apply(__k::Builder::#method, #(#ir),*)),
            };
        }
        let (apply, site) = (format_ident!("checked{}", self.operands), site(span));
        Halves {
            cpu: code!(span => #function(#(#cpu,)* #site)?),
            ir: code!(span => t.#apply(__k::Builder::#method, #(#ir,)* #site)),
        }
    }
}
