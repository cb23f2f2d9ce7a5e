//! Patterns that always match: of `let`, `for` and parameters. The CPU half keeps them as they are.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Error, Pat, PatIdent, Result};

use super::Lowering;

impl Lowering<'_> {
    /// Statements of the IR half that bind a pattern to a term, or just declare its variables.
    pub(super) fn bind(&mut self, pattern: &Pat, term: Option<TokenStream>) -> Result<TokenStream> {
        let span = pattern.span();
        let parts: Vec<(String, &Pat)> = match pattern {
            Pat::Ident(binding) if binding.subpat.is_none() => return self.bind_variable(binding, term),
            Pat::Type(typed) => return self.bind(&typed.pat, term),
            Pat::Paren(paren) => return self.bind(&paren.pat, term),
            Pat::Reference(reference) => {
                return self.bind(&reference.pat, term.map(|term| code!(span => t.dereference(#term))));
            }
            Pat::Wild(_) => Vec::new(),
            Pat::Tuple(tuple) => numbered(&tuple.elems)?,
            Pat::TupleStruct(tuple) => numbered(&tuple.elems)?,
            Pat::Slice(array) => numbered(&array.elems)?,
            Pat::Struct(record) => record
                .fields
                .iter()
                .map(|field| (field.member.to_token_stream().to_string(), &*field.pat))
                .collect(),
            _ => {
                return Err(Error::new_spanned(
                    pattern,
                    "a kernel cannot bind this pattern; write names, `_`, tuples, arrays or structs",
                ));
            }
        };
        let whole = self.fresh("whole", span);
        let mut statements = term.as_ref().map(|term| code!(span => let #whole = #term;)).unwrap_or_default();
        for (name, part) in parts {
            statements
                .extend(self.bind(part, term.as_ref().map(|_| code!(span => t.destructure(#whole, #name))))?);
        }
        Ok(statements)
    }

    pub(super) fn bind_variable(
        &mut self,
        binding: &PatIdent,
        term: Option<TokenStream>,
    ) -> Result<TokenStream> {
        if let Some(keyword) = &binding.by_ref {
            return Err(Error::new_spanned(
                keyword,
                "a kernel cannot have `ref`; write `&` or `&mut` before the value",
            ));
        }
        let (variable, name) = (&binding.ident, binding.ident.to_string());
        self.locals.push(variable.clone());
        self.linear.retain(|shadowed| shadowed != variable);
        Ok(match term {
            None => code!(variable.span() => let #variable = t.declare(#name);),
            Some(term) if binding.mutability.is_some() => {
                code!(variable.span() => let #variable = t.variable(#name, #term);)
            }
            Some(term) => code!(variable.span() => let #variable = t.copy(#term);),
        })
    }
}

fn numbered<'a>(patterns: impl IntoIterator<Item = &'a Pat>) -> Result<Vec<(String, &'a Pat)>> {
    let mut patterns: Vec<&Pat> = patterns.into_iter().collect();
    patterns.pop_if(|last| matches!(last, Pat::Rest(_)));
    if let Some(rest) = patterns.iter().find(|pattern| matches!(pattern, Pat::Rest(_))) {
        return Err(Error::new_spanned(
            rest,
            "a kernel can have `..` only at the end of a pattern; write `_` for each part",
        ));
    }
    Ok(patterns.into_iter().enumerate().map(|(position, pattern)| (position.to_string(), pattern)).collect())
}
