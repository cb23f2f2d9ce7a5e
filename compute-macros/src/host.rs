//! The code that runs a launch on the CPU, where each argument has become a host slice or value.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::signature::{Parameter, Role};

/// An expression that runs `body`, the CPU half, for each item of `shape`.
pub fn run(parameters: &[Parameter<'_>]) -> TokenStream {
    let own = |wanted: bool| {
        parameters.iter().filter_map(move |parameter| match parameter.role {
            Role::Each { mutable, ty, .. } if mutable == wanted => Some((&parameter.name, ty)),
            _ => None,
        })
    };
    // Nested pairs with the mutable columns first. It is also the pattern for one item's elements.
    let mut names: Vec<TokenStream> = own(true).chain(own(false)).map(|(name, _)| quote!(#name)).collect();
    names.resize(names.len().max(4), quote!(()));
    let columns = names.iter().rfold(quote!(()), |rest, name| quote!((#name, #rest)));

    let (outputs, output_types): (Vec<_>, Vec<_>) = own(true).unzip();
    let arguments: Vec<TokenStream> = parameters
        .iter()
        .map(|Parameter { name, role, .. }| match role {
            Role::Item(_) => quote_spanned!(Span::mixed_site()=> item),
            Role::View { by_reference: true, .. } => quote!(&#name),
            _ => quote!(#name),
        })
        .collect();
    let checked = quote_spanned! {Span::mixed_site()=>
        #[inline(always)] move |item, #columns| body(Self::__TRAITS.mode(), #(#arguments),*)
    };
    quote_spanned! {Span::mixed_site()=> {
           if const { Self::__TRAITS.should_defer(::core::mem::size_of::<(#(#output_types,)*)>()) } {
               // SAFETY: the closure captures nothing that could hold a reference.
    unsafe { __k::attempt_items(shape, #columns, &COST, #[inline(always)] move |item, #columns| {
                   let (failed, before) = (::core::cell::Cell::new(false), (#(*#outputs,)*));
                   let mut after = before;
                   let outcome = {
                       let (#(#outputs,)*) = &mut after;
                       body(__k::ops::Mode::deferring_to(&failed), #(#arguments),*)
                   };
                   let succeeded = outcome.is_ok() & !failed.get();
                   (#(*#outputs,)*) = if succeeded { after } else { before };
                   succeeded
               }, #checked) }
           } else {
               __k::run_items(shape, #columns, &COST, #checked)
           }
       }}
}
