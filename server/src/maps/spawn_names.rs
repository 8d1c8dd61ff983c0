//! This module says how surely an object's name is that of the heroes' spawn point.

use super::vocabulary::Words;

/// Earlier ones win.
const SPAWN_STEMS: [&str; 4] = ["spawn", "start", "player", "hero"];
const HERO_STEMS: [&str; 2] = ["player", "hero"];
const NOT_HERO_STEMS: [&str; 6] = ["enem", "monster", "mob", "boss", "npc", "item"];
/// A name that has no other words can mean nothing else.
const PLAIN_WORDS: [&str; 21] = [
    "spawn",
    "spawner",
    "spawnpoint",
    "respawn",
    "start",
    "starting",
    "startpoint",
    "player",
    "playerspawn",
    "playerstart",
    "hero",
    "point",
    "pos",
    "position",
    "location",
    "area",
    "main",
    "default",
    "initial",
    "one",
    "p",
];

/// The surest come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sureness {
    /// As in `PlayerStart`. The number says which of the stems it has.
    Plain(usize),
    /// As for an object named `spawn` whose class says more.
    PlainByName,
    /// As in `player_from_cave`.
    OfAHero,
    /// As in `slime_spawn`.
    OfSomething,
}

impl Sureness {
    /// Returns `None` if such an object, in a layer of that name, is no spawn point.
    pub(super) fn of(name: &str, class: &str, layer: &str) -> Option<Self> {
        let label = format!("{name} {class}");
        let words = Words::of(&label);
        let stem = SPAWN_STEMS
            .iter()
            .position(|stem| mentions(&label, &[stem]))?;
        let names_a_hero = mentions(&label, &HERO_STEMS);
        let is_among_others = mentions(layer, &NOT_HERO_STEMS) && !mentions(layer, &HERO_STEMS);
        let is_anothers = mentions(&label, &NOT_HERO_STEMS) || (is_among_others && !names_a_hero);

        if is_anothers || words.says_solid() == Some(true) {
            None
        } else if words.has_only(&PLAIN_WORDS) {
            Some(Self::Plain(stem))
        } else if mentions(name, &SPAWN_STEMS) && Words::of(name).has_only(&PLAIN_WORDS) {
            Some(Self::PlainByName)
        } else if names_a_hero {
            Some(Self::OfAHero)
        } else {
            Some(Self::OfSomething)
        }
    }

    pub(super) fn is_plain(self) -> bool {
        self <= Self::PlainByName
    }
}

fn mentions(name: &str, stems: &[&str]) -> bool {
    let lower_case = name.to_lowercase();
    stems.iter().any(|stem| lower_case.contains(stem))
}
