//! The podium opens the results. It shows who has won, or the team as it ended, under the verdict.

use std::f32::consts::PI;

use egui::{Align2, Color32, Pos2, Rect, pos2, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{Outcome, Record, Standing};

use super::outcome::{has_won, is_loss_for, is_team_game, report_of, standing_of};
use crate::art::hash_at;
use crate::art::palette::{self, BARK, BONE, DEEP, GOLD, INK, LIME, MIST, ORANGE, TAN, WINE};
use crate::game_screen::RoomContext;
use crate::ui::{self, BODY, Brush, LARGE};

const MAX_FIGURES: usize = 4;
const FIGURE_PITCH: f32 = 46.0;
/// The figures have this much of the width, and the words have the rest.
const FIGURES_WIDTH: f32 = 200.0;
const STEP_HEIGHT: f32 = 9.0;
const RISING_SECONDS: f32 = 0.35;
const CONFETTI_PIECES: i32 = 70;

/// `seconds` have passed since the results began to show.
pub(super) fn draw(
    brush: &Brush<'_>,
    place: Rect,
    context: &RoomContext<'_>,
    outcome: &Outcome,
    seconds: f32,
) {
    let brush = &brush.within(place);
    let winners: Vec<&Standing> = outcome
        .standings
        .iter()
        .filter(|each| has_won(context, each.seat))
        .collect();
    let is_defeat = is_team_game(outcome) && winners.is_empty();
    brush.fill(
        place,
        if is_defeat {
            WINE.lerp_to_gamma(INK, 0.5)
        } else {
            DEEP
        },
    );
    if !winners.is_empty() {
        draw_confetti(brush, place, seconds);
    }

    let shown = if winners.is_empty() {
        outcome.standings.iter().collect()
    } else {
        winners
    };
    let count = shown.len().min(MAX_FIGURES);
    for (index, standing) in shown.into_iter().take(count).enumerate() {
        let x = place.left()
            + FIGURES_WIDTH / 2.0
            + (index as f32 - (count - 1) as f32 / 2.0) * FIGURE_PITCH;
        let sunk = (1.0 - seconds / RISING_SECONDS).max(0.0) * place.height();
        draw_on_step(
            brush,
            pos2(x, place.bottom() + sunk),
            context,
            standing,
            seconds,
        );
    }
    draw_words(
        brush,
        place.with_min_x(place.left() + FIGURES_WIDTH),
        context,
        outcome,
    );
}

fn draw_on_step(
    brush: &Brush<'_>,
    foot: Pos2,
    context: &RoomContext<'_>,
    standing: &Standing,
    seconds: f32,
) {
    let step = Align2::CENTER_BOTTOM.anchor_size(foot, vec2(FIGURE_PITCH, STEP_HEIGHT));
    brush.fill(step, BARK);
    brush.fill(step.with_max_y(step.top() + 2.0), TAN);

    let seat = standing.seat;
    let report = report_of(context, seat);
    let is_winner = has_won(context, seat);
    let role = standing.role.as_ref().map(|role| role.id.as_str());
    let figure = match report.and_then(|report| report.felled_by.as_ref()) {
        Some(_) if !is_winner => brush.assets.art.figure("grave"),
        _ => brush
            .assets
            .art
            .player(seat, role.or_else(|| context.figure_name_of(seat))),
    };
    let beat = seconds * 3.0 + f32::from(seat.0) * 0.4;
    let hop = if is_winner {
        (beat * PI).sin().abs() * 4.0
    } else {
        0.0
    };
    let sprite = figure.frame(0);
    let centre = step.center_top() - vec2(0.0, sprite.height as f32 + hop - 2.0);
    brush.sprite(sprite, centre, 2.0, Color32::WHITE);
    if is_winner {
        brush.figure(
            "crown",
            centre - vec2(0.0, sprite.height as f32 + 5.0),
            2.0,
            Color32::WHITE,
        );
    }
}

fn draw_confetti(brush: &Brush<'_>, place: Rect, seconds: f32) {
    const SALT: u32 = 11;
    for piece in 0..CONFETTI_PIECES {
        let [across, down, pace, colour] = hash_at(piece, 0, SALT).to_le_bytes();
        let fallen = f32::from(down) + seconds * (14.0 + f32::from(pace % 20));
        let sway = (fallen / 9.0).sin() * 4.0;
        let at = place.min
            + vec2(
                f32::from(across) / 255.0 * place.width() + sway,
                fallen % place.height(),
            );
        let tint = palette::player(Seat(colour % 9));
        brush.fill(
            Rect::from_min_size(at, vec2(2.0, 2.0)),
            tint.gamma_multiply(0.8),
        );
    }
}

fn draw_words(brush: &Brush<'_>, place: Rect, context: &RoomContext<'_>, outcome: &Outcome) {
    let centre = place.center();
    let colour = if is_loss_for(context, outcome) && is_team_game(outcome) {
        ORANGE
    } else {
        GOLD
    };
    brush.outlined_text(
        centre - vec2(0.0, 19.0),
        &outcome.verdict.text,
        LARGE,
        colour,
    );
    let detail = ui::shortened(brush.painter.ctx(), &outcome.detail, place.width());
    brush.outlined_text(centre + vec2(0.0, 4.0), &detail, BODY, MIST);

    let under = centre + vec2(0.0, 20.0);
    if let Some(score) = outcome.team_score {
        brush.outlined_text(under, &format!("Team score {score}"), BODY, BONE);
    } else if let Some(record) = own_record(context, outcome) {
        let rating = format!("Your rating: {} ({:+})", record.rating, record.change);
        let colour = if record.change < 0 { ORANGE } else { LIME };
        brush.outlined_text(under, &rating, BODY, colour);
    }
}

/// Returns our own rating, after a game that counted for it.
fn own_record<'a>(context: &RoomContext<'a>, outcome: &Outcome) -> Option<&'a Record> {
    standing_of(outcome, context.seat?)?;
    outcome.mode.as_ref()?;
    let mut records = context.server.state.records.iter();
    records.find(|record| record.game == context.room.game)
}
