//! `#[derive(Element)]`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Data, DeriveInput, Error, Result, parse_quote};

use crate::options::Options;

pub fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let name = &input.ident;
    let fields = match &input.data {
        Data::Struct(data) if !data.fields.is_empty() => &data.fields,
        Data::Struct(_) => return Err(Error::new_spanned(name, "an element needs at least one field")),
        _ => {
            return Err(Error::new_spanned(
                name,
                "only a struct can be an element; for an enum, use an integer and constants",
            ));
        }
    };
    let lists = |name: &'static str| {
        input
            .attrs
            .iter()
            .filter(move |attribute| attribute.path().is_ident(name))
            .filter_map(|a| a.meta.require_list().ok())
    };
    if let Some(packed) =
        lists("repr").flat_map(|list| list.tokens.clone()).find(|token| token.to_string() == "packed")
    {
        return Err(Error::new_spanned(packed, "a GPU cannot read unaligned fields; write `#[repr(C)]`"));
    }
    let facade = Options::parse(lists("element").flat_map(|list| list.tokens.clone()).collect())?.facade;
    let support = quote!(#facade::__kernel);

    let mut generics = input.generics.clone();
    for parameter in generics.type_params_mut() {
        parameter.bounds.push(parse_quote!(#facade::Element));
    }
    let (implemented, applied, conditions) = generics.split_for_impl();
    let members: Vec<_> = fields.members().collect();
    let described = fields.iter().zip(&members).map(|(field, member)| {
        let (name, ty) = (member.to_token_stream().to_string(), &field.ty);
        quote!((#support::field::<#ty>().describe)(#name, ::core::mem::offset_of!(Self, #member)))
    });
    let types = fields.iter().map(|field| &field.ty);
    let no_deref = quote!({
        #[allow(unused_imports)]
        use #support::NoDeref as _;
        let derefs = #support::DerefProbe::<#name #applied>::DEREFS;
        ::core::assert!(!derefs, "kernels cannot follow `Deref`; remove it from this element, and name the field");
    });
    // A generic struct can be probed only once its arguments are known.
    let (now, later) = if generics.params.is_empty() {
        (quote!(const _: () = #no_deref;), quote!())
    } else {
        (quote!(), quote!(const #no_deref;))
    };
    Ok(quote! {
        #now

        impl #implemented #support::KernelType for #name #applied #conditions {
            fn ir_type() -> #support::Type {
                #later
                #support::Type::record(::std::vec![#(#described),*], ::core::mem::size_of::<Self>())
            }

            fn push_scalars(&self, bits: &mut ::std::vec::Vec<u128>) {
                #((#support::field::<#types>().push_scalars)(&self.#members, bits);)*
            }
        }

        // The compiler gave the offsets, and `field` accepts only elements.
        unsafe impl #implemented #facade::Element for #name #applied #conditions {}
    })
}
