//! This module makes text from outside safe to show on a terminal or in a log.

use std::fmt::Display;

/// Returns one line, in which whatever a terminal would obey is spelled out, such as `\u001b`.
///
/// JSON spells these characters the same way, so a line of JSON keeps its meaning.
pub fn printable(text: impl Display) -> String {
    let mut line = String::new();
    for character in text.to_string().chars() {
        if is_obeyed(character) {
            line += &format!("\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    line
}

/// Does as [`printable`] does, for text whose line ends are our own.
pub fn printable_lines(text: impl Display) -> String {
    let lines: Vec<String> = text.to_string().split('\n').map(printable).collect();
    lines.join("\n")
}

fn is_obeyed(character: char) -> bool {
    match character {
        '\t' => false,
        // These end a line, or turn the rest of it round.
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        _ => character.is_control(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_terminal_would_obey_is_spelled_out_and_all_else_stays() {
        assert_eq!(
            printable("a\x1b[2J\r\nb\u{9b}\u{202e}"),
            r"a\u001b[2J\u000d\u000ab\u009b\u202e"
        );
        let plain = "C:\\Zoë's \"maps\"\t島 שלום 👩‍💻";
        assert_eq!(printable(plain), plain);
        assert_eq!(printable_lines("a\x07\nb\n"), "a\\u0007\nb\n");
    }

    #[test]
    fn json_keeps_its_meaning() {
        let line = printable("\"a\u{7f}\u{9b}\u{2028}\"");
        assert!(line.is_ascii());
        let read: String = serde_json::from_str(&line).unwrap();
        assert_eq!(read, "a\u{7f}\u{9b}\u{2028}");
    }
}
