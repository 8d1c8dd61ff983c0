//! The middle of the table shows the turn that is being played: its dice, points and news.

use egui::{Pos2, pos2, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::greed::{Event, Greed, Roll, Selection, View, classic, farkle};

use super::dice::{self, Throw};
use super::words;
use crate::art::palette::{BONE, GOLD, LIME, MIST, ORANGE};
use crate::games::table::{CENTRE, TableScene, ease_out};
use crate::ui::{BODY, LARGE};

const POINTS_POSITION: Pos2 = pos2(CENTRE.x, 163.0);

/// Draws the current event or else the dice as they lie, of which `picking` may wait for a pick.
pub(super) fn draw(scene: &TableScene<'_, Greed>, picking: Option<Throw>) {
    let before = scene.view_before;
    let draw_set_aside =
        |rolls: &[Roll]| dice::draw_set_aside(scene, rolls, scene.view.rules.variant);
    match scene.current_event() {
        Some(&Event::Rolled { seat, roll }) => {
            draw_set_aside(&before.rolls);
            dice::draw_throw(
                scene,
                as_classic(roll),
                scene.seat_position(seat),
                scene.progress,
            );
            draw_points_at_risk(scene, before.at_risk());
        }
        Some(&Event::Threw { seat, roll }) => {
            let rolls = rolls_shown(scene);
            draw_set_aside(&rolls);
            dice::draw_throw(
                scene,
                as_farkle(roll),
                scene.seat_position(seat),
                scene.progress,
            );
            draw_points_at_risk(scene, rolls.iter().filter_map(farkle::points).sum());
        }
        Some(&Event::Kept { dice: kept, .. }) => {
            draw_set_aside(&before.rolls);
            dice::draw_at_rest(scene, as_farkle(kept));
            draw_points_at_risk(scene, before.at_risk());
        }
        Some(&Event::Bust { lost, too_low, .. }) => {
            draw_set_aside(&rolls_shown(scene));
            match scene.events_shown.last() {
                Some(&Event::Rolled { roll, .. }) => dice::draw_at_rest(scene, as_classic(roll)),
                Some(&Event::Threw { roll, .. }) => dice::draw_at_rest(scene, as_farkle(roll)),
                _ => {}
            }
            scene.banner("Bust!", Some(&words::why_bust(lost, too_low)), ORANGE);
        }
        Some(&Event::Banked { seat, points, .. }) => {
            draw_set_aside(&rolls_shown(scene));
            draw_banked_points(scene, seat, points);
        }
        Some(&Event::LastRound { seat }) => {
            let detail = format!(
                "{} has reached {}",
                scene.context.name_of(seat),
                before.rules.target
            );
            scene.banner("Last round!", Some(&detail), GOLD);
        }
        None => {
            draw_dice_at_rest(scene, scene.view, picking);
            draw_points_at_risk(
                scene,
                scene.view.at_risk() + picking.map_or(0, |throw| throw.points),
            );
            if picking.is_some_and(|throw| throw.points == 0) {
                scene.prompt("Keep only dice that score, and at least one", ORANGE);
            } else {
                draw_prompt(scene);
            }
        }
    }
}

fn as_classic(roll: Roll) -> Throw {
    Throw {
        roll,
        raised: classic::scoring_dice(&roll),
        points: classic::points(&roll),
    }
}

fn as_farkle(roll: Roll) -> Throw {
    let keep = farkle::richest_keep(&roll);
    Throw {
        roll,
        raised: keep.map_or(Selection::default(), |keep| keep.selection),
        points: keep.map_or(0, |keep| keep.points),
    }
}

/// Returns the turn's rolls as far as they have been shown, with any dice that were kept just now.
fn rolls_shown(scene: &TableScene<'_, Greed>) -> Vec<Roll> {
    let mut rolls = scene.view_before.rolls.clone();
    for event in scene.events_shown {
        if let Event::Kept { dice, .. } = event {
            rolls.push(*dice);
        }
    }
    rolls
}

fn draw_dice_at_rest(scene: &TableScene<'_, Greed>, view: &View, picking: Option<Throw>) {
    let variant = view.rules.variant;
    match (picking, view.rolls.split_last()) {
        (Some(throw), _) => {
            dice::draw_set_aside(scene, &view.rolls, variant);
            dice::draw_at_rest(scene, throw);
        }
        (None, Some((&last, earlier))) => {
            dice::draw_set_aside(scene, earlier, variant);
            dice::draw_at_rest(scene, as_classic(last));
        }
        (None, None) => dice::draw_unrolled(scene, variant.dice()),
    }
}

fn draw_points_at_risk(scene: &TableScene<'_, Greed>, points: u32) {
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
    let colour = if scene.context.is_you(seat) {
        GOLD
    } else {
        BONE
    };
    scene.prompt(&text, colour);
}
