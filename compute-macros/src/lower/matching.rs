//! `match` on an integer or a `bool`, which the IR half traces as one `if` after another.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Arm, Error, ExprMatch, Ident, Pat, RangeLimits, Result};

use super::flow::choose;
use super::operator::short_circuit;
use super::{Halves, Lowering, is_capitalised};

/// The value that is matched: its term, and the slot with its type.
struct Subject {
    term: Ident,
    slot: Ident,
}

/// An arm in the IR half.
struct Case {
    bindings: TokenStream,
    test: TokenStream,
    has_guard: bool,
    body: TokenStream,
}

impl Lowering<'_> {
    pub(super) fn matching(&mut self, matching: &ExprMatch) -> Result<Halves> {
        self.note("BRANCHES");
        let (keyword, span) = (matching.match_token, matching.expr.span());
        let Halves { cpu: value, ir: value_term } = self.operand(&matching.expr)?;
        let subject = Subject { term: self.fresh("subject", span), slot: self.slot(span) };
        let arm = |arm| self.scoped(|this| this.arm(arm, &subject));
        let (arms, mut cases): (Vec<TokenStream>, Vec<Case>) =
            matching.arms.iter().map(arm).collect::<Result<_>>()?;

        // rustc has checked that the arms without a guard cover every value, so the last of them
        // needs no test, and nothing reaches those after it.
        while cases.pop_if(|case| case.has_guard).is_some() {}
        let last = cases.pop().map_or(
            code!(span => __k::Term::UNIT),
            |Case { bindings, body, .. }| code!(span => { #bindings #body }),
        );
        let exit = self.fresh("matched", span);
        let earlier = cases.into_iter().map(|Case { bindings, test, body, .. }| {
            let taken =
                choose(&test, &code!(span => t.jump(#exit, #body)), &code!(span => __k::Term::UNIT), span);
            code!(span => { #bindings #taken; })
        });
        let chain = code!(span => let #exit = t.begin_block(); #(#earlier)* t.end_block(#last));
        let Subject { term, slot } = subject;
        Ok(Halves {
            cpu: code!(span => #keyword #slot.is(#value) { #(#arms)* }),
            ir: code!(span => { let #term = #value_term; #chain }),
        })
    }

    fn arm(&mut self, arm: &Arm, subject: &Subject) -> Result<(TokenStream, Case)> {
        let (pattern, guard) = match &arm.pat {
            Pat::Guard(guarded) => (&*guarded.pat, Some(&*guarded.guard)),
            pattern => (pattern, None),
        };
        let (span, mut bindings) = (pattern.span(), TokenStream::new());
        let mut test = self.test(pattern, subject, &mut bindings)?;
        let mut head = quote!(#pattern);
        if let Some(guard) = guard {
            let Halves { cpu, ir } = self.expression(guard)?;
            (head, test) = (code!(span => #head if #cpu), short_circuit(test, true, ir, span));
        }
        let Halves { cpu, ir: body } = self.branch(&arm.body)?;
        Ok((code!(span => #head => #cpu,), Case { bindings, test, has_guard: guard.is_some(), body }))
    }

    /// A term that tells whether the subject matches. Adds what the pattern binds to `bindings`.
    fn test(&mut self, pattern: &Pat, subject: &Subject, bindings: &mut TokenStream) -> Result<TokenStream> {
        let (span, Subject { term, slot }) = (pattern.span(), subject);
        let always = code!(span => __k::constant(t, &true));
        let compare = |method: TokenStream, value: &dyn ToTokens| code!(span => t.apply2(__k::Builder::#method, #term, __k::constant(t, &#slot.is(#value))));
        Ok(match pattern {
            Pat::Wild(_) => always,
            Pat::Paren(paren) => self.test(&paren.pat, subject, bindings)?,
            Pat::Lit(_) | Pat::Path(_) => compare(quote!(eq), pattern),
            Pat::Ident(constant) if is_capitalised(&constant.ident) => compare(quote!(eq), pattern),
            Pat::Ident(binding) => {
                // The name could be that of a constant, which would make this a comparison.
                let name = &binding.ident;
                self.shared.extend(
                    code!(span => #[allow(unused, non_snake_case)] let _ = |#name: __k::PlainFunction| ();),
                );
                bindings.extend(self.bind_variable(binding, Some(quote!(#term)))?);
                binding
                    .subpat
                    .as_ref()
                    .map_or(Ok(always), |(_, inner)| self.test(inner, subject, bindings))?
            }
            Pat::Range(range) => {
                let below =
                    if matches!(range.limits, RangeLimits::Closed(_)) { quote!(le) } else { quote!(lt) };
                let start = range.start.as_ref().map_or(always.clone(), |start| compare(quote!(ge), start));
                let end = range.end.as_ref().map_or(always, |end| compare(below, end));
                code!(span => t.apply2(__k::Builder::bitand, #start, #end))
            }
            Pat::Or(alternatives) => {
                let tests: Vec<TokenStream> = alternatives
                    .cases
                    .iter()
                    .map(|case| self.test(case, subject, bindings))
                    .collect::<Result<_>>()?;
                tests
                    .into_iter()
                    .reduce(|any, test| code!(span => t.apply2(__k::Builder::bitor, #any, #test)))
                    .unwrap_or(always)
            }
            _ => {
                return Err(Error::new_spanned(
                    pattern,
                    "a kernel can match only one integer or `bool`; write numbers, ranges, constants or `_`",
                ));
            }
        })
    }
}
