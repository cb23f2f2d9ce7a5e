//! Operators and assignments.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{BinOp, Expr, ExprAssign, ExprBinary, ExprUnary, Result, UnOp};

use super::expression::is_number;
use super::method::Operation;
use super::{Halves, Lowering, rejection};

impl Lowering<'_> {
    /// A scalar, or what a reference to one refers to.
    pub(super) fn operand(&mut self, expression: &Expr) -> Result<Halves> {
        let (Halves { cpu, ir }, span) = (self.expression(expression)?, expression.span());
        if is_number(expression) || matches!(expression, Expr::Binary(_) | Expr::Cast(_)) {
            return Ok(Halves { cpu, ir });
        }
        Ok(Halves { cpu: code!(span => __k::ops::operand(#cpu)), ir: code!(span => t.read(#ir)) })
    }

    pub(super) fn unary(&mut self, unary: &ExprUnary) -> Result<Halves> {
        let symbol = if matches!(unary.op, UnOp::Neg(_)) { "-" } else { "!" };
        let operation = Operation::operator(symbol, 1)
            .ok_or_else(|| rejection::expression(&Expr::Unary(unary.clone())))?;
        Ok(operation.apply(None, vec![self.operand(&unary.expr)?], unary.op.span()))
    }

    pub(super) fn binary(&mut self, binary: &ExprBinary) -> Result<Halves> {
        let (symbol, span) = (binary.op.to_token_stream().to_string(), binary.op.span());
        if matches!(binary.op, BinOp::And(_) | BinOp::Or(_)) {
            self.note("BRANCHES");
            let (Halves { cpu: left, ir: first }, Halves { cpu: right, ir: second }, op) =
                (self.expression(&binary.left)?, self.expression(&binary.right)?, binary.op);
            return Ok(Halves {
                cpu: code!(span => (#left #op #right)),
                ir: short_circuit(first, symbol == "&&", second, span),
            });
        }
        if let Some(operation) = Operation::operator(&symbol, 2) {
            return Ok(operation.apply(
                None,
                vec![self.operand(&binary.left)?, self.operand(&binary.right)?],
                span,
            ));
        }
        let compound = symbol.strip_suffix('=').and_then(|symbol| Operation::operator(symbol, 2));
        let operation = compound.ok_or_else(|| rejection::expression(&Expr::Binary(binary.clone())))?;

        // For numbers, Rust evaluates the right side first.
        let (Halves { cpu: right, ir: right_term }, Halves { cpu: left, ir: left_term }) =
            (self.operand(&binary.right)?, self.place(&binary.left, true)?);
        let source = binary.right.span();
        let operands = vec![
            Halves { cpu: code!(span => *target), ir: code!(span => target) },
            Halves { cpu: code!(source => source), ir: code!(source => source) },
        ];
        let Halves { cpu, ir } = operation.apply(None, operands, span);
        Ok(Halves {
            cpu: code!(span => { let source = #right; let target = &mut #left; *target = #cpu; }),
            ir: code!(span => { let source = #right_term; let target = #left_term; t.assign(target, #ir) }),
        })
    }

    pub(super) fn assignment(&mut self, assignment: &ExprAssign) -> Result<Halves> {
        let (span, Halves { cpu: right, ir: right_term }) =
            (assignment.right.span(), self.copy(&assignment.right)?);
        let source = self.fresh("source", span);
        let Halves { cpu: left, ir: stores } = self.assignee(&assignment.left, quote!(#source))?;
        let equals = assignment.eq_token;
        // A reference exists only while tracing, so none can be assigned.
        Ok(Halves {
            cpu: code!(span => #left #equals __k::value(#right)),
            ir: code!(span => { let #source = #right_term; #stores __k::Term::UNIT }),
        })
    }

    /// The left of an assignment, and the statements that store `source` there.
    fn assignee(&mut self, target: &Expr, source: TokenStream) -> Result<Halves> {
        let span = target.span();
        let parts = match target {
            Expr::Infer(_) => return Ok(Halves { cpu: quote!(#target), ir: TokenStream::new() }),
            Expr::Tuple(tuple) => &tuple.elems,
            Expr::Array(array) => &array.elems,
            _ => {
                let Halves { cpu, ir } = self.place(target, true)?;
                return Ok(Halves { cpu, ir: code!(span => t.assign(#ir, #source);) });
            }
        };
        let part = |(position, part): (usize, &Expr)| {
            let name = position.to_string();
            self.assignee(part, code!(span => t.field(#source, #name)))
        };
        let (cpu, ir) = super::split(parts.iter().enumerate().map(part).collect::<Result<_>>()?);
        let cpu = if matches!(target, Expr::Tuple(_)) {
            code!(span => (#(#cpu,)*))
        } else {
            code!(span => [#(#cpu),*])
        };
        Ok(Halves { cpu, ir: quote!(#(#ir)*) })
    }
}

/// `first && second` or `first || second`, in the IR half.
pub(super) fn short_circuit(
    first: TokenStream,
    is_and: bool,
    second: TokenStream,
    span: Span,
) -> TokenStream {
    let decided = code!(span => __k::constant(t, &!#is_and));
    let (then, otherwise) = if is_and { (second, decided) } else { (decided, second) };
    super::flow::choose(&first, &then, &otherwise, span)
}
