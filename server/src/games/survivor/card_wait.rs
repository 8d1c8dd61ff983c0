//! This module decides whether a match stands still while cards are picked.

use hordehall_shared::games::Seat;
use hordehall_shared::survivor::time::MAX_CARD_WAIT;
use hordehall_shared::survivor::{Command, Match, Picking};
use tokio::time::Instant;

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(super) enum CardWait {
    #[default]
    None,
    /// A player who is alone, bots apart, may take their time.
    Alone,
    Until(Instant),
}

impl CardWait {
    /// Returns the wait that holds now. `people` are the seats that people are in.
    pub(super) fn next(
        self,
        game: &mut Match,
        people: impl Iterator<Item = Seat> + Clone,
        team_pauses: bool,
        now: Instant,
    ) -> Self {
        let is_choosing = |game: &Match, seat| game.is_present(seat) && game.is_choosing(seat);
        if !people.clone().any(|seat| is_choosing(game, seat)) {
            return Self::None;
        }
        if people.clone().count() == 1 {
            return Self::Alone;
        }
        match self {
            _ if !team_pauses => Self::None,
            Self::Until(end) if now < end => self,
            Self::Until(_) => {
                for seat in people {
                    if is_choosing(game, seat) {
                        game.command(seat, Command::SetPicking(Picking::Later));
                    }
                }
                Self::None
            }
            Self::None | Self::Alone => Self::Until(now + MAX_CARD_WAIT),
        }
    }

    pub(super) fn end(self) -> Option<Instant> {
        match self {
            Self::Until(end) => Some(end),
            Self::None | Self::Alone => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use hordehall_shared::survivor::Campaign;

    use super::*;

    /// Both heroes begin with cards on offer.
    fn team_of_two() -> Match {
        let modes = Campaign::built_in_modes().unwrap();
        let (_, keep) = modes
            .into_iter()
            .find(|(mode, _)| mode.id == "map:keep")
            .unwrap();
        let mut game = Match::new(Arc::new(keep), 1);
        game.add_any_hero();
        game.add_any_hero();
        game
    }

    #[test]
    fn a_team_waits_only_if_it_has_chosen_to_and_then_not_for_long() {
        let mut game = team_of_two();
        let now = Instant::now();
        let people = |count| Seat::all().take(count);
        assert_eq!(
            CardWait::None.next(&mut game, people(1), false, now),
            CardWait::Alone
        );
        assert_eq!(
            CardWait::None.next(&mut game, people(2), false, now),
            CardWait::None
        );

        let wait = CardWait::None.next(&mut game, people(2), true, now);
        assert_eq!(
            wait.next(&mut game, people(2), true, now + MAX_CARD_WAIT / 2),
            wait
        );
        assert_eq!(
            wait.next(&mut game, people(2), true, now + MAX_CARD_WAIT),
            CardWait::None
        );

        // Their cards are kept, and are not waited for again.
        assert_eq!(
            CardWait::None.next(&mut game, people(2), true, now),
            CardWait::None
        );
        assert_eq!(game.snapshot(Seat(1), &[]).builds[1].offer.len(), 3);
    }
}
