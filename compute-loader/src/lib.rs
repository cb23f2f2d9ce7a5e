//! Finds driver libraries at run time and fills function tables from them.
//!
//! This is what `opencl-sys` and `cuda-sys` share. [`function_table!`] declares a table of C
//! functions as a plain value, a [`Loader`] fills one from the first library that opens, and a
//! [`Host`] is all that a search may know about the machine, so that any system's search can be
//! tested on any other. An absent library is a [`LoadError`] and an absent function is a
//! [`MissingSymbol`]; nothing here panics.

mod c_types;
mod error;
mod host;
mod library;
mod loader;
mod table;

pub use error::{Attempt, LoadError, MissingSymbol};
pub use host::{Host, Os};
pub use library::Library;
pub use loader::Loader;
#[doc(hidden)]
pub use table::resolve;
pub use table::{Lookup, Table};
