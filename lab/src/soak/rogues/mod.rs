//! A rogue keeps to the protocol, and uses it against a well-behaved player. Each of its ways fails
//! if that player is cut off, slowed or loses anything.

mod cast;
mod matches;
mod player;
mod server;
mod tables;

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::tally::Tally;
pub(super) use cast::Cast;

const PAUSE_BETWEEN_TRIES: Duration = Duration::from_secs(5);
/// A shorter soak leaves out the ways that need a whole match, or a measurement.
const SHORTEST_FULL_SOAK: Duration = Duration::from_secs(120);

#[derive(Clone, Copy)]
pub(super) enum Way {
    PushOutAutosaves,
    TakeHero,
    HoldSeats,
    FillLeaderboard,
    AddBots,
    LockSlot,
    FloodTable,
    PeekAtHand,
    LeaveRankedGame,
    HogProcessors,
    HoardNames,
    Impersonate,
}

impl Way {
    pub(super) fn all_within(length: Duration) -> Vec<Self> {
        let mut ways = vec![
            Self::PushOutAutosaves,
            Self::TakeHero,
            Self::HoldSeats,
            Self::AddBots,
            Self::LockSlot,
            Self::FloodTable,
            Self::PeekAtHand,
            Self::LeaveRankedGame,
            Self::HoardNames,
            Self::Impersonate,
        ];
        if length >= SHORTEST_FULL_SOAK {
            ways.extend([Self::FillLeaderboard, Self::HogProcessors]);
        }
        ways
    }

    fn description(self) -> &'static str {
        match self {
            Self::PushOutAutosaves => "loads and leaves a shared save",
            Self::TakeHero => "takes an absent player's hero",
            Self::HoldSeats => "visits under fifteen names",
            Self::FillLeaderboard => "finishes one run ten times",
            Self::AddBots => "adds fifteen bots at once",
            Self::LockSlot => "sits on a shared game",
            Self::FloodTable => "floods a table",
            Self::PeekAtHand => "peeks at a hand",
            Self::LeaveRankedGame => "leaves a ranked game",
            Self::HogProcessors => "runs dozens of matches",
            Self::HoardNames => "hoards names",
            Self::Impersonate => "poses as another",
        }
    }

    async fn try_once(self, cast: &Cast) -> anyhow::Result<()> {
        match self {
            Self::PushOutAutosaves => matches::push_out_autosaves(cast).await,
            Self::TakeHero => matches::take_hero(cast).await,
            Self::HoldSeats => matches::hold_seats(cast).await,
            Self::FillLeaderboard => matches::fill_leaderboard(cast).await,
            Self::AddBots => matches::add_bots(cast).await,
            Self::LockSlot => tables::lock_slot(cast).await,
            Self::FloodTable => tables::flood(cast).await,
            Self::PeekAtHand => tables::peek_at_hand(cast).await,
            Self::LeaveRankedGame => tables::leave_ranked_game(cast).await,
            Self::HogProcessors => server::hog_processors(cast).await,
            Self::HoardNames => server::hoard_names(cast).await,
            Self::Impersonate => server::impersonate(cast).await,
        }
    }

    /// Tries at least once.
    pub(super) async fn keep_trying(self, cast: Cast, until: Instant) -> Tally {
        let mut tally = Tally::default();
        loop {
            tally.count(self.description(), self.try_once(&cast).await);
            if Instant::now() + PAUSE_BETWEEN_TRIES >= until {
                return tally;
            }
            sleep(PAUSE_BETWEEN_TRIES).await;
        }
    }
}
