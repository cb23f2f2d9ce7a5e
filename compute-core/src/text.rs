//! Text that goes to and comes from drivers.

use std::ffi::CString;

use crate::{Error, Result};

/// Text for a driver, which would silently stop at a NUL.
pub fn c_string(what: &str, text: &str) -> Result<CString> {
    CString::new(text)
        .map_err(|nul| Error::invalid(format!("use {what}"), format!("byte {} is NUL", nul.nul_position())))
}

/// A name or a log as a driver wrote it, without the NULs and padding in and around it.
pub fn decode_text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace('\0', "").trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::decode_text;

    #[test]
    fn nuls_padding_and_bad_utf8_leave_readable_text() {
        assert_eq!(decode_text(b""), "");
        assert_eq!(decode_text(b"  H100 \0\0\0"), "H100");
        assert_eq!(decode_text(b"first\n\0second\xff"), "first\nsecond\u{fffd}");
    }
}
