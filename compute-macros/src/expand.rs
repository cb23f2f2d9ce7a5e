//! The items that `#[kernel]` puts in place of a function.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Attribute, Error, ItemFn, Result, ReturnType};

use crate::options::Options;
use crate::signature::{self, Parameter};
use crate::{launcher, lower};

pub fn kernel(options: TokenStream, function: &ItemFn) -> Result<TokenStream> {
    let options = Options::parse(options)?;
    let parameters = signature::parameters(&function.sig)?;
    let launchable = !options.helper && signature::is_launchable(&function.sig, &parameters)?;
    if options.fast_math && !launchable {
        let message = "a helper follows the kernel that calls it; put `fast_math` on that kernel";
        return Err(Error::new_spanned(&function.sig.ident, message));
    }
    let halves = halves(function, &parameters)?;
    let launcher = launchable.then(|| launcher::generate(function, &parameters, &options));
    let plain = plain_function(function, &parameters, &options);

    let (visibility, name, facade) = (&function.vis, &function.sig.ident, &options.facade);
    let documentation = format!(
        "The {} of the kernel function [`{name}()`].",
        if launchable { "launcher" } else { "definition" }
    );
    Ok(quote! {
        #plain

        #[doc = #documentation]
        #[allow(non_camel_case_types, dead_code)]
        #visibility struct #name {}

        const _: () = {
            use #facade::__kernel as __k;

            impl __k::KernelFunction for #name {
                type Definition = Self;
            }

            #[allow(dead_code)]
            impl #name {
                #halves
                #launcher
            }
        };
    })
}

/// Reports `error`, in a form that keeps uses of the function from adding errors of their own.
pub fn rejected(function: &ItemFn, error: &Error) -> TokenStream {
    let (visibility, signature, error) = (&function.vis, &function.sig, error.to_compile_error());
    let name = &signature.ident;
    quote! {
        #[allow(warnings)]
        #visibility type #name = #error;
        #[allow(warnings)]
        #visibility #signature { loop {} }
    }
}

/// A function that gives the CPU half and the IR half, both closures of size zero.
fn halves(function: &ItemFn, parameters: &[Parameter<'_>]) -> Result<TokenStream> {
    let lower::Function { shared, cpu, ir } = lower::function(function, parameters)?;
    let (generics, conditions) = (&function.sig.generics, &function.sig.generics.where_clause);
    let (patterns, types): (Vec<_>, Vec<_>) =
        parameters.iter().map(|parameter| (parameter.pattern, parameter.ty)).unzip();
    let output = match &function.sig.output {
        ReturnType::Default => quote!(()),
        ReturnType::Type(_, ty) => quote!(#ty),
    };
    let lints = function.attrs.iter().filter(|attribute| is_lint_level(attribute));
    Ok(quote_spanned! {Span::mixed_site()=>
        #[doc(hidden)]
        #[inline(always)]
        #[allow(unreachable_code)]
        #(#lints)*
        pub fn __halves #generics() -> (
            impl Fn(#(#types),*) -> __k::ops::Checked<#output> + Copy + Sync,
            impl Fn(&__k::Tracer, &[__k::Term]) -> __k::Term + Copy,
        ) #conditions {
            #[allow(unused_imports)]
            use __k::ops::{Indexed as _, IndexedMut as _};
            #shared
            __k::halves(
                #[inline(always)]
                move |#(#patterns: #types),*| -> __k::ops::Checked<#output> { ::core::result::Result::Ok(#cpu) },
                #[allow(warnings, clippy::all, clippy::pedantic)]
                move |t, arguments| #ir,
            )
        }
    })
}

fn plain_function(function: &ItemFn, parameters: &[Parameter<'_>], options: &Options) -> TokenStream {
    let (visibility, signature, facade) = (&function.vis, &function.sig, &options.facade);
    let (name, generics, output) = (&signature.ident, &signature.generics, &signature.output);
    let (conditions, turbofish) = (&generics.where_clause, signature::turbofish(signature));
    let (names, types): (Vec<_>, Vec<_>) =
        parameters.iter().map(|parameter| (&parameter.name, parameter.ty)).unzip();
    let attributes = function.attrs.iter().filter(|attribute| !attribute.path().is_ident("expect"));
    let inline = function
        .attrs
        .iter()
        .all(|attribute| !attribute.path().is_ident("inline"))
        .then(|| quote!(#[inline]));
    quote! {
        #(#attributes)*
        #inline
        #[allow(dead_code)]
        #visibility fn #name #generics(#(#names: #types),*) #output #conditions {
            #facade::__kernel::or_panic((#name::__halves #turbofish().0)(#(#names),*))
        }
    }
}

fn is_lint_level(attribute: &Attribute) -> bool {
    ["allow", "expect", "warn", "deny", "forbid"].iter().any(|level| attribute.path().is_ident(level))
}
