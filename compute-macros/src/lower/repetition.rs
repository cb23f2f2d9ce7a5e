//! `for` loops.
//!
//! Items vectorise only if their own loops are unrolled, which the optimiser does not do for a body
//! as long as a math function. So the CPU half unrolls such a loop itself, if its bounds are constants.

use proc_macro2::TokenStream;
use quote::quote;
use syn::spanned::Spanned;
use syn::{BinOp, Expr, ExprCast, ExprForLoop, ExprGroup, ExprParen, Lit, RangeLimits, Result, UnOp};

use super::{Halves, Lowering};

/// What the innermost loop around the current expression has had in its body so far.
#[derive(Default)]
pub(super) struct Body {
    pub(super) may_have_math: bool,
    /// Whether it has a jump, which cannot leave a closure, or a constant that only it can name.
    pub(super) stays_in_place: bool,
    /// Constant expressions for how many copies of their bodies the loops inside unroll to.
    pub(super) copies: Vec<TokenStream>,
}

impl Lowering<'_> {
    pub(super) fn for_loop(&mut self, repeat: &ExprForLoop) -> Result<Halves> {
        let (span, is_long, count) =
            (repeat.span(), self.runs_for_long(&repeat.expr), self.count(&repeat.expr));
        if is_long {
            self.note("STAYS_SCALAR");
        }
        let Halves { cpu: iterator, ir: sequence } = self.sequence(&repeat.expr)?;
        let (element, outer) = (self.fresh("element", span), std::mem::take(&mut self.body));
        let (bindings, (scope, Halves { cpu, ir })) = self.scoped(|this| {
            let first = this.locals.len();
            let bindings = this.bind(&repeat.pat, Some(quote!(#element)))?;
            this.linear.extend(this.locals[first..].iter().filter(|_| count.is_some()).cloned());
            Ok((bindings, this.rounds(repeat.label.as_ref(), &repeat.body)?))
        })?;
        let Body { may_have_math, stays_in_place, copies } = std::mem::replace(&mut self.body, outer);
        self.body.may_have_math |= may_have_math;
        self.body.stays_in_place |= stays_in_place;

        let ir =
            code!(span => { let (#scope, #element) = t.begin_for(#sequence); #bindings #ir; t.end_loop() });
        let (label, pattern) = (&repeat.label, &repeat.pat);
        if is_long {
            return Ok(Halves { cpu: code!(span => #label for #pattern in #iterator #cpu), ir });
        }
        // A closure cannot be the first to assign to a variable.
        let run = match count.filter(|_| may_have_math && !stays_in_place && !self.has_unassigned) {
            None => code!(span =>
                let mode = mode.in_loop(rounds);
                #label for #pattern in sequence { if mode.gives_up(rounds) { break; } #cpu }
            ),
            Some(count) => {
                let copies = code!(span => __k::ops::copies(#count, &[#(#copies),*]));
                let unrolled = code!(span => Self::__TRAITS.unrolled(#count, #copies));
                self.body.copies.push(copies);
                let powers = (0..5).map(|bit| 1usize << bit);
                code!(span =>
                    let mode = mode.in_loop(rounds.saturating_sub(const { #unrolled }));
                    let (mut sequence, mut round) =
                        __k::ops::with_round(sequence, #[inline(always)] |#pattern| { let () = #cpu; ::core::result::Result::Ok(()) });
                    #(if const { #unrolled & #powers != 0 } { __k::ops::unroll::<#powers, _>(&mut sequence, &mut round)?; })*
                    for element in sequence { if mode.gives_up(rounds) { break; } round(element)?; }
                )
            }
        };
        let cpu = code!(span => match ::core::iter::IntoIterator::into_iter(#iterator) {
            sequence => { let (rounds, _) = ::core::iter::Iterator::size_hint(&sequence); #run }
        });
        Ok(Halves { cpu, ir })
    }

    /// A constant expression for the length of a plain range. Only speed depends on its value.
    fn count(&self, sequence: &Expr) -> Option<TokenStream> {
        let Expr::Range(range) = sequence else { return None };
        let (start, end) = (self.bound(range.start.as_ref()?)?, self.bound(range.end.as_ref()?)?);
        let last = i128::from(matches!(range.limits, RangeLimits::Closed(_)));
        Some(quote!(#end.saturating_sub(#start).saturating_add(#last)))
    }

    /// The same in `i128`, if it is sure to be a constant.
    fn bound(&self, value: &Expr) -> Option<TokenStream> {
        match value {
            Expr::Group(ExprGroup { expr, .. }) | Expr::Paren(ExprParen { expr, .. }) => self.bound(expr),
            // Rust's own `as` does not take a constant of a generic type, such as `T::MAX`.
            Expr::Cast(ExprCast { expr, .. }) if !quote!(#expr).to_string().contains("::") => {
                self.bound(expr)
            }
            Expr::Lit(literal) => match &literal.lit {
                Lit::Int(number) => number.base10_parse::<i128>().ok().map(|number| quote!(#number)),
                _ => None,
            },
            Expr::Path(_) if !self.mentions_a_variable(quote!(#value)) => Some(quote!((#value as i128))),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
                self.bound(&unary.expr).map(|operand| quote!(#operand.saturating_neg()))
            }
            Expr::Binary(binary) => {
                let method = match binary.op {
                    BinOp::Add(_) => quote!(saturating_add),
                    BinOp::Sub(_) => quote!(saturating_sub),
                    BinOp::Mul(_) => quote!(saturating_mul),
                    _ => return None,
                };
                let (left, right) = (self.bound(&binary.left)?, self.bound(&binary.right)?);
                Some(quote!(#left.#method(#right)))
            }
            _ => None,
        }
    }
}
