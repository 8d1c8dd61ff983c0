//! An event is something worth showing that leaves no trace in the match's state.

use crate::games::Seat;
use crate::survivor::snapshot::{
    Blast, Cause, Collection, Death, Effects, EnemyView, MAX_LIST_LENGTH, Wound,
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

/// Returns what the hero in seat `camera` sees of the events in `area`, and marks the enemies that
/// were struck. Those must be in order of id.
pub(super) fn show_events(
    events: &[Event],
    area: Rect,
    camera: Seat,
    enemies: &mut [EnemyView],
) -> Effects {
    let mut effects = Effects::default();
    let mut struck_ids = Vec::new();
    for &event in events.iter().filter(|event| event.shows_in(area)) {
        match event {
            Event::Death(death) => effects.deaths.push(death),
            Event::Blast(blast) => effects.blasts.push(blast),
            Event::Collected(collection) => effects.collections.push(collection),
            Event::Wounded {
                wound,
                by,
                enemy,
                is_blow,
            } => {
                if is_blow {
                    struck_ids.push(enemy);
                }
                if by == camera {
                    effects.wounds.push(wound);
                }
            }
        }
    }
    mark_struck(enemies, struck_ids);

    effects.deaths.truncate(MAX_LIST_LENGTH);
    effects.blasts.truncate(MAX_LIST_LENGTH);
    // The first few would all be of one blast, so they are taken evenly from the whole list.
    let stride = effects.wounds.len().div_ceil(MAX_WOUNDS_SHOWN).max(1);
    effects.wounds = effects.wounds.into_iter().step_by(stride).collect();
    effects
}

fn mark_struck(enemies: &mut [EnemyView], mut ids: Vec<u32>) {
    radsort::sort(&mut ids);
    let mut enemies = enemies.iter_mut().peekable();
    for id in ids {
        while enemies.next_if(|enemy| enemy.id < id).is_some() {}
        if let Some(enemy) = enemies.next_if(|enemy| enemy.id == id) {
            enemy.is_struck = true;
        }
    }
}
