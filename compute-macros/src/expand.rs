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
    if !launchable && lower::is_capitalised(&function.sig.ident) {
        let message =
            "kernels take a capitalised name for a struct's; write this helper's name in lower case";
        return Err(Error::new_spanned(&function.sig.ident, message));
    }
    let passed: Vec<TokenStream> =
        parameters.iter().filter(|_| launchable).filter_map(Parameter::element).collect();
    let halves = halves(function, &parameters, &passed)?;
    let launcher = launchable.then(|| launcher::generate(function, &parameters, &passed, &options));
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

            #[allow(dead_code, non_snake_case, clippy::too_many_arguments, clippy::type_complexity,
                clippy::multiple_bound_locations, clippy::pedantic)]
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
        #visibility type #name = [(); #error];
        #[allow(warnings)]
        #visibility #signature { loop {} }
    }
}

/// A function that gives the CPU half and the IR half, both closures of size zero.
///
/// It is also where each type in `passed` is required to be an element, so that is said just once.
fn halves(function: &ItemFn, parameters: &[Parameter<'_>], passed: &[TokenStream]) -> Result<TokenStream> {
    let lower::Function { shared, cpu, ir, traits } = lower::function(function, parameters)?;
    let (generics, conditions) = (&function.sig.generics, &function.sig.generics.where_clause);
    let (patterns, types): (Vec<_>, Vec<_>) =
        parameters.iter().map(|parameter| (parameter.pattern, parameter.ty)).unzip();
    let output = match &function.sig.output {
        ReturnType::Default => quote!(()),
        ReturnType::Type(_, ty) => quote!(#ty),
    };
    let lints = function.attrs.iter().filter_map(lint_level);
    Ok(quote_spanned! {Span::mixed_site()=>
        #[doc(hidden)]
        #[allow(warnings, clippy::all)]
        pub const __TRAITS: __k::ops::Traits = #traits;

        #[doc(hidden)]
        #[inline(always)]
        #[allow(unreachable_code)]
        #(#lints)*
        pub fn __halves #generics(call: impl __k::Calling) -> (
            impl Fn(__k::ops::Mode<'_>, #(#types),*) -> __k::ops::Checked<#output> + Copy + Sync,
            impl Fn(&__k::Tracer, &[__k::Term]) -> __k::Term + Copy,
        ) #conditions {
            #[allow(unused_imports)]
            use __k::ops::{Indexed as _, IndexedMut as _};
            #shared
            #(let _ = __k::element::<#passed>;)*
            __k::halves(
                #[inline(always)]
                move |mode: __k::ops::Mode<'_>, #(#patterns: #types),*| -> __k::ops::Checked<#output> {
                    call.run(mode, #[inline(always)] move |mode| ::core::result::Result::Ok(#cpu))
                },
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
    let attributes =
        function.attrs.iter().map(|attribute| lint_level(attribute).unwrap_or(quote!(#attribute)));
    let inline = function
        .attrs
        .iter()
        .all(|attribute| !attribute.path().is_ident("inline"))
        .then(|| quote!(#[inline]));
    quote! {
        #(#attributes)*
        #inline
        #[allow(dead_code, clippy::used_underscore_binding)]
        #visibility fn #name #generics(#(#names: #types),*) #output #conditions {
            #facade::__kernel::or_panic((#name::__halves #turbofish(#facade::__kernel::Call::<false>).0)(#name::__TRAITS.mode(), #(#names),*))
        }
    }
}

/// The attribute, if it sets a lint's level. The rewritten body may not trip what the user expects.
fn lint_level(attribute: &Attribute) -> Option<TokenStream> {
    let list = attribute.meta.require_list().ok()?;
    match list.path.get_ident()?.to_string().as_str() {
        "expect" => Some(&list.tokens).map(|lints| quote!(#[allow(#lints)])),
        "allow" | "warn" | "deny" | "forbid" => Some(quote!(#attribute)),
        _ => None,
    }
}
