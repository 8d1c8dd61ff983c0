//! The encoder is the sending end of a lone stream of whole snapshots. A room has several cameras,
//! so its [`Studio`](crate::survivor::Studio) keeps the two halves of this apart.

use super::field_encoder::FieldEncoder;
use super::halves::Team;
use super::team_encoder::TeamEncoder;
use super::{Forces, Snapshot};
use crate::survivor::messages::Frame;

/// An encoder holds the current snapshot, and gives it out as a delta or as a keyframe.
#[derive(Default)]
pub struct Encoder {
    team: TeamEncoder,
    field: FieldEncoder,
}

impl Encoder {
    pub fn new(frame_number: u32, snapshot: Snapshot) -> Self {
        let mut encoder = Self::default();
        encoder.advance(frame_number, snapshot, Forces::default());
        encoder
    }

    /// Makes `snapshot` the current one, and the one before it the baseline.
    pub fn advance(&mut self, frame_number: u32, snapshot: Snapshot, forces: Forces) {
        let (team, field) = snapshot.into_halves();
        self.team
            .advance(frame_number, |next| *next = Team { forces, ..team });
        self.field.advance(&self.team, |next| *next = field);
    }

    /// Returns the number of the frame that a viewer must have in order to use [`Self::delta`].
    pub fn base(&self) -> Option<u32> {
        self.field.base()
    }

    /// Encodes the current snapshot for a viewer who has the one before.
    pub fn delta(&mut self) -> Frame {
        self.field.delta(&mut self.team).clone()
    }

    /// Encodes the current snapshot for a viewer who has nothing. Later deltas follow on from it.
    pub fn keyframe(&mut self) -> Frame {
        self.field.keyframe(&mut self.team).clone()
    }
}
