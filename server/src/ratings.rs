//! Elo ratings, for any number of players: a game counts as a duel between each two of them.

use hordehall_shared::games::GameKind;
use hordehall_shared::names::PlayerName;

use crate::rooms::GameId;

pub(crate) const NEWCOMER: f64 = 1200.0;
/// The most that one game can move a rating.
const STAKE: f64 = 32.0;
/// A lead of this much means odds of ten to one.
const SCALE: f64 = 400.0;

#[derive(Clone)]
pub(crate) struct RatedGame {
    pub game: GameKind,
    pub id: GameId,
    pub entrants: Vec<Entrant>,
}

#[derive(Clone)]
pub(crate) struct Entrant {
    pub who: Who,
    /// How many did better.
    pub place: usize,
}

#[derive(Clone)]
pub(crate) enum Who {
    Person(PlayerName),
    /// Its rating never moves, which anchors everyone else's.
    Bot {
        id: String,
        rating: f64,
    },
}

/// The id of a game's board of ratings.
pub(crate) fn board_id(game: &str) -> String {
    format!("{game}/ratings")
}

/// By entrant, from each one's rating and place.
pub(crate) fn changes(entrants: &[(f64, usize)]) -> Vec<f64> {
    let change = |&(rating, place): &(f64, usize)| {
        // Against oneself the result is just as expected, so that adds nothing.
        let surprise = |&(theirs, their_place): &(f64, usize)| {
            let result = f64::from(their_place.cmp(&place) as i8 + 1) / 2.0;
            result - 1.0 / (1.0 + 10_f64.powf((theirs - rating) / SCALE))
        };
        STAKE * entrants.iter().map(surprise).sum::<f64>() / (entrants.len().max(2) - 1) as f64
    };
    entrants.iter().map(change).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratings_move_by_how_surprising_the_result_was_and_the_changes_cancel_out() {
        let rounded = |entrants: &[(f64, usize)]| {
            changes(entrants)
                .iter()
                .map(|change| change.round())
                .collect::<Vec<_>>()
        };
        assert_eq!(rounded(&[(1200.0, 0), (1200.0, 1)]), [16.0, -16.0]);
        assert_eq!(rounded(&[(1600.0, 0), (1200.0, 1)]), [3.0, -3.0]);
        assert_eq!(rounded(&[(1600.0, 0), (1200.0, 0)]), [-13.0, 13.0]);
        assert_eq!(
            rounded(&[(1200.0, 1), (1200.0, 0), (1200.0, 1), (1200.0, 3)]),
            [0.0, 16.0, 0.0, -16.0]
        );
    }
}
