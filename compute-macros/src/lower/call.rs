//! Calls: of methods, of functions on number types, of constructors and of other kernels.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::spanned::Spanned;
use syn::{Error, Expr, ExprCall, ExprMethodCall, Ident, Path, PathArguments, Result};

use super::method::Operation;
use super::{Halves, Lowering, is_capitalised};

const NUMBER_TYPES: &str = "u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f16 bf16 f32 f64";

/// The methods of slices, arrays, views and `Item`, with the tracer's name for each.
const QUERIES: &[(&str, &str)] = &[
    ("len", "len"),
    ("is_empty", "is_empty"),
    ("shape", "shape"),
    ("index", "item_index"),
    ("count", "item_count"),
    ("position", "item_position"),
];

const ATOMICS: &[(&str, &str)] = &[
    ("load", "Load"),
    ("store", "Swap"),
    ("swap", "Swap"),
    ("compare_and_swap", "CompareAndSwap"),
    ("fetch_add", "Add"),
    ("fetch_sub", "Sub"),
    ("fetch_min", "Min"),
    ("fetch_max", "Max"),
    ("fetch_and", "And"),
    ("fetch_or", "Or"),
    ("fetch_xor", "Xor"),
];

impl Lowering<'_> {
    pub(super) fn method_call(&mut self, call: &ExprMethodCall) -> Result<Halves> {
        let (method, span) = (&call.method, call.method.span());
        let look_up = |table: &[(&str, &str)]| {
            table.iter().find(|(name, _)| method == name).map(|(_, ours)| Ident::new(ours, span))
        };
        let (query, atomic, operation) = (look_up(QUERIES), look_up(ATOMICS), Operation::method(method));
        let conversion =
            ["to_f32", "to_f64", "into"].into_iter().find(|name| method == name && call.args.is_empty());
        if query.is_none() && atomic.is_none() && operation.is_none() && conversion.is_none() {
            return Err(unknown_method(method));
        }
        let Halves { cpu: receiver, ir: receiver_term } = self.expression(&call.receiver)?;
        let place = call.receiver.span();
        let operand = Halves {
            cpu: code!(place => __k::ops::operand(&#receiver)),
            ir: code!(place => t.read(#receiver_term)),
        };
        if let Some(operation) = operation {
            return self.operate(&operation, None, Some(operand), call.args.iter(), method);
        }
        if let Some(name) = conversion {
            let function = match name.strip_prefix("to_").map(|float| Ident::new(float, span)) {
                Some(float) => code!(span => __k::ops::Cast::cast::<#float>),
                None => code!(span => __k::ops::convert),
            };
            return Ok(self.conversion(function, "cast", operand, span));
        }
        let expected = if query.is_some() || method == "load" {
            0
        } else {
            1 + usize::from(method == "compare_and_swap")
        };
        check_count(method, expected, call.args.len())?;
        let (cpu, ir) = self.copies(&call.args)?;
        if atomic.is_some() {
            self.note("STAYS_SCALAR");
        }
        let ir = match atomic {
            Some(_) if method == "store" => {
                code!(span => { t.atomic(__k::AtomicOp::Swap, #receiver_term, &[#(#ir),*]); __k::Term::UNIT })
            }
            Some(op) => code!(span => t.atomic(__k::AtomicOp::#op, #receiver_term, &[#(#ir),*])),
            None => code!(span => t.#query(#receiver_term)),
        };
        Ok(Halves { cpu: code!(span => __k::built_in(&#receiver).#method(#(#cpu),*)), ir })
    }

    pub(super) fn call(&mut self, call: &ExprCall) -> Result<Halves> {
        let mut callee = &*call.func;
        while let Expr::Group(group) = callee {
            callee = &group.expr;
        }
        let path = match callee {
            Expr::Path(path) if path.qself.is_none() => &path.path,
            Expr::Path(syn::ExprPath { qself: Some(owner), path, .. }) if path.segments.len() == 1 => {
                let owner = &owner.ty;
                return self.associated(quote!(#owner), &path.segments[0].ident, call);
            }
            _ => {
                return Err(Error::new_spanned(
                    callee,
                    "a kernel can call a function only by its name; write that of a `#[kernel]` function",
                ));
            }
        };
        let mut owners = path.segments.iter().rev().map(|segment| &segment.ident);
        let (Some(name), owner) = (owners.next(), owners.next()) else {
            unreachable!("a path has a segment")
        };
        match (owner, Operation::method(name)) {
            _ if is_capitalised(name) => self.construct(path, name, call),
            (Some(owner), _)
                if is_capitalised(owner) || NUMBER_TYPES.split(' ').any(|number| owner == number) =>
            {
                let (colon, owner) = (path.leading_colon, path.segments.iter().take(path.segments.len() - 1));
                self.associated(quote!(#colon #(#owner)::*), name, call)
            }
            (Some(module), Some(operation)) if module == "cmp" => {
                self.operate(&operation, None, None, call.args.iter(), name)
            }
            (None, _) if *name == self.function.sig.ident => {
                Err(Error::new_spanned(name, "a kernel cannot recurse; write a loop"))
            }
            _ => self.call_kernel(path, name.span(), call),
        }
    }

    /// `f32::sqrt(x)`, `T::from_f32(x)` and their like.
    fn associated(&mut self, owner: TokenStream, name: &Ident, call: &ExprCall) -> Result<Halves> {
        let span = name.span();
        if let Some(operation) = Operation::method(name) {
            return self.operate(&operation, Some(owner), None, call.args.iter(), name);
        }
        let (function, builder_method) = match name.to_string().as_str() {
            "from" => (code!(span => __k::ops::convert::<#owner, _>), "cast"),
            "from_f32" | "from_f64" => (code!(span => <#owner as __k::ops::CastFrom>::#name), "cast"),
            "from_bits" => (code!(span => <#owner as __k::ops::FloatOps>::#name), "reinterpret"),
            "from_le_bytes" => (code!(span => <#owner as __k::ops::IntegerOps>::#name), "assemble_le"),
            "from_be_bytes" => (code!(span => <#owner as __k::ops::IntegerOps>::#name), "assemble_be"),
            _ => return Err(unknown_method(name)),
        };
        check_count(name, 1, call.args.len())?;
        let operand = self.copy(&call.args[0])?;
        Ok(self.conversion(function, builder_method, operand, span))
    }

    fn operate<'e>(
        &mut self,
        operation: &Operation,
        owner: Option<TokenStream>,
        receiver: Option<Halves>,
        arguments: impl ExactSizeIterator<Item = &'e Expr>,
        name: &Ident,
    ) -> Result<Halves> {
        check_count(name, operation.operands - usize::from(receiver.is_some()), arguments.len())?;
        operation.traits().into_iter().for_each(|name| self.note(name));
        let operands = receiver.map(Ok).into_iter().chain(arguments.map(|argument| self.operand(argument)));
        Ok(operation.apply(owner, operands.collect::<Result<_>>()?, name.span()))
    }

    fn construct(&mut self, path: &Path, name: &Ident, call: &ExprCall) -> Result<Halves> {
        if ["Some", "Ok", "Err"].iter().any(|variant| name == variant) {
            return Err(Error::new_spanned(
                name,
                "a kernel has no enums; write a tuple of a `bool` and the value",
            ));
        }
        let span = name.span();
        let (slot, (cpu, ir)) = (self.slot(span), self.copies(&call.args)?);
        let names = (0..ir.len()).map(|position| position.to_string());
        // Unlike a call, this cannot be of a function with a capitalised name.
        let members = (0..ir.len() as u32).map(|index| syn::Index { index, span });
        Ok(Halves {
            cpu: code!(span => #slot.is(#path { #(#members: #cpu),* })),
            ir: code!(span => t.record(__k::type_in(#slot), &[#((#names, #ir)),*], __k::Term::UNIT)),
        })
    }

    fn call_kernel(&mut self, path: &Path, span: Span, call: &ExprCall) -> Result<Halves> {
        let mut path = path.clone();
        let generics =
            path.segments.last_mut().map(|last| std::mem::replace(&mut last.arguments, PathArguments::None));
        let (on_cpu, in_ir) = (self.fresh("callee", span), self.fresh("traced", span));
        // A plain function brings no type of its name, which leaves the outer `Callee` in view, and
        // the error about that one says what to do.
        let of_callee = |member: TokenStream| {
            code!(span => {
                #[allow(unused_imports)]
                use __k::PlainFunction as __Callee;
                {
                    use #path as __Callee;
                    <__Callee>::#member
                }
            })
        };
        let traits = of_callee(code!(span => __TRAITS));
        let call_kind = code!(span => __k::Call::<{ Self::__TRAITS.calls_out_to(#traits) }>);
        let halves = of_callee(code!(span => __halves #generics(#call_kind)));
        self.shared.extend(code!(span => let (#on_cpu, #in_ir) = #halves;));
        self.body.may_have_math = true;
        self.body.copies.push(quote!(#traits.copies()));
        self.traits.push(traits);
        let (cpu, ir) = self.copies(&call.args)?;
        Ok(Halves {
            cpu: code!(span => #on_cpu(mode, #(#cpu),*)?),
            ir: code!(span => #in_ir(t, &[#(#ir),*])),
        })
    }
}

pub(super) fn check_count(name: &Ident, expected: usize, given: usize) -> Result<()> {
    if expected == given {
        return Ok(());
    }
    let hint = match name.to_string().as_str() {
        "swap" => "; to swap two elements, write `(a[i], a[j]) = (a[j], a[i])`",
        name if ATOMICS.iter().any(|(atomic, _)| *atomic == name) => "; an `Atomic` takes no ordering",
        _ => "",
    };
    let plural = if expected == 1 { "" } else { "s" };
    Err(Error::new_spanned(
        name,
        format!("in a kernel, `{name}` takes {expected} argument{plural}, not {given}{hint}"),
    ))
}

pub(super) fn unknown_method(method: &Ident) -> Error {
    let instead = match method.to_string().as_str() {
        name if name.starts_with("checked_") => "write the `overflowing_` or `saturating_` form",
        "get" | "get_mut" | "first" | "last" | "get_unchecked" => {
            "compare the index with `len()`, and write `[]`"
        }
        "clone" | "to_owned" => "values are copied without it",
        "compare_exchange" | "compare_exchange_weak" => "write `compare_and_swap(current, new)`",
        "iter" | "iter_mut" | "into_iter" | "map" | "filter" | "fold" | "sum" | "product" | "for_each"
        | "any" | "all" => "write a `for` loop",
        _ => "write it as a `#[kernel]` function, and call that",
    };
    Error::new_spanned(method, format!("a kernel cannot call `{method}` here; {instead}"))
}
