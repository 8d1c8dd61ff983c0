//! This module draws dice as they tumble from a player's seat, lie on the table, or are set aside.

use std::f32::consts::PI;

use egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};
use hordehall_shared::greed::{DICE, Greed, Roll};

use crate::art::hash_at;
use crate::art::palette::{ASH, BONE, GOLD, INK, RED, SLATE};
use crate::games::table::{CENTRE, TableScene, ease_out, offset_in_row};
use crate::ui::BODY;

const SIZE: Vec2 = Vec2::splat(34.0);
const SPACING: f32 = 46.0;
const SMALL_SIZE: Vec2 = Vec2::splat(15.0);
const SMALL_SPACING: f32 = 18.0;
/// No more small dice and gaps than this fit between the seats.
const MAX_SET_ASIDE: usize = 14;

/// All the dice lie still after this share of a roll's time.
const LANDED: f32 = 0.72;
/// Each die lands this much sooner than the one to its left.
const LANDING_GAP: f32 = 0.04;
/// After this share of a roll's time, the dice that score rise and the others go dim.
const SCORED: f32 = LANDED + 0.08;
const RISE: f32 = 9.0;
const BOUNCES: f32 = 3.0;
const BOUNCE_HEIGHT: f32 = 34.0;
const MIN_QUARTER_TURNS: usize = 7;

#[derive(Clone, Copy)]
struct Colours {
    top: Color32,
    side: Color32,
}

const BRIGHT: Colours = Colours {
    top: BONE,
    side: ASH,
};
const DIM: Colours = Colours {
    top: ASH,
    side: SLATE,
};

/// Draws a roll that is thrown from `from`, as `progress` goes from 0 to 1.
pub(super) fn draw_throw(scene: &TableScene<'_, Greed>, roll: Roll, from: Pos2, progress: f32) {
    let count = roll.dice().count();
    for (index, (die, scores)) in roll.dice().enumerate() {
        let face = die.face();
        let rest = resting_position(index, count);
        let lands_at = LANDED - LANDING_GAP * index as f32;
        let flight = progress / lands_at;

        if flight < 1.0 {
            let tumble = Tumble::new(roll, index, face, flight);
            let on_table = from.lerp(rest, ease_out(flight, 0.0, 1.0));
            let centre = on_table - vec2(0.0, tumble.height);
            draw_die(scene, centre, tumble.size, tumble.face, BRIGHT);
        } else if progress < SCORED {
            draw_die(scene, rest, SIZE, face, BRIGHT);
        } else if scores {
            let risen = rest - vec2(0.0, RISE * ease_out(progress, SCORED, 1.0));
            let glow = Rect::from_center_size(risen + vec2(0.0, 1.0), SIZE + vec2(6.0, 9.0));
            scene.fill_rounded(glow, GOLD);
            draw_die(scene, risen, SIZE, face, BRIGHT);
        } else {
            draw_die(scene, rest, SIZE, face, DIM);
        }
    }

    if progress >= SCORED && roll.points() > 0 {
        let text = format!("+{}", roll.points());
        scene.outlined_text(pos2(CENTRE.x, 83.0), &text, BODY, GOLD);
    }
}

pub(super) fn draw_at_rest(scene: &TableScene<'_, Greed>, roll: Roll) {
    draw_throw(scene, roll, CENTRE, 1.0);
}

/// This is how a die looks at one moment of its flight.
struct Tumble {
    face: u8,
    size: Vec2,
    height: f32,
}

impl Tumble {
    /// Each quarter turn narrows the die and brings up another face. `flight` goes from 0 to 1.
    fn new(roll: Roll, index: usize, final_face: u8, flight: f32) -> Self {
        let flight_left = 1.0 - flight;
        let turns_left = flight_left.powf(1.6) * (MIN_QUARTER_TURNS + index) as f32;
        let nearest_turn = turns_left.round();

        let face = if turns_left < 0.5 {
            final_face
        } else {
            let noise = hash_at(index as i32, nearest_turn as i32, roll.points());
            (noise % 6) as u8 + 1
        };

        let squash = 0.55 + 0.45 * (turns_left * PI).cos().abs();
        let turns_sideways = (nearest_turn as usize + index).is_multiple_of(2);
        let scale = if turns_sideways {
            vec2(squash, 1.0)
        } else {
            vec2(1.0, squash)
        };

        let bounce = (flight * PI * BOUNCES).sin().abs();
        Self {
            face,
            size: scale * SIZE,
            height: bounce * flight_left * BOUNCE_HEIGHT,
        }
    }
}

/// Draws five dim dice, which wait for a turn's first roll.
pub(super) fn draw_unrolled(scene: &TableScene<'_, Greed>) {
    for index in 0..DICE {
        let face = index as u8 + 1;
        draw_die(scene, resting_position(index, DICE), SIZE, face, DIM);
    }
}

/// Draws the dice that scored in a turn's earlier rolls, with a gap between rolls.
pub(super) fn draw_set_aside(scene: &TableScene<'_, Greed>, rolls: &[Roll]) {
    let mut slots: Vec<Option<u8>> = Vec::new();
    for (index, roll) in rolls.iter().enumerate() {
        if index > 0 {
            slots.push(None);
        }
        for (die, scores) in roll.dice() {
            if scores {
                slots.push(Some(die.face()));
            }
        }
    }

    let latest = &slots[slots.len().saturating_sub(MAX_SET_ASIDE)..];
    for (index, &slot) in latest.iter().enumerate() {
        if let Some(face) = slot {
            let x = CENTRE.x + offset_in_row(index, latest.len(), SMALL_SPACING);
            draw_small(scene, pos2(x, 64.0), face);
        }
    }
}

pub(super) fn draw_small(scene: &TableScene<'_, Greed>, centre: Pos2, face: u8) {
    draw_die(scene, centre, SMALL_SIZE, face, BRIGHT);
}

fn resting_position(index: usize, count: usize) -> Pos2 {
    CENTRE + vec2(offset_in_row(index, count, SPACING), 2.0)
}

fn draw_die(scene: &TableScene<'_, Greed>, centre: Pos2, size: Vec2, face: u8, colours: Colours) {
    let top = Rect::from_min_size((centre - size / 2.0).round(), size.round());
    let depth = (size.max_elem() / 12.0).round();
    let side = top.translate(vec2(0.0, depth));
    scene.fill_rounded(top.union(side).expand(1.0), INK);
    scene.fill_rounded(side, colours.side);
    scene.fill_rounded(top, colours.top);

    let pip_spacing = (size * 0.27).round();
    let pip_size = (size * 0.18).round();
    let pip_colour = if face == 1 { RED } else { INK };
    for &offset in pips(face) {
        let pip = Rect::from_center_size(top.center() + offset * pip_spacing, pip_size);
        // A small pip without its corners would be a cross.
        if pip.width() > 3.0 {
            scene.fill_rounded(pip, pip_colour);
        } else {
            scene.fill(pip, pip_colour);
        }
    }
}

/// Returns where a face's pips are, as steps from its middle.
fn pips(face: u8) -> &'static [Vec2] {
    const TOP_LEFT: Vec2 = vec2(-1.0, -1.0);
    const TOP_RIGHT: Vec2 = vec2(1.0, -1.0);
    const LEFT: Vec2 = vec2(-1.0, 0.0);
    const MIDDLE: Vec2 = vec2(0.0, 0.0);
    const RIGHT: Vec2 = vec2(1.0, 0.0);
    const BOTTOM_LEFT: Vec2 = vec2(-1.0, 1.0);
    const BOTTOM_RIGHT: Vec2 = vec2(1.0, 1.0);

    match face {
        1 => &[MIDDLE],
        2 => &[TOP_RIGHT, BOTTOM_LEFT],
        3 => &[TOP_RIGHT, MIDDLE, BOTTOM_LEFT],
        4 => &[TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT],
        5 => &[TOP_LEFT, TOP_RIGHT, MIDDLE, BOTTOM_LEFT, BOTTOM_RIGHT],
        6 => &[TOP_LEFT, TOP_RIGHT, LEFT, RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT],
        _ => &[],
    }
}
