//! This module turns the bytes of a text file into a string.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 or Windows-1252, drops a byte-order mark and ends lines with `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let (text, _, _) = encoding_without_mark(bytes).decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// `Encoding::decode` obeys a byte-order mark, and uses this where there is none.
///
/// A detector such as `chardetng` cannot take its place, as that never answers UTF-16.
fn encoding_without_mark(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_save_a_text_reads_the_same() {
        let windows = "café\r\nb";
        let little: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            windows.as_bytes(),
            "\u{feff}café\nb".as_bytes(),
            b"caf\xe9\rb",
            &[b"\xff\xfe", &little[..]].concat(),
            &[b"\xfe\xff", &big[..]].concat(),
            &little,
            &big,
        ] {
            assert_eq!(decode(bytes), "café\nb", "{bytes:?}");
        }
    }

    /// A detector that goes by how common letters are takes each of these for another code page.
    #[test]
    fn windows_1252_is_never_taken_for_another_code_page() {
        assert_eq!(decode(b"H\xe9l\xe8ne"), "Hélène");
        assert_eq!(decode(b"na\xefve"), "naïve");
        assert_eq!(decode(b"\xa35"), "£5");
    }
}
