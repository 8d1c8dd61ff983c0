//! This module refuses a tuning that the rules could not play, so that they need no checks of their
//! own.

use std::collections::BTreeSet;

use super::Tuning;
use crate::survivor::space::PIXEL;

/// Indices are `u8`s, and must also reach the elites after the enemies and the passives after the
/// weapons.
const MAX_LIST_LENGTH: usize = 120;
const MAX_HERO_RADIUS_PIXELS: i32 = 15;

impl Tuning {
    pub(super) fn check(&self) -> Result<(), String> {
        self.check_list_lengths()?;
        self.check_ids_are_unique()?;
        self.check_heroes()?;
        self.check_references()
    }

    fn check_list_lengths(&self) -> Result<(), String> {
        check_length("shot ranks", &self.shot.ranks)?;
        check_length("difficulties", &self.difficulties)?;
        check_length("heroes", &self.heroes)?;
        check_length("weapons", &self.weapons)?;
        check_length("passives", &self.passives)?;
        check_length("enemies", &self.enemies)?;
        check_length("levels", &self.levels)?;
        for enemy in &self.enemies {
            if let Some(boss) = &enemy.boss {
                check_length("attacks of a boss", &boss.attacks)?;
            }
        }
        for weapon in &self.weapons {
            check_length("ranks of a weapon", &weapon.ranks)?;
        }
        Ok(())
    }

    fn check_ids_are_unique(&self) -> Result<(), String> {
        check_unique(self.enemies.iter().map(|enemy| &enemy.id))?;
        check_unique(self.heroes.iter().map(|hero| &hero.id))?;
        check_unique(self.difficulties.iter().map(|difficulty| &difficulty.id))?;
        check_unique(self.upgrade_ids())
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
        Ok(())
    }

    fn check_references(&self) -> Result<(), String> {
        for level in &self.levels {
            let in_waves = level.waves.iter().map(|wave| &wave.enemy);
            let in_set_pieces = level.set_pieces.iter().map(|piece| &piece.enemy);
            for enemy in in_waves.chain(in_set_pieces) {
                if self.find_enemy(enemy).is_none() {
                    return Err(unknown_id(enemy));
                }
            }
        }
        for hero in &self.heroes {
            if !self.weapons.iter().any(|weapon| weapon.id == hero.weapon) {
                return Err(unknown_id(&hero.weapon));
            }
        }
        for weapon in &self.weapons {
            if self.find_upgrade(&weapon.partner).is_none() {
                return Err(unknown_id(&weapon.partner));
            }
        }
        Ok(())
    }
}

fn check_length<T>(what: &str, list: &[T]) -> Result<(), String> {
    if list.is_empty() || list.len() > MAX_LIST_LENGTH {
        return Err(format!("there must be 1 to {MAX_LIST_LENGTH} {what}"));
    }
    Ok(())
}

fn check_unique<'a>(ids: impl Iterator<Item = &'a String>) -> Result<(), String> {
    let mut seen = BTreeSet::new();
    for id in ids {
        if !seen.insert(id) {
            return Err(format!("two things have the id {id:?}"));
        }
    }
    Ok(())
}

fn unknown_id(id: &str) -> String {
    format!("{id:?} is named, but there is no such thing")
}

#[cfg(test)]
mod tests {
    use crate::survivor::tuning::{BUILT_IN, Tuning};

    #[test]
    fn a_copied_table_must_get_an_id_of_its_own() {
        for (id, taken) in [("bat", "slime"), ("boots", "bomb")] {
            let copied = BUILT_IN.replacen(&format!("id = {id:?}"), &format!("id = {taken:?}"), 1);
            let error = Tuning::parse(&copied).unwrap_err();
            assert_eq!(error, format!("two things have the id {taken:?}"));
        }
    }
}
