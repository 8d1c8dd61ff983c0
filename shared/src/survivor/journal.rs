//! This module reads a player's counts of feats as quests, unlocks and a collection.

use std::collections::BTreeSet;

use super::campaign::{Campaign, mode_of_map};
use super::feats::Feat;
use super::tuning::{Quest, Tuning, UpgradeKind};
use crate::games::Counts;
use crate::protocol::{Finding, Journal, Label, QuestView, Shelf, ShelfEntry};

impl Campaign {
    /// Returns the ids of the heroes, upgrades and modes that a player has yet to unlock.
    pub fn locked(&self, counts: &Counts) -> BTreeSet<String> {
        let quests = &self.tuning.quests;
        let mut locked: BTreeSet<String> = quests.iter().map(|each| self.reward(each).id).collect();
        // Where several quests have one reward, any of them is enough.
        for quest in quests {
            if quest.progress(counts) >= quest.need {
                locked.remove(&self.reward(quest).id);
            }
        }
        locked
    }

    pub fn journal(&self, counts: &Counts) -> Journal {
        let locked = self.locked(counts);
        let quests = self.tuning.quests.iter().map(|quest| QuestView {
            label: Label::new(&quest.id, &quest.name),
            blurb: quest.blurb.clone(),
            have: quest.progress(counts).min(quest.need),
            need: quest.need,
            reward: self.reward(quest),
        });
        let collection = Collection {
            tuning: &self.tuning,
            counts,
            locked: &locked,
        };
        Journal {
            game: super::GAME.into(),
            quests: quests.collect(),
            shelves: collection.shelves(),
            locked: locked.into_iter().collect(),
        }
    }

    fn reward(&self, quest: &Quest) -> Label {
        let heroes = self.tuning.heroes.iter().map(|hero| hero.label());
        let upgrades = self.tuning.upgrades().map(|(_, kind)| kind.label());
        let mut things = heroes.chain(upgrades);
        let thing = things.find(|label| label.id == quest.unlocks);
        thing.unwrap_or_else(|| {
            let title = self.title_of_map(&quest.unlocks);
            Label::new(mode_of_map(&quest.unlocks), title)
        })
    }
}

impl Quest {
    fn progress(&self, counts: &Counts) -> u64 {
        let key = self.feat.key(self.of.as_deref());
        let count = counts.get(&key).copied().unwrap_or_default();
        if self.in_one_run {
            count.best
        } else {
            count.total
        }
    }
}

struct Collection<'a> {
    tuning: &'a Tuning,
    counts: &'a Counts,
    locked: &'a BTreeSet<String>,
}

impl Collection<'_> {
    fn shelves(&self) -> Vec<Shelf> {
        let tuning = self.tuning;
        let mut heroes = Shelf::titled("Heroes");
        for hero in &tuning.heroes {
            let entry = self.entry(hero.label(), &hero.blurb, Feat::Runs);
            heroes.entries.push(entry);
        }

        let mut weapons = Shelf::titled("Weapons");
        let mut passives = Shelf::titled("Passives");
        let mut relics = Shelf::titled("Relics");
        for (_, kind) in tuning.upgrades() {
            let shelf = match kind {
                UpgradeKind::Weapon(_) => &mut weapons,
                UpgradeKind::Passive(passive) if passive.max_rank.is_some() => &mut passives,
                UpgradeKind::Passive(_) => continue,
                UpgradeKind::Relic(_) => &mut relics,
            };
            let entry = self.entry(kind.label(), &self.describe(kind), Feat::Rank);
            shelf.entries.push(entry);
        }

        let mut enemies = Shelf::titled("Enemies");
        for kind in tuning.ordinary_enemies() {
            let label = Label::new(&kind.id, &kind.name);
            let entry = self.entry(label, &kind.blurb, Feat::Kills);
            enemies.entries.push(entry);
        }
        vec![heroes, weapons, passives, relics, self.combos(), enemies]
    }

    fn combos(&self) -> Shelf {
        let mut shelf = Shelf::titled("Combos");
        for combo in &self.tuning.combos {
            let [first, second] = combo.statuses.map(|id| &self.tuning.statuses[id.index()]);
            let blurb = format!(
                "{} ({}) with {} ({})",
                first.name, first.blurb, second.name, second.blurb
            );
            let label = self.tuning.attack_label(combo.attack);
            shelf.entries.push(self.entry(label, &blurb, Feat::Combos));
        }
        shelf
    }

    fn describe(&self, kind: UpgradeKind<'_>) -> String {
        match kind {
            UpgradeKind::Weapon(weapon) => {
                let partner = self.tuning.upgrade(weapon.partner).label().text;
                let final_name = &weapon.final_name;
                format!("{}. With {partner} it becomes {final_name}.", weapon.blurb)
            }
            UpgradeKind::Passive(passive) => {
                let amount = passive.stat.amount_text(passive.amount.into());
                format!("{} {amount} with each rank.", passive.stat.name())
            }
            UpgradeKind::Relic(relic) if relic.price.is_empty() => format!("{}.", relic.blurb),
            UpgradeKind::Relic(relic) => format!("{}. {}.", relic.blurb, relic.price),
        }
    }

    /// A thing has been found once this feat has been done with it.
    fn entry(&self, label: Label, blurb: &str, feat: Feat) -> ShelfEntry {
        let finding = if self.counts.contains_key(&feat.key(Some(&label.id))) {
            Finding::Found
        } else if self.locked.contains(&label.id) {
            Finding::Locked
        } else {
            Finding::Unseen
        };
        ShelfEntry {
            label,
            blurb: blurb.into(),
            finding,
        }
    }
}
