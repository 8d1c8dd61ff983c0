//! This module sums up what a hero has done in a run, under the keys that quests go by.

use super::Match;
use super::attack::DamageSource;
use super::hero::Hero;
use super::results::{Verdict, source_label};
use crate::games::Seat;
use crate::survivor::DAILY_MODE;
use crate::survivor::feats::{Feat, Feats};
use crate::survivor::time::STEPS_PER_MINUTE;
use crate::survivor::tuning::{Tuning, UpgradeKind};

#[derive(Default)]
struct Ledger(Feats);

impl Ledger {
    /// Adds to a feat in all, and with each of some things.
    fn add(&mut self, feat: Feat, things: &[&str], count: u64) {
        if count == 0 {
            return;
        }
        let things = things.iter().copied().map(Some);
        for thing in things.chain([None]) {
            let total = self.0.entry(feat.key(thing)).or_default();
            *total = total.saturating_add(count);
        }
    }
}

impl Match {
    pub fn feats(&self, seat: Seat) -> Feats {
        let mut ledger = Ledger::default();
        if let Some(hero) = self.heroes.get(seat.index()) {
            self.add_progress(hero, &mut ledger);
            add_fighting(hero, &self.campaign.tuning, &mut ledger);
            add_build(hero, &self.campaign.tuning, &mut ledger);
        }
        ledger.0
    }

    fn add_progress(&self, hero: &Hero, ledger: &mut Ledger) {
        let tuning = &self.campaign.tuning;
        let kind = hero.kind(tuning).id.as_str();
        ledger.add(Feat::Runs, &[kind], 1);

        let maps = &self.campaign.sources().maps;
        for (map, &count) in maps.iter().zip(&hero.tallies.levels.0) {
            // A host's maps may have any names, which would make keys without end.
            if self.has_own_ground {
                ledger.add(Feat::Levels, &[kind, &map.name], count);
            } else {
                ledger.add(Feat::Levels, &[kind], count);
            }
        }
        ledger.add(Feat::UnhurtLevels, &[], hero.tallies.unhurt_levels);

        if self.verdict == Some(Verdict::Won) && maps.len() > 1 {
            let mut things = vec![kind, &tuning.difficulties[self.difficulty].id];
            things.extend(self.daily_twist.map(|_| DAILY_MODE));
            ledger.add(Feat::Wins, &things, 1);
        }
        if self.is_endless() {
            let minutes = self.level_step / STEPS_PER_MINUTE;
            ledger.add(Feat::EndlessMinutes, &[], minutes.into());
        }
    }
}

fn add_fighting(hero: &Hero, tuning: &Tuning, ledger: &mut Ledger) {
    let tallies = &hero.tallies;
    for (kind, &count) in tuning.enemies.iter().zip(&tallies.kills_by_kind.0) {
        ledger.add(Feat::Kills, &[&kind.id], count);
        if kind.elite {
            ledger.add(Feat::Elites, &[], count);
        }
    }
    for (source, &dealt) in DamageSource::all(tuning).zip(&hero.damage_dealt) {
        ledger.add(Feat::Damage, &[&source_label(source, tuning).id], dealt);
    }
    for (combo, &count) in tuning.combos.iter().zip(&tallies.combos.0) {
        ledger.add(
            Feat::Combos,
            &[&tuning.attack_label(combo.attack).id],
            count,
        );
    }
    for (kind, &count) in tuning.objectives.iter().zip(&tallies.objectives.0) {
        ledger.add(Feat::Objectives, &[&kind.id], count);
    }
    ledger.add(Feat::SharedCombos, &[], tallies.shared_combos);
    ledger.add(Feat::Criticals, &[], tallies.criticals);
    ledger.add(Feat::Dashes, &[], tallies.dashes);
    ledger.add(Feat::Storms, &[], tallies.storms);
    ledger.add(Feat::Revives, &[], hero.revives.into());
}

fn add_build(hero: &Hero, tuning: &Tuning, ledger: &mut Ledger) {
    for (id, kind) in hero.held(tuning) {
        let rank = hero.ranks[id.index()];
        let label = kind.label();
        ledger.add(Feat::Rank, &[&label.id], rank.into());
        match kind {
            UpgradeKind::Weapon(weapon) if usize::from(rank) == weapon.ranks.len() => {
                ledger.add(Feat::FinalForms, &[&label.id], 1);
            }
            UpgradeKind::Relic(_) => ledger.add(Feat::Relics, &[], 1),
            UpgradeKind::Weapon(_) | UpgradeKind::Passive(_) => {}
        }
    }
    ledger.add(Feat::Chests, &[], hero.hand.used.chests.into());
    ledger.add(Feat::GoldSpent, &[], hero.tallies.gold_spent);
    ledger.add(Feat::Gifts, &[], hero.tallies.gifts);
}
