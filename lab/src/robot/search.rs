//! This module finds ways by breadth-first search and by A*, which differ only in which waiting
//! cell comes next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::grid::{Cell, Size, Step, length_in_cells};
use super::room::Room;

#[derive(Clone, Copy)]
pub(super) enum Objective {
    FewestSteps,
    Shortest,
}

impl Objective {
    fn cost_of(self, step: Step) -> u64 {
        match self {
            Self::FewestSteps => 1,
            Self::Shortest => step.length(),
        }
    }

    /// Returns the heuristic, which is never more than the true cost from `cell` to `goal`.
    fn estimate(self, cell: Cell, goal: Cell) -> u64 {
        match self {
            Self::FewestSteps => 0,
            Self::Shortest => (goal - cell).length(),
        }
    }
}

/// This records the cheapest way into a cell that is known so far.
#[derive(Clone, Copy)]
struct Reached {
    /// The record counts only in the search with this number, so nothing is cleared between two.
    search_number: u32,
    cost: u64,
    from: Cell,
}

/// A candidate is a cell that waits to be searched. The order of the fields decides which is next.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    estimated_total: Reverse<u64>,
    /// Among equal estimates the cell that has come furthest goes first, which keeps A* narrow.
    cost: u64,
    cell: Cell,
}

/// One `Search` serves for many searches in a grid of one size, and keeps its buffers between them.
pub(super) struct Search {
    size: Size,
    /// Searches are numbered from 1.
    number: u32,
    reached: Vec<Reached>,
    searched: Vec<Cell>,
}

impl Search {
    pub(super) fn new(size: Size) -> Self {
        let unreached = Reached {
            search_number: 0,
            cost: 0,
            from: Cell::TOP_LEFT,
        };
        Self {
            size,
            number: 0,
            reached: vec![unreached; size.area()],
            searched: Vec::new(),
        }
    }

    /// Returns the cells of the best way, from the goal back, without the start.
    pub(super) fn find_way(
        &mut self,
        start: Cell,
        goal: Cell,
        objective: Objective,
        is_open: impl Fn(Cell) -> bool,
    ) -> Option<Vec<Cell>> {
        self.number += 1;
        self.searched.clear();
        self.reached[self.size.index(start)?] = Reached {
            search_number: self.number,
            cost: 0,
            from: start,
        };
        let mut frontier = BinaryHeap::from([Candidate {
            estimated_total: Reverse(0),
            cost: 0,
            cell: start,
        }]);

        while let Some(Candidate { cost, cell, .. }) = frontier.pop() {
            // A cheaper way into the cell may have been found while this one waited.
            if cost > self.reached_at(cell)?.cost {
                continue;
            }
            self.searched.push(cell);
            if cell == goal {
                return self.trace_back(start, goal);
            }

            for step in Step::ALL {
                if !step.is_allowed(cell, &is_open) {
                    continue;
                }
                let next = cell + step;
                let next_cost = cost + objective.cost_of(step);
                let known = &mut self.reached[self.size.index(next)?];
                if known.search_number == self.number && known.cost <= next_cost {
                    continue;
                }
                *known = Reached {
                    search_number: self.number,
                    cost: next_cost,
                    from: cell,
                };
                frontier.push(Candidate {
                    estimated_total: Reverse(next_cost + objective.estimate(next, goal)),
                    cost: next_cost,
                    cell: next,
                });
            }
        }
        None
    }

    /// Does as [`Self::find_way`], from the room's start to its goal.
    pub(super) fn cross(&mut self, room: &Room, objective: Objective) -> Option<Vec<Cell>> {
        let is_open = |cell| room.is_open(cell);
        self.find_way(room.start(), room.goal(), objective, is_open)
    }

    /// Returns the length of the shortest way across the room, in cells.
    pub(super) fn shortest_length(&mut self, room: &Room) -> Option<f64> {
        self.cross(room, Objective::Shortest)?;
        let goal = self.reached_at(room.goal())?;
        Some(length_in_cells(goal.cost))
    }

    /// Returns the cells that the latest search looked at, in order.
    pub(super) fn into_searched(self) -> Vec<Cell> {
        self.searched
    }

    fn reached_at(&self, cell: Cell) -> Option<Reached> {
        let index = self.size.index(cell)?;
        Some(self.reached[index])
    }

    fn trace_back(&self, start: Cell, goal: Cell) -> Option<Vec<Cell>> {
        let mut way = Vec::new();
        let mut cell = goal;
        while cell != start {
            way.push(cell);
            cell = self.reached_at(cell)?.from;
        }
        Some(way)
    }
}

impl Room {
    /// Returns the length of the shortest way in cells, if there is a way.
    pub fn shortest(&self) -> Option<f64> {
        Search::new(self.size()).shortest_length(self)
    }
}
