//! This module draws dice as they tumble from a player's seat, lie on the table, or are set aside.

use std::f32::consts::PI;

use egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};
use hordehall_shared::greed::{Roll, Selection, Variant, classic};

use crate::art::hash_at;
use crate::art::palette::{ASH, BONE, GOLD, INK, RED, SLATE};
use crate::games::table::{CENTRE, ease_out, offset_in_row};
use crate::ui::{BODY, Brush};

const SIZE: Vec2 = Vec2::splat(34.0);
const SPACING: f32 = 43.0;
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

/// This is a roll on the table, with those of its dice that count.
#[derive(Clone, Copy)]
pub(super) struct Throw {
    pub roll: Roll,
    pub raised: Selection,
    pub points: u32,
}

/// Draws a roll that is thrown from `from`, as `progress` goes from 0 to 1.
pub(super) fn draw_throw(brush: &Brush<'_>, throw: Throw, from: Pos2, progress: f32) {
    let roll = throw.roll;
    let count = roll.dice().len();
    for (index, die) in roll.dice().iter().enumerate() {
        let face = die.face();
        let rest = resting_position(index, count);
        let lands_at = LANDED - LANDING_GAP * index as f32;
        let flight = progress / lands_at;

        if flight < 1.0 {
            let tumble = Tumble::new(index, face, flight);
            let on_table = from.lerp(rest, ease_out(flight, 0.0, 1.0));
            let centre = on_table - vec2(0.0, tumble.height);
            draw_die(brush, centre, tumble.size, tumble.face, BRIGHT);
        } else if progress < SCORED {
            draw_die(brush, rest, SIZE, face, BRIGHT);
        } else if throw.raised.contains(index) {
            let risen = rest - vec2(0.0, RISE * ease_out(progress, SCORED, 1.0));
            let glow = Rect::from_center_size(risen + vec2(0.0, 1.0), SIZE + vec2(6.0, 9.0));
            brush.fill_rounded(glow, GOLD);
            draw_die(brush, risen, SIZE, face, BRIGHT);
        } else {
            draw_die(brush, rest, SIZE, face, DIM);
        }
    }

    if progress >= SCORED && throw.points > 0 {
        let text = format!("+{}", throw.points);
        brush.outlined_text(pos2(CENTRE.x, 83.0), &text, BODY, GOLD);
    }
}

pub(super) fn draw_at_rest(brush: &Brush<'_>, throw: Throw) {
    draw_throw(brush, throw, CENTRE, 1.0);
}

/// Returns where a die can be clicked, whether it lies or is raised.
pub(super) fn place_of(index: usize, count: usize) -> Rect {
    let centre = resting_position(index, count) - vec2(0.0, RISE / 2.0);
    Rect::from_center_size(centre, SIZE + vec2(6.0, RISE + 6.0))
}

/// This is how a die looks at one moment of its flight.
struct Tumble {
    face: u8,
    size: Vec2,
    height: f32,
}

impl Tumble {
    /// Each quarter turn narrows the die and brings up another face. `flight` goes from 0 to 1.
    fn new(index: usize, final_face: u8, flight: f32) -> Self {
        let flight_left = 1.0 - flight;
        let turns_left = flight_left.powf(1.6) * (MIN_QUARTER_TURNS + index) as f32;
        let nearest_turn = turns_left.round();

        let face = if turns_left < 0.5 {
            final_face
        } else {
            let noise = hash_at(index as i32, nearest_turn as i32, final_face.into());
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

/// Draws dim dice, which wait for a turn's first roll.
pub(super) fn draw_unrolled(brush: &Brush<'_>, count: usize) {
    for index in 0..count {
        let face = index as u8 + 1;
        draw_die(brush, resting_position(index, count), SIZE, face, DIM);
    }
}

/// Draws the dice that scored in a turn's earlier rolls, with a gap between rolls.
pub(super) fn draw_set_aside(brush: &Brush<'_>, rolls: &[Roll], variant: Variant) {
    let mut slots: Vec<Option<u8>> = Vec::new();
    for (index, roll) in rolls.iter().enumerate() {
        if index > 0 {
            slots.push(None);
        }
        for (place, die) in roll.dice().iter().enumerate() {
            if variant == Variant::Farkle || classic::scoring_dice(roll).contains(place) {
                slots.push(Some(die.face()));
            }
        }
    }

    let latest = &slots[slots.len().saturating_sub(MAX_SET_ASIDE)..];
    for (index, &slot) in latest.iter().enumerate() {
        if let Some(face) = slot {
            let x = CENTRE.x + offset_in_row(index, latest.len(), SMALL_SPACING);
            draw_small(brush, pos2(x, 64.0), face);
        }
    }
}

pub(super) fn draw_small(brush: &Brush<'_>, centre: Pos2, face: u8) {
    draw_die(brush, centre, SMALL_SIZE, face, BRIGHT);
}

pub(super) fn draw_sized(brush: &Brush<'_>, centre: Pos2, side: f32, face: u8) {
    draw_die(brush, centre, Vec2::splat(side), face, BRIGHT);
}

fn resting_position(index: usize, count: usize) -> Pos2 {
    CENTRE + vec2(offset_in_row(index, count, SPACING), 2.0)
}

fn draw_die(brush: &Brush<'_>, centre: Pos2, size: Vec2, face: u8, colours: Colours) {
    let top = Rect::from_min_size((centre - size / 2.0).round(), size.round());
    let depth = (size.max_elem() / 12.0).round();
    let side = top.translate(vec2(0.0, depth));
    brush.fill_rounded(top.union(side).expand(1.0), INK);
    brush.fill_rounded(side, colours.side);
    brush.fill_rounded(top, colours.top);

    let pip_spacing = (size * 0.27).round();
    let pip_size = (size * 0.18).round();
    let pip_colour = if face == 1 { RED } else { INK };
    for &offset in pips(face) {
        let pip = Rect::from_center_size(top.center() + offset * pip_spacing, pip_size);
        // A small pip without its corners would be a cross.
        if pip.width() > 3.0 {
            brush.fill_rounded(pip, pip_colour);
        } else {
            brush.fill(pip, pip_colour);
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
