//! This module decides where the cards go, and the way of each line between them.
//!
//! `graph` splits the diagram into connected parts, `rows` places each part in rows, and the parts
//! are then packed side by side. Cards and relations are known by their indexes in the design.

mod graph;
mod rows;
mod widths;

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use super::drawing::{Area, Point, Size};
use super::model::Relation;
use graph::{Edge, Graph};

/// A part with more relations is placed by its inheritance alone, as `dagre` would take minutes.
const MAX_RELATIONS_IN_PART: usize = 300;
const CARD_GAP: f32 = 36.0;
/// A line that leads back to its own card reaches this far out from the card's side.
pub(super) const LOOP_WIDTH: f32 = 26.0;
const MARGIN: f32 = 20.0;
const SCREEN_ASPECT_RATIO: f32 = 16.0 / 9.0;

#[derive(Default)]
pub(super) struct Layout {
    pub size: Size,
    pub areas: BTreeMap<usize, Area>,
    /// Only the relations that had a say in the placing have a route.
    pub routes: BTreeMap<usize, Route>,
}

/// A route leads from one card down to another.
pub(super) struct Route {
    pub upper: usize,
    pub lower: usize,
    pub upper_row_bottom: f32,
    /// Each row between the two cards has one passage.
    pub passages: Vec<Passage>,
}

/// A line runs straight down through each row, beside its cards, and bends only between rows.
pub(super) struct Passage {
    pub x: f32,
    pub top: f32,
    pub bottom: f32,
}

pub(super) fn lay_out(card_sizes: &[Size], relations: &[Relation]) -> Layout {
    let mut whole = Graph {
        cards: (0..card_sizes.len()).collect(),
        edges: Vec::new(),
    };
    let mut cards_with_loops = BTreeSet::new();
    for (index, relation) in relations.iter().enumerate() {
        if relation.from_index == relation.to_index {
            cards_with_loops.insert(relation.from_index);
        } else {
            whole.edges.push(Edge::new(index, relation));
        }
    }

    let mut parts = Vec::new();
    for mut part in whole.into_connected_parts() {
        if part.edges.len() > MAX_RELATIONS_IN_PART {
            part.edges.retain(|edge| edge.is_inheritance);
        }
        parts.extend(part.into_connected_parts());
    }

    let placed_parts = parts
        .into_par_iter()
        .map(|mut part| {
            part.break_cycles();
            let sizes = widths::widened_for_labels(&part, card_sizes, relations);
            rows::place(&part, &sizes, &cards_with_loops)
        })
        .collect();
    pack(placed_parts)
}

/// Puts the parts on shelves, the tallest first, so that the whole has about a screen's shape.
fn pack(mut parts: Vec<Layout>) -> Layout {
    parts.sort_by(|one, other| other.size.height.total_cmp(&one.size.height));
    let shelf_width = shelf_width(&parts);

    let mut whole = Layout::default();
    let mut x = MARGIN;
    let mut y = MARGIN;
    for part in parts {
        let width = part.size.width;
        let is_shelf_empty = x <= MARGIN;
        if !is_shelf_empty && x + width > MARGIN + shelf_width {
            x = MARGIN;
            y = whole.size.height + CARD_GAP;
        }
        whole.insert(part, [x, y]);
        x = (x + width + CARD_GAP).round();
    }

    whole.size.width += MARGIN;
    whole.size.height += MARGIN;
    whole
}

fn shelf_width(parts: &[Layout]) -> f32 {
    let mut total_area = 0.0;
    let mut widest: f32 = 0.0;
    for Layout { size, .. } in parts {
        total_area += (size.width + CARD_GAP) * (size.height + CARD_GAP);
        widest = widest.max(size.width);
    }
    widest.max((total_area * SCREEN_ASPECT_RATIO).sqrt())
}

impl Layout {
    /// Adds everything of another layout, with that layout's origin at `corner`.
    fn insert(&mut self, part: Self, corner: Point) {
        let [x, y] = corner;
        for (card, area) in part.areas {
            self.areas.insert(card, area.moved_by(corner));
        }
        for (relation, mut route) in part.routes {
            route.upper_row_bottom += y;
            for passage in &mut route.passages {
                passage.x += x;
                passage.top += y;
                passage.bottom += y;
            }
            self.routes.insert(relation, route);
        }
        self.size.width = self.size.width.max(x + part.size.width);
        self.size.height = self.size.height.max(y + part.size.height);
    }
}
