//! The typed `launch`, `launch_over` and `source` of a kernel.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::ItemFn;
use syn::ext::IdentExt;

use crate::host;
use crate::options::Options;
use crate::signature::{self, Parameter, Role};

/// One parameter, in each form that it takes on its way to an item.
#[derive(Default)]
struct Passing {
    /// Its type for the caller, its conversion, and its type after that. An `Item` has none.
    declared: Option<[TokenStream; 3]>,
    role: TokenStream,
    argument: TokenStream,
    /// The same on the host, where the kernel runs on the CPU.
    on_host: Option<TokenStream>,
}

macro_rules! code {
    ($($tokens:tt)*) => { quote_spanned!(Span::mixed_site()=> $($tokens)*) };
}

pub fn generate(
    function: &ItemFn,
    parameters: &[Parameter<'_>],
    passed: &[TokenStream],
    options: &Options,
) -> TokenStream {
    let (signature, fast_math) = (&function.sig, options.fast_math);
    let (generics, turbofish) = (&signature.generics, signature::turbofish(signature));
    // With `for<..>`, rustc takes a bound that does not hold as given, and adds no errors here.
    let written = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let conditions = code!(where #(#written,)* #(for<'assumed> #passed: __k::Element,)*);
    let kernel = signature.ident.unraw().to_string();
    let labels: Vec<String> = parameters.iter().map(|parameter| parameter.name.unraw().to_string()).collect();
    let passings: Vec<Passing> = parameters.iter().map(|parameter| passing(parameter, &kernel)).collect();

    let declared = || {
        parameters
            .iter()
            .zip(&passings)
            .filter_map(|(parameter, passing)| Some((&parameter.name, passing.declared.as_ref()?)))
    };
    let outer: Vec<TokenStream> = declared().map(|(name, [ty, _, _])| quote!(#name: #ty)).collect();
    let converted: Vec<&TokenStream> = declared().map(|(_, [_, conversion, _])| conversion).collect();
    let inner = declared().map(|(name, [_, _, ty])| quote!(mut #name: #ty));
    let (roles, arguments): (Vec<_>, Vec<_>) =
        passings.iter().map(|passing| (&passing.role, &passing.argument)).unzip();
    let on_host = parameters.iter().zip(&passings).filter_map(|(Parameter { name, .. }, passing)| {
        passing.on_host.as_ref().map(|host| quote!(let #name = #host;))
    });
    let run = host::run(parameters);

    let rank = parameters
        .iter()
        .find_map(|parameter| if let Role::Item(rank) = &parameter.role { rank.clone() } else { None });
    let (extent_type, extent) =
        rank.as_ref().map_or((code!(usize), code!([items])), |rank| (code!([usize; #rank]), code!(items)));
    let counts_itself =
        rank.is_none() && parameters.iter().any(|parameter| matches!(parameter.role, Role::Each { .. }));
    let launch = counts_itself.then(|| {
        code! {
            /// Runs the kernel once for each element or chunk of the arguments that items have their own of.
            #[inline]
            pub fn launch #generics(#(#outer),*) -> __k::Result<()> #conditions {
                Self::__launch #turbofish(::core::option::Option::None, #(#converted),*)
            }
        }
    });
    let rank = rank.unwrap_or(code!(1));
    code! {
        #launch

        /// Runs the kernel once for each of `items`, which is a count or, for an `Item<N>`, a shape.
        #[inline]
        pub fn launch_over #generics(items: #extent_type, #(#outer),*) -> __k::Result<()> #conditions {
            Self::__launch #turbofish(::core::option::Option::Some(#extent), #(#converted),*)
        }

        /// The source that a GPU compiles for a launch of ordinary size on whole buffers.
        pub fn source #generics(dialect: __k::Dialect) -> ::std::string::String #conditions {
            __k::source(Self::__definition #turbofish(), dialect)
        }

        fn __definition #generics() -> __k::Definition #conditions {
            __k::Definition {
                name: #kernel,
                fast_math: #fast_math,
                parameters: ::std::vec![#((#labels, #roles)),*],
                body: |t, arguments| (Self::__halves #turbofish(__k::Call::<false>).1)(t, arguments),
            }
        }

        #[allow(unused_mut, unused_assignments)]
        fn __launch #generics(shape: ::core::option::Option<[usize; #rank]>, #(#inner),*) -> __k::Result<()> #conditions {
            static COST: __k::Cost = __k::Cost::unknown();
            let launch = __k::Launch { kernel: #kernel, labels: &[#(#labels),*], arguments: &[#(#arguments),*] };
            // The arguments and the definition's roles come from the same parameters.
            let ::core::option::Option::Some(shape) = unsafe { launch.start(shape, Self::__definition #turbofish) }? else {
                return ::core::result::Result::Ok(());
            };
            #(#on_host)*
            let body = Self::__halves #turbofish(__k::Call::<false>).0;
            __k::finish(#kernel, #run)
        }
    }
}

fn passing(parameter: &Parameter<'_>, kernel: &str) -> Passing {
    let (name, ty) = (&parameter.name, parameter.ty);
    let readable = |element: &dyn quote::ToTokens| {
        Some([
            code!(&impl __k::Readable<Element = #element>),
            code!(__k::Readable::as_slice(#name)),
            code!(__k::Slice<'_, #element>),
        ])
    };
    let writable = |element: &dyn quote::ToTokens| {
        Some([
            code!(&mut impl __k::Writable<Element = #element>),
            code!(__k::Writable::as_slice_mut(#name)),
            code!(__k::SliceMut<'_, #element>),
        ])
    };
    let by_value = Some([code!(#ty), code!(#name), code!(#ty)]);
    let ir_type = |ty: &dyn quote::ToTokens| code!(<#ty as __k::KernelType>::ir_type());
    let passed = |declared, role, argument, on_host| Passing { declared, role, argument, on_host };
    match &parameter.role {
        Role::Each { mutable, ty, chunk } => {
            let (mut declared, variant, on_host) = match mutable {
                true => (writable(ty), code!(EachMut), code!(#name.as_host_mut()?)),
                false => (readable(ty), code!(Each), code!(#name.as_host()?)),
            };
            if let (Some([outer, conversion, _]), Some((element, len))) = (&mut declared, chunk) {
                let (source, label) = (
                    if *mutable { code!(mut impl __k::Writable) } else { code!(impl __k::Readable) },
                    name.unraw().to_string(),
                );
                *outer = code!(&#source<Element: __k::ChunkOf<#element, { #len }>>);
                *conversion = code!(#conversion.__chunked(#kernel, #label)?);
            }
            let ty = ir_type(ty);
            passed(
                declared,
                code!(__k::Role::#variant(#ty)),
                code!(__k::Argument::#variant(#name.__extent())),
                Some(on_host),
            )
        }
        Role::Slice(element) => {
            let ty = ir_type(element);
            passed(
                readable(element),
                code!(__k::Role::Whole(#ty, 1)),
                code!(__k::Argument::Slice(#name.__extent())),
                Some(code!(#name.as_host()?)),
            )
        }
        Role::View { element, rank, .. } => {
            let (ty, shaped) = (ir_type(element), code!(&__k::Shaped<'_, #element, #rank>));
            let declared = Some([shaped.clone(), code!(#name), shaped]);
            passed(
                declared,
                code!(__k::Role::Whole(#ty, #rank)),
                code!(#name.__argument()),
                Some(code!(#name.as_host()?)),
            )
        }
        Role::Atomics(element) => {
            let (ty, on_host) = (ir_type(element), code!(__k::Atomic::from_mut_slice(#name.as_host_mut()?)));
            passed(
                writable(element),
                code!(__k::Role::Atomics(#ty)),
                code!(__k::Argument::Slice(#name.__extent())),
                Some(on_host),
            )
        }
        Role::Size => passed(by_value, code!(__k::Role::Size), code!(__k::Argument::Size(#name)), None),
        Role::Item(rank) => {
            let rank = rank.clone().unwrap_or(code!(1));
            Passing {
                role: code!(__k::Role::Item(#rank)),
                argument: code!(__k::Argument::Item),
                ..Passing::default()
            }
        }
        Role::Value | Role::MutableSlice | Role::Internal => {
            let ty = ir_type(ty);
            passed(by_value, code!(__k::Role::Value(#ty)), code!(__k::Argument::value(&#name)), None)
        }
    }
}
