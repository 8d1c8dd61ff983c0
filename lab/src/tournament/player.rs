//! A player is an entry that has been built, and so is ready to take a seat.

use std::sync::Arc;

use super::contest::Contest;
use super::launch::Launch;

pub(super) struct Player<G: Contest> {
    pub name: String,
    pub strategy: Strategy<G>,
}

pub(super) enum Strategy<G: Contest> {
    BuiltIn(G::Bot),
    Program(Arc<Launch>),
}

impl<G: Contest> Strategy<G> {
    /// Returns the bot that moves in this seat whenever no program's answer does.
    pub(super) fn bot(&self) -> G::Bot {
        match self {
            Self::BuiltIn(bot) => *bot,
            Self::Program(_) => G::FALLBACK_BOT,
        }
    }

    pub(super) fn launch(&self) -> Option<&Arc<Launch>> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Program(launch) => Some(launch),
        }
    }
}

impl<G: Contest> Player<G> {
    /// Returns the bot that fills an empty seat.
    pub(super) fn stand_in(name: String) -> Self {
        Self {
            name,
            strategy: Strategy::BuiltIn(G::FALLBACK_BOT),
        }
    }

    /// Returns this player under each reading of the API that may suit it, with the likeliest first.
    pub(super) fn under_each_reading(&self) -> Vec<Self> {
        let launches = self.strategy.launch().map(|launch| launch.alternatives());
        let with_launch = |launch| Self {
            name: self.name.clone(),
            strategy: Strategy::Program(Arc::new(launch)),
        };
        match launches {
            Some(launches) if !launches.is_empty() => {
                launches.into_iter().map(with_launch).collect()
            }
            _ => vec![self.clone()],
        }
    }
}

pub(super) fn names_of<G: Contest>(players: &[Player<G>]) -> Vec<String> {
    players.iter().map(|player| player.name.clone()).collect()
}

// A derived `Clone` would ask that the game itself can be cloned.
impl<G: Contest> Clone for Player<G> {
    fn clone(&self) -> Self {
        Self {
            name: self.name.clone(),
            strategy: self.strategy.clone(),
        }
    }
}

impl<G: Contest> Clone for Strategy<G> {
    fn clone(&self) -> Self {
        match self {
            Self::BuiltIn(bot) => Self::BuiltIn(*bot),
            Self::Program(launch) => Self::Program(launch.clone()),
        }
    }
}
