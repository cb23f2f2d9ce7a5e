//! Tells from syntax how a function should be compiled for the CPU.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{BinOp, Expr, ExprGroup, ExprLit, ExprParen, Ident, Lit};

use super::Lowering;

const LONGEST_UNROLLED: u128 = 16;

impl Lowering<'_> {
    /// Notes one of the constants of `Traits`.
    pub(super) fn note(&mut self, name: &'static str) {
        self.body.may_have_math |= name == "HAS_MATH";
        self.flags.insert(name);
    }

    /// Whether this is the item's position give or take constants, so that the optimiser can tell
    /// beforehand at which item it leaves a slice.
    pub(super) fn is_linear(&self, value: &Expr) -> bool {
        match value {
            Expr::Group(ExprGroup { expr, .. }) | Expr::Paren(ExprParen { expr, .. }) => self.is_linear(expr),
            Expr::Lit(_) => true,
            Expr::Path(path) => path
                .path
                .get_ident()
                .is_none_or(|name| self.linear.contains(name) || !self.locals.contains(name)),
            Expr::Array(array) => array.elems.iter().all(|axis| self.is_linear(axis)),
            Expr::Binary(binary) => {
                matches!(binary.op, BinOp::Add(_) | BinOp::Sub(_))
                    && self.is_linear(&binary.left)
                    && self.is_linear(&binary.right)
            }
            Expr::MethodCall(call) => call.method == "index" || call.method == "position",
            _ => false,
        }
    }

    /// Whether a loop over this is sure not to be unrolled, as far as its syntax tells.
    pub(super) fn runs_for_long(&self, sequence: &Expr) -> bool {
        let literal = |bound: &Option<Box<Expr>>| match bound.as_deref() {
            Some(Expr::Lit(ExprLit { lit: Lit::Int(number), .. })) => number.base10_parse::<u128>().ok(),
            _ => None,
        };
        let is_slice = |name: &Ident| self.slices.contains(name);
        match sequence {
            Expr::Group(ExprGroup { expr, .. }) | Expr::Paren(ExprParen { expr, .. }) => {
                self.runs_for_long(expr)
            }
            Expr::MethodCall(call) => self.runs_for_long(&call.receiver),
            Expr::Path(path) => path.path.get_ident().is_some_and(is_slice),
            Expr::Range(range) => match literal(&range.start).zip(literal(&range.end)) {
                Some((start, end)) => end.saturating_sub(start) > LONGEST_UNROLLED,
                None => self.mentions_a_variable(range.to_token_stream()),
            },
            _ => false,
        }
    }

    pub(super) fn mentions_a_variable(&self, tokens: TokenStream) -> bool {
        tokens.into_iter().any(|token| match token {
            TokenTree::Ident(name) => self.locals.contains(&name),
            TokenTree::Group(group) => self.mentions_a_variable(group.stream()),
            _ => false,
        })
    }
}
