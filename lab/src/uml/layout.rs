//! Where the boxes go, and the way of each line between them. `dagre` places each connected group in
//! rows, and the groups are then packed side by side.

use std::collections::{BTreeMap, BTreeSet};

use dagre::graph::{Graph, GraphOptions};
use dagre::{EdgeLabel, LayoutOptions, NodeLabel};
use rayon::prelude::*;

use super::drawing::{Area, Point};
use super::model::{Relation, RelationKind};

/// A group with more relations is placed by its inheritance alone, as `dagre` would take minutes.
const MOST_RELATIONS: usize = 300;
const BETWEEN_ROWS: f64 = 72.0;
const BETWEEN_BOXES: f32 = 36.0;
/// Beside a box, for a line that leads back to it.
pub(super) const LOOP_ROOM: f32 = 26.0;
const MARGIN: f32 = 20.0;
const SCREEN_SHAPE: f32 = 16.0 / 9.0;

/// A line runs straight down through each row, beside its boxes, and bends only between rows.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub x: f32,
    pub top: f32,
    pub bottom: f32,
}

pub(super) struct Route {
    pub upper: usize,
    pub lower: usize,
    /// The bottom of the upper box's row.
    pub leaves_at: f32,
    /// Through the rows between the two.
    pub passages: Vec<Passage>,
}

/// By type and by relation.
#[derive(Default)]
pub(super) struct Layout {
    pub size: Point,
    pub areas: BTreeMap<usize, Area>,
    /// Of those relations that had a say in the places.
    pub routes: BTreeMap<usize, Route>,
}

#[derive(Clone, Copy)]
struct Edge {
    relation: usize,
    upper: usize,
    lower: usize,
    is_inheritance: bool,
}

#[derive(Default)]
struct Group {
    types: Vec<usize>,
    edges: Vec<Edge>,
}

pub(super) fn lay_out(sizes: &[Point], relations: &[Relation]) -> Layout {
    let edge = |(
        relation,
        &Relation {
            ends: [from, to],
            kind,
            ..
        },
    ): (usize, &Relation)| {
        let is_inheritance = kind != RelationKind::Association;
        let [upper, lower] = if is_inheritance {
            [to, from]
        } else {
            [from, to]
        };
        Edge {
            relation,
            upper,
            lower,
            is_inheritance,
        }
    };
    let (loops, edges): (Vec<Edge>, _) = relations
        .iter()
        .enumerate()
        .map(edge)
        .partition(|edge| edge.upper == edge.lower);
    let looped = loops.iter().map(|edge| edge.upper).collect();
    let groups = Group {
        types: (0..sizes.len()).collect(),
        edges,
    }
    .split()
    .into_iter()
    .flat_map(|mut group| {
        let is_small = group.edges.len() <= MOST_RELATIONS;
        group.edges.retain(|edge| is_small || edge.is_inheritance);
        group.split()
    });
    pack(
        groups
            .collect::<Vec<_>>()
            .into_par_iter()
            .map(|group| group.without_cycles().place(sizes, &looped))
            .collect(),
    )
}

impl Group {
    /// Into those that no edge connects.
    fn split(self) -> Vec<Self> {
        let mut neighbours = BTreeMap::<usize, Vec<usize>>::new();
        for (one, other) in self
            .edges
            .iter()
            .flat_map(|edge| [(edge.upper, edge.lower), (edge.lower, edge.upper)])
        {
            neighbours.entry(one).or_default().push(other);
        }
        let mut groups = Vec::<Self>::new();
        let mut group_of = BTreeMap::new();
        for first in self.types {
            if !group_of.contains_key(&first) {
                let types = Vec::from_iter(reachable(first, &neighbours));
                group_of.extend(types.iter().map(|&each| (each, groups.len())));
                groups.push(Self {
                    types,
                    edges: Vec::new(),
                });
            }
        }
        for edge in self.edges {
            groups[group_of[&edge.upper]].edges.push(edge);
        }
        groups
    }

    /// `dagre` would break a cycle anywhere. Here an association gives way, so that parents stay above.
    fn without_cycles(mut self) -> Self {
        self.edges.sort_by_key(|edge| !edge.is_inheritance);
        let mut below = BTreeMap::<usize, Vec<usize>>::new();
        for edge in &mut self.edges {
            if reachable(edge.lower, &below).contains(&edge.upper) {
                (edge.upper, edge.lower) = (edge.lower, edge.upper);
            }
            below.entry(edge.upper).or_default().push(edge.lower);
        }
        self
    }

    fn place(self, sizes: &[Point], looped: &BTreeSet<usize>) -> Layout {
        let mut graph = Graph::with_options(GraphOptions {
            directed: true,
            multigraph: true,
            compound: false,
        });
        let room_beside = |each: usize| {
            if looped.contains(&each) {
                2.0 * LOOP_ROOM
            } else {
                0.0
            }
        };
        for &each in &self.types {
            let [width, height] =
                [sizes[each][0] + room_beside(each), sizes[each][1]].map(f64::from);
            graph.set_node(
                each.to_string(),
                Some(NodeLabel {
                    width,
                    height,
                    ..NodeLabel::default()
                }),
            );
        }
        let names =
            |edge: &Edge| [edge.upper, edge.lower, edge.relation].map(|number| number.to_string());
        for edge in &self.edges {
            let [upper, lower, name] = names(edge);
            let weight = if edge.is_inheritance { 4 } else { 1 };
            graph.set_edge(
                &upper,
                &lower,
                Some(EdgeLabel {
                    weight,
                    ..EdgeLabel::default()
                }),
                Some(&name),
            );
        }
        let options = LayoutOptions {
            nodesep: BETWEEN_BOXES.into(),
            edgesep: 14.0,
            ranksep: BETWEEN_ROWS,
            ..LayoutOptions::default()
        };
        dagre::layout(&mut graph, Some(options));

        let centre = |each: usize| {
            let node = graph.node(&each.to_string());
            node.and_then(|node| Some([node.x? as f32, node.y? as f32]))
                .unwrap_or_default()
        };
        // Half the height of each row, by the y of its middle.
        let mut rows = BTreeMap::<i32, f32>::new();
        let row_of = |each: usize| centre(each)[1].round() as i32;
        for &each in &self.types {
            let half = rows.entry(row_of(each)).or_default();
            *half = half.max(sizes[each][1] / 2.0);
        }
        let mut layout = Layout::default();
        for &each in &self.types {
            let [width, height] = sizes[each];
            let top = row_of(each) as f32 - rows[&row_of(each)];
            let left = (centre(each)[0] - (width + room_beside(each)) / 2.0).round();
            layout.areas.insert(
                each,
                Area {
                    left,
                    top,
                    right: left + width,
                    bottom: top + height,
                },
            );
            layout.size = [
                layout.size[0].max(left + width + room_beside(each)),
                layout.size[1].max(top + height),
            ];
        }
        for edge in &self.edges {
            let [upper, lower, name] = names(edge);
            let first_row = row_of(edge.upper);
            let points = graph
                .edge(&upper, &lower, Some(&name))
                .map_or(&[][..], |label| &label.points);
            let passage = |point: &dagre::Point| {
                let row = Some(point.y.round() as i32)
                    .filter(|&row| first_row < row && row < row_of(edge.lower))?;
                rows.get(&row).map(|half| Passage {
                    x: point.x as f32,
                    top: row as f32 - half,
                    bottom: row as f32 + half,
                })
            };
            let passages: Vec<Passage> = points.iter().filter_map(passage).collect();
            layout.size[0] = passages
                .iter()
                .map(|passage| passage.x)
                .fold(layout.size[0], f32::max);
            let leaves_at = first_row as f32 + rows[&first_row];
            layout.routes.insert(
                edge.relation,
                Route {
                    upper: edge.upper,
                    lower: edge.lower,
                    leaves_at,
                    passages,
                },
            );
        }
        // `dagre` lets a line pass left of 0.
        let passages = layout.routes.values().flat_map(|route| &route.passages);
        let overhang = -passages.map(|passage| passage.x).fold(0.0, f32::min);
        let mut shifted = Layout::default();
        shifted.add(layout, [overhang.ceil(), 0.0]);
        shifted
    }
}

impl Layout {
    fn add(&mut self, part: Self, [x, y]: Point) {
        for (
            each,
            Area {
                left,
                top,
                right,
                bottom,
            },
        ) in part.areas
        {
            self.areas.insert(
                each,
                Area {
                    left: left + x,
                    top: top + y,
                    right: right + x,
                    bottom: bottom + y,
                },
            );
        }
        for (relation, mut route) in part.routes {
            route.leaves_at += y;
            for passage in &mut route.passages {
                *passage = Passage {
                    x: passage.x + x,
                    top: passage.top + y,
                    bottom: passage.bottom + y,
                };
            }
            self.routes.insert(relation, route);
        }
        self.size = [
            self.size[0].max(x + part.size[0]),
            self.size[1].max(y + part.size[1]),
        ];
    }
}

fn reachable(first: usize, next: &BTreeMap<usize, Vec<usize>>) -> BTreeSet<usize> {
    let mut found = BTreeSet::from([first]);
    let mut open = vec![first];
    while let Some(each) = open.pop() {
        open.extend(
            next.get(&each)
                .into_iter()
                .flatten()
                .filter(|&&other| found.insert(other)),
        );
    }
    found
}

/// On shelves, the tallest first.
fn pack(mut groups: Vec<Layout>) -> Layout {
    groups.sort_by(|one, other| other.size[1].total_cmp(&one.size[1]));
    let area: f32 = groups
        .iter()
        .map(|group| {
            group
                .size
                .map(|side| side + BETWEEN_BOXES)
                .iter()
                .product::<f32>()
        })
        .sum();
    let width = groups
        .iter()
        .map(|group| group.size[0])
        .fold((area * SCREEN_SHAPE).sqrt(), f32::max);
    let mut whole = Layout::default();
    let [mut x, mut y] = [MARGIN; 2];
    for group in groups {
        if x > MARGIN && x + group.size[0] > MARGIN + width {
            x = MARGIN;
            y = whole.size[1] + BETWEEN_BOXES;
        }
        let next = (x + group.size[0] + BETWEEN_BOXES).round();
        whole.add(group, [x, y]);
        x = next;
    }
    Layout {
        size: whole.size.map(|side| side + MARGIN),
        ..whole
    }
}
