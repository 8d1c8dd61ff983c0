//! The course's API has had several editions, and its engine differs from its handout. This module
//! tells from an entry's code which it was written for.

use tree_sitter::Node;

use crate::java::{self, children};
use crate::tournament::launch::Reading;

const COLOURS_GETTER: &str = "getMostRecentColorCalledByUpcomingPlayers";
const SCORES_GETTER: &str = "getTotalScoreOfUpcomingPlayers";
const PARAMETERS_OF_PLAY: usize = 4;

#[derive(Default)]
pub(super) struct Edition {
    plays_from_list: bool,
    plays_from_array_list: bool,
    asks_for_scores: bool,
    compares_with_null: bool,
    /// This is `None` if no method asks for the colours that were called.
    colour_checks: Option<ColourChecks>,
}

/// This says what the methods that ask for the called colours also do.
#[derive(Default)]
struct ColourChecks {
    compare_with_null: bool,
    name_none: bool,
}

impl Edition {
    /// Takes the text of an entry and of its helpers.
    pub(super) fn of<'a>(texts: impl Iterator<Item = &'a str>) -> anyhow::Result<Self> {
        let mut edition = Self::default();
        for text in texts {
            let tree = java::parse(text)?;
            let mut unvisited = vec![tree.root_node()];
            while let Some(node) = unvisited.pop() {
                match node.kind() {
                    "method_declaration" => edition.note_method(node, text),
                    _ => unvisited.extend(children(node)),
                }
            }
        }
        Ok(edition)
    }

    fn note_method(&mut self, method: Node<'_>, text: &str) {
        if let Some(hand_type) = type_of_hand(method, text) {
            let is_array_list = hand_type.contains("ArrayList");
            self.plays_from_array_list |= is_array_list;
            self.plays_from_list |= !is_array_list;
        }

        let mut names = Vec::new();
        let mut compares_with_null = false;
        let mut unvisited = vec![method];
        while let Some(node) = unvisited.pop() {
            let parts = children(node);
            let has_null = || parts.iter().any(|part| part.kind() == "null_literal");
            match node.kind() {
                "identifier" => names.push(&text[node.byte_range()]),
                "binary_expression" => compares_with_null |= has_null(),
                _ => {}
            }
            unvisited.extend(parts);
        }

        self.compares_with_null |= compares_with_null;
        self.asks_for_scores |= names.contains(&SCORES_GETTER);
        if names.contains(&COLOURS_GETTER) {
            let checks = self.colour_checks.get_or_insert_default();
            checks.compare_with_null |= compares_with_null;
            checks.name_none |= names.contains(&"NONE");
        }
    }

    pub(super) fn takes_array_lists(&self) -> bool {
        self.plays_from_array_list && !self.plays_from_list
    }

    /// Returns the readings that could make a difference to the entry, with the likeliest first.
    pub(super) fn readings(&self) -> Vec<Reading> {
        let mut readings = match &self.colour_checks {
            None => vec![Reading::Handout],
            Some(checks)
                if checks.compare_with_null || (self.compares_with_null && !checks.name_none) =>
            {
                vec![Reading::Engine, Reading::Handout]
            }
            Some(_) => vec![Reading::Handout, Reading::Engine],
        };
        if self.asks_for_scores {
            readings.push(Reading::EngineWithItsScores);
        }
        readings
    }
}

/// Returns the type of the first parameter, if the method is a strategy's `play`.
fn type_of_hand<'a>(method: Node<'_>, text: &'a str) -> Option<&'a str> {
    let name = &text[method.child_by_field_name("name")?.byte_range()];
    let mut parameters = children(method.child_by_field_name("parameters")?);
    parameters.retain(|parameter| parameter.kind() == "formal_parameter");
    if name != "play" || parameters.len() != PARAMETERS_OF_PLAY {
        return None;
    }
    Some(&text[parameters[0].child_by_field_name("type")?.byte_range()])
}
