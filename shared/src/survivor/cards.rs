//! This module writes each upgrade's cards. The words come from the tuning, so cannot go stale.

use super::action::Action;
use super::ids::UpgradeId;
use super::messages::{Card, Class, Upgrade};
use super::space::PIXEL;
use super::time::STEPS_PER_SECOND;
use super::tuning::{Figures, Passive, Relic, Steps, Tuning, UpgradeKind, Weapon};

/// The card of a weapon's first rank has room for this many figures.
const FIGURES_ON_FIRST_CARD: usize = 2;

/// A figure is one of a weapon's numbers, as a card shows it.
#[derive(PartialEq)]
struct Figure {
    label: &'static str,
    value: String,
}

/// These name the figures whose meaning depends on a weapon's action.
struct FigureLabels {
    count: Option<&'static str>,
    size: &'static str,
    range: Option<&'static str>,
    duration: Option<&'static str>,
}

pub(super) fn upgrades(tuning: &Tuning) -> Vec<Upgrade> {
    let upgrades = tuning.upgrades().map(|(id, kind)| Upgrade {
        label: kind.label(),
        class: class_of(kind),
        cards: cards_of(id, tuning),
        extras: extras_of(kind, tuning),
    });
    upgrades.collect()
}

fn class_of(kind: UpgradeKind<'_>) -> Class {
    match kind {
        UpgradeKind::Weapon(weapon) => Class::Weapon {
            partner: weapon.partner,
            status: weapon.status,
        },
        UpgradeKind::Passive(passive) if passive.max_rank.is_some() => Class::Passive,
        UpgradeKind::Passive(_) => Class::Gain,
        UpgradeKind::Relic(_) => Class::Relic,
    }
}

fn cards_of(upgrade: UpgradeId, tuning: &Tuning) -> Vec<Card> {
    match tuning.upgrade(upgrade) {
        UpgradeKind::Weapon(weapon) => (0..weapon.ranks.len())
            .map(|held_rank| weapon_card(weapon, held_rank, tuning))
            .collect(),
        UpgradeKind::Passive(passive) => passive_cards(upgrade, passive, tuning),
        UpgradeKind::Relic(relic) => vec![relic_card(relic)],
    }
}

fn extras_of(kind: UpgradeKind<'_>, tuning: &Tuning) -> Vec<String> {
    let lines = tuning.rarities.iter().map(|rarity| {
        let extra = kind.extra_at(rarity) as i32;
        match kind {
            _ if extra == 0 => String::new(),
            UpgradeKind::Passive(passive) => format!("{} more", passive.stat.amount_text(extra)),
            UpgradeKind::Weapon(_) | UpgradeKind::Relic(_) => format!("{extra:+}% damage"),
        }
    });
    lines.collect()
}

fn relic_card(relic: &Relic) -> Card {
    Card {
        name: relic.name.clone(),
        note: relic.blurb.clone(),
        price: relic.price.clone(),
        ..Card::default()
    }
}

/// Returns the card that raises a weapon from `held_rank` to the next rank.
fn weapon_card(weapon: &Weapon, held_rank: usize, tuning: &Tuning) -> Card {
    let is_final = held_rank + 1 == weapon.ranks.len();
    let name = if is_final {
        &weapon.final_name
    } else {
        &weapon.name
    };

    let note = if held_rank == 0 {
        weapon.blurb.clone()
    } else if is_final {
        format!("Final form of {}", weapon.name)
    } else {
        let partner = tuning.upgrade(weapon.partner).label();
        format!("Final form needs {}", partner.text)
    };

    let figures = figures(weapon.action, &weapon.ranks[held_rank]);
    Card {
        name: name.clone(),
        note,
        changes: weapon_changes(weapon, held_rank),
        price: String::new(),
        figures: figures.iter().map(Figure::text).collect(),
    }
}

impl Figure {
    fn text(&self) -> String {
        format!("{} {}", self.label, self.value)
    }
}

fn weapon_changes(weapon: &Weapon, held_rank: usize) -> Vec<String> {
    let new_figures = figures(weapon.action, &weapon.ranks[held_rank]);
    if held_rank == 0 {
        return new_figures
            .iter()
            .take(FIGURES_ON_FIRST_CARD)
            .map(Figure::text)
            .collect();
    }

    let old_figures = figures(weapon.action, &weapon.ranks[held_rank - 1]);
    let mut changes = Vec::new();
    for (old, new) in old_figures.iter().zip(&new_figures) {
        if old != new {
            changes.push(format!("{} {} > {}", new.label, old.value, new.value));
        }
    }
    changes
}

/// Returns the figures that a rank sets, with the most telling first.
fn figures(action: Action, rank: &Figures) -> Vec<Figure> {
    let labels = FigureLabels::of(action);
    let candidates = [
        (Some("Damage"), number_text(rank.damage as i32)),
        (Some("Hits"), number_text(rank.hits.into())),
        (labels.count, number_text(rank.count.into())),
        (Some(labels.size), number_text(rank.size.0 / PIXEL)),
        (labels.duration, seconds_text(rank.duration)),
        (Some("Every"), seconds_text(rank.cooldown)),
        (labels.range, number_text(rank.range.0 / PIXEL)),
    ];

    let mut figures = Vec::new();
    for (label, value) in candidates {
        if let Some(value) = value {
            let label = label.unwrap_or_default();
            figures.push(Figure { label, value });
        }
    }
    figures
}

impl FigureLabels {
    fn of(action: Action) -> Self {
        let circle = Self {
            count: None,
            size: "Radius",
            range: None,
            duration: None,
        };
        let shots = Self {
            count: Some("Shots"),
            size: "Width",
            range: Some("Range"),
            duration: None,
        };
        match action {
            Action::Orbit => Self {
                count: Some("Blades"),
                size: "Blade size",
                range: Some("Orbit"),
                duration: None,
            },
            Action::Pierce | Action::Return | Action::Bounce => shots,
            Action::Beam => Self {
                count: Some("Beams"),
                ..shots
            },
            Action::Chain => Self {
                count: Some("Bolts"),
                size: "Leap",
                ..shots
            },
            Action::Aura | Action::Burst => circle,
            Action::Sweep => Self {
                count: Some("Swings"),
                ..circle
            },
            Action::Lob => Self {
                count: Some("Bombs"),
                range: Some("Range"),
                duration: Some("Flies"),
                ..circle
            },
            Action::Trail | Action::Mine | Action::Turret | Action::Pool => Self {
                count: Some("At a time"),
                range: Some("Range"),
                duration: Some("Lasts"),
                ..circle
            },
        }
    }
}

/// Returns `None` for 0, which is what the tuning has for a figure that it leaves out.
fn number_text(number: i32) -> Option<String> {
    if number <= 0 {
        return None;
    }
    Some(number.to_string())
}

/// Returns `None` for no time at all, as [`number_text`] does.
fn seconds_text(time: Steps) -> Option<String> {
    if time.0 == 0 {
        return None;
    }
    let hundredths = time.0 * 100 / STEPS_PER_SECOND;
    Some(format!("{} s", f64::from(hundredths) / 100.0))
}

fn passive_cards(id: UpgradeId, passive: &Passive, tuning: &Tuning) -> Vec<Card> {
    let note = match tuning.weapons.iter().find(|weapon| weapon.partner == id) {
        Some(weapon) => format!("Goes with {}", weapon.name),
        None => String::new(),
    };

    // A passive with no limit has one card, which stands for every rank.
    let card_count = passive.max_rank.unwrap_or(1);
    let cards = (0..card_count).map(|held_rank| Card {
        name: passive.name.clone(),
        note: note.clone(),
        changes: vec![passive_change(passive, held_rank)],
        ..Card::default()
    });
    cards.collect()
}

fn passive_change(passive: &Passive, held_rank: u8) -> String {
    let stat = passive.stat;
    let at_rank = |rank: i32| stat.amount_text(i32::from(passive.amount) * rank);
    let old = at_rank(held_rank.into());
    let new = at_rank(i32::from(held_rank) + 1);
    if held_rank == 0 {
        format!("{} {new}", stat.name())
    } else {
        format!("{} {old} > {new}", stat.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::survivor::tuning::BUILT_IN;

    fn card<'a>(upgrades: &'a [Upgrade], id: &str, held_rank: u8) -> &'a Card {
        let upgrade = upgrades.iter().find(|upgrade| upgrade.label.id == id);
        upgrade.unwrap().card(held_rank).unwrap()
    }

    #[test]
    fn every_card_says_in_numbers_what_will_change() {
        let upgrades = upgrades(&Tuning::parse(BUILT_IN).unwrap());
        let ranked = upgrades.iter().filter(|each| each.class != Class::Relic);
        for card in ranked.flat_map(|upgrade| &upgrade.cards) {
            assert!((1..=3).contains(&card.changes.len()), "{card:?}");
            for line in &card.changes {
                assert!(line.contains(|c: char| c.is_ascii_digit()), "{card:?}");
            }
        }

        assert_eq!(card(&upgrades, "bomb", 1).changes, ["Bombs 1 > 2"]);
        assert_eq!(card(&upgrades, "bomb", 5).name, "Bombard");
        assert_eq!(card(&upgrades, "boots", 1).changes, ["Speed +7% > +14%"]);
        assert_eq!(card(&upgrades, "feast", 40).changes, ["Max health +10"]);
    }
}
