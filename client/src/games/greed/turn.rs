//! The middle of the table shows the turn that is being played: its dice, points and news.

use egui::{Pos2, pos2, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::greed::{Event, Greed, Roll, TARGET};

use super::{dice, words};
use crate::art::palette::{BONE, GOLD, LIME, MIST, ORANGE};
use crate::games::table::{CENTRE, TableScene, ease_out};
use crate::ui::{BODY, LARGE};

const POINTS_POSITION: Pos2 = pos2(CENTRE.x, 160.0);

#[derive(Default)]
pub(super) struct TurnDisplay {
    /// A bust shows the roll that caused it, and no view holds that.
    last_roll: Option<Roll>,
}

impl TurnDisplay {
    pub(super) fn draw(&mut self, scene: &TableScene<'_, Greed>) {
        match scene.current_event() {
            Some(&Event::Rolled { seat, roll }) => {
                self.last_roll = Some(roll);
                dice::draw_set_aside(scene, &scene.view_before.rolls);
                dice::draw_throw(scene, roll, scene.seat_position(seat), scene.progress);
                draw_points_at_risk(scene);
            }
            Some(&Event::Bust { lost, too_low, .. }) => {
                dice::draw_set_aside(scene, &scene.view_before.rolls);
                if let Some(roll) = self.last_roll {
                    dice::draw_at_rest(scene, roll);
                }
                let reason = words::why_bust(lost, too_low);
                scene.banner("Bust!", Some(&reason), ORANGE);
            }
            Some(&Event::Banked { seat, points, .. }) => {
                draw_rolls_so_far(scene);
                draw_banked_points(scene, seat, points);
            }
            Some(&Event::LastRound { seat }) => {
                let detail = format!("{} has reached {TARGET}", scene.context.name_of(seat));
                scene.banner("Last round!", Some(&detail), GOLD);
            }
            None => {
                draw_rolls_so_far(scene);
                draw_points_at_risk(scene);
                draw_prompt(scene);
            }
        }
    }
}

fn draw_rolls_so_far(scene: &TableScene<'_, Greed>) {
    match scene.view_before.rolls.split_last() {
        Some((&last, earlier)) => {
            dice::draw_set_aside(scene, earlier);
            dice::draw_at_rest(scene, last);
        }
        None => dice::draw_unrolled(scene),
    }
}

fn draw_points_at_risk(scene: &TableScene<'_, Greed>) {
    let points = scene.view_before.at_risk();
    if points > 0 {
        scene.outlined_text(POINTS_POSITION, &points.to_string(), LARGE, GOLD);
        scene.outlined_text(POINTS_POSITION + vec2(0.0, 17.0), "at risk", BODY, MIST);
    }
}

/// Draws the points as they fly to the player who banked them.
fn draw_banked_points(scene: &TableScene<'_, Greed>, seat: Seat, points: u32) {
    let travelled = ease_out(scene.progress, 0.2, 1.0);
    let position = POINTS_POSITION.lerp(scene.seat_position(seat), travelled);
    scene.outlined_text(position, &format!("+{points}"), LARGE, LIME);
}

fn draw_prompt(scene: &TableScene<'_, Greed>) {
    let view = scene.view;
    let Some(seat) = view.turn else {
        return;
    };
    let text = words::prompt(view, seat, scene.context);
    let colour = if view.viewer == Some(seat) {
        GOLD
    } else {
        BONE
    };
    scene.prompt(&text, colour);
}
