//! The news is the part of a snapshot that is the same for every camera, and seldom changes.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::views::Pixel;
use crate::games::Seat;
use crate::survivor::ids::{ObjectiveId, TwistId};
use crate::survivor::time::Tick;

#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct News {
    pub herald: Option<Herald>,
    pub objective: Option<ObjectiveView>,
    pub camp: Option<CampView>,
    pub pings: Vec<Ping>,
}

/// A herald announces what has just come or happened. Saves hold it as it is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Herald {
    pub text: String,
    pub tone: Tone,
    pub since: Tick,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Threat,
    Task,
    Triumph,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ObjectiveView {
    pub kind: ObjectiveId,
    /// These are the places to go to: the middle of a circle, or each enemy to kill.
    pub spots: Vec<Pixel>,
    /// A circle that moves will end here.
    pub destination: Pixel,
    pub percent: u8,
    pub ends_at: Tick,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct CampView {
    pub roads: [TwistId; 2],
    /// This is `None` while nobody is kept waiting.
    pub seconds_left: Option<u16>,
}

/// A player has pointed a place out. Saves hold this as it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ping {
    pub by: Seat,
    pub at: Pixel,
    pub since: Tick,
}

/// Each part of the news is sent only when it has changed.
#[derive(Serialize, Deserialize)]
pub(super) struct NewsSection<'a> {
    herald: Change<'a, Option<Herald>>,
    objective: Change<'a, Option<ObjectiveView>>,
    camp: Change<'a, Option<CampView>>,
    pings: Change<'a, Vec<Ping>>,
}

/// The encoder only borrows what it sends.
type Change<'a, T> = Option<Cow<'a, T>>;

impl<'a> NewsSection<'a> {
    pub(super) fn between(old: &News, new: &'a News) -> Self {
        Self {
            herald: if_changed(&old.herald, &new.herald),
            objective: if_changed(&old.objective, &new.objective),
            camp: if_changed(&old.camp, &new.camp),
            pings: if_changed(&old.pings, &new.pings),
        }
    }

    pub(super) fn applied_to(self, old: News) -> News {
        News {
            herald: self.herald.map_or(old.herald, Cow::into_owned),
            objective: self.objective.map_or(old.objective, Cow::into_owned),
            camp: self.camp.map_or(old.camp, Cow::into_owned),
            pings: self.pings.map_or(old.pings, Cow::into_owned),
        }
    }
}

fn if_changed<'a, T: Clone + PartialEq>(old: &T, new: &'a T) -> Change<'a, T> {
    (old != new).then_some(Cow::Borrowed(new))
}
