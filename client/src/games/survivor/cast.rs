//! The menus' pictures are cast from this release's content, so that they need name none of it.

use std::sync::{Arc, LazyLock};

use hordehall_shared::survivor::{Campaign, Match};

pub(super) static CAST: LazyLock<Cast> = LazyLock::new(Cast::of_built_in);

#[derive(Default)]
pub(super) struct Cast {
    heroes: Vec<String>,
    /// These are the kinds of enemy that only walk.
    crowd: Vec<String>,
    bosses: Vec<String>,
}

impl Cast {
    fn of_built_in() -> Self {
        let Ok(campaign) = Campaign::built_in() else {
            return Self::default();
        };
        let setup = Match::new(Arc::new(campaign), 0).setup();
        let mut cast = Self::default();
        for hero in setup.hero_kinds {
            cast.heroes.push(hero.label.id);
        }
        for kind in setup.enemy_kinds {
            if kind.is_boss {
                cast.bosses.push(kind.label.id);
            } else if !kind.acts {
                cast.crowd.push(kind.label.id);
            }
        }
        cast
    }

    pub(super) fn hero(&self, number: usize) -> &str {
        any_of(&self.heroes, number)
    }

    pub(super) fn enemy(&self, number: usize) -> &str {
        any_of(&self.crowd, number)
    }

    pub(super) fn boss(&self, number: usize) -> &str {
        any_of(&self.bosses, number)
    }
}

/// The list repeats, so any number will do.
fn any_of(ids: &[String], number: usize) -> &str {
    let id = ids.get(number % ids.len().max(1));
    id.map_or("", String::as_str)
}
