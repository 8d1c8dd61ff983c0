//! This module describes one of the backups that a server takes by itself.

use std::path::PathBuf;

use jiff::Timestamp;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    Daily,
    BeforeUpgrade,
    /// A restore has put this store aside. It may be damaged.
    Replaced,
}

impl Occasion {
    pub(super) const ALL: [Self; 3] = [Self::Daily, Self::BeforeUpgrade, Self::Replaced];

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Daily => "daily",
            Self::BeforeUpgrade => "before-upgrade",
            Self::Replaced => "replaced",
        }
    }

    pub(super) fn most_kept(self) -> usize {
        match self {
            Self::Daily => 7,
            Self::BeforeUpgrade | Self::Replaced => 3,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Backup {
    pub file: PathBuf,
    pub taken_at: Timestamp,
    pub(super) occasion: Occasion,
}
