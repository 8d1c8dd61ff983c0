//! The few enemies that must remember something keep it here, beside the horde, so that the many
//! pay nothing for it.

use serde::{Deserialize, Serialize};

use crate::survivor::ids::IdSet;
use crate::survivor::space::Point;

/// No enemy begins a manoeuvre while a match has this many minds.
pub(super) const MAX_MINDS: usize = 1000;

// Saves hold these two types as they are, so their fields keep their names.

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Mind {
    /// This is its enemy's id.
    pub id: u32,
    pub traits: IdSet,
    /// A boss has begun this many of its later phases.
    pub phase: u8,
    /// The objective is to kill this enemy.
    pub is_quarry: bool,
    pub manoeuvre: Option<Manoeuvre>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Manoeuvre {
    /// The enemy stands for `warning` steps, and then rushes for `steps`.
    Lunge {
        warning: u32,
        steps: u32,
        velocity: Point,
    },
    /// The enemy tunnels towards a hero, and then marks the ground above it.
    Tunnel {
        steps: u32,
        speed: i32,
        radius: i32,
        warning: u32,
        damage: u32,
    },
    /// The enemy comes up when its mark strikes.
    Surface { steps: u32 },
}

/// The minds are in order of id.
#[derive(Debug, Default, Clone)]
pub(super) struct Minds(Vec<Mind>);

impl Minds {
    pub(super) fn all(&self) -> &[Mind] {
        &self.0
    }

    pub(super) fn get(&self, id: u32) -> Option<Mind> {
        Some(self.0[self.place_of(id).ok()?])
    }

    /// Returns an enemy's mind, which is an empty one if it has had nothing to remember.
    pub(super) fn of(&self, id: u32) -> Mind {
        self.get(id).unwrap_or(Mind::empty(id))
    }

    /// Keeps a mind, or drops it once it holds nothing.
    pub(super) fn set(&mut self, mind: Mind) {
        if mind == Mind::empty(mind.id) {
            self.remove(mind.id);
            return;
        }
        match self.place_of(mind.id) {
            Ok(place) => self.0[place] = mind,
            Err(place) => self.0.insert(place, mind),
        }
    }

    pub(super) fn remove(&mut self, id: u32) -> Option<Mind> {
        let place = self.place_of(id).ok()?;
        Some(self.0.remove(place))
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    fn place_of(&self, id: u32) -> Result<usize, usize> {
        self.0.binary_search_by_key(&id, |mind| mind.id)
    }
}

impl Mind {
    fn empty(id: u32) -> Self {
        Self {
            id,
            ..Self::default()
        }
    }
}
