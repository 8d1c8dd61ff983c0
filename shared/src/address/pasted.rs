//! Pasted text has been through chat programs and mail, which break its lines and add marks that
//! nobody sees.

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// This is the text with its words run together, so that a break in the midst of one is no matter.
/// Places in it are counted in bytes.
pub(super) struct Pasted {
    text: String,
    /// Each word ended at one of these places.
    gaps: Vec<usize>,
}

impl Pasted {
    pub(super) fn new(typed: &str) -> Self {
        let is_visible = |c: &char| c.general_category() != GeneralCategory::Format;
        let visible: String = typed.chars().filter(is_visible).collect();

        let mut pasted = Self {
            text: String::new(),
            gaps: Vec::new(),
        };
        // Mail begins each line of a quotation with a `>`.
        let is_quotation_mark = |word: &str| word.chars().all(|c| c == '>');
        for word in visible.split_whitespace() {
            if !is_quotation_mark(word) {
                pasted.text.push_str(word);
                pasted.gaps.push(pasted.text.len());
            }
        }
        pasted
    }

    /// Returns the words with a space between each two.
    pub(super) fn spaced(&self) -> String {
        let words = self.gaps.iter().map(|&end| self.word_before(end));
        words.collect::<Vec<&str>>().join(" ")
    }

    /// `marker` is in lower case, and is found in any.
    pub(super) fn find(&self, marker: &str) -> Option<usize> {
        self.text.to_ascii_lowercase().find(marker)
    }

    pub(super) fn from(&self, start: usize) -> &str {
        self.text.get(start..).unwrap_or_default()
    }

    pub(super) fn has_gap_at(&self, place: usize) -> bool {
        self.gaps.binary_search(&place).is_ok()
    }

    /// Returns so many bytes, unless they end in the midst of a word.
    pub(super) fn token(&self, start: usize, length: usize) -> Option<&str> {
        let end = start + length;
        let goes_on = self
            .from(end)
            .starts_with(|c: char| c.is_ascii_alphanumeric());
        if goes_on && !self.has_gap_at(end) {
            return None;
        }
        self.text.get(start..end)
    }

    pub(super) fn word_before(&self, end: usize) -> &str {
        let earlier_gaps = &self.gaps[..self.gaps.partition_point(|&gap| gap < end)];
        let start = earlier_gaps.last().copied().unwrap_or(0);
        &self.text[start..end]
    }
}
