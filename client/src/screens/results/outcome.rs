//! These functions read from an outcome what kind of game it was, and who has won.

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{Outcome, Standing};

/// These are the ids of the verdicts that are not a win.
const LOST: &str = "lost";
const DRAWN: &str = "drawn";

pub(super) fn is_team_game(outcome: &Outcome) -> bool {
    outcome.team_score.is_some()
}

pub(super) fn is_draw(outcome: &Outcome) -> bool {
    outcome.verdict.id == DRAWN
}

pub(super) fn standing_of(outcome: &Outcome, seat: Seat) -> Option<&Standing> {
    outcome
        .standings
        .iter()
        .find(|standing| standing.seat == seat)
}

/// Returns a standing's rank, counted from 1. Equal scores share a rank.
pub(super) fn rank_of(outcome: &Outcome, standing: &Standing) -> usize {
    let ahead = outcome
        .standings
        .iter()
        .filter(|other| other.score > standing.score);
    ahead.count() + 1
}

/// A spectator, who has no seat, shares a team's loss but no single player's.
pub(super) fn is_loss_for(outcome: &Outcome, seat: Option<Seat>) -> bool {
    if is_team_game(outcome) {
        outcome.verdict.id == LOST
    } else {
        seat.is_some_and(|seat| is_beaten(outcome, seat))
    }
}

fn is_beaten(outcome: &Outcome, seat: Seat) -> bool {
    let Some(best) = outcome.standings.first() else {
        return false;
    };
    // A win on a tie-break has the same score as the runner-up, so the notes must match too.
    let shares_win = standing_of(outcome, seat)
        .is_some_and(|own| own.score == best.score && own.note == best.note);
    !is_draw(outcome) && !shares_win
}
