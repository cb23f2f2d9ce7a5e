//! Text that drivers hand back.

/// A name or a log as a driver wrote it, without the NULs and padding in and around it.
pub fn decode_text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes)
        .replace('\0', "")
        .trim()
        .to_owned()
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
