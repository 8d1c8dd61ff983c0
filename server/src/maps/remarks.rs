//! This module notes what a map holds that had to be guessed or left out, and words it as warnings.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::legend::Meaning;
use super::vocabulary::Words;
use super::words::excerpt;

const MAX_IDS: usize = 100_000;
const MAX_RANGES_SHOWN: usize = 60;
const MAX_GUESSED_RANGES_SHOWN: usize = 8;
const MAX_NAMES_SHOWN: usize = 20;

/// These are the kinds of thing that may be left out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LeftOut {
    Property,
    Object,
    PictureLayer,
    DrawnLayer,
}

impl LeftOut {
    fn heading(self) -> &'static str {
        match self {
            Self::Property => "these classes and properties were not understood, and do nothing",
            Self::Object => "these objects were not understood, and were left out",
            Self::PictureLayer => "these layers are pictures, and were left out",
            Self::DrawnLayer => "the IntGrid gives the terrain, so these layers were left out",
        }
    }
}

#[derive(Default)]
pub(super) struct Remarks {
    warnings: Vec<String>,
    left_out: BTreeMap<LeftOut, BTreeSet<String>>,
    guesses: BTreeMap<u32, Meaning>,
    unknown_ids: BTreeSet<u32>,
}

impl Remarks {
    pub(super) fn warn(&mut self, warning: String) {
        if self.warnings.len() < MAX_NAMES_SHOWN && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub(super) fn warn_of_hidden_layer(&mut self, name: &str) {
        let name = quoted(name);
        self.warn(format!(
            "the layer {name} is hidden, and only its solid tiles count"
        ));
    }

    pub(super) fn warn_if_walls_are_only_mentioned(&mut self, layer: &str) {
        if Words::of(layer).only_mentions_walls() {
            let name = quoted(layer);
            self.warn(format!(
                "the layer {name} is not taken for walls; if it is one, name it \"Walls\""
            ));
        }
    }

    pub(super) fn leave_out(&mut self, kind: LeftOut, name: &str) {
        self.leave_out_as(kind, quoted(name));
    }

    /// Takes a description in which the map's own words are [`quoted`] already.
    pub(super) fn leave_out_as(&mut self, kind: LeftOut, description: String) {
        let names = self.left_out.entry(kind).or_default();
        if names.len() <= MAX_NAMES_SHOWN {
            names.insert(description);
        }
    }

    pub(super) fn note_guess(&mut self, id: u32, meaning: Meaning) {
        if self.guesses.len() < MAX_IDS {
            self.guesses.insert(id, meaning);
        }
    }

    pub(super) fn note_unknown(&mut self, id: u32) {
        if self.unknown_ids.len() < MAX_IDS {
            self.unknown_ids.insert(id);
        }
    }

    pub(super) fn has_unknown_ids(&self) -> bool {
        !self.unknown_ids.is_empty()
    }

    /// Returns the guesses as lines of a legend, or `None` if nothing was guessed.
    pub(super) fn guessed_legend(&self) -> Option<String> {
        if self.guesses.is_empty() {
            return None;
        }
        let mut legend =
            String::from("# These were guessed. Move an id to the line where it belongs.\n");
        for (key, ids) in self.guesses_by_key() {
            // Writing to a string cannot fail.
            let _ = writeln!(legend, "{key} = {}", format_ranges(&ids, usize::MAX));
        }
        if self.has_unknown_ids() {
            let ids = format_ranges(&self.unknown_ids, usize::MAX);
            let _ = writeln!(legend, "# These have no meaning yet, and are grass: {ids}");
        }
        Some(legend)
    }

    fn guesses_by_key(&self) -> BTreeMap<&'static str, BTreeSet<u32>> {
        let mut by_key = BTreeMap::<_, BTreeSet<u32>>::new();
        for (&id, meaning) in &self.guesses {
            by_key.entry(meaning.key()).or_default().insert(id);
        }
        by_key
    }

    /// Takes the map's file name without its ending, which its legend shares.
    pub(super) fn to_warnings(&self, stem: &str) -> Vec<String> {
        let mut warnings = self.warnings.clone();
        for (kind, names) in &self.left_out {
            let names: Vec<&str> = names.iter().map(String::as_str).collect();
            warnings.push(format!(
                "{}: {}",
                kind.heading(),
                list(&names, MAX_NAMES_SHOWN)
            ));
        }
        if !self.guesses.is_empty() {
            let describe =
                |(key, ids)| format!("{key} = {}", format_ranges(&ids, MAX_GUESSED_RANGES_SHOWN));
            let guesses: Vec<String> = self.guesses_by_key().into_iter().map(describe).collect();
            warnings.push(format!(
                "these terrains were guessed from names and colours: {}. To correct them, run \
                 `hordehall-server map import` with --write-legend, and edit that legend",
                guesses.join("; ")
            ));
        }
        // In most grids 0 is the ground.
        let example = self.unknown_ids.iter().find(|&&id| id != 0);
        if let Some(first) = example.or(self.unknown_ids.first()) {
            let ids = format_ranges(&self.unknown_ids, MAX_RANGES_SHOWN);
            warnings.push(format!(
                "these tile ids have no meaning, and became grass: {ids}. To say more, give a \
                 legend such as --legend 'water={first}', or put lines such as `wall = {first}` \
                 in {stem}.legend beside the map"
            ));
        }
        warnings
    }
}

/// Returns a name from a map's file as a warning shows it.
pub(super) fn quoted(name: &str) -> String {
    format!("\"{}\"", excerpt(name).replace(char::is_control, " "))
}

pub(super) fn list(items: &[impl AsRef<str>], most: usize) -> String {
    let shown: Vec<&str> = items.iter().take(most).map(AsRef::as_ref).collect();
    let more = if items.len() > most { " and more" } else { "" };
    format!("{}{more}", shown.join(", "))
}

/// Writes the ids as a legend takes them, such as `0, 14-22`.
fn format_ranges(ids: &BTreeSet<u32>, most: usize) -> String {
    let ids: Vec<u32> = ids.iter().copied().collect();
    let describe = |range: &[u32]| match range {
        [first, .., last] => format!("{first}-{last}"),
        _ => range[0].to_string(),
    };
    let ranges: Vec<String> = ids
        .chunk_by(|id, next| id + 1 == *next)
        .map(describe)
        .collect();
    list(&ranges, most)
}
