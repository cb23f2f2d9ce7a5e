//! The writing of fake C functions.

use super::ledger::Outcome;

/// Declares fake C functions, and a function that puts them in a table. Each body runs inside
/// `$enter`, with the ledger as its first parameter. One after a `;` goes to `$enter`.
#[macro_export]
macro_rules! fake_functions {
    (
        $install:ident($table:ty) through $enter:ident;
        $(fn $name:ident(
            $ledger:tt $(, $argument:tt: $type:ty)* $(; $extra:ident: $extra_type:ty)?
        ) -> $output:ty $body:block)*
    ) => {
        #[allow(non_snake_case, unused_unsafe)]
        pub fn $install(table: &mut $table) {$(
            unsafe extern "system" fn $name($($argument: $type,)* $($extra: $extra_type)?) -> $output {
                // SAFETY: the caller keeps to the contract of the real function.
                unsafe { $enter(stringify!($name), $($extra,)? |$ledger| $body) }
            }
            table.$name = Some($name);
        )*}
    };
}

/// Writes an output, unless the caller does not want it.
///
/// # Safety
///
/// `output` is null, or has room for the value.
pub unsafe fn give<T: Copy>(output: *mut T, value: T) -> Outcome {
    // SAFETY: the caller's promise.
    unsafe { give_all(output, &[value]) }
}

/// # Safety
///
/// `output` is null, or has room for the values.
pub unsafe fn give_all<T: Copy>(output: *mut T, values: &[T]) -> Outcome {
    if !output.is_null() {
        // SAFETY: the caller's promise.
        unsafe { output.copy_from(values.as_ptr(), values.len()) };
    }
    Ok(())
}
