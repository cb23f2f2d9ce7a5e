//! What each parameter of a kernel means for a launch.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{
    Error, Expr, FnArg, GenericArgument, GenericParam, Ident, Pat, PathArguments, Result, ReturnType, Safety,
    Signature, Type,
};

pub struct Parameter<'a> {
    /// What the launcher and the plain function call it.
    pub name: Ident,
    pub pattern: &'a Pat,
    pub ty: &'a Type,
    pub role: Role<'a>,
}

pub enum Role<'a> {
    /// The rank, where one is written.
    Item(Option<TokenStream>),
    /// `chunk` has the element type and the length, if `ty` is an array.
    Each {
        mutable: bool,
        ty: &'a Type,
        chunk: Option<(&'a Type, &'a Expr)>,
    },
    Slice(&'a Type),
    View {
        element: TokenStream,
        rank: TokenStream,
        by_reference: bool,
    },
    Atomics(TokenStream),
    Size,
    Value,
    /// `&mut [T]`, which only a helper can take.
    MutableSlice,
    /// Anything else that one function can pass to another, but no launch can.
    Internal,
}

impl Parameter<'_> {
    /// The type that a launch needs to be an element for this parameter.
    pub fn element(&self) -> Option<TokenStream> {
        match &self.role {
            Role::Each { ty, .. } | Role::Slice(ty) => Some(quote!(#ty)),
            Role::View { element, .. } => Some(element.clone()),
            Role::Value => Some(self.ty.to_token_stream()),
            _ => None,
        }
    }
}

impl Role<'_> {
    pub fn is_buffer(&self) -> bool {
        matches!(self, Self::Each { .. } | Self::Slice(_) | Self::View { .. } | Self::Atomics(_))
    }
}

pub fn parameters(signature: &Signature) -> Result<Vec<Parameter<'_>>> {
    check_qualifiers(signature)?;
    let parameters = signature.inputs.iter().enumerate().map(|(position, input)| match input {
        FnArg::Typed(typed) => {
            let name = match &*typed.pat {
                Pat::Ident(binding) => binding.ident.clone(),
                _ => format_ident!("argument_{position}", span = Span::mixed_site()),
            };
            Ok(Parameter { name, pattern: &typed.pat, ty: &typed.ty, role: role(&typed.ty)? })
        }
        receiver => Err(Error::new_spanned(receiver, "a kernel cannot be a method; write a free function")),
    });
    parameters.collect()
}

/// Whether the function can be launched, and not only called by kernels.
pub fn is_launchable(signature: &Signature, parameters: &[Parameter<'_>]) -> Result<bool> {
    let has =
        |wanted: fn(&Role<'_>) -> bool| parameters.iter().filter(move |parameter| wanted(&parameter.role));
    if !matches!(signature.output, ReturnType::Default)
        || has(|role| matches!(role, Role::Internal)).next().is_some()
    {
        return Ok(false);
    }
    if let Some(racy) = has(|role| matches!(role, Role::MutableSlice)).next() {
        let message = "items would race on a `&mut [T]`; write `&mut T` or `&mut [T; N]` for an item's own elements, \
                       `&[Atomic<T>]` for shared ones, or `#[kernel(helper)]` if only kernels call this";
        return Err(Error::new_spanned(racy.ty, message));
    }
    if let Some(second) = has(|role| matches!(role, Role::Item(_))).nth(1) {
        return Err(Error::new_spanned(second.ty, "a kernel has one `Item`; remove this one"));
    }
    Ok(has(|role| role.is_buffer()).next().is_some())
}

/// The function's generic parameters as arguments, with the `::<>`.
pub fn turbofish(signature: &Signature) -> TokenStream {
    let (_, applied, _) = signature.generics.split_for_impl();
    applied.as_turbofish().to_token_stream()
}

/// Looks through the invisible groups that `macro_rules!` adds, and through parentheses.
pub fn bare(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => bare(&group.elem),
        Type::Paren(paren) => bare(&paren.elem),
        _ => ty,
    }
}

fn check_qualifiers(signature: &Signature) -> Result<()> {
    let unsafety = (!matches!(signature.safety, Safety::Default)).then_some(&signature.safety);
    let (constness, asyncness, abi) = (&signature.constness, &signature.asyncness, &signature.abi);
    if let Some(qualifier) = quote!(#constness #asyncness #unsafety #abi).into_iter().next() {
        return Err(Error::new(
            qualifier.span(),
            format!("a kernel cannot be `{qualifier}`; write a plain `fn`"),
        ));
    }
    if let Some(lifetime) =
        signature.generics.params.iter().find(|generic| matches!(generic, GenericParam::Lifetime(_)))
    {
        return Err(Error::new_spanned(lifetime, "a kernel needs no lifetime; leave it out"));
    }
    match &signature.output {
        ReturnType::Type(_, ty) if matches!(bare(ty), Type::Reference(_) | Type::ImplTrait(_)) => {
            Err(Error::new_spanned(
                ty,
                "a kernel function returns a value of a named type; return a copy or an index",
            ))
        }
        _ => Ok(()),
    }
}

fn role(ty: &Type) -> Result<Role<'_>> {
    let (mutable, by_reference, inner) = match bare(ty) {
        Type::Reference(reference) => (reference.mutability.is_some(), true, bare(&reference.elem)),
        other => (false, false, other),
    };
    if let Some([element, rank]) = arguments_of(inner, "View").as_deref() {
        return Ok(Role::View { element: element.clone(), rank: rank.clone(), by_reference });
    }
    let item = arguments_of(inner, "Item");
    Ok(match inner {
        Type::ImplTrait(_) | Type::TraitObject(_) => {
            return Err(Error::new_spanned(
                inner,
                "a kernel needs a named type; write a generic parameter such as `<T: Float>`",
            ));
        }
        Type::Ptr(_) => {
            return Err(Error::new_spanned(
                inner,
                "a kernel cannot use pointers; write `&T`, `&mut T` or `&[T]`",
            ));
        }
        Type::Slice(_) if mutable => Role::MutableSlice,
        Type::Slice(slice) => match arguments_of(&slice.elem, "Atomic").as_deref() {
            Some([element]) => Role::Atomics(element.clone()),
            _ => Role::Slice(&slice.elem),
        },
        Type::Tuple(_) | Type::Reference(_) => Role::Internal,
        _ if arguments_of(inner, "Atomic").is_some() => Role::Internal,
        Type::Array(array) if by_reference => {
            Role::Each { mutable, ty: inner, chunk: Some((&array.elem, &array.len)) }
        }
        _ if by_reference => Role::Each { mutable, ty: inner, chunk: None },
        _ if item.is_some() => Role::Item(item.and_then(|rank| rank.into_iter().next())),
        _ if arguments_of(inner, "usize").is_some() => Role::Size,
        _ => Role::Value,
    })
}

/// The generic arguments but for lifetimes, if the type's last name is `name`.
fn arguments_of(ty: &Type, name: &str) -> Option<Vec<TokenStream>> {
    let Type::Path(path) = bare(ty) else { return None };
    let segment = path.path.segments.last().filter(|segment| segment.ident == name)?;
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else { return Some(Vec::new()) };
    let written = arguments.args.iter().filter(|argument| !matches!(argument, GenericArgument::Lifetime(_)));
    Some(written.map(ToTokens::to_token_stream).collect())
}
