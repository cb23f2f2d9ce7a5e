//! The Rust forms of C's enums and structs.

/// Declares a C enum as an integer newtype, so that a value from a newer library is harmless.
///
/// ```
/// compute_loader::c_enum! {
///     Status(u32) {
///         SUCCESS = 0,
///         BUSY = 7,
///     }
/// }
///
/// assert_eq!(Status(7), Status::BUSY);
/// assert_eq!(format!("{:?} {:?}", Status(7), Status(8)), "BUSY Status(8)");
/// ```
#[macro_export]
macro_rules! c_enum {
    ($type:ident($integer:ty) { $($name:ident = $value:literal,)* }) => {
        /// The C enum of this name. Any integer is a valid value.
        #[repr(transparent)]
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $type(pub $integer);

        impl $type {
            $(pub const $name: Self = Self($value);)*

            /// The name of the first constant with this value, if there is one.
            #[inline]
            #[allow(unreachable_patterns, clippy::match_overlapping_arm)]
            pub const fn name(self) -> Option<&'static str> {
                match self.0 {
                    $($value => Some(stringify!($name)),)*
                    _ => None,
                }
            }
        }

        impl ::std::fmt::Debug for $type {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                match self.name() {
                    Some(name) => f.write_str(name),
                    None => f.debug_tuple(stringify!($type)).field(&self.0).finish(),
                }
            }
        }
    };
}

/// Implements `Default` as all zero bytes, which is how C APIs want reserved fields.
///
/// # Safety
///
/// All zero bytes must be a valid value of each type.
#[macro_export]
macro_rules! default_to_zero {
    (unsafe { $($type:ty,)* }) => {$(
        impl Default for $type {
            #[inline]
            fn default() -> Self {
                // SAFETY: the macro's caller vouches that zero bytes are a valid value.
                unsafe { ::std::mem::zeroed() }
            }
        }
    )*};
}
