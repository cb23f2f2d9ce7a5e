//! Blocks and their statements.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Block, Error, Item, Local, Pat, PatIdent, Result, Stmt};

use super::{Halves, Lowering, rejection};

impl Lowering<'_> {
    pub(super) fn block(&mut self, block: &Block) -> Result<Halves> {
        self.statements(block.stmts.iter().collect(), block.brace_token.span.join())
    }

    pub(super) fn statements(&mut self, statements: Vec<&Stmt>, span: Span) -> Result<Halves> {
        self.scoped(|this| {
            let (mut cpu, mut ir, mut tail) =
                (TokenStream::new(), TokenStream::new(), code!(span => __k::Term::UNIT));
            for (position, statement) in statements.iter().enumerate() {
                let lowered = match statement {
                    Stmt::Local(local) => this.local(local)?,
                    Stmt::Item(item @ Item::Const(_)) => {
                        this.body.stays_in_place = true;
                        Halves { cpu: quote!(#item), ir: quote!(#item) }
                    }
                    Stmt::Item(item) => {
                        return Err(Error::new_spanned(
                            item,
                            "a kernel cannot have this item here; move it out of the function",
                        ));
                    }
                    Stmt::Macro(invocation) => return Err(rejection::invocation_of(&invocation.mac)),
                    Stmt::Expr(expression, semicolon) => {
                        let Halves { cpu, ir } = this.branch(expression)?;
                        if semicolon.is_none() && position + 1 == statements.len() {
                            tail = ir;
                            Halves { cpu, ir: TokenStream::new() }
                        } else {
                            Halves { cpu: quote!(#cpu #semicolon), ir: quote!(#ir;) }
                        }
                    }
                };
                cpu.extend(lowered.cpu);
                ir.extend(lowered.ir);
            }
            Ok(Halves { cpu: code!(span => { #cpu }), ir: code!(span => { #ir #tail }) })
        })
    }

    fn local(&mut self, local: &Local) -> Result<Halves> {
        let Local { attrs, let_token, pat, semi_token, .. } = local;
        let Some(init) = &local.init else {
            self.has_unassigned = true;
            return Ok(Halves { cpu: quote!(#local), ir: self.bind(pat, None)? });
        };
        if let Some((keyword, _)) = &init.diverge {
            return Err(Error::new_spanned(
                keyword,
                "a kernel cannot have `let … else`; write `if … { return; }`",
            ));
        }
        let (Halves { cpu, ir }, equals) = (self.expression(&init.expr)?, init.eq_token);
        let (is_linear, outer) = (self.is_linear(&init.expr), self.locals.len());
        let ir = self.bind(pat, Some(ir))?;
        if is_linear && !matches!(pat, Pat::Ident(PatIdent { mutability: Some(_), .. })) {
            self.linear.extend_from_slice(&self.locals[outer..]);
        }
        Ok(Halves { cpu: quote!(#(#attrs)* #let_token #pat #equals #cpu #semi_token), ir })
    }
}
