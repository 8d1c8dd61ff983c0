//! This module draws each relation as an arrow: a line between two cards, a head and a label.

use super::drawing::{Area, Arrow, Point, Style, Text};
use super::labels::spread_labels;
use super::layout::{LOOP_WIDTH, Layout, Passage, Route};
use super::model::{Relation, RelationKind};
use super::ports::Ports;

/// Each end of a line is straight for this long, so that it can hold an arrowhead.
const STRAIGHT_END: f32 = 16.0;
const POINTS_IN_A_BEND: u8 = 16;
/// A loop leaves its card, and comes back to it, this far under the card's top.
const LOOP_START_Y: f32 = 5.0;
const LOOP_END_Y: f32 = 19.0;

const CLOSED_HEAD: HeadSize = HeadSize {
    length: 13.0,
    half_width: 7.5,
};
const OPEN_HEAD: HeadSize = HeadSize {
    length: 9.0,
    half_width: 4.5,
};

/// The label of a level line stands under the back of its head, moved by this much.
const LEVEL_LABEL_LEFT: f32 = 4.0;
const LEVEL_LABEL_DOWN: f32 = 11.0;
/// The label of any other line stands this far right of the tip, and this far back along the line.
const STEEP_LABEL_RIGHT: f32 = 6.0;
const STEEP_LABEL_BACK: f32 = 10.0;

struct HeadSize {
    length: f32,
    half_width: f32,
}

pub(super) fn draw_arrows(layout: &Layout, relations: &[Relation]) -> Vec<Arrow> {
    let ports = Ports::assign(layout, relations);
    let mut arrows = Vec::new();
    for (index, relation) in relations.iter().enumerate() {
        let from = layout.areas[&relation.from_index];
        let to = layout.areas[&relation.to_index];
        let line = if let Some(route) = layout.routes.get(&index) {
            let start = [
                ports.on_upper_card[&index],
                layout.areas[&route.upper].bottom,
            ];
            let end = [ports.on_lower_card[&index], layout.areas[&route.lower].top];
            let mut line = downward_line(route, start, end);
            if route.upper == relation.to_index {
                line.reverse();
            }
            line
        } else if relation.from_index == relation.to_index {
            loop_line(to)
        } else {
            vec![edge_towards(from, to), edge_towards(to, from)]
        };
        arrows.push(arrow_along(line, relation));
    }
    spread_labels(&mut arrows, layout.areas.values().copied());
    arrows
}

/// Returns the line that follows a route from its upper card to its lower.
fn downward_line(route: &Route, start: Point, end: Point) -> Vec<Point> {
    let [start_x, _] = start;
    let [end_x, end_y] = end;
    let last_stretch = Passage {
        x: end_x,
        top: end_y - STRAIGHT_END,
        bottom: end_y,
    };

    let mut line = vec![start, [start_x, route.upper_row_bottom + STRAIGHT_END]];
    for passage in &route.passages {
        continue_through(&mut line, passage);
    }
    continue_through(&mut line, &last_stretch);
    line
}

/// Bends the line over to the top of the passage, and leads it down to the bottom.
fn continue_through(line: &mut Vec<Point>, passage: &Passage) {
    let [from_x, from_y] = line[line.len() - 1];
    if passage.x != from_x {
        // This is a cubic curve that leaves and arrives upright.
        for step in 1..=POINTS_IN_A_BEND {
            let t = f32::from(step) / f32::from(POINTS_IN_A_BEND);
            let x = from_x + (passage.x - from_x) * t * t * (3.0 - 2.0 * t);
            let y = from_y + (passage.top - from_y) * t * (1.5 - 1.5 * t + t * t);
            line.push([x, y]);
        }
    }
    line.push([passage.x, passage.bottom]);
}

/// Returns the line that leads from a card back to the same card.
fn loop_line(card: Area) -> Vec<Point> {
    let outer_x = card.right + LOOP_WIDTH;
    let start_y = card.top + LOOP_START_Y;
    let end_y = card.top + LOOP_END_Y;
    vec![
        [card.right, start_y],
        [outer_x, start_y],
        [outer_x, end_y],
        [card.right, end_y],
    ]
}

/// Returns where the straight line from the centre of `card` to that of `other` leaves `card`.
fn edge_towards(card: Area, other: Area) -> Point {
    let x = card.centre_x();
    let y = card.centre_y();
    let dx = other.centre_x() - x;
    let dy = other.centre_y() - y;

    let part_to_side = (card.right - x) / dx.abs();
    let part_to_top_or_bottom = (card.bottom - y) / dy.abs();
    let part_inside = part_to_side.min(part_to_top_or_bottom);
    [x + dx * part_inside, y + dy * part_inside]
}

fn arrow_along(line: Vec<Point>, relation: &Relation) -> Arrow {
    let tip = Tip::of(&line);
    let is_closed = relation.kind.is_inheritance();
    let size = if is_closed { CLOSED_HEAD } else { OPEN_HEAD };
    let head = [
        tip.offset(size.length, size.half_width),
        [tip.x, tip.y],
        tip.offset(size.length, -size.half_width),
    ];
    let label = relation.multiplicity.map(|multiplicity| Text {
        at: tip.label_position(),
        text: multiplicity.to_string(),
        style: Style::Plain,
    });

    Arrow {
        ends: [relation.from_index, relation.to_index],
        line,
        is_dashed: relation.kind == RelationKind::Implements,
        head,
        is_closed,
        label,
    }
}

/// A tip is the end of a line, with the unit vector that points back along the line.
struct Tip {
    x: f32,
    y: f32,
    back_x: f32,
    back_y: f32,
}

impl Tip {
    fn of(line: &[Point]) -> Self {
        let [x, y] = line[line.len() - 1];
        let [previous_x, previous_y] = line[line.len() - 2];
        let dx = previous_x - x;
        let dy = previous_y - y;
        let length = dx.hypot(dy).max(1.0);
        Self {
            x,
            y,
            back_x: dx / length,
            back_y: dy / length,
        }
    }

    /// Returns the point that lies so far back along the line, and so far to one side of it.
    fn offset(&self, back: f32, aside: f32) -> Point {
        [
            self.x + self.back_x * back - self.back_y * aside,
            self.y + self.back_y * back + self.back_x * aside,
        ]
    }

    fn label_position(&self) -> Point {
        let is_level = self.back_y == 0.0;
        if is_level {
            let [head_back_x, _] = self.offset(OPEN_HEAD.length, 0.0);
            [head_back_x - LEVEL_LABEL_LEFT, self.y + LEVEL_LABEL_DOWN]
        } else {
            let [_, y] = self.offset(STEEP_LABEL_BACK, 0.0);
            [self.x + STEEP_LABEL_RIGHT, y]
        }
    }
}
