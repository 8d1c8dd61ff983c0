//! What each upgrade's card says. The words are made from the tuning, so they cannot go stale.

use super::messages::{Card, Upgrade};
use super::space::PIXEL;
use super::time::STEPS_PER_SECOND;
use super::tuning::{Action, Passive, Rank, Stat, Steps, Tuning, Weapon};
use crate::protocol::Label;

pub(super) fn upgrades(tuning: &Tuning) -> Vec<Upgrade> {
    let weapons = tuning
        .weapons
        .iter()
        .map(|weapon| of_weapon(weapon, tuning));
    weapons
        .chain(
            tuning
                .passives
                .iter()
                .map(|passive| of_passive(passive, tuning)),
        )
        .collect()
}

fn of_weapon(weapon: &Weapon, tuning: &Tuning) -> Upgrade {
    let card = |(index, rank): (usize, &Rank)| {
        let now = figures(weapon.action, rank).into_iter();
        let changes = match index.checked_sub(1) {
            None => now
                .take(3)
                .map(|(what, figure)| format!("{what} {figure}"))
                .collect(),
            Some(before) => {
                let changed = now
                    .zip(figures(weapon.action, &weapon.ranks[before]))
                    .filter(|(new, old)| new != old);
                changed
                    .map(|((what, new), (_, old))| format!("{what} {old} > {new}"))
                    .collect()
            }
        };
        let is_final = index + 1 == weapon.ranks.len();
        let partner = tuning
            .passives
            .iter()
            .find(|passive| passive.id == weapon.partner);
        let note = match partner {
            _ if index == 0 => weapon.blurb.clone(),
            _ if is_final => format!("Final form of {}", weapon.name),
            partner => partner
                .map(|partner| format!("Final form needs {}", partner.name))
                .unwrap_or_default(),
        };
        Card {
            name: if is_final {
                &weapon.final_name
            } else {
                &weapon.name
            }
            .clone(),
            note,
            changes,
        }
    };
    Upgrade {
        label: Label::new(&weapon.id, &weapon.name),
        is_weapon: true,
        cards: weapon.ranks.iter().enumerate().map(card).collect(),
    }
}

/// Those that the weapon has, the most telling first.
fn figures(action: Action, rank: &Rank) -> Vec<(&'static str, String)> {
    let (count, size, range, lasts) = match action {
        Action::Orbit => ("Blades", "Blade size", "Orbit", ""),
        Action::Pierce => ("Lances", "Width", "Range", ""),
        Action::Chain => ("Bolts", "Leap", "Range", ""),
        Action::Aura => ("", "Radius", "", ""),
        Action::Lob => ("Bombs", "Radius", "Range", "Flies"),
        Action::Trail => ("", "Radius", "", "Burns"),
    };
    let number = |number: i32| (number > 0).then(|| number.to_string());
    let time = |Steps(steps)| {
        (steps > 0).then(|| format!("{} s", f64::from(steps * 100 / STEPS_PER_SECOND) / 100.0))
    };
    let all = [
        ("Damage", number(rank.damage.into())),
        ("Hits", number(rank.hits.into())),
        (count, number(rank.count.into())),
        (size, number(rank.size.0 / PIXEL)),
        (lasts, time(rank.lasts)),
        ("Every", time(rank.cooldown)),
        (range, number(rank.range.0 / PIXEL)),
    ];
    all.into_iter()
        .filter_map(|(what, figure)| Some((what, figure?)))
        .collect()
}

fn of_passive(passive: &Passive, tuning: &Tuning) -> Upgrade {
    let (what, unit) = match passive.stat {
        Stat::Damage => ("Damage", "%"),
        Stat::Speed => ("Speed", "%"),
        Stat::Reach => ("Pickup range", "%"),
        Stat::Rate => ("Fire rate", "%"),
        Stat::Area => ("Area", "%"),
        Stat::Storm => ("Storm sooner", "%"),
        Stat::Revival => ("Reviving", "%"),
        Stat::Health => ("Max health", ""),
        Stat::Armour => ("Damage blocked", ""),
        Stat::Mending => ("Healing per 5 s", ""),
    };
    let weapon = tuning
        .weapons
        .iter()
        .find(|weapon| weapon.partner == passive.id);
    let note = weapon
        .map(|weapon| format!("Goes with {}", weapon.name))
        .unwrap_or_default();
    let total = |ranks: u8| format!("+{}{unit}", u32::from(passive.amount) * u32::from(ranks));
    let card = |had: u8| {
        let from = if had == 0 {
            String::new()
        } else {
            format!("{} > ", total(had))
        };
        Card {
            name: passive.name.clone(),
            note: note.clone(),
            changes: vec![format!("{what} {from}{}", total(had + 1))],
        }
    };
    Upgrade {
        label: Label::new(&passive.id, &passive.name),
        is_weapon: false,
        cards: (0..passive.ranks.unwrap_or(1)).map(card).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::survivor::tuning::BUILT_IN;

    #[test]
    fn every_card_says_in_numbers_what_will_change() {
        let upgrades = upgrades(&Tuning::parse(BUILT_IN).unwrap());
        for card in upgrades.iter().flat_map(|upgrade| &upgrade.cards) {
            assert!((1..=3).contains(&card.changes.len()), "{card:?}");
            assert!(
                card.changes
                    .iter()
                    .all(|line| line.contains(|c: char| c.is_ascii_digit())),
                "{card:?}"
            );
        }
        let card = |id: &str, had: u8| {
            upgrades
                .iter()
                .find(|upgrade| upgrade.label.id == id)
                .unwrap()
                .card(had)
                .unwrap()
        };
        assert_eq!(card("bomb", 1).changes, ["Bombs 1 > 2"]);
        assert_eq!(card("bomb", 5).name, "Bombard");
        assert_eq!(card("boots", 1).changes, ["Speed +7% > +14%"]);
        assert_eq!(card("feast", 40).changes, ["Max health +10"]);
    }
}
