//! These functions read from an outcome what kind of game it was, and who has won.

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{Outcome, Report, Standing};

use crate::game_screen::RoomContext;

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

pub(super) fn report_of<'a>(context: &RoomContext<'a>, seat: Seat) -> Option<&'a Report> {
    context
        .party()
        .reports
        .iter()
        .find(|report| report.seat == seat)
}

pub(super) fn has_won(context: &RoomContext<'_>, seat: Seat) -> bool {
    report_of(context, seat).is_some_and(|report| report.has_won)
}

/// A spectator, who has no seat, shares a team's loss but no single player's.
pub(super) fn is_loss_for(context: &RoomContext<'_>, outcome: &Outcome) -> bool {
    if is_team_game(outcome) {
        return outcome.verdict.id == LOST;
    }
    !is_draw(outcome) && context.seat.is_some_and(|seat| !has_won(context, seat))
}
