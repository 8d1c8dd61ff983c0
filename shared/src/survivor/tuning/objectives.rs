//! These types hold the tables of `content/objectives.toml`.

use serde::Deserialize;

use super::units::{Length, Steps};
use crate::survivor::ids::ObjectiveId;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ObjectiveKind {
    pub id: String,
    pub name: String,
    pub blurb: String,
    pub goal: Goal,
    /// It is lost if it is not done in this time.
    pub lasts: Steps,
    /// Each kind of pickup here is left where it is done.
    pub leaves: Vec<u8>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Goal {
    /// One hero must stand in the circle for this long. More of them are quicker.
    Hold { radius: Length, time: Steps },
    /// This is like holding, but the circle moves on as they do.
    Escort {
        radius: Length,
        time: Steps,
        distance: Length,
    },
    /// These enemies appear this far from the objective's middle, and must all be killed.
    Destroy {
        enemy: u8,
        count: u8,
        spread: Length,
    },
}

/// At each of these seconds of a level, one of these objectives is set.
#[derive(Debug, Default, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ObjectivePlan {
    pub seconds: Vec<u16>,
    pub among: Vec<ObjectiveId>,
}
