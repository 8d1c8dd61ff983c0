//! A diagram as plain shapes, so that the SVG and the window show the same picture.

use std::collections::BTreeMap;

use super::boxes::Contents;
use super::layout::{self, LOOP_ROOM, Layout, Passage, Route};
use super::model::{Design, Relation, RelationKind};

pub type Point = [f32; 2];

/// Of a monospaced font.
pub const FONT_SIZE: f32 = 12.0;
pub(super) const CHARACTER_WIDTH: f32 = 0.61 * FONT_SIZE;
pub const PAPER: [u8; 3] = [0xfd, 0xfc, 0xf8];
pub const INK: [u8; 3] = [0x26, 0x22, 0x39];
pub const FAINT_INK: [u8; 3] = [0x5b, 0x58, 0x78];
/// The straight part at each end of a line, which holds its arrowhead.
const STUB: f32 = 16.0;
const POINTS_IN_A_BEND: u8 = 16;

pub struct Drawing {
    pub size: Point,
    /// They lie under the cards.
    pub arrows: Vec<Arrow>,
    /// By type.
    pub cards: Vec<Card>,
}

#[derive(Debug, Clone, Copy)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Area {
    pub(super) fn middle(self) -> f32 {
        (self.left + self.right) / 2.0
    }

    fn centre(self) -> Point {
        [self.middle(), (self.top + self.bottom) / 2.0]
    }

    /// Where the line from its centre to another's leaves it.
    fn edge_towards(self, other: Self) -> Point {
        let [x, y] = self.centre();
        let [to_x, to_y] = other.centre();
        let share = ((self.right - x) / (to_x - x).abs()).min((self.bottom - y) / (to_y - y).abs());
        [x + (to_x - x) * share, y + (to_y - y) * share]
    }
}

pub struct Card {
    pub area: Area,
    /// Of its heading.
    pub tint: [u8; 3],
    /// The bottom of each compartment.
    pub rules: Vec<f32>,
    pub texts: Vec<Text>,
}

pub struct Text {
    /// The middle of its left edge.
    pub at: Point,
    pub text: String,
    pub style: Style,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    /// Faint.
    Note,
    /// Bold.
    Title,
    /// Bold and italic.
    AbstractTitle,
    /// Underlined.
    Static,
    /// Italic.
    Abstract,
}

pub struct Arrow {
    /// The cards that it leads from and to.
    pub ends: [usize; 2],
    pub line: Vec<Point>,
    pub is_dashed: bool,
    /// The tip is in the middle.
    pub head: [Point; 3],
    /// A hollow triangle, as for a parent, rather than two strokes.
    pub is_closed: bool,
    pub label: Option<Text>,
}

impl Design {
    pub fn draw(&self, with_members: bool) -> Drawing {
        let with_packages = self.has_packages();
        let contents: Vec<_> = self
            .types
            .iter()
            .map(|each| Contents::new(each, with_packages, with_members))
            .collect();
        let layout = layout::lay_out(
            &contents.iter().map(Contents::size).collect::<Vec<_>>(),
            &self.relations,
        );
        let ports = ports(&layout, &self.relations);
        let arrow = |(nth, relation): (usize, &Relation)| {
            let [from, to] = relation.ends.map(|end| layout.areas[&end]);
            let line = match layout.routes.get(&nth) {
                Some(route) => {
                    let mut line = down(
                        route,
                        &layout,
                        [Side::Bottom, Side::Top].map(|side| ports[&(nth, side)]),
                    );
                    if route.upper == relation.ends[1] {
                        line.reverse();
                    }
                    line
                }
                None if relation.ends[0] == relation.ends[1] => {
                    let out = to.right + LOOP_ROOM;
                    let [high, low] = [to.top + 5.0, to.top + 19.0];
                    vec![[to.right, high], [out, high], [out, low], [to.right, low]]
                }
                None => vec![from.edge_towards(to), to.edge_towards(from)],
            };
            Arrow::new(relation, line)
        };
        let arrows = self.relations.iter().enumerate().map(arrow).collect();
        let cards = contents
            .into_iter()
            .zip(layout.areas.values())
            .map(|(contents, &area)| contents.card(area));
        Drawing {
            size: layout.size,
            arrows,
            cards: cards.collect(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Top,
    Bottom,
}

/// The x at which each relation meets its two boxes. Lines are spread along a side in the order of where
/// they go, but a parent's children share one arrowhead.
fn ports(layout: &Layout, relations: &[Relation]) -> BTreeMap<(usize, Side), f32> {
    let mut sides = BTreeMap::<(usize, Side), Vec<Vec<(usize, f32)>>>::new();
    for (&nth, route) in &layout.routes {
        for (side, own, passage, other) in [
            (
                Side::Bottom,
                route.upper,
                route.passages.first(),
                route.lower,
            ),
            (Side::Top, route.lower, route.passages.last(), route.upper),
        ] {
            let towards = passage.map_or(layout.areas[&other].middle(), |passage| passage.x);
            let bundles = sides.entry((own, side)).or_default();
            let kind = relations[nth].kind;
            let may_share = side == Side::Bottom && kind != RelationKind::Association;
            match bundles
                .iter_mut()
                .find(|bundle| may_share && relations[bundle[0].0].kind == kind)
            {
                Some(bundle) => bundle.push((nth, towards)),
                None => bundles.push(vec![(nth, towards)]),
            }
        }
    }
    let mut ports = BTreeMap::new();
    for ((own, side), mut bundles) in sides {
        let mean = |bundle: &Vec<(usize, f32)>| {
            bundle.iter().map(|(_, x)| x).sum::<f32>() / bundle.len() as f32
        };
        bundles.sort_by(|one, other| mean(one).total_cmp(&mean(other)));
        let Area { left, right, .. } = layout.areas[&own];
        for (place, bundle) in bundles.iter().enumerate() {
            let x = left + (right - left) * (place as f32 + 0.5) / bundles.len() as f32;
            ports.extend(bundle.iter().map(|&(nth, _)| ((nth, side), x.round())));
        }
    }
    ports
}

/// From the upper box to the lower.
fn down(route: &Route, layout: &Layout, [from_x, to_x]: [f32; 2]) -> Vec<Point> {
    let start = layout.areas[&route.upper].bottom;
    let end = layout.areas[&route.lower].top;
    let mut line = vec![[from_x, start], [from_x, route.leaves_at + STUB]];
    for passage in route.passages.iter().chain([&Passage {
        x: to_x,
        top: end - STUB,
        bottom: end,
    }]) {
        let [x, y] = line[line.len() - 1];
        // A cubic curve that leaves and arrives upright.
        let bend = (1..=POINTS_IN_A_BEND)
            .map(|nth| f32::from(nth) / f32::from(POINTS_IN_A_BEND))
            .map(|t| {
                [
                    x + (passage.x - x) * t * t * (3.0 - 2.0 * t),
                    y + (passage.top - y) * t * (1.5 - 1.5 * t + t * t),
                ]
            });
        line.extend(
            bend.filter(|_| passage.x != x)
                .chain([[passage.x, passage.bottom]]),
        );
    }
    line
}

impl Arrow {
    fn new(relation: &Relation, line: Vec<Point>) -> Self {
        let [from_x, from_y] = line[line.len() - 2];
        let [x, y] = line[line.len() - 1];
        let length = (from_x - x).hypot(from_y - y).max(1.0);
        let [back_x, back_y] = [(from_x - x) / length, (from_y - y) / length];
        let near_tip = |back: f32, aside: f32| {
            [
                x + back_x * back - back_y * aside,
                y + back_y * back + back_x * aside,
            ]
        };
        let is_closed = relation.kind != RelationKind::Association;
        let [long, wide] = if is_closed { [13.0, 7.5] } else { [9.0, 4.5] };
        let label = relation.multiplicity.map(|count| {
            let at = if back_y == 0.0 {
                [near_tip(9.0, 0.0)[0] - 4.0, y + 11.0]
            } else {
                [x + 6.0, near_tip(10.0, 0.0)[1]]
            };
            Text {
                at,
                text: count.to_string(),
                style: Style::Plain,
            }
        });
        let head = [near_tip(long, wide), [x, y], near_tip(long, -wide)];
        Self {
            ends: relation.ends,
            line,
            is_dashed: relation.kind == RelationKind::Implements,
            head,
            is_closed,
            label,
        }
    }
}
