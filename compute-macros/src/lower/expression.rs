//! Expressions that name, make and reach into values.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Error, Expr, ExprCast, ExprIndex, ExprStruct, Lit, Result, Type, UnOp};

use super::{Halves, Lowering, rejection, site, split};
use crate::signature::bare;

impl Lowering<'_> {
    /// An expression whose value is used.
    pub(super) fn expression(&mut self, expression: &Expr) -> Result<Halves> {
        self.place(expression, false)
    }

    /// An expression whose value is taken now, before what follows can change it.
    pub(super) fn copy(&mut self, expression: &Expr) -> Result<Halves> {
        let Halves { cpu, ir } = self.expression(expression)?;
        Ok(Halves { cpu, ir: code!(expression.span() => t.copy(#ir)) })
    }

    pub(super) fn copies<'e>(
        &mut self,
        expressions: impl IntoIterator<Item = &'e Expr>,
    ) -> Result<(Vec<TokenStream>, Vec<TokenStream>)> {
        expressions.into_iter().map(|expression| self.copy(expression)).collect::<Result<_>>().map(split)
    }

    /// An expression that may be a place. Indexing has to know whether that is written to.
    pub(super) fn place(&mut self, expression: &Expr, mutable: bool) -> Result<Halves> {
        // The indices come before the borrow, so that they can read what is indexed: `a[a[0]] = 1`.
        let outer = std::mem::replace(&mut self.indices, mutable.then(TokenStream::new));
        let Halves { cpu, ir } = self.part_of_place(expression)?;
        Ok(match std::mem::replace(&mut self.indices, outer).filter(|indices| !indices.is_empty()) {
            Some(indices) => Halves { cpu: code!(expression.span() => (*{ #indices &mut #cpu })), ir },
            None => Halves { cpu, ir },
        })
    }

    fn part_of_place(&mut self, expression: &Expr) -> Result<Halves> {
        let span = expression.span();
        if is_number(expression) || matches!(expression, Expr::Const(_)) {
            return Ok(self.constant(expression, span));
        }
        let (cpu, ir) = match expression {
            Expr::Group(group) => return self.part_of_place(&group.expr),
            Expr::Paren(paren) => return self.part_of_place(&paren.expr),
            Expr::Path(path) if path.path.get_ident().is_some_and(|name| self.locals.contains(name)) => {
                (quote!(#path), quote!(#path))
            }
            Expr::Path(path) => (quote!(#path), code!(span => __k::constant(t, &#path))),
            Expr::Field(field) => {
                let (Halves { cpu, ir }, member) = (self.part_of_place(&field.base)?, &field.member);
                let name = member.to_token_stream().to_string();
                (code!(span => #cpu.#member), code!(span => t.field(#ir, #name)))
            }
            Expr::Index(indexing) => return self.index(indexing),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => {
                let Halves { cpu, ir } = self.expression(&unary.expr)?;
                (code!(span => (*#cpu)), code!(span => t.dereference(#ir)))
            }
            Expr::Reference(reference) => {
                let (mutability, Halves { cpu, ir }) =
                    (reference.mutability, self.place(&reference.expr, reference.mutability.is_some())?);
                (
                    code!(span => (&#mutability #cpu)),
                    if mutability.is_some() {
                        code!(span => t.borrow_mut(#ir))
                    } else {
                        code!(span => t.borrow(#ir))
                    },
                )
            }
            Expr::Tuple(tuple) => {
                let (cpu, ir) = self.copies(&tuple.elems)?;
                (code!(span => (#(#cpu,)*)), code!(span => t.tuple(&[#(#ir),*])))
            }
            Expr::Array(array) => {
                let (slot, (cpu, ir)) = (self.slot(span), self.copies(&array.elems)?);
                (
                    code!(span => #slot.is([#(#cpu),*])),
                    code!(span => t.array(__k::type_in(#slot), &[#(#ir),*])),
                )
            }
            Expr::Repeat(repeat) => {
                let (slot, Halves { cpu, ir }, len) =
                    (self.slot(span), self.copy(&repeat.expr)?, &repeat.len);
                (code!(span => #slot.is([#cpu; #len])), code!(span => t.splat(__k::type_in(#slot), #ir)))
            }
            Expr::Struct(record) => return self.record(record),
            Expr::Cast(cast) => return self.cast(cast),
            Expr::Unary(unary) => return self.unary(unary),
            Expr::Binary(binary) => return self.binary(binary),
            Expr::Assign(assignment) => return self.assignment(assignment),
            Expr::Call(call) => return self.call(call),
            Expr::MethodCall(call) => return self.method_call(call),
            Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) | Expr::While(_) | Expr::ForLoop(_) => {
                return self.branch(expression);
            }
            Expr::If(_) | Expr::Match(_) | Expr::Block(_) | Expr::Loop(_) => {
                // Which reference a branch gives is not known while tracing.
                let Halves { cpu, ir } = self.branch(expression)?;
                (code!(span => __k::value(#cpu)), ir)
            }
            _ => return Err(rejection::expression(expression)),
        };
        Ok(Halves { cpu, ir })
    }

    fn index(&mut self, indexing: &ExprIndex) -> Result<Halves> {
        let Halves { cpu: base, ir: base_term } = self.part_of_place(&indexing.expr)?;
        let Halves { cpu: index, ir: index_term } = self.copy(&indexing.index)?;
        let span = indexing.bracket_token.span.join();
        let (site, early) = (site(span), self.fresh("index", indexing.index.span()));
        self.note(if self.is_linear(&indexing.index) { "INDEXES" } else { "GATHERS" });
        let cpu = match &mut self.indices {
            Some(indices) => {
                indices.extend(code!(span => let #early = #index;));
                code!(span => (*#base.kernel_index_mut(#early, mode, #site)?))
            }
            None => code!(span => (*#base.kernel_index(#index, mode, #site)?)),
        };
        Ok(Halves { cpu, ir: code!(span => t.index(#base_term, #index_term, #site)) })
    }

    /// An expression that rustc evaluates in both halves.
    fn constant(&mut self, expression: &impl ToTokens, span: Span) -> Halves {
        let slot = self.slot(span);
        Halves {
            cpu: code!(span => #slot.is(#expression)),
            ir: code!(span => __k::constant(t, &#slot.is(#expression))),
        }
    }

    fn record(&mut self, record: &ExprStruct) -> Result<Halves> {
        let (path, span) = (&record.path, record.path.span());
        let (slot, (cpu, ir)) =
            (self.slot(span), self.copies(record.fields.iter().map(|field| &field.expr))?);
        let members: Vec<_> = record.fields.iter().map(|field| &field.member).collect();
        let names = members.iter().map(|member| member.to_token_stream().to_string());
        let (rest, rest_term) = match &record.rest {
            Some(rest) => self.copy(rest).map(|Halves { cpu, ir }| (Some(code!(span => ..#cpu)), ir))?,
            None => (None, code!(span => __k::Term::UNIT)),
        };
        Ok(Halves {
            cpu: code!(span => #slot.is(#path { #(#members: #cpu,)* #rest })),
            ir: code!(span => t.record(__k::type_in(#slot), &[#((#names, #ir)),*], #rest_term)),
        })
    }

    fn cast(&mut self, cast: &ExprCast) -> Result<Halves> {
        let (ty, span) = (bare(&cast.ty), cast.ty.span());
        if !matches!(ty, Type::Path(_) | Type::Infer(_)) {
            return Err(Error::new_spanned(
                ty,
                "a kernel can cast only to a number; write a type such as `f32`",
            ));
        }
        // A literal takes its type from a cast, but only from one of Rust's own.
        let name = if let Type::Path(path) = ty {
            path.path.segments.last().map(|segment| &segment.ident)
        } else {
            None
        };
        let is_ours = name.is_some_and(|name| name == "f16" || name == "bf16" || self.is_generic(name));
        if !is_ours
            && (is_number(&cast.expr)
                || matches!(&*cast.expr, Expr::Lit(literal) if matches!(literal.lit, Lit::Char(_))))
        {
            return Ok(self.constant(cast, span));
        }
        let operand = self.operand(&cast.expr)?;
        Ok(self.conversion(code!(span => __k::ops::Cast::cast::<#ty>), "cast", operand, span))
    }

    /// Calls a function whose result type the IR half has to be told.
    pub(super) fn conversion(
        &mut self,
        function: TokenStream,
        builder_method: &str,
        operand: Halves,
        span: Span,
    ) -> Halves {
        let (slot, method, Halves { cpu, ir }) =
            (self.slot(span), syn::Ident::new(builder_method, span), operand);
        Halves {
            cpu: code!(span => #slot.is(#function(#cpu))),
            ir: code!(span => t.convert(__k::Builder::#method, #ir, __k::type_in(#slot))),
        }
    }

    pub(super) fn is_generic(&self, name: &syn::Ident) -> bool {
        self.function.sig.generics.type_params().any(|parameter| parameter.ident == *name)
    }
}

/// A literal that a kernel can hold. A minus sign is part of it, or `-128i8` would overflow.
pub(super) fn is_number(expression: &Expr) -> bool {
    match expression {
        Expr::Lit(literal) => {
            matches!(literal.lit, Lit::Int(_) | Lit::Float(_) | Lit::Bool(_) | Lit::Byte(_))
        }
        Expr::Unary(unary) => matches!(unary.op, UnOp::Neg(_) | UnOp::Not(_)) && is_number(&unary.expr),
        Expr::Group(group) => is_number(&group.expr),
        Expr::Paren(paren) => is_number(&paren.expr),
        _ => false,
    }
}
