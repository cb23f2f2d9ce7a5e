//! Tables of C functions, as values.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_void};
use std::path::Path;
use std::ptr;

/// Gives the address of the function with a given symbol name, or null.
pub type Lookup<'a> = dyn FnMut(&CStr) -> *const c_void + 'a;

/// A table declared with [`function_table!`](crate::function_table).
pub trait Table: Sync + 'static {
    /// Asks `lookup` for each function, and records `library` as where they came from.
    ///
    /// # Safety
    ///
    /// Each address must be null, or that of a function with the declared signature that stays
    /// loaded for as long as the table or a clone of it is used.
    unsafe fn fill(library: Option<&'static Path>, lookup: &mut Lookup<'_>) -> Self;
}

/// Looks up a name that ends in NUL: a macro cannot make a C string literal from an identifier.
pub fn resolve(lookup: &mut Lookup<'_>, name: &str) -> *const c_void {
    CStr::from_bytes_with_nul(name.as_bytes()).map_or(ptr::null(), lookup)
}

/// Declares a struct with an optional pointer, and a method of the same name, for each function.
///
/// ```
/// compute_loader::function_table! {
///     /// A small driver.
///     pub struct Api {
///         fn double(x: i32) -> i32;
///         fn reset() -> ();
///     }
/// }
///
/// extern "system" fn double(x: i32) -> i32 {
///     2 * x
/// }
///
/// let fake = Api { double: Some(double), ..Api::default() };
/// // SAFETY: neither function asks anything of its caller.
/// unsafe {
///     assert_eq!(fake.double(21), Ok(42));
///     assert_eq!(fake.reset().unwrap_err().name, "reset");
/// }
/// ```
#[macro_export]
macro_rules! function_table {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $table:ident {
            $(fn $name:ident($($argument:ident: $type:ty),*) -> $output:ty;)*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Default)]
        #[allow(non_snake_case)]
        $visibility struct $table {
            /// The file name or path that was opened; `None` if the table was made another way.
            pub library: Option<&'static ::std::path::Path>,
            $(
                /// The C function of this name, if the library has it.
                pub $name: Option<unsafe extern "system" fn($($type),*) -> $output>,
            )*
        }

        #[allow(non_snake_case, clippy::too_many_arguments)]
        impl $table {
            /// Asks `lookup` for each function by its exact symbol name. Null means absent.
            ///
            /// # Safety
            ///
            /// Each address must be null, or that of a function with the declared signature that
            /// stays loaded for as long as the table or a clone of it is used.
            pub unsafe fn from_lookup(
                mut lookup: impl FnMut(&::std::ffi::CStr) -> *const ::std::ffi::c_void,
            ) -> Self {
                // SAFETY: the caller makes the promise that `fill` asks for.
                unsafe { $crate::Table::fill(None, &mut lookup) }
            }

            $(
                /// Calls the C function of this name, or reports that the library lacks it.
                ///
                /// # Safety
                ///
                /// The call must keep to the contract in the C function's documentation.
                #[inline]
                pub unsafe fn $name(
                    &self,
                    $($argument: $type),*
                ) -> Result<$output, $crate::MissingSymbol> {
                    match self.$name {
                        // SAFETY: the pointer has this signature; the caller upholds the rest.
                        Some(function) => Ok(unsafe { function($($argument),*) }),
                        None => Err($crate::MissingSymbol { name: stringify!($name) }),
                    }
                }
            )*
        }

        impl $crate::Table for $table {
            #[allow(clippy::missing_transmute_annotations)]
            unsafe fn fill(
                library: Option<&'static ::std::path::Path>,
                lookup: &mut $crate::Lookup<'_>,
            ) -> Self {
                // SAFETY: null is `None` for an optional function pointer, and the caller vouches
                // that every other address is a function of the field's type.
                unsafe {
                    Self {
                        library,
                        $($name: ::std::mem::transmute(
                            $crate::resolve(lookup, concat!(stringify!($name), "\0")),
                        ),)*
                    }
                }
            }
        }

        impl ::std::fmt::Debug for $table {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.debug_struct(stringify!($table))
                    .field("library", &self.library)
                    .finish_non_exhaustive()
            }
        }
    };
}
