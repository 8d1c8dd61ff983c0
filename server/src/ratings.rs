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
    pub part: Part,
    /// This is a person's public key. Names of one key do not rate each other.
    pub key: Option<[u8; 32]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Played,
    /// A bot finished for them. The others take their results against it, but it costs them nothing.
    Kicked,
    /// They never made a move, so it is as if they had not been there.
    SatIdle,
    /// A person finished for this bot. A friend could lose on purpose, so only its wins count.
    TakenOver,
}

impl Entrant {
    fn is_rated_against(&self, other: &Self) -> bool {
        let is_excused = self.part == Part::Kicked && self.place > 0;
        let is_same_computer = self.key.is_some() && self.key == other.key;
        let both_came = self.part != Part::SatIdle && other.part != Part::SatIdle;
        let is_hollow = other.part == Part::TakenOver && other.place >= self.place;
        both_came && !is_hollow && !is_excused && !is_same_computer
    }
}

impl RatedGame {
    /// Returns the indices of those whom an entrant is rated against. A bot has none.
    fn opponents(&self, index: usize) -> Vec<usize> {
        let own = &self.entrants[index];
        if matches!(own.who, Participant::Bot { .. }) {
            return Vec::new();
        }
        let others = (0..self.entrants.len()).filter(|&other| other != index);
        others
            .filter(|&other| own.is_rated_against(&self.entrants[other]))
            .collect()
    }

    pub(crate) fn rates_anyone(&self) -> bool {
        (0..self.entrants.len()).any(|index| !self.opponents(index).is_empty())
    }

    /// Returns how far an entrant's rating moves, or `None` if the game does not count for them.
    /// `ratings` has each entrant's from before the game.
    pub(crate) fn change(&self, index: usize, ratings: &[f64]) -> Option<f64> {
        let placing = |index: usize| Placing {
            rating: ratings[index],
            place: self.entrants[index].place,
        };
        let opponents = self.opponents(index);
        if opponents.is_empty() {
            return None;
        }
        let against = |&other: &usize| surprise(placing(index), placing(other));
        let total: f64 = opponents.iter().map(against).sum();
        Some(K_FACTOR * total / opponents.len() as f64)
    }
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
struct Placing {
    rating: f64,
    place: usize,
}

/// Returns the id of a game's board of ratings.
pub(crate) fn board_id(game: &str) -> String {
    format!("{game}/ratings")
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

    fn game(places: impl Iterator<Item = usize>) -> RatedGame {
        let entrant = |place| Entrant {
            who: Participant::Person("Ada".parse().unwrap()),
            place,
            part: Part::Played,
            key: None,
        };
        RatedGame {
            game: hordehall_shared::survivor::GAME,
            id: GameId::random(),
            entrants: places.map(entrant).collect(),
        }
    }

    fn changes(game: &RatedGame, ratings: &[f64]) -> Vec<Option<f64>> {
        let change = |index| game.change(index, ratings).map(f64::round);
        (0..ratings.len()).map(change).collect()
    }

    fn rounded_changes(ratings_and_places: &[(f64, usize)]) -> Vec<f64> {
        let (ratings, places): (Vec<f64>, Vec<usize>) = ratings_and_places.iter().copied().unzip();
        let game = game(places.into_iter());
        changes(&game, &ratings).into_iter().flatten().collect()
    }

    #[test]
    fn nobody_is_rated_against_their_own_key_or_someone_idle_and_a_kick_costs_its_victim_nothing() {
        let changes_when = |alter: fn(&mut [Entrant])| {
            let mut game = game(0..3);
            alter(&mut game.entrants);
            changes(&game, &[1200.0; 3])
        };
        let usual = [Some(16.0), Some(0.0), Some(-16.0)];
        assert_eq!(changes_when(|_| {}), usual);
        assert_eq!(changes_when(|all| all[0].part = Part::Kicked), usual);
        assert_eq!(
            changes_when(|all| all[2].part = Part::Kicked),
            [Some(16.0), Some(0.0), None]
        );
        assert_eq!(
            changes_when(|all| all[0].part = Part::SatIdle),
            [None, Some(16.0), Some(-16.0)]
        );
        assert_eq!(
            changes_when(|all| {
                all[1].key = Some([1; 32]);
                all[2].key = Some([1; 32]);
            }),
            [Some(16.0), Some(-16.0), Some(-16.0)]
        );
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
