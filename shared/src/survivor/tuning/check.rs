//! This module refuses a tuning that the rules could not play, so that they need no checks of their
//! own.

use std::collections::BTreeSet;

use super::enemies::Boss;
use super::links::ids_in;
use super::{LevelUse, Tuning};
use crate::survivor::ids::{IdSet, MAX_STATUSES};
use crate::survivor::space::PIXEL;

/// Indices are `u8`s, and must also reach the elites after the enemies and the relics after the
/// weapons and passives.
const MAX_LIST_LENGTH: usize = 80;
const MAX_HERO_RADIUS_PIXELS: i32 = 15;
const MAX_RULES: usize = 16;
const MAX_SHOP_CARDS: u8 = 4;

/// No two things in one of these groups of tables may share an id.
const ID_GROUPS: [&[&str]; 9] = [
    &["hero", "weapon", "passive", "relic"],
    &["weapon", "attack"],
    &["enemy"],
    &["difficulty"],
    &["pickup"],
    &["status"],
    &["objective"],
    &["twist"],
    &["quest"],
];

pub(super) fn check_ids_are_unique(tuning: &toml::Table) -> Result<(), String> {
    for tables in ID_GROUPS {
        let mut seen = BTreeSet::new();
        for id in tables.iter().flat_map(|name| ids_in(tuning, name)) {
            if !seen.insert(id.to_string()) {
                return Err(format!("two things have the id {id}"));
            }
        }
    }
    Ok(())
}

impl Tuning {
    pub(super) fn check(&self) -> Result<(), String> {
        self.check_list_lengths()?;
        self.check_heroes()?;
        self.check_camp()?;
        self.check_quests()
    }

    fn check_list_lengths(&self) -> Result<(), String> {
        check_length("shot ranks", &self.shot.ranks)?;
        check_length("difficulties", &self.difficulties)?;
        check_length("heroes", &self.heroes)?;
        check_length("weapons", &self.weapons)?;
        check_length("passives", &self.passives)?;
        check_length("enemies", &self.enemies)?;
        check_length("levels", &self.levels)?;
        check_at_most(MAX_LIST_LENGTH, "pickups", &self.pickups)?;
        check_at_most(MAX_LIST_LENGTH, "relics", &self.relics)?;
        check_at_most(MAX_LIST_LENGTH, "rarities", &self.rarities)?;
        check_at_most(MAX_LIST_LENGTH, "attacks", &self.attacks)?;
        check_at_most(MAX_LIST_LENGTH, "combos", &self.combos)?;
        check_at_most(MAX_LIST_LENGTH, "objectives", &self.objectives)?;
        check_at_most(MAX_LIST_LENGTH, "twists", &self.twists)?;
        check_at_most(MAX_STATUSES, "statuses", &self.statuses)?;
        check_at_most(IdSet::CAPACITY, "traits", &self.traits)?;

        for boss in self.enemies.iter().flat_map(|enemy| &enemy.boss) {
            check_boss(boss)?;
        }
        for weapon in &self.weapons {
            check_length("ranks of a weapon", &weapon.ranks)?;
        }
        let of_heroes = self.heroes.iter().map(|hero| &hero.rules);
        let of_relics = self.relics.iter().map(|relic| &relic.rules);
        let of_twists = self.twists.iter().map(|twist| &twist.rules);
        for rules in of_heroes.chain(of_relics).chain(of_twists) {
            check_at_most(MAX_RULES, "rules of one thing", rules)?;
        }
        Ok(())
    }

    fn check_heroes(&self) -> Result<(), String> {
        let radius = self.body.radius.0;
        let is_too_large = radius > MAX_HERO_RADIUS_PIXELS * PIXEL;
        let any_too_fast = self.heroes.iter().any(|hero| hero.speed.0 >= radius);
        let any_without_health = self.heroes.iter().any(|hero| hero.health == 0);
        if is_too_large || any_too_fast || any_without_health {
            return Err(format!(
                "a hero must have health, and a radius over one step's walk and at most \
                 {MAX_HERO_RADIUS_PIXELS}"
            ));
        }

        for dash in self.heroes.iter().flat_map(|hero| &hero.dash) {
            let fits = u8::try_from(dash.lasts.0).is_ok()
                && u16::try_from(dash.distance.0 / dash.lasts.0 as i32).is_ok()
                && u16::try_from(dash.cooldown.0 * 4).is_ok();
            if !fits {
                return Err(format!("{} is too long or too fast", dash.name));
            }
        }
        Ok(())
    }

    fn check_camp(&self) -> Result<(), String> {
        let Some(camp) = &self.camp else {
            return Ok(());
        };
        if camp.roads.len() < 2 || self.rarities.is_empty() || camp.cards > MAX_SHOP_CARDS {
            return Err(format!(
                "a camp needs two roads and a rarity, and sells at most {MAX_SHOP_CARDS} cards"
            ));
        }
        Ok(())
    }

    fn check_quests(&self) -> Result<(), String> {
        let mut unlockable: BTreeSet<&String> = self.heroes.iter().map(|hero| &hero.id).collect();
        unlockable.extend(self.weapons.iter().map(|weapon| &weapon.id));
        unlockable.extend(self.relics.iter().map(|relic| &relic.id));
        let extra_levels = self
            .levels
            .iter()
            .filter(|level| level.used() == LevelUse::Extra);
        unlockable.extend(extra_levels.map(|level| &level.map));

        match self
            .quests
            .iter()
            .find(|quest| !unlockable.contains(&quest.unlocks))
        {
            Some(quest) => Err(format!(
                "{:?} is nothing that can be unlocked",
                quest.unlocks
            )),
            None => Ok(()),
        }
    }
}

fn check_boss(boss: &Boss) -> Result<(), String> {
    check_length("attacks of a boss", &boss.attacks)?;
    check_at_most(MAX_LIST_LENGTH, "phases of a boss", &boss.phases)?;
    for phase in &boss.phases {
        check_length("attacks of a boss", &phase.attacks)?;
    }
    Ok(())
}

fn check_length<T>(what: &str, list: &[T]) -> Result<(), String> {
    if list.is_empty() || list.len() > MAX_LIST_LENGTH {
        return Err(format!("there must be 1 to {MAX_LIST_LENGTH} {what}"));
    }
    Ok(())
}

fn check_at_most<T>(most: usize, what: &str, list: &[T]) -> Result<(), String> {
    if list.len() > most {
        return Err(format!("there may be at most {most} {what}"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::survivor::tuning::{BUILT_IN, Tuning};

    fn error_after(old: &str, new: &str) -> String {
        Tuning::parse(&BUILT_IN.replacen(old, new, 1)).unwrap_err()
    }

    #[test]
    fn a_copied_table_must_get_an_id_of_its_own() {
        for (id, taken) in [("bat", "slime"), ("boots", "bomb")] {
            let error = error_after(&format!("id = {id:?}"), &format!("id = {taken:?}"));
            assert_eq!(error, format!("two things have the id {taken:?}"));
        }
    }

    #[test]
    fn whatever_is_named_must_exist_and_no_number_can_stand_for_it() {
        for key in ["enemy", "partner", "attack", "status"] {
            let error = error_after(&format!("{key} = \""), &format!("{key} = \"no_"));
            assert!(error.ends_with("is named, but there is no such thing"));
        }
        let error = error_after("weapon = \"spark\"", "weapon = 200");
        assert_eq!(error, "200 is named, but there is no such thing");
    }

    #[test]
    fn a_mistyped_key_is_named_with_its_table() {
        let error = error_after("cooldown = 10", "cooldwn = 10");
        assert!(
            error.contains("cooldwn") && error.contains("area_attack"),
            "{error}"
        );
    }

    #[test]
    fn the_digest_follows_the_figures_and_not_the_comments() {
        let digest = |text: &str| Tuning::parse(text).unwrap().digest;
        let resaved = format!("# Mine\r\n{}", BUILT_IN.replace('\n', "\r\n"));
        assert_eq!(digest(&resaved), digest(BUILT_IN));
        assert_ne!(
            digest(&BUILT_IN.replacen("960", "961", 1)),
            digest(BUILT_IN)
        );
    }
}
