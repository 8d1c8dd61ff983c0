//! The results say how a match ended, and what each hero did in it.

use std::cmp::Reverse;

use super::Match;
use super::attack::DamageSource;
use super::hero::{Harm, Hero};
use crate::protocol::Label;
use crate::survivor::cards;
use crate::survivor::tuning::Tuning;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Won,
    Lost,
}

/// These are one hero's totals for the match.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HeroTotals {
    pub kind: Label,
    pub score: u32,
    pub kills: u32,
    pub revives: u32,
    /// Each source that has dealt any damage has an entry. The one that dealt most comes first.
    pub damage: Vec<(Label, u64)>,
    /// Each upgrade that the hero holds is here with its rank.
    pub build: Vec<(Label, u8)>,
    /// This is `None` for a hero who stands.
    pub felled_by: Option<Label>,
}

impl Match {
    /// Returns the totals of each seat's hero.
    pub fn hero_totals(&self) -> Vec<HeroTotals> {
        let tuning = &self.campaign.tuning;
        let totals = self.heroes.iter().map(|hero| HeroTotals {
            kind: hero.kind(tuning).label(),
            score: hero.score,
            kills: hero.kills,
            revives: hero.revives,
            damage: damage_by_source(hero, tuning),
            build: build_of(hero, tuning),
            felled_by: felled_by(hero, tuning),
        });
        totals.collect()
    }
}

fn build_of(hero: &Hero, tuning: &Tuning) -> Vec<(Label, u8)> {
    let upgrades = cards::upgrades(tuning).into_iter().zip(&hero.ranks);
    let held = upgrades.filter(|&(_, &rank)| rank > 0);
    held.map(|(upgrade, &rank)| (upgrade.label, rank)).collect()
}

fn felled_by(hero: &Hero, tuning: &Tuning) -> Option<Label> {
    Some(match hero.last_harm.filter(|_| hero.is_down())? {
        Harm::Enemy(kind) => {
            let kind = tuning.enemy(kind);
            Label::new(&kind.id, &kind.name)
        }
        Harm::Shot => Label::new("hex", "A hex"),
        Harm::Blast => Label::new("bomb", "A blast"),
    })
}

fn damage_by_source(hero: &Hero, tuning: &Tuning) -> Vec<(Label, u64)> {
    // A label's id names an icon. The straight shot and the storm borrow those of their pickups.
    let mut sources = vec![
        (
            DamageSource::StraightShot,
            Label::new("haste", "Straight shot"),
        ),
        (DamageSource::Storm, Label::new("storm", "Storm")),
    ];
    for (index, weapon) in tuning.weapons.iter().enumerate() {
        let label = Label::new(&weapon.id, &weapon.name);
        sources.push((DamageSource::Weapon(index as u8), label));
    }

    let mut damage = Vec::new();
    for (source, label) in sources {
        let dealt = hero.damage_dealt[source.index()];
        if dealt > 0 {
            damage.push((label, dealt));
        }
    }
    damage.sort_by_key(|&(_, dealt)| Reverse(dealt));
    damage
}
