//! Breadth-first search and A*, which differ only in which waiting cell comes next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::room::{Cell, Room, STRAIGHT, Size, Step};

#[derive(Clone, Copy)]
pub(super) enum Order {
    FewestSteps,
    Shortest,
}

#[derive(Clone, Copy)]
struct Reached {
    /// The number of the search that did, so that nothing need be cleared between two.
    by: u32,
    cost: u64,
    from: Cell,
}

pub(super) struct Search {
    size: Size,
    number: u32,
    reached: Vec<Reached>,
    /// By the latest search, in order.
    pub searched: Vec<Cell>,
}

impl Search {
    pub(super) fn new(size: Size) -> Self {
        let never = Reached {
            by: 0,
            cost: 0,
            from: Cell { x: 0, y: 0 },
        };
        Self {
            size,
            number: 0,
            reached: vec![never; size.area()],
            searched: Vec::new(),
        }
    }

    /// The cells of a way, from the goal back, without the start.
    pub(super) fn way(
        &mut self,
        [start, goal]: [Cell; 2],
        order: Order,
        is_open: impl Fn(Cell) -> bool,
    ) -> Option<Vec<Cell>> {
        self.number += 1;
        self.searched.clear();
        self.reached[self.size.index(start)?] = Reached {
            by: self.number,
            cost: 0,
            from: start,
        };
        // Among equal hopes the cell that has come furthest goes first, which keeps A* narrow.
        let mut waiting = BinaryHeap::from([(Reverse(0), 0, start)]);
        while let Some((_, cost, cell)) = waiting.pop() {
            if cost > self.reached[self.size.index(cell)?].cost {
                continue;
            }
            self.searched.push(cell);
            if cell == goal {
                let back = |&cell: &Cell| Some(self.reached[self.size.index(cell)?].from);
                return Some(
                    std::iter::successors(Some(goal), back)
                        .take_while(|&cell| cell != start)
                        .collect(),
                );
            }
            for step in Step::ALL
                .into_iter()
                .filter(|step| step.fits(cell, &is_open))
            {
                let (cost, rest) = match order {
                    Order::FewestSteps => (cost + 1, 0),
                    Order::Shortest => (cost + step.length(), (goal - (cell + step)).length()),
                };
                let known = &mut self.reached[self.size.index(cell + step)?];
                if known.by != self.number || cost < known.cost {
                    *known = Reached {
                        by: self.number,
                        cost,
                        from: cell,
                    };
                    waiting.push((Reverse(cost + rest), cost, cell + step));
                }
            }
        }
        None
    }

    /// The length of the shortest way, in cells.
    pub(super) fn shortest(&mut self, room: &Room) -> Option<f64> {
        self.way([room.start(), room.goal()], Order::Shortest, |cell| {
            room.is_open(cell)
        })?;
        Some(self.reached[self.size.index(room.goal())?].cost as f64 / STRAIGHT as f64)
    }
}

impl Room {
    /// The length of the shortest way, if there is one.
    pub fn shortest(&self) -> Option<f64> {
        Search::new(self.size).shortest(self)
    }
}
