//! A stance is how an enemy is moving at the moment.

use serde::{Deserialize, Serialize};

/// The horde steers an enemy that is walking or swift. In any other stance its own mind moves it.
///
/// Saves hold these by name.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    #[default]
    Walking,
    Swift,
    /// The enemy keeps its distance, or runs away.
    Wary,
    /// The enemy stands still before it rushes.
    Poised,
    Rushing,
    /// Nothing hits an enemy under the ground, and it touches nobody.
    Buried,
}

impl Stance {
    /// The wire and replays hold indices into this, so a new one goes last.
    pub const ALL: [Self; 6] = [
        Self::Walking,
        Self::Swift,
        Self::Wary,
        Self::Poised,
        Self::Rushing,
        Self::Buried,
    ];

    /// Returns the share of an enemy's speed at which the horde steers it.
    pub(super) const fn steered_pace(self) -> f32 {
        match self {
            Self::Walking => 1.0,
            Self::Swift => 1.5,
            Self::Wary | Self::Poised | Self::Rushing | Self::Buried => 0.0,
        }
    }

    pub(super) fn is_walking(&self) -> bool {
        *self == Self::Walking
    }
}
