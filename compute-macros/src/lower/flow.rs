//! `if`, loops and jumps.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::spanned::Spanned;
use syn::{Block, Error, Expr, ExprIf, Ident, Label, Lifetime, Result};

use super::{Halves, Lowering, Target};

impl Lowering<'_> {
    /// An expression whose value is discarded, or is that of an enclosing construct.
    pub(super) fn branch(&mut self, expression: &Expr) -> Result<Halves> {
        let span = expression.span();
        self.body.stays_in_place |=
            matches!(expression, Expr::Return(_) | Expr::Break(_) | Expr::Continue(_));
        let (cpu, ir) = match expression {
            Expr::Group(group) => return self.branch(&group.expr),
            Expr::If(choice) => return self.choice(choice),
            Expr::Match(matching) => return self.matching(matching),
            Expr::Block(block) if block.label.is_none() => return self.block(&block.block),
            Expr::Block(block) => {
                let (label, (jump, Halves { cpu, ir })) = (
                    &block.label,
                    self.target(block.label.as_ref(), false, |this| this.block(&block.block))?,
                );
                (quote!(#label #cpu), code!(span => { let #jump = t.begin_block(); t.end_block(#ir) }))
            }
            Expr::Loop(repeat) => {
                self.note("STAYS_SCALAR");
                let (label, keyword, (scope, Halves { cpu, ir })) =
                    (&repeat.label, repeat.loop_token, self.rounds(repeat.label.as_ref(), &repeat.body)?);
                (
                    quote!(#label #keyword #cpu),
                    code!(span => { let #scope = t.begin_loop(); #ir; t.end_loop() }),
                )
            }
            Expr::While(repeat) => {
                self.note("STAYS_SCALAR");
                let Halves { cpu: condition, ir: test } = self.expression(&repeat.cond)?;
                let (label, keyword, (scope, Halves { cpu, ir })) =
                    (&repeat.label, repeat.while_token, self.rounds(repeat.label.as_ref(), &repeat.body)?);
                let round = choose(&test, &ir, &code!(span => t.jump(#scope.exit, __k::Term::UNIT)), span);
                (
                    quote!(#label #keyword #condition #cpu),
                    code!(span => { let #scope = t.begin_loop(); #round; t.end_loop() }),
                )
            }
            Expr::ForLoop(repeat) => return self.for_loop(repeat),
            Expr::Return(jump) => {
                let Halves { cpu, ir } = self.carried(jump.expr.as_deref(), span)?;
                (code!(span => return ::core::result::Result::Ok(#cpu)), code!(span => t.jump(function, #ir)))
            }
            Expr::Break(jump) => {
                let (label, Halves { cpu, ir }) = (&jump.label, self.carried(jump.expr.as_deref(), span)?);
                let (value, Target { handle, is_loop, .. }) =
                    (jump.expr.as_ref().map(|_| cpu), self.find(label.as_ref(), span)?);
                let exit = is_loop.then(|| code!(span => .exit));
                (code!(span => break #label #value), code!(span => t.jump(#handle #exit, #ir)))
            }
            Expr::Continue(jump) => {
                let scope = &self.find(jump.label.as_ref(), span)?.handle;
                (quote!(#jump), code!(span => t.jump(#scope.round, __k::Term::UNIT)))
            }
            _ => return self.expression(expression),
        };
        Ok(Halves { cpu, ir })
    }

    fn choice(&mut self, choice: &ExprIf) -> Result<Halves> {
        self.note("BRANCHES");
        let (keyword, span) = (choice.if_token, choice.if_token.span);
        let (Halves { cpu: condition, ir: test }, Halves { cpu: then, ir: then_term }) =
            (self.expression(&choice.cond)?, self.block(&choice.then_branch)?);
        let Halves { cpu: otherwise, ir: otherwise_term } = match &choice.else_branch {
            Some((keyword, branch)) => {
                self.branch(branch).map(|Halves { cpu, ir }| Halves { cpu: quote!(#keyword #cpu), ir })?
            }
            None => Halves { cpu: TokenStream::new(), ir: code!(span => __k::Term::UNIT) },
        };
        Ok(Halves {
            cpu: quote!(#keyword #condition #then #otherwise),
            ir: choose(&test, &then_term, &otherwise_term, span),
        })
    }

    /// The value of a `return` or a `break`.
    fn carried(&mut self, value: Option<&Expr>, span: Span) -> Result<Halves> {
        value.map_or(Ok(Halves { cpu: code!(span => ()), ir: code!(span => __k::Term::UNIT) }), |value| {
            self.copy(value)
        })
    }

    pub(super) fn rounds(&mut self, label: Option<&Label>, body: &Block) -> Result<(Ident, Halves)> {
        self.traits.push(quote!(__k::ops::Traits::ONE_LOOP));
        self.target(label, true, |this| this.block(body))
    }

    fn target(
        &mut self,
        label: Option<&Label>,
        is_loop: bool,
        lower: impl FnOnce(&mut Self) -> Result<Halves>,
    ) -> Result<(Ident, Halves)> {
        let handle = self.fresh("target", Span::call_site());
        self.targets.push(Target {
            label: label.map(|label| label.name.clone()),
            handle: handle.clone(),
            is_loop,
        });
        let body = lower(self)?;
        self.targets.pop();
        Ok((handle, body))
    }

    fn find(&self, label: Option<&Lifetime>, span: Span) -> Result<&Target> {
        let is_meant = |target: &&Target| {
            label.map_or(target.is_loop, |label| {
                target.label.as_ref().is_some_and(|own| own.ident == label.ident)
            })
        };
        self.targets
            .iter()
            .rfind(is_meant)
            .ok_or_else(|| Error::new(span, "no such loop encloses this; to end the item, write `return`"))
    }
}

/// `if test { then } else { otherwise }`, in the IR half.
pub(super) fn choose(
    test: &TokenStream,
    then: &TokenStream,
    otherwise: &TokenStream,
    span: Span,
) -> TokenStream {
    code!(span => { t.begin_if(#test); t.begin_else(#then); t.end_if(#otherwise) })
}
