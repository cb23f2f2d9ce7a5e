// Written by `cargo xtask bindings`. Do not edit.

#![allow(missing_docs, non_camel_case_types, non_snake_case, non_upper_case_globals, unsafe_code)]
#![allow(clippy::type_complexity, clippy::unused_unit, clippy::upper_case_acronyms)]

use std::ffi::*;

mod constants;
pub use constants::*;

mod enums;
pub use enums::*;

mod functions;
pub use functions::*;

mod types;
pub use types::*;
