//! A graph says which cards should stand above which others.

use std::collections::{BTreeMap, BTreeSet};

use crate::uml::model::Relation;

pub(super) struct Graph {
    pub cards: Vec<usize>,
    pub edges: Vec<Edge>,
}

pub(super) struct Edge {
    pub relation: usize,
    pub upper: usize,
    pub lower: usize,
    pub is_inheritance: bool,
}

impl Edge {
    /// Puts a parent above its child, and a holder above what it holds.
    pub(super) fn new(index: usize, relation: &Relation) -> Self {
        let mut edge = Self {
            relation: index,
            upper: relation.from_index,
            lower: relation.to_index,
            is_inheritance: relation.kind.is_inheritance(),
        };
        if edge.is_inheritance {
            edge.reverse();
        }
        edge
    }

    fn reverse(&mut self) {
        std::mem::swap(&mut self.upper, &mut self.lower);
    }
}

impl Graph {
    pub(super) fn into_connected_parts(self) -> Vec<Self> {
        let mut neighbours = Adjacency::default();
        for edge in &self.edges {
            neighbours.add(edge.upper, edge.lower);
            neighbours.add(edge.lower, edge.upper);
        }

        let mut parts: Vec<Self> = Vec::new();
        let mut part_of_card = BTreeMap::new();
        for first in self.cards {
            if part_of_card.contains_key(&first) {
                continue;
            }
            let cards = neighbours.reachable_from(first);
            for &card in &cards {
                part_of_card.insert(card, parts.len());
            }
            parts.push(Self {
                cards: cards.into_iter().collect(),
                edges: Vec::new(),
            });
        }

        for edge in self.edges {
            let part = part_of_card[&edge.upper];
            parts[part].edges.push(edge);
        }
        parts
    }

    /// Reverses each edge that closes a cycle. `dagre` would break a cycle anywhere, but here an
    /// association gives way, so that parents stay above.
    pub(super) fn break_cycles(&mut self) {
        // Inheritance comes first, as the later edges are the ones that give way.
        self.edges.sort_by_key(|edge| !edge.is_inheritance);

        let mut below = Adjacency::default();
        for edge in &mut self.edges {
            if below.reachable_from(edge.lower).contains(&edge.upper) {
                edge.reverse();
            }
            below.add(edge.upper, edge.lower);
        }
    }
}

/// This lists, for each card, the cards that are one step from it.
#[derive(Default)]
struct Adjacency(BTreeMap<usize, Vec<usize>>);

impl Adjacency {
    fn add(&mut self, from: usize, to: usize) {
        self.0.entry(from).or_default().push(to);
    }

    /// Returns `first`, and every card that any number of steps lead to from there.
    fn reachable_from(&self, first: usize) -> BTreeSet<usize> {
        let mut found = BTreeSet::from([first]);
        let mut unvisited = vec![first];
        while let Some(card) = unvisited.pop() {
            let Some(next_cards) = self.0.get(&card) else {
                continue;
            };
            for &next in next_cards {
                if found.insert(next) {
                    unvisited.push(next);
                }
            }
        }
        found
    }
}
