//! This module checks what people type: the names of players and slots, room codes, and chat.
//!
//! Each is checked once, here, and has a type of its own from then on.

use std::fmt;
use std::str::FromStr;

use rand::{Rng, RngExt};
use unicode_normalization::UnicodeNormalization;

use crate::text::{first_characters, is_invisible, is_longer_than, with_hidden_marked};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("Type a name first.")]
    Empty,
    #[error("That name is too long: use at most {0} characters.")]
    TooLong(usize),
    #[error("That name holds a control or invisible character (U+{:04X}): take it out.", u32::from(*.0))]
    Invisible(char),
}

/// A name is trimmed, visible text of at most `MAX` characters, as a reader would count them.
///
/// Names that differ only in case, spacing, Unicode normal form or what joins and styles their
/// characters are equal.
#[derive(Debug, Clone)]
pub struct Name<const MAX: usize> {
    shown: String,
    folded: String,
}

pub type PlayerName = Name<20>;
pub type SlotName = Name<40>;

impl<const MAX: usize> Name<MAX> {
    pub const MAX_CHARS: usize = MAX;

    pub fn as_str(&self) -> &str {
        &self.shown
    }

    /// Returns the form that is the same for all equal names.
    pub fn folded(&self) -> &str {
        &self.folded
    }

    /// Returns this name followed by a few ASCII characters, shortened if that is needed to fit.
    pub fn with_suffix(&self, suffix: &str) -> Self {
        let room = MAX.saturating_sub(suffix.len());
        let stem = first_characters(&self.shown, room);
        Self::from_checked(format!("{}{suffix}", stem.trim_end()))
    }

    fn from_checked(shown: String) -> Self {
        let visible = shown.chars().filter(|&c| !is_invisible(c));
        // Folding goes through upper case, so that ß meets SS and ς meets σ.
        let upper = visible.nfkc().flat_map(char::to_uppercase);
        let folded = upper.flat_map(char::to_lowercase).nfkc().collect();
        Self { shown, folded }
    }
}

impl<const MAX: usize> FromStr for Name<MAX> {
    type Err = NameError;

    fn from_str(typed: &str) -> Result<Self, NameError> {
        let typed = typed.trim();
        for (c, is_hidden) in with_hidden_marked(typed) {
            if is_hidden {
                return Err(NameError::Invisible(c));
            }
        }

        let shown: String = collapse_whitespace(typed).nfc().collect();
        if shown.is_empty() {
            return Err(NameError::Empty);
        }
        if is_longer_than(&shown, MAX) {
            return Err(NameError::TooLong(MAX));
        }
        Ok(Self::from_checked(shown))
    }
}

impl<const MAX: usize> PartialEq for Name<MAX> {
    fn eq(&self, other: &Self) -> bool {
        self.folded == other.folded
    }
}

impl<const MAX: usize> Eq for Name<MAX> {}

impl<const MAX: usize> fmt::Display for Name<MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.shown)
    }
}

/// This is one line of chat. Unlike a name it loses what cannot be seen, as much pasted text has
/// some.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ChatText(String);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("A line of chat has 1 to {} characters.", ChatText::MAX_CHARS)]
pub struct ChatError;

impl ChatText {
    pub const MAX_CHARS: usize = 200;

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for ChatText {
    type Err = ChatError;

    fn from_str(typed: &str) -> Result<Self, ChatError> {
        let visible: String = with_hidden_marked(typed)
            .into_iter()
            .filter(|&(c, is_hidden)| c.is_whitespace() || !is_hidden)
            .map(|(c, _)| c)
            .nfc()
            .collect();
        let text = collapse_whitespace(&visible);

        if text.is_empty() || is_longer_than(&text, Self::MAX_CHARS) {
            return Err(ChatError);
        }
        Ok(Self(text))
    }
}

impl From<ChatText> for String {
    fn from(text: ChatText) -> Self {
        text.0
    }
}

/// Trims text, and leaves one plain space between its words.
fn collapse_whitespace(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    words.join(" ")
}

/// Friends tell each other these letters to find a room. Those that a short code lacks are zeros.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomCode([u8; Self::MAX_LETTERS]);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("A room code is four letters, such as KTPW, or a few more on a large server.")]
pub struct RoomCodeError;

impl RoomCode {
    pub const MIN_LETTERS: usize = 4;
    pub const MAX_LETTERS: usize = 8;
    /// No code comes before this one.
    pub const FIRST: Self = Self(*b"AAAA\0\0\0\0");
    /// Without vowels no code spells a word. N and V are too like M and U, aloud and on screen.
    const LETTERS: &[u8] = b"BCDFGHJKLMPQRSTWXZ";
    /// There are always this many codes for each room, so that a private one is hard to guess.
    const CODES_PER_ROOM: u64 = 100;

    /// Returns a code that is long enough for a hall which has so many rooms.
    pub fn random(rng: &mut impl Rng, rooms: usize) -> Self {
        let codes_needed = (rooms as u64 + 1).saturating_mul(Self::CODES_PER_ROOM);
        let letters_needed = codes_needed.ilog(Self::LETTERS.len() as u64) as usize + 1;

        let mut code = [0; Self::MAX_LETTERS];
        for letter in code.iter_mut().take(letters_needed.max(Self::MIN_LETTERS)) {
            *letter = Self::LETTERS[rng.random_range(0..Self::LETTERS.len())];
        }
        Self(code)
    }
}

impl FromStr for RoomCode {
    type Err = RoomCodeError;

    fn from_str(typed: &str) -> Result<Self, RoomCodeError> {
        let upper = typed.trim().to_ascii_uppercase();
        let letters = upper.as_bytes();
        let is_short = letters.len() == Self::MIN_LETTERS;
        // A word that follows an invite, such as a channel's name, is not to be taken for a long one.
        let fits = |letter: &u8| {
            (is_short && letter.is_ascii_uppercase()) || Self::LETTERS.contains(letter)
        };
        let lengths = Self::MIN_LETTERS..=Self::MAX_LETTERS;
        if !lengths.contains(&letters.len()) || !letters.iter().all(fits) {
            return Err(RoomCodeError);
        }
        let mut code = [0; Self::MAX_LETTERS];
        code[..letters.len()].copy_from_slice(letters);
        Ok(Self(code))
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(String::from_utf8_lossy(&self.0).trim_end_matches('\0'))
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    fn name(typed: &str) -> PlayerName {
        typed.parse().unwrap()
    }

    #[test]
    fn case_spacing_and_normal_form_do_not_make_a_new_name() {
        for typed in ["  zoë b ", "ZOË  B", "Zoe\u{308} B", "Ｚoë\u{a0}B"] {
            assert_eq!(name(typed), name("Zoë B"), "{typed:?}");
        }
        assert_eq!(name("Straße"), name("STRASSE"));
        assert_ne!(name("Zoe B"), name("Zoë B"));
    }

    #[test]
    fn blank_long_and_invisible_names_are_refused() {
        let refusal = |typed: &str| typed.parse::<PlayerName>().unwrap_err();
        assert_eq!(refusal("  "), NameError::Empty);
        assert_eq!(refusal(&"é".repeat(21)), NameError::TooLong(20));
        for c in ['\n', '\u{1b}', '\u{200b}', '\u{202e}', '\u{3164}'] {
            assert_eq!(refusal(&format!("a{c}b")), NameError::Invisible(c));
        }
    }

    #[test]
    fn what_shapes_a_character_is_part_of_it_in_a_name_and_in_chat() {
        let wales = "🏴\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}";
        for typed in [
            "I ❤\u{fe0f} Uno",
            "1\u{fe0f}\u{20e3}",
            "👩🏽\u{200d}💻",
            "🏳\u{fe0f}\u{200d}🌈",
            wales,
            "علی\u{200c}رضا",
            "ශ්\u{200d}රී",
            "葛\u{e0100}",
        ] {
            assert_eq!(name(typed).as_str(), typed);
            assert_eq!(typed.parse::<ChatText>().unwrap().as_str(), typed);
        }
    }

    #[test]
    fn the_same_code_points_are_refused_where_they_shape_nothing() {
        for typed in [
            "\u{fe0f}",
            "Ada\u{fe0f}",
            "P1\u{fe0f}",
            "A\u{200d}da",
            "A\u{200c}da",
            "🌴\u{200d}",
            "❤\u{fe0f}\u{fe0f}",
            "🌴\u{e0067}\u{e007f}",
        ] {
            let refusal = typed.parse::<PlayerName>().unwrap_err();
            assert!(matches!(refusal, NameError::Invisible(_)), "{typed:?}");
        }
    }

    #[test]
    fn a_heart_is_one_character_and_the_same_in_either_style() {
        let hearts = name(&"❤\u{fe0f}".repeat(20));
        assert_eq!(hearts, name(&"❤".repeat(20)));
        assert_eq!(
            hearts.with_suffix(" 2").as_str(),
            "❤\u{fe0f}".repeat(18) + " 2"
        );

        for too_long in ["❤\u{fe0f}".repeat(21), format!("x{}", "\u{35c}".repeat(80))] {
            assert_eq!(too_long.parse::<PlayerName>(), Err(NameError::TooLong(20)));
        }
    }

    #[test]
    fn chat_becomes_one_visible_line() {
        assert_eq!(
            " a\u{202e}b\r\n\u{1b}<c> ".parse().map(ChatText::into),
            Ok(String::from("ab <c>"))
        );
        for wrong in [" \u{200b} ", &"é".repeat(201)] {
            assert_eq!(wrong.parse::<ChatText>(), Err(ChatError));
        }
    }

    #[test]
    fn a_numbered_name_still_fits() {
        assert_eq!(name("Ada").with_suffix(" 2").as_str(), "Ada 2");
        let long = name(&"é".repeat(20)).with_suffix(" 12");
        assert_eq!(long.as_str(), format!("{} 12", "é".repeat(17)));
    }

    #[test]
    fn a_room_code_is_read_in_any_case_and_with_stray_spaces() {
        assert_eq!(" ktpw\n".parse::<RoomCode>().unwrap().to_string(), "KTPW");
        for wrong in ["", "KTP", "general", "KTPWXKTPW", "KT1W", "éé"] {
            assert_eq!(wrong.parse::<RoomCode>(), Err(RoomCodeError));
        }
    }

    #[test]
    fn room_codes_grow_with_the_hall_and_are_read_back() {
        let rng = &mut rand_chacha::ChaCha8Rng::from_seed([1; 32]);
        let lengths = [0, 1000, 1100, 25_000, 1_000_000, usize::MAX / 2].map(|rooms| {
            let code = RoomCode::random(rng, rooms);
            assert_eq!(code.to_string().parse(), Ok(code));
            code.to_string().len()
        });
        assert_eq!(lengths, [4, 4, 5, 6, 7, 8]);
    }
}
