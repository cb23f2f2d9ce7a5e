//! What may follow `for … in`.

use syn::spanned::Spanned;
use syn::{Error, Expr, ExprMethodCall, RangeLimits, Result};

use super::call::check_count;
use super::{Halves, Lowering, site};

impl Lowering<'_> {
    pub(super) fn sequence(&mut self, expression: &Expr) -> Result<Halves> {
        let span = expression.span();
        match expression {
            Expr::Group(group) => return self.sequence(&group.expr),
            Expr::Paren(paren) => return self.sequence(&paren.expr),
            Expr::Range(range) => {
                let (Some(start), Some(end), limits) = (&range.start, &range.end, &range.limits) else {
                    return Err(Error::new_spanned(
                        range,
                        "a kernel's range needs both ends; write the other, or write `loop`",
                    ));
                };
                let (Halves { cpu: start, ir: first }, Halves { cpu: end, ir: last }) =
                    (self.copy(start)?, self.copy(end)?);
                let inclusive = matches!(limits, RangeLimits::Closed(_));
                return Ok(Halves {
                    cpu: code!(span => (__k::ops::bound(#start) #limits #end)),
                    ir: code!(span => t.range(#first, #last, #inclusive)),
                });
            }
            Expr::MethodCall(call) => {
                if let Some(adapted) = self.adapted(call)? {
                    return Ok(adapted);
                }
            }
            _ => {}
        }
        let Halves { cpu, ir } = self.copy(expression)?;
        Ok(Halves { cpu: code!(span => __k::iterable(#cpu)), ir })
    }

    /// A call of an iterator's method, or `None` for any other method.
    fn adapted(&mut self, call: &ExprMethodCall) -> Result<Option<Halves>> {
        let (method, span, name) = (&call.method, call.method.span(), call.method.to_string());
        let takes_argument = matches!(name.as_str(), "step_by" | "skip" | "take" | "zip");
        if !takes_argument
            && !matches!(
                name.as_str(),
                "iter" | "iter_mut" | "into_iter" | "rev" | "enumerate" | "copied" | "cloned"
            )
        {
            return Ok(None);
        }
        check_count(method, takes_argument.into(), call.args.len())?;
        let Halves { cpu: inner, ir: inner_term } = match name.as_str() {
            "iter" | "iter_mut" => self.place(&call.receiver, name == "iter_mut")?,
            _ => self.sequence(&call.receiver)?,
        };
        let (mut argument, term) = match call.args.first() {
            Some(argument) if name == "zip" => {
                self.sequence(argument).map(|Halves { cpu, ir }| (Some(cpu), Some(ir)))?
            }
            Some(argument) => self.copy(argument).map(|Halves { cpu, ir }| (Some(cpu), Some(ir)))?,
            None => (None, None),
        };
        let halves = |cpu, ir| Ok(Some(Halves { cpu, ir }));
        let adaptor = match name.as_str() {
            "iter" => {
                return halves(
                    code!(span => __k::built_in(&#inner).iter()),
                    code!(span => t.borrow(t.receiver(#inner_term))),
                );
            }
            "iter_mut" => {
                return halves(
                    code!(span => __k::iterable(#inner.iter_mut())),
                    code!(span => t.borrow_mut(t.receiver(#inner_term))),
                );
            }
            "into_iter" => return halves(code!(span => #inner.into_iter()), inner_term),
            "rev" => code!(span => Rev),
            "enumerate" => code!(span => Enumerate),
            "skip" => code!(span => Skip(#term)),
            "take" => code!(span => Take(#term)),
            "zip" => code!(span => Zip(#term)),
            "step_by" => {
                let site = site(span);
                argument = Some(code!(span => __k::ops::step(#argument, #site)?));
                code!(span => StepBy(#term, #site))
            }
            _ => code!(span => Copied),
        };
        halves(
            code!(span => #inner.#method(#argument)),
            code!(span => t.adapt(#inner_term, __k::Adaptor::#adaptor)),
        )
    }
}
