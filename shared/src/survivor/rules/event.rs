//! An event is something worth showing that leaves no trace in the match's state.

use crate::games::Seat;
use crate::survivor::snapshot::{
    Blast, Cause, Collection, Death, Effects, EnemyView, Field, MAX_LIST_LENGTH, Wound,
};
use crate::survivor::space::{Point, Rect, whole_pixels};

/// A snapshot has this many wounds at most, which is 80 numbers a second. Nobody could read more.
const MAX_WOUNDS_SHOWN: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Death(Death),
    Blast(Blast),
    Collected(Collection),
    Wounded {
        wound: Wound,
        by: Seat,
        /// This is the enemy's id.
        enemy: u32,
        /// A blow makes the enemy flinch, and the slow harm of a status does not.
        is_blow: bool,
    },
}

impl Event {
    pub(super) fn blast(cause: Cause, at: Point, radius: i32) -> Self {
        Self::stroke(cause, at, at, radius)
    }

    /// Returns a blast that leads from one place to another.
    pub(super) fn stroke(cause: Cause, from: Point, to: Point, radius: i32) -> Self {
        Self::Blast(Blast {
            cause,
            at: to.into(),
            from: from.into(),
            radius: whole_pixels(radius),
        })
    }

    fn shows_in(self, area: Rect) -> bool {
        match self {
            Self::Death(death) => area.contains(death.at.into()),
            Self::Blast(blast) => {
                area.contains(blast.at.into()) || area.contains(blast.from.into())
            }
            Self::Collected(collection) => area.contains(collection.at.into()),
            Self::Wounded { wound, .. } => area.contains(wound.at.into()),
        }
    }
}

/// Writes over a field's effects with what the hero in seat `camera` sees of the events in `area`,
/// and marks the enemies that were struck.
pub(super) fn show_events(events: &[Event], area: Rect, camera: Seat, field: &mut Field) {
    let Effects {
        deaths,
        blasts,
        collections,
        wounds,
    } = &mut field.effects;
    deaths.clear();
    blasts.clear();
    collections.clear();
    wounds.clear();

    for &event in events.iter().filter(|event| event.shows_in(area)) {
        match event {
            Event::Death(death) => deaths.push(death),
            Event::Blast(blast) => blasts.push(blast),
            Event::Collected(collection) => collections.push(collection),
            Event::Wounded {
                wound,
                by,
                enemy,
                is_blow,
            } => {
                if is_blow {
                    mark_struck(&mut field.enemies, enemy);
                }
                if by == camera {
                    wounds.push(wound);
                }
            }
        }
    }

    deaths.truncate(MAX_LIST_LENGTH);
    blasts.truncate(MAX_LIST_LENGTH);
    // The first few would all be of one blast, so they are taken evenly from the whole list.
    let stride = wounds.len().div_ceil(MAX_WOUNDS_SHOWN).max(1);
    let mut is_kept = (0..stride).cycle().map(|place| place == 0);
    wounds.retain(|_| is_kept.next() == Some(true));
}

fn mark_struck(enemies: &mut [EnemyView], id: u32) {
    if let Ok(index) = enemies.binary_search_by_key(&id, |enemy| enemy.id) {
        enemies[index].is_struck = true;
    }
}
