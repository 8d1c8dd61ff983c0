//! This module works out Elo ratings for any number of players. A game counts as a duel between
//! each two of them.

use std::cmp::Ordering;

use hordehall_shared::games::GameKind;
use hordehall_shared::names::PlayerName;

use crate::ids::GameId;

pub(crate) const NEWCOMER_RATING: f64 = 1200.0;
/// One game can move a rating by this much at most.
const K_FACTOR: f64 = 32.0;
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
    pub who: Participant,
    /// This many did better, so a winner's place is 0.
    pub place: usize,
}

#[derive(Clone)]
pub(crate) enum Participant {
    Person(PlayerName),
    /// A bot's rating never moves, which anchors everyone else's.
    Bot {
        id: String,
        rating: f64,
    },
}

/// This is an entrant's place in a game, with the rating that they had before it.
#[derive(Clone, Copy)]
pub(crate) struct Placing {
    pub rating: f64,
    pub place: usize,
}

/// Returns the id of a game's board of ratings.
pub(crate) fn board_id(game: &str) -> String {
    format!("{game}/ratings")
}

/// Returns how far each entrant's rating moves.
pub(crate) fn changes(placings: &[Placing]) -> Vec<f64> {
    let opponents = placings.len().max(2) - 1;
    let mut changes = Vec::new();
    for &own in placings {
        // Against oneself the result is just as expected, so that adds nothing.
        let total: f64 = placings.iter().map(|&other| surprise(own, other)).sum();
        changes.push(K_FACTOR * total / opponents as f64);
    }
    changes
}

/// Returns how much better one entrant did against another than their ratings foretold.
fn surprise(own: Placing, other: Placing) -> f64 {
    let result = match own.place.cmp(&other.place) {
        Ordering::Less => 1.0,
        Ordering::Equal => 0.5,
        Ordering::Greater => 0.0,
    };
    let expected = 1.0 / (1.0 + 10_f64.powf((other.rating - own.rating) / SCALE));
    result - expected
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded_changes(ratings_and_places: &[(f64, usize)]) -> Vec<f64> {
        let placings: Vec<Placing> = ratings_and_places
            .iter()
            .map(|&(rating, place)| Placing { rating, place })
            .collect();
        changes(&placings).into_iter().map(f64::round).collect()
    }

    #[test]
    fn ratings_move_by_how_surprising_the_result_was_and_the_changes_cancel_out() {
        assert_eq!(rounded_changes(&[(1200.0, 0), (1200.0, 1)]), [16.0, -16.0]);
        assert_eq!(rounded_changes(&[(1600.0, 0), (1200.0, 1)]), [3.0, -3.0]);
        assert_eq!(rounded_changes(&[(1600.0, 0), (1200.0, 0)]), [-13.0, 13.0]);
        assert_eq!(
            rounded_changes(&[(1200.0, 1), (1200.0, 0), (1200.0, 1), (1200.0, 3)]),
            [0.0, 16.0, 0.0, -16.0]
        );
    }
}
