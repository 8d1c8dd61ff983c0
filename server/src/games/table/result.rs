//! This module puts the players' names to a finished game, for the end screen and for the ratings.

use std::cmp::Reverse;

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{Label, Outcome, Standing};
use hordehall_shared::table::{Bot, Finish, Table};

use super::records::{Arrival, SeatRecords};
use crate::ids::GameId;
use crate::ratings::{self, Entrant, Part, Participant, RatedGame};
use crate::seats::Seats;

/// This says whether a game counts for the ratings, and if not, why.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ranking {
    Ranked,
    /// The game was begun as one that is not rated, for this reason.
    SetUp(&'static str),
    /// Someone has gone back to a slot of the game.
    Loaded,
}

impl Ranking {
    /// Returns `None` if the game counts.
    pub(super) fn why_unranked(self, rated: &RatedGame) -> Option<&'static str> {
        let has_idler = rated.entrants.iter().any(|each| each.part == Part::SatIdle);
        let has_heir = rated
            .entrants
            .iter()
            .any(|each| each.part == Part::TakenOver);
        match self {
            Self::SetUp(why) => Some(why),
            Self::Loaded => Some("loaded"),
            Self::Ranked if rated.rates_anyone() => None,
            Self::Ranked if has_idler => Some("a player never moved"),
            Self::Ranked if has_heir => Some("a bot was replaced"),
            Self::Ranked => Some("played from one computer"),
        }
    }
}

pub(super) fn outcome<T: Table>(
    finish: Finish,
    seats: Seats<'_>,
    records: &SeatRecords,
    why_unranked: Option<&str>,
) -> Outcome {
    let verdict = match finish.winners[..] {
        [] => Label::new("drawn", "A draw"),
        [winner] => Label::new("won", format!("{} wins!", name_at(seats, winner))),
        _ => Label::new("shared", "A shared win!"),
    };
    let standings = standings(&finish, seats, records);
    let detail = match why_unranked {
        Some(why) => format!("{} ({why}, so unranked)", finish.detail),
        None => finish.detail,
    };
    let ratings_board = Label::new(ratings::board_id(T::GAME.id()), T::GAME.title());
    Outcome {
        verdict,
        detail,
        team_score: None,
        mode: why_unranked.is_none().then_some(ratings_board),
        standings,
    }
}

fn name_at(seats: Seats<'_>, seat: Seat) -> &str {
    seats.name_at(seat).unwrap_or("Nobody")
}

/// The highest score comes first, and of equal scores a winner's.
fn standings(finish: &Finish, seats: Seats<'_>, records: &SeatRecords) -> Vec<Standing> {
    let has_won = |seat| finish.winners.contains(&seat);
    let mut standings = Vec::new();
    for (seat, &score) in Seat::all().zip(&finish.scores) {
        let note = if has_won(seat) { "winner" } else { "" };
        let mut figures = Vec::new();
        for (name, amount) in records.figures(seat) {
            figures.push((
                Label::new(name.to_lowercase().replace(' ', "-"), name),
                *amount,
            ));
        }
        figures.sort_by(|(one, _), (other, _)| one.id.cmp(&other.id));
        standings.push(Standing {
            seat,
            name: name_at(seats, seat).into(),
            score: score.into(),
            note: note.into(),
            role: None,
            figures,
        });
    }
    standings.sort_by_key(|standing| Reverse((standing.score, has_won(standing.seat))));
    standings
}

/// The order of the fields makes a win count for more than any score.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    has_won: bool,
    score: u32,
}

/// Whoever has left still takes their result.
pub(super) fn rated<T: Table>(
    finish: &Finish,
    seats: Seats<'_>,
    records: &SeatRecords,
    id: GameId,
) -> RatedGame {
    let mut merits = Vec::new();
    for (seat, &score) in Seat::all().zip(&finish.scores) {
        let has_won = finish.winners.contains(&seat);
        merits.push(Merit { has_won, score });
    }

    let mut entrants = Vec::new();
    for (seat, merit) in Seat::all().zip(&merits) {
        let Some((who, part)) = entry_of::<T>(seats, seat, records) else {
            continue;
        };
        entrants.push(Entrant {
            who,
            place: merits.iter().filter(|&other| other > merit).count(),
            part,
            key: records.key(seat),
        });
    }

    RatedGame {
        game: T::GAME,
        id,
        entrants,
    }
}

/// Only those who were there from the start are rated.
fn entry_of<T: Table>(
    seats: Seats<'_>,
    seat: Seat,
    records: &SeatRecords,
) -> Option<(Participant, Part)> {
    let bot_of = |id: &str| {
        Some(Participant::Bot {
            id: id.into(),
            rating: T::Bot::from_id(id)?.rating().into(),
        })
    };
    match (records.arrival(seat), seats.bot_at(seat)) {
        (Arrival::Late, _) => None,
        (Arrival::ForBot(id), _) => Some((bot_of(id)?, Part::TakenOver)),
        (Arrival::AtStart, Some(id)) => Some((bot_of(id)?, Part::Played)),
        (Arrival::AtStart, None) => {
            let name = seats.name_at(seat)?.parse().ok()?;
            Some((Participant::Person(name), records.part(seat)))
        }
    }
}
