//! Dice: tumbling from a player's seat, lying as they fell, and set aside.

use std::f32::consts::PI;

use egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};
use hordehall_shared::greed::{DICE, Roll};

use super::Scene;
use crate::art::palette::*;
use crate::art::scatter;
use crate::games::table::{CENTRE, arrive};
use crate::ui::BODY;

const SIDE: f32 = 34.0;
const SMALL_SIDE: f32 = 15.0;
const SPACING: f32 = 46.0;
/// The share of a roll's time after which the dice lie still and the scoring ones rise.
const LANDED: f32 = 0.72;
/// More than fit between the seats.
const MAX_SET_ASIDE: usize = 14;

/// `progress` is 1 for dice that lie still.
pub(super) fn draw_thrown(scene: &Scene<'_>, roll: Roll, from: Pos2, progress: f32) {
    let count = roll.dice().count();
    for (nth, (die, scores)) in roll.dice().enumerate() {
        let rest = place(nth, count);
        let flight = (progress / (LANDED - 0.04 * nth as f32)).min(1.0);
        if flight < 1.0 {
            // Each quarter turn narrows the die and brings up another face.
            let turns = (1.0 - flight).powf(1.6) * (7 + nth) as f32;
            let face = if turns < 0.5 {
                die.face()
            } else {
                (scatter(nth as i32, turns.round() as i32, roll.points()) % 6) as u8 + 1
            };
            let squash = 0.55 + 0.45 * (turns * PI).cos().abs();
            let size = if (turns.round() as usize + nth).is_multiple_of(2) {
                vec2(squash, 1.0)
            } else {
                vec2(1.0, squash)
            };
            let bounce = (flight * PI * 3.0).sin().abs() * (1.0 - flight) * 34.0;
            draw(
                scene,
                from.lerp(rest, arrive(flight, 0.0, 1.0)) - vec2(0.0, bounce),
                size * SIDE,
                face,
                BONE,
            );
        } else if progress < LANDED + 0.08 {
            draw(scene, rest, Vec2::splat(SIDE), die.face(), BONE);
        } else if scores {
            let risen = rest - vec2(0.0, 9.0 * arrive(progress, LANDED + 0.08, 1.0));
            scene.tile(
                Rect::from_center_size(risen + vec2(0.0, 1.0), vec2(SIDE + 6.0, SIDE + 9.0)),
                GOLD,
            );
            draw(scene, risen, Vec2::splat(SIDE), die.face(), BONE);
        } else {
            draw(scene, rest, Vec2::splat(SIDE), die.face(), ASH);
        }
    }
    if progress >= LANDED + 0.08 && roll.points() > 0 {
        scene.text(
            pos2(CENTRE.x, 83.0),
            &format!("+{}", roll.points()),
            BODY,
            GOLD,
        );
    }
}

/// Five dim dice, before a turn's first roll.
pub(super) fn draw_waiting(scene: &Scene<'_>) {
    for nth in 0..DICE {
        draw(
            scene,
            place(nth, DICE),
            Vec2::splat(SIDE),
            nth as u8 + 1,
            ASH,
        );
    }
}

/// The dice that scored in a turn's earlier rolls, with a gap between rolls.
pub(super) fn draw_set_aside(scene: &Scene<'_>, rolls: &[Roll]) {
    let faces = |roll: &Roll| {
        roll.dice()
            .filter(|&(_, scores)| scores)
            .map(|(die, _)| Some(die.face()))
            .chain([None])
            .collect::<Vec<_>>()
    };
    let mut row: Vec<Option<u8>> = rolls.iter().flat_map(faces).collect();
    row.pop();
    let row = &row[row.len().saturating_sub(MAX_SET_ASIDE)..];
    for (nth, face) in row
        .iter()
        .enumerate()
        .filter_map(|(nth, face)| Some((nth, (*face)?)))
    {
        draw_small(
            scene,
            pos2(
                CENTRE.x + (nth as f32 - (row.len() - 1) as f32 / 2.0) * 18.0,
                64.0,
            ),
            face,
        );
    }
}

pub(super) fn draw_small(scene: &Scene<'_>, centre: Pos2, face: u8) {
    draw(scene, centre, Vec2::splat(SMALL_SIDE), face, BONE);
}

fn place(nth: usize, count: usize) -> Pos2 {
    pos2(
        CENTRE.x + (nth as f32 - (count - 1) as f32 / 2.0) * SPACING,
        CENTRE.y + 2.0,
    )
}

fn draw(scene: &Scene<'_>, centre: Pos2, size: Vec2, face: u8, colour: Color32) {
    let top = Rect::from_min_size((centre - size / 2.0).round(), size.round());
    let depth = vec2(0.0, (size.max_elem() / 12.0).round());
    scene.tile(top.union(top.translate(depth)).expand(1.0), INK);
    scene.tile(
        top.translate(depth),
        if colour == BONE { ASH } else { SLATE },
    );
    scene.tile(top, colour);

    let pips: &[(f32, f32)] = match face {
        1 => &[(0.0, 0.0)],
        2 => &[(1.0, -1.0), (-1.0, 1.0)],
        3 => &[(1.0, -1.0), (0.0, 0.0), (-1.0, 1.0)],
        4 => &[(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)],
        5 => &[
            (-1.0, -1.0),
            (1.0, -1.0),
            (0.0, 0.0),
            (-1.0, 1.0),
            (1.0, 1.0),
        ],
        6 => &[
            (-1.0, -1.0),
            (1.0, -1.0),
            (-1.0, 0.0),
            (1.0, 0.0),
            (-1.0, 1.0),
            (1.0, 1.0),
        ],
        _ => &[],
    };
    for &(x, y) in pips {
        let pip = Rect::from_center_size(
            top.center() + vec2(x, y) * (size * 0.27).round(),
            (size * 0.18).round(),
        );
        let colour = if face == 1 { RED } else { INK };
        if pip.width() > 3.0 {
            scene.tile(pip, colour);
        } else {
            scene.fill(pip, colour);
        }
    }
}
