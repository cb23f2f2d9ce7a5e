//! What may be written in `#[kernel(..)]` and `#[element(..)]`.

use proc_macro2::TokenStream;
use syn::parse::Parser;
use syn::{Path, Result, parse_quote};

pub struct Options {
    pub fast_math: bool,
    pub helper: bool,
    /// The path of the `compute` crate.
    pub facade: Path,
}

impl Options {
    pub fn parse(tokens: TokenStream) -> Result<Self> {
        let mut options = Self { fast_math: false, helper: false, facade: parse_quote!(::compute) };
        let parser = syn::meta::parser(|option| {
            match option.path.require_ident()?.to_string().as_str() {
                "fast_math" => options.fast_math = true,
                "helper" => options.helper = true,
                "crate" => options.facade = option.value()?.parse()?,
                _ => {
                    return Err(option.error("unknown option; write `fast_math`, `helper` or `crate = path`"));
                }
            }
            Ok(())
        });
        parser.parse2(tokens)?;
        Ok(options)
    }
}
