//! This module measures and judges text by its graphemes, which are what a reader takes for one
//! character. ❤️ is one grapheme of two code points, and the second shows nothing by itself.

use unicode_properties::emoji::is_tag_character;
use unicode_properties::{GeneralCategoryGroup, UnicodeEmoji, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;

/// A text may have this many code points for each character that it is allowed.
pub const CODE_POINTS_PER_CHARACTER: usize = 4;

const NON_JOINER: char = '\u{200c}';
const JOINER: char = '\u{200d}';
const KEYCAP: char = '\u{20e3}';
/// The flags of England, Scotland and Wales are this one, followed by tags.
const BLACK_FLAG: char = '🏴';
const END_OF_TAGS: char = '\u{e007f}';
const MAX_TAGS: usize = 8;

/// Returns as much of a text as fits in so many characters, without cutting one in two.
pub fn first_characters(text: &str, most: usize) -> &str {
    let mut code_points = 0;
    let mut end = 0;
    for grapheme in text.graphemes(true).take(most) {
        code_points += grapheme.chars().count();
        if code_points > most * CODE_POINTS_PER_CHARACTER {
            break;
        }
        end += grapheme.len();
    }
    &text[..end]
}

pub fn is_longer_than(text: &str, characters: usize) -> bool {
    first_characters(text, characters).len() < text.len()
}

/// Returns each code point, and whether it is hidden: it neither shows nor shapes what does.
pub(crate) fn with_hidden_marked(text: &str) -> Vec<(char, bool)> {
    let mut marked = Vec::new();
    for grapheme in text.graphemes(true) {
        let points: Vec<char> = grapheme.chars().collect();
        for (index, &point) in points.iter().enumerate() {
            marked.push((point, is_invisible(point) && !shapes(&points, index)));
        }
    }
    marked
}

/// Returns whether a code point shows nothing by itself.
pub(crate) fn is_invisible(c: char) -> bool {
    c.general_category_group() == GeneralCategoryGroup::Other
        // Unicode files these separators, fillers and selectors under visible categories.
        || matches!(c, '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{2028}' | '\u{2029}' | '\u{2800}' | '\u{3164}'
            | '\u{fe00}'..='\u{fe0f}' | '\u{ffa0}' | '\u{e0100}'..='\u{e01ef}')
}

/// Returns whether the invisible code point at `index` changes how its grapheme looks.
fn shapes(grapheme: &[char], index: usize) -> bool {
    let Some(&before) = grapheme[..index].last() else {
        return false;
    };
    let after = grapheme.get(index + 1).copied();
    match grapheme[index] {
        '\u{fe0e}' | '\u{fe0f}' => is_picture(before) || after == Some(KEYCAP),
        JOINER if after.is_some_and(is_picture) => is_picture(grapheme[0]),
        JOINER | NON_JOINER => is_of_joining_script(before),
        '\u{180b}'..='\u{180f}' => matches!(before, '\u{1820}'..='\u{18aa}'),
        '\u{fe00}'..='\u{fe0d}' | '\u{e0100}'..='\u{e01ef}' => is_ideograph(before),
        point => is_tag_character(point) && is_flag_with_tags(grapheme),
    }
}

/// Unicode counts the digits, `#` and `*` as emoji too.
fn is_picture(c: char) -> bool {
    c.is_emoji_char() && !c.is_ascii()
}

/// Persian and the scripts of South Asia need the joiners to spell ordinary words.
fn is_of_joining_script(c: char) -> bool {
    matches!(c, '\u{620}'..='\u{dff}') && !is_invisible(c)
}

fn is_ideograph(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

fn is_flag_with_tags(grapheme: &[char]) -> bool {
    matches!(grapheme, [BLACK_FLAG, tags @ .., END_OF_TAGS] if (1..=MAX_TAGS).contains(&tags.len()))
}
