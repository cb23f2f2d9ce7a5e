//! `#[kernel]` and `#[derive(Element)]`. Use them through the `compute` crate, which documents them.
//!
//! A kernel's body is lowered twice in one pass. The *CPU half* is the user's Rust, with operators
//! and methods routed through functions that wrap, check and vectorise. The *IR half* is one call
//! on a tracer for each piece of syntax, and is untyped. Where it needs a type (of a literal, say),
//! both halves mention one zero-sized *slot*, so that rustc's inference for the first decides for
//! the second. The user's code is thus type-checked once, and each mistake is reported once.
#![forbid(unsafe_code)]

mod element;
mod expand;
mod host;
mod launcher;
mod lower;
mod options;
mod signature;

use proc_macro::TokenStream;
use syn::parse_macro_input;

/// Makes a function a kernel, or a helper that kernels can call.
#[proc_macro_attribute]
pub fn kernel(options: TokenStream, item: TokenStream) -> TokenStream {
    let function = parse_macro_input!(item as syn::ItemFn);
    expand::kernel(options.into(), &function)
        .unwrap_or_else(|error| expand::rejected(&function, &error))
        .into()
}

/// Lets buffers hold a struct, and kernels use it.
#[proc_macro_derive(Element, attributes(element))]
pub fn derive_element(item: TokenStream) -> TokenStream {
    element::derive(&parse_macro_input!(item)).unwrap_or_else(syn::Error::into_compile_error).into()
}
