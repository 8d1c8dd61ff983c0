//! An event is something worth showing that leaves no trace in the match's state.

use crate::games::Seat;
use crate::survivor::snapshot::{
    Blast, Cause, Collection, Death, Effects, EnemyView, MAX_LIST_LENGTH, Throw, Wound, refill,
};
use crate::survivor::space::{Point, Rect, whole_pixels};

/// A snapshot has this many wounds at most, which is 80 numbers a second. Nobody could read more.
const MAX_WOUNDS_SHOWN: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Death(Death),
    Blast(Blast),
    Collected(Collection),
    Thrown(Throw),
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
            Self::Thrown(_) => false,
            Self::Wounded { wound, .. } => area.contains(wound.at.into()),
        }
    }
}

/// These are the events that one frame shows, whichever the camera.
#[derive(Debug, Default)]
pub(in crate::survivor) struct Happenings {
    events: Vec<Event>,
    /// These rise.
    struck_ids: Vec<u32>,
}

impl Happenings {
    pub(in crate::survivor) fn set(&mut self, events: &[Event]) {
        refill(&mut self.events, events.iter().copied());
        let struck = events.iter().filter_map(|event| match *event {
            Event::Wounded { enemy, is_blow, .. } => is_blow.then_some(enemy),
            _ => None,
        });
        refill(&mut self.struck_ids, struck);
        self.struck_ids.sort_unstable();
    }

    /// Writes over `effects` with what the hero in seat `camera` sees in `area`.
    pub(super) fn show(&self, area: Rect, camera: Seat, effects: &mut Effects) {
        show_effects(&self.events, area, camera, effects);
    }

    /// The enemies must be in order of id.
    pub(super) fn mark_struck(&self, enemies: &mut [EnemyView]) {
        let mut enemies = enemies.iter_mut().peekable();
        for &id in &self.struck_ids {
            while enemies.next_if(|enemy| enemy.id < id).is_some() {}
            if let Some(enemy) = enemies.next_if(|enemy| enemy.id == id) {
                enemy.is_struck = true;
            }
        }
    }
}

fn show_effects(events: &[Event], area: Rect, camera: Seat, effects: &mut Effects) {
    let Effects {
        deaths,
        blasts,
        collections,
        wounds,
    } = effects;
    deaths.clear();
    blasts.clear();
    collections.clear();
    wounds.clear();

    for &event in events.iter().filter(|event| event.shows_in(area)) {
        match event {
            Event::Death(death) => deaths.push(death),
            Event::Blast(blast) => blasts.push(blast),
            Event::Collected(collection) => collections.push(collection),
            Event::Wounded { wound, by, .. } if by == camera => wounds.push(wound),
            Event::Wounded { .. } | Event::Thrown(_) => {}
        }
    }

    deaths.truncate(MAX_LIST_LENGTH);
    deaths.sort_unstable_by_key(|death| death.enemy);
    blasts.truncate(MAX_LIST_LENGTH);
    // The first few would all be of one blast, so they are taken evenly from the whole list.
    let stride = wounds.len().div_ceil(MAX_WOUNDS_SHOWN).max(1);
    let mut is_kept = (0..stride).cycle().map(|place| place == 0);
    wounds.retain(|_| is_kept.next() == Some(true));
}
