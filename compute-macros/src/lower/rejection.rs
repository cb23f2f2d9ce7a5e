//! What a kernel cannot contain, and what to write instead.

use proc_macro2::{TokenStream, TokenTree};
use syn::{Error, Expr, Macro, Result};

pub(super) fn expression(expression: &Expr) -> Error {
    let message = match expression {
        Expr::Macro(invocation) => return invocation_of(&invocation.mac),
        Expr::Closure(_) => {
            "a kernel cannot have closures; write a `#[kernel]` function that returns a value, and call that"
        }
        Expr::Let(_) => {
            "a kernel cannot have `if let` or `while let`; write `match` on an integer, or compare"
        }
        Expr::Range(_) => {
            "a kernel can use a range only after `for … in`; for part of a slice, index it with an offset"
        }
        Expr::Try(question) => {
            return Error::new_spanned(
                question.question_token,
                "a kernel has no `Result` or `Option`; write `if … { return; }`",
            );
        }
        Expr::Unsafe(block) => {
            return Error::new_spanned(
                block.unsafe_token,
                "a kernel cannot be `unsafe`; write `&[Atomic<T>]` for elements that items share",
            );
        }
        Expr::RawAddr(_) => "a kernel cannot use pointers; write `&` or `&mut`",
        Expr::Async(_) | Expr::Await(_) => "a kernel cannot wait; split it into two launches",
        Expr::Lit(_) => "a kernel has no text; write a number, a `bool` or a byte such as `b'a'`",
        _ => "a kernel cannot have this kind of expression; compute it on the host and pass the value",
    };
    Error::new_spanned(expression, message)
}

pub(super) fn invocation_of(invocation: &Macro) -> Error {
    let name = invocation.path.segments.last().map(|segment| segment.ident.to_string()).unwrap_or_default();
    let instead = match name.as_str() {
        "print" | "println" | "eprint" | "eprintln" | "dbg" | "format" => {
            "write the value to a buffer, and print that on the host"
        }
        "vec" => "write an array of fixed length, such as `[0.0; 4]`",
        "matches" => "write a `match`",
        "panic" | "unreachable" => "write `return`, and record the problem in a buffer",
        _ if name.contains("assert") => "check it on the host, or write `if … { return; }`",
        _ => "write out its expansion, or put the whole `#[kernel]` function inside the macro",
    };
    Error::new_spanned(&invocation.path, format!("a kernel cannot call `{name}!`; {instead}"))
}

/// The halves share their slots, which a `cfg` in one of them would leave without a type.
pub(super) fn conditional_compilation(tokens: TokenStream) -> Result<()> {
    let mut after_hash = false;
    for token in tokens {
        if let TokenTree::Group(group) = &token {
            let first = group.stream().into_iter().next().map(|first| first.to_string());
            if after_hash && matches!(first.as_deref(), Some("cfg" | "cfg_attr")) {
                let message = "a kernel cannot have `cfg` inside; put it on the whole function, or write `if const { cfg!(…) }`";
                return Err(Error::new(group.span(), message));
            }
            conditional_compilation(group.stream())?;
        }
        after_hash = matches!(token, TokenTree::Punct(punct) if punct.as_char() == '#');
    }
    Ok(())
}
