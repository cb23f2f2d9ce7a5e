//! Lowers a function's body to its CPU half and its IR half.
//!
//! In generated code `t` is the tracer, `mode` is the CPU's `Mode` and `__k` is `compute::__kernel`.
//! In the IR half, each of the user's variables is a `Term` under its own name, so that Rust's
//! scopes are the kernel's.

/// Tokens that are located at the user's, for messages, but whose variables the user cannot name.
macro_rules! code {
    ($span:expr => $($tokens:tt)*) => {
        quote::quote_spanned!(proc_macro2::Span::mixed_site().located_at($span)=> $($tokens)*)
    };
}

mod block;
mod call;
mod expression;
mod flow;
mod iteration;
mod matching;
mod method;
mod operator;
mod pattern;
mod rejection;
mod repetition;
mod traits;

use std::collections::BTreeSet;

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::spanned::Spanned;
use syn::{Ident, Item, ItemFn, Lifetime, Result, ReturnType, Stmt};

use crate::signature::{Parameter, Role};

/// A lowered function.
pub struct Function {
    /// Statements that come before both halves: the body's own items, slots and callees.
    pub shared: TokenStream,
    pub cpu: TokenStream,
    pub ir: TokenStream,
    /// A constant expression for its `Traits`.
    pub traits: TokenStream,
}

/// One piece of syntax, in each half.
struct Halves {
    cpu: TokenStream,
    ir: TokenStream,
}

struct Lowering<'a> {
    function: &'a ItemFn,
    shared: TokenStream,
    /// The variables in scope. Any other path is a constant.
    locals: Vec<Ident>,
    /// The variables that were given a linear value.
    linear: Vec<Ident>,
    /// The parameters that are slices.
    slices: Vec<Ident>,
    /// The loops and labelled blocks around the current expression, innermost last.
    targets: Vec<Target>,
    /// While a place that is written is lowered, the statements that evaluate its indices.
    indices: Option<TokenStream>,
    names: usize,
    /// Whether a `let` so far has had no value.
    has_unassigned: bool,
    body: repetition::Body,
    /// The constants of `Traits` that it has been noted for.
    flags: BTreeSet<&'static str>,
    /// The `Traits` that add up: one for each loop and each call.
    traits: Vec<TokenStream>,
}

/// Something that `break` can leave.
struct Target {
    label: Option<Lifetime>,
    /// The `Scope` of a loop or the `Jump` of a block, in the IR half.
    handle: Ident,
    is_loop: bool,
}

pub fn function(function: &ItemFn, parameters: &[Parameter<'_>]) -> Result<Function> {
    rejection::conditional_compilation(quote::ToTokens::to_token_stream(&function.block))?;
    // Items at the top of the body go where callees are named too.
    let is_shared =
        |statement: &&Stmt| matches!(statement, Stmt::Item(Item::Use(_) | Item::Const(_) | Item::Type(_)));
    let (items, statements): (Vec<&Stmt>, Vec<&Stmt>) = function.block.stmts.iter().partition(is_shared);
    let mut lowering = Lowering {
        function,
        shared: quote!(#(#items)*),
        locals: Vec::new(),
        linear: Vec::new(),
        slices: parameters
            .iter()
            .filter(|parameter| matches!(parameter.role, Role::Slice(_) | Role::MutableSlice))
            .map(|parameter| parameter.name.clone())
            .collect(),
        targets: Vec::new(),
        indices: None,
        names: 0,
        has_unassigned: false,
        body: repetition::Body::default(),
        flags: BTreeSet::new(),
        traits: Vec::new(),
    };

    let span = function.block.brace_token.span.join();
    let bind = |(position, parameter): (usize, &Parameter<'_>)| {
        lowering.bind(parameter.pattern, Some(code!(span => arguments[#position])))
    };
    let bindings = parameters.iter().enumerate().map(bind).collect::<Result<TokenStream>>()?;
    let Halves { cpu, ir } = lowering.statements(statements, span)?;
    let output_check = match &function.sig.output {
        ReturnType::Default => None,
        ReturnType::Type(_, ty) => Some(code!(ty.span() => __k::value::<#ty>;)),
    };
    let ir = code!(span => {
        #output_check
        let function = t.begin_block();
        #bindings
        t.end_block(#ir)
    });
    let (flags, traits) = (lowering.flags.iter().map(|name| format_ident!("{name}")), lowering.traits);
    let traits =
        quote!({ #(#items)* __k::ops::Traits::NONE #(.and(__k::ops::Traits::#flags))* #(.and(#traits))* });
    Ok(Function { shared: lowering.shared, cpu, ir, traits })
}

impl Lowering<'_> {
    fn fresh(&mut self, kind: &str, span: Span) -> Ident {
        self.names += 1;
        format_ident!("{kind}_{}", self.names, span = Span::mixed_site().located_at(span))
    }

    /// A value of size zero that carries a type from the CPU half to the IR half.
    fn slot(&mut self, span: Span) -> Ident {
        let slot = self.fresh("slot", span);
        self.shared.extend(code!(span => let #slot = __k::Slot::new();));
        slot
    }

    /// Lowers something whose variables end with it.
    fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.locals.len();
        let lowered = lower(self);
        self.locals.truncate(outer);
        lowered
    }
}

/// The place in the user's source that a fault is reported at.
fn site(span: Span) -> TokenStream {
    // `line!` gives the line of its own tokens only if they look like the user's.
    let (file, line) =
        (quote::quote_spanned!(span=> ::core::file!()), quote::quote_spanned!(span=> ::core::line!()));
    code!(span => &__k::Site { file: #file, line: #line })
}

fn split(halves: Vec<Halves>) -> (Vec<TokenStream>, Vec<TokenStream>) {
    halves.into_iter().map(|Halves { cpu, ir }| (cpu, ir)).unzip()
}

/// By Rust's conventions, such a name is a type, a constructor or a constant.
pub fn is_capitalised(name: &Ident) -> bool {
    name.to_string().starts_with(char::is_uppercase)
}
