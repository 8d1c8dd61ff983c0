//! This module puts the players' names to a finished game, for the end screen and for the ratings.

use std::cmp::Reverse;

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{Label, Outcome, Standing};
use hordehall_shared::table::{Bot, Finish, Table};

use super::records::SeatRecords;
use crate::ids::GameId;
use crate::ratings::{self, Entrant, Part, Participant, RatedGame};
use crate::seats::Seats;

/// This says whether a game counts for the ratings, and if not, why.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ranking {
    Ranked,
    /// The game did not begin in a way that is fair to rate.
    SetUp,
    /// Someone has gone back to a slot of the game.
    Loaded,
}

impl Ranking {
    /// Returns `None` if the game counts.
    pub(super) fn why_unranked(self, rated: &RatedGame) -> Option<&'static str> {
        let has_idler = rated.entrants.iter().any(|each| each.part == Part::SatIdle);
        match self {
            Self::SetUp => Some("set up"),
            Self::Loaded => Some("loaded"),
            Self::Ranked if rated.rates_anyone() => None,
            Self::Ranked if has_idler => Some("a player never moved"),
            Self::Ranked => Some("played from one computer"),
        }
    }
}

pub(super) fn outcome<T: Table>(
    finish: Finish,
    seats: Seats<'_>,
    why_unranked: Option<&str>,
) -> Outcome {
    let verdict = match finish.winners[..] {
        [] => Label::new("drawn", "A draw"),
        [winner] => Label::new("won", format!("{} wins!", name_at(seats, winner))),
        _ => Label::new("shared", "A shared win!"),
    };
    let standings = standings(&finish, seats);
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
fn standings(finish: &Finish, seats: Seats<'_>) -> Vec<Standing> {
    let has_won = |seat| finish.winners.contains(&seat);
    let mut standings = Vec::new();
    for (seat, &score) in Seat::all().zip(&finish.scores) {
        let note = if has_won(seat) { "winner" } else { "" };
        standings.push(Standing {
            seat,
            name: name_at(seats, seat).into(),
            score: score.into(),
            note: note.into(),
            role: None,
            figures: Vec::new(),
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
        if let Some(who) = who_is_at::<T>(seats, seat) {
            let place = merits.iter().filter(|&other| other > merit).count();
            let part = match who {
                Participant::Person(_) => records.part(seat),
                Participant::Bot { .. } => Part::Played,
            };
            let key = records.key(seat);
            entrants.push(Entrant {
                who,
                place,
                part,
                key,
            });
        }
    }

    RatedGame {
        game: T::GAME,
        id,
        entrants,
    }
}

fn who_is_at<T: Table>(seats: Seats<'_>, seat: Seat) -> Option<Participant> {
    if let Some(id) = seats.bot_at(seat) {
        let bot = T::Bot::from_id(id)?;
        return Some(Participant::Bot {
            id: id.into(),
            rating: bot.rating().into(),
        });
    }
    let name = seats.name_at(seat)?.parse().ok()?;
    Some(Participant::Person(name))
}
