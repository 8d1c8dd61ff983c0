//! Each of these ids is a place in one of the tuning's lists. Saves and snapshots carry them.

use serde::{Deserialize, Serialize};

/// An enemy has room for this many statuses in its two bytes.
pub(super) const MAX_STATUSES: usize = 6;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub u8);

        impl $name {
            pub fn index(self) -> usize {
                self.0.into()
            }

            /// Returns every id in order, to zip with a list.
            pub fn all() -> impl Iterator<Item = Self> + Clone {
                (0..=u8::MAX).map(Self)
            }
        }
    )*};
}

ids! {
    /// Upgrades count through the weapons, on through the passives, and on through the relics.
    UpgradeId,
    /// Attacks count through the weapons, and on through those that rules and combos make.
    AttackId,
    RarityId,
    StatusId,
    TraitId,
    ObjectiveId,
    TwistId,
}

/// This is a set of statuses, or of an elite's traits, with one bit for each id.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct IdSet(pub u8);

impl IdSet {
    pub const CAPACITY: usize = u8::BITS as usize;

    pub fn contains(self, index: usize) -> bool {
        index < Self::CAPACITY && self.0 >> index & 1 == 1
    }

    pub(super) fn insert(&mut self, index: usize) {
        self.0 |= 1 << index;
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Returns those of `list` whose places are in the set.
    pub fn pick<T>(self, list: &[T]) -> impl Iterator<Item = &T> {
        let numbered = list.iter().enumerate();
        numbered.filter_map(move |(index, item)| self.contains(index).then_some(item))
    }
}
