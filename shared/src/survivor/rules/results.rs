//! The results say how a match ended, and what each hero did in it.

use std::cmp::Reverse;

use super::Match;
use super::attack::DamageSource;
use super::hero::{Harm, Hero};
use crate::protocol::Label;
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
    pub score: u64,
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
    let held = hero.held(tuning);
    held.map(|(id, kind)| (kind.label(), hero.ranks[id.index()]))
        .collect()
}

fn felled_by(hero: &Hero, tuning: &Tuning) -> Option<Label> {
    Some(match hero.last_harm.filter(|_| hero.is_down())? {
        Harm::Enemy(kind) => {
            let kind = tuning.enemy(kind);
            Label::new(&kind.id, &kind.name)
        }
        Harm::Shot => Label::new("hex", "A hex"),
        Harm::Blast => Label::new("blast", "A blast"),
    })
}

/// A label's id names an icon.
pub(super) fn source_label(source: DamageSource, tuning: &Tuning) -> Label {
    match source {
        DamageSource::StraightShot => Label::new("haste", "Straight shot"),
        DamageSource::Storm => Label::new("storm", "Storm"),
        DamageSource::Attack(attack) => tuning.attack_label(attack),
        DamageSource::Status(status) => {
            let status = &tuning.statuses[status.index()];
            Label::new(&status.id, &status.name)
        }
    }
}

fn damage_by_source(hero: &Hero, tuning: &Tuning) -> Vec<(Label, u64)> {
    let mut damage = Vec::new();
    for (source, &dealt) in DamageSource::all(tuning).zip(&hero.damage_dealt) {
        if dealt > 0 {
            damage.push((source_label(source, tuning), dealt));
        }
    }
    damage.sort_by_key(|&(_, dealt)| Reverse(dealt));
    damage
}
