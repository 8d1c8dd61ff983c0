//! This module has `dagre` place a connected graph in rows, and reads a layout from the result.

use std::collections::{BTreeMap, BTreeSet};

use dagre::graph::GraphOptions;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel};

use super::graph::{Edge, Graph};
use super::{CARD_GAP, LOOP_WIDTH, Layout, Passage, Route};
use crate::uml::drawing::{Area, Point, Size};

const ROW_GAP: f64 = 72.0;
const LINE_GAP: f64 = 14.0;
/// `dagre` keeps a heavier edge shorter and straighter.
const INHERITANCE_WEIGHT: i32 = 4;
const ASSOCIATION_WEIGHT: i32 = 1;

type DagreGraph = dagre::graph::Graph<NodeLabel, EdgeLabel>;

pub(super) fn place(
    graph: &Graph,
    card_sizes: &BTreeMap<usize, Size>,
    cards_with_loops: &BTreeSet<usize>,
) -> Layout {
    let mut placement = Placement {
        card_sizes,
        cards_with_loops,
        dagre: DagreGraph::with_options(GraphOptions {
            directed: true,
            multigraph: true,
            compound: false,
        }),
        half_heights: BTreeMap::new(),
    };
    placement.run_dagre(graph);
    placement.measure_rows(graph);

    let mut layout = Layout::default();
    for &card in &graph.cards {
        let area = placement.area_of(card);
        let right = area.right + placement.room_for_loop(card);
        layout.size.width = layout.size.width.max(right);
        layout.size.height = layout.size.height.max(area.bottom);
        layout.areas.insert(card, area);
    }

    let mut leftmost_x: f32 = 0.0;
    for edge in &graph.edges {
        let route = placement.route_of(edge);
        for passage in &route.passages {
            layout.size.width = layout.size.width.max(passage.x);
            leftmost_x = leftmost_x.min(passage.x);
        }
        layout.routes.insert(edge.relation, route);
    }

    // `dagre` lets a line pass left of 0.
    let overhang = -leftmost_x;
    let mut shifted = Layout::default();
    shifted.insert(layout, [overhang.ceil(), 0.0]);
    shifted
}

/// `dagre` knows each card and each relation by its index, as text.
struct Placement<'a> {
    card_sizes: &'a BTreeMap<usize, Size>,
    cards_with_loops: &'a BTreeSet<usize>,
    dagre: DagreGraph,
    /// Each row is known by the rounded y of its middle, and has half its height here.
    half_heights: BTreeMap<i32, f32>,
}

impl Placement<'_> {
    fn run_dagre(&mut self, graph: &Graph) {
        for &card in &graph.cards {
            let size = self.card_sizes[&card];
            let label = NodeLabel {
                width: f64::from(size.width + self.room_for_loop(card)),
                height: f64::from(size.height),
                ..NodeLabel::default()
            };
            self.dagre.set_node(card.to_string(), Some(label));
        }

        for edge in &graph.edges {
            let weight = if edge.is_inheritance {
                INHERITANCE_WEIGHT
            } else {
                ASSOCIATION_WEIGHT
            };
            let label = EdgeLabel {
                weight,
                ..EdgeLabel::default()
            };
            let upper = edge.upper.to_string();
            let lower = edge.lower.to_string();
            let name = edge.relation.to_string();
            self.dagre
                .set_edge(&upper, &lower, Some(label), Some(&name));
        }

        let options = LayoutOptions {
            nodesep: CARD_GAP.into(),
            edgesep: LINE_GAP,
            ranksep: ROW_GAP,
            ..LayoutOptions::default()
        };
        dagre::layout(&mut self.dagre, Some(options));
    }

    fn measure_rows(&mut self, graph: &Graph) {
        for &card in &graph.cards {
            let row = self.row_of(card);
            let half_height = self.half_heights.entry(row).or_default();
            *half_height = half_height.max(self.card_sizes[&card].height / 2.0);
        }
    }

    /// Returns where the card goes. The cards of a row have their tops in line.
    fn area_of(&self, card: usize) -> Area {
        let Size { width, height } = self.card_sizes[&card];
        let [centre_x, _] = self.centre_of(card);
        let left = (centre_x - (width + self.room_for_loop(card)) / 2.0).round();
        let row = self.row_of(card);
        let top = row as f32 - self.half_heights[&row];
        Area {
            left,
            top,
            right: left + width,
            bottom: top + height,
        }
    }

    fn route_of(&self, edge: &Edge) -> Route {
        let upper_row = self.row_of(edge.upper);
        let lower_row = self.row_of(edge.lower);

        let mut passages = Vec::new();
        for point in self.points_of(edge) {
            let row = point.y.round() as i32;
            let is_between = upper_row < row && row < lower_row;
            if is_between && let Some(half_height) = self.half_heights.get(&row) {
                passages.push(Passage {
                    x: point.x as f32,
                    top: row as f32 - half_height,
                    bottom: row as f32 + half_height,
                });
            }
        }

        Route {
            upper: edge.upper,
            lower: edge.lower,
            upper_row_bottom: upper_row as f32 + self.half_heights[&upper_row],
            passages,
        }
    }

    fn points_of(&self, edge: &Edge) -> &[dagre::Point] {
        let upper = edge.upper.to_string();
        let lower = edge.lower.to_string();
        let name = edge.relation.to_string();
        match self.dagre.edge(&upper, &lower, Some(&name)) {
            Some(label) => &label.points,
            None => &[],
        }
    }

    fn centre_of(&self, card: usize) -> Point {
        if let Some(node) = self.dagre.node(&card.to_string())
            && let Some(x) = node.x
            && let Some(y) = node.y
        {
            return [x as f32, y as f32];
        }
        [0.0, 0.0]
    }

    fn row_of(&self, card: usize) -> i32 {
        let [_, centre_y] = self.centre_of(card);
        centre_y.round() as i32
    }

    /// Returns the width that is kept free at the card's right.
    fn room_for_loop(&self, card: usize) -> f32 {
        if self.cards_with_loops.contains(&card) {
            2.0 * LOOP_WIDTH
        } else {
            0.0
        }
    }
}
