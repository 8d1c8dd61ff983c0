//! A port is the x at which a line meets the top or the bottom of a card.
//!
//! Lines are spread along a side in the order of where they go, but a parent's children share one
//! port, and so one arrowhead.

use std::collections::BTreeMap;

use super::drawing::Area;
use super::layout::Layout;
use super::model::{Relation, RelationKind};

/// Each relation that has a route is in both maps, by its index.
pub(super) struct Ports {
    pub on_upper_card: BTreeMap<usize, f32>,
    pub on_lower_card: BTreeMap<usize, f32>,
}

impl Ports {
    pub(super) fn assign(layout: &Layout, relations: &[Relation]) -> Self {
        let mut bottom_sides = BTreeMap::<usize, Side>::new();
        let mut top_sides = BTreeMap::<usize, Side>::new();
        for (&relation, route) in &layout.routes {
            let kind = relations[relation].kind;
            let downwards_x = match route.passages.first() {
                Some(passage) => passage.x,
                None => layout.areas[&route.lower].centre_x(),
            };
            let upwards_x = match route.passages.last() {
                Some(passage) => passage.x,
                None => layout.areas[&route.upper].centre_x(),
            };

            let bottom = bottom_sides.entry(route.upper).or_default();
            if kind.is_inheritance() {
                bottom.shared_bundle(kind).add(relation, downwards_x);
            } else {
                bottom.new_bundle(kind).add(relation, downwards_x);
            }
            let top = top_sides.entry(route.lower).or_default();
            top.new_bundle(kind).add(relation, upwards_x);
        }

        Self {
            on_upper_card: spread_along_sides(bottom_sides, layout),
            on_lower_card: spread_along_sides(top_sides, layout),
        }
    }
}

/// Takes one side of each card, by the card's index, and returns the port of each relation there.
fn spread_along_sides(sides: BTreeMap<usize, Side>, layout: &Layout) -> BTreeMap<usize, f32> {
    let mut ports = BTreeMap::new();
    for (card, Side { mut bundles }) in sides {
        bundles.sort_by(|one, other| one.mean_target_x().total_cmp(&other.mean_target_x()));

        let Area { left, right, .. } = layout.areas[&card];
        for (position, bundle) in bundles.iter().enumerate() {
            let x = left + (right - left) * (position as f32 + 0.5) / bundles.len() as f32;
            for &relation in &bundle.relations {
                ports.insert(relation, x.round());
            }
        }
    }
    ports
}

/// A side is the top or the bottom of a card, with the lines that meet it.
#[derive(Default)]
struct Side {
    bundles: Vec<Bundle>,
}

impl Side {
    fn new_bundle(&mut self, kind: RelationKind) -> &mut Bundle {
        self.bundles.push_mut(Bundle {
            kind,
            relations: Vec::new(),
            target_xs: Vec::new(),
        })
    }

    fn shared_bundle(&mut self, kind: RelationKind) -> &mut Bundle {
        match self.bundles.iter().position(|bundle| bundle.kind == kind) {
            Some(index) => &mut self.bundles[index],
            None => self.new_bundle(kind),
        }
    }
}

/// A bundle holds the lines that share one port.
struct Bundle {
    kind: RelationKind,
    relations: Vec<usize>,
    /// Each line heads for one of these as it leaves the card.
    target_xs: Vec<f32>,
}

impl Bundle {
    fn add(&mut self, relation: usize, target_x: f32) {
        self.relations.push(relation);
        self.target_xs.push(target_x);
    }

    fn mean_target_x(&self) -> f32 {
        self.target_xs.iter().sum::<f32>() / self.target_xs.len() as f32
    }
}
