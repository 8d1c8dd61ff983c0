//! A finished game with its players' names: for the end screen, and for their ratings.

use std::cmp::Reverse;

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{Label, Outcome, Standing};
use hordehall_shared::table::{Bot, Finish, Table};

use crate::ratings::{self, Entrant, RatedGame, Who};
use crate::rooms::{GameId, Roster};

/// `unranked` says why, if it is.
pub(super) fn outcome<T: Table>(
    finish: Finish,
    roster: &Roster,
    unranked: Option<&str>,
) -> Outcome {
    let name = |seat| roster.name_at(seat).unwrap_or("Nobody").to_owned();
    let verdict = match &finish.winners[..] {
        [] => Label::new("drawn", "A draw"),
        [winner] => Label::new("won", format!("{} wins!", name(*winner))),
        _ => Label::new("shared", "A shared win!"),
    };
    let standings = Seat::all().zip(finish.scores).map(|(seat, score)| {
        let note = if finish.winners.contains(&seat) {
            "winner"
        } else {
            ""
        };
        Standing {
            seat,
            name: name(seat),
            score: score.into(),
            note: note.into(),
            role: None,
            figures: Vec::new(),
        }
    });
    let mut standings: Vec<Standing> = standings.collect();
    standings.sort_by_key(|standing| (Reverse(standing.score), standing.note.is_empty()));
    let detail = unranked.map_or(finish.detail.clone(), |why| {
        format!("{} ({why}, so unranked)", finish.detail)
    });
    let mode = unranked
        .is_none()
        .then(|| Label::new(ratings::board_id(T::GAME.id()), T::GAME.title()));
    Outcome {
        verdict,
        detail,
        team_score: None,
        mode,
        standings,
    }
}

/// Whoever has left still takes their result. A seat whose player was put out is passed over, and
/// `None` is a game in which that leaves nobody to have played against.
pub(super) fn rated<T: Table>(finish: &Finish, roster: &Roster, id: GameId) -> Option<RatedGame> {
    let merits: Vec<_> = Seat::all()
        .zip(&finish.scores)
        .map(|(seat, score)| (finish.winners.contains(&seat), score))
        .collect();
    let entrant = |(seat, merit): (Seat, &(bool, &u32))| {
        let who = match roster.bot(seat) {
            Some(id) => Who::Bot {
                id: id.into(),
                rating: T::Bot::from_id(id)?.rating().into(),
            },
            None => Who::Person(roster.name_at(seat)?.parse().ok()?),
        };
        Some(Entrant {
            who,
            place: merits.iter().filter(|&other| other > merit).count(),
        })
    };
    let entrants: Vec<Entrant> = Seat::all().zip(&merits).filter_map(entrant).collect();
    (entrants.len() > 1).then_some(RatedGame {
        game: T::GAME,
        id,
        entrants,
    })
}
