//! This module widens the cards that many lines meet, so that each line has room for its label.

use std::collections::BTreeMap;

use super::graph::Graph;
use crate::uml::drawing::{Size, text_width};
use crate::uml::model::{Relation, RelationKind};

/// A label keeps clear of its own arrowhead and of the next by this much, in all.
const LABEL_MARGINS: f32 = 16.0;

/// Returns the size of each of a part's cards, by its index.
pub(super) fn widened_for_labels(
    part: &Graph,
    card_sizes: &[Size],
    relations: &[Relation],
) -> BTreeMap<usize, Size> {
    let mut tops = BTreeMap::<usize, SideNeeds>::new();
    let mut bottoms = BTreeMap::<usize, SideNeeds>::new();
    for edge in &part.edges {
        let relation = &relations[edge.relation];
        tops.entry(edge.lower)
            .or_default()
            .add(relation, edge.lower);
        bottoms
            .entry(edge.upper)
            .or_default()
            .add(relation, edge.upper);
    }

    let mut sizes = BTreeMap::new();
    for &card in &part.cards {
        let mut size = card_sizes[card];
        for side in [tops.get(&card), bottoms.get(&card)].into_iter().flatten() {
            size.width = size.width.max(side.width());
        }
        sizes.insert(card, size);
    }
    sizes
}

/// This counts what meets the top or the bottom of a card.
#[derive(Default)]
struct SideNeeds {
    own_ports: usize,
    /// The children of one kind share a port.
    shared_ports: Vec<RelationKind>,
    widest_label: f32,
}

impl SideNeeds {
    fn add(&mut self, relation: &Relation, card: usize) {
        let is_tip = relation.to_index == card;
        if !is_tip || !relation.kind.is_inheritance() {
            self.own_ports += 1;
        } else if !self.shared_ports.contains(&relation.kind) {
            self.shared_ports.push(relation.kind);
        }
        if is_tip && let Some(multiplicity) = relation.multiplicity {
            let width = text_width(&multiplicity.to_string()) + LABEL_MARGINS;
            self.widest_label = self.widest_label.max(width);
        }
    }

    fn width(&self) -> f32 {
        let ports = self.own_ports + self.shared_ports.len();
        (ports as f32 * self.widest_label).ceil()
    }
}
