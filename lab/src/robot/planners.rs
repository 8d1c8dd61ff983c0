//! These robots search for a way, either in a map that they make as they go or in the room itself.

use super::grid::{Cell, Size, Step};
use super::room::Room;
use super::search::{Objective, Search};
use super::senses::Senses;
use super::{Decision, Robot};

/// A search of the whole room is shown in this many turns.
const TURNS_TO_SHOW_SEARCH: usize = 60;

/// Takes the next cell off `way`, which runs from the goal back, and steps to it.
fn follow(way: &mut Vec<Cell>, at: Cell) -> Decision {
    match way.pop() {
        Some(next) => Decision::Go(next - at),
        None => Decision::NoWay,
    }
}

/// This robot hopes that every cell it has not sensed is open, and plans again when it is wrong.
pub(super) struct Mapper {
    size: Size,
    known_walls: Vec<bool>,
    search: Search,
    way: Vec<Cell>,
}

impl Mapper {
    pub(super) fn new(size: Size) -> Self {
        Self {
            size,
            known_walls: vec![false; size.area()],
            search: Search::new(size),
            way: Vec::new(),
        }
    }

    fn note_walls(&mut self, senses: &Senses) {
        for step in Step::ALL {
            let cell = senses.at + step;
            if let Some(index) = self.size.index(cell) {
                self.known_walls[index] = !senses.is_open(cell);
            }
        }
    }

    fn replan(&mut self, senses: &Senses) {
        let may_be_open = |cell| match self.size.index(cell) {
            Some(index) => !self.known_walls[index],
            None => false,
        };
        self.way = self
            .search
            .find_way(senses.at, senses.goal, Objective::Shortest, may_be_open)
            .unwrap_or_default();
    }
}

impl Robot for Mapper {
    fn decide(&mut self, senses: &Senses) -> Decision {
        self.note_walls(senses);

        let next = self.way.last();
        let can_go_on = next.is_some_and(|&next| senses.allows(next - senses.at));
        if !can_go_on {
            self.replan(senses);
        }
        follow(&mut self.way, senses.at)
    }

    fn plan(&self) -> &[Cell] {
        &self.way
    }
}

/// This robot knows the room. It finds its way at once, but shows the search before it sets out.
pub(super) struct Planner {
    unshown_cells: std::vec::IntoIter<Cell>,
    cells_per_turn: usize,
    way: Vec<Cell>,
}

impl Planner {
    pub(super) fn new(room: &Room, objective: Objective) -> Self {
        let mut search = Search::new(room.size());
        let way = search.cross(room, objective).unwrap_or_default();
        Self {
            unshown_cells: search.into_searched().into_iter(),
            cells_per_turn: room.size().area().div_ceil(TURNS_TO_SHOW_SEARCH),
            way,
        }
    }

    fn is_showing_search(&self) -> bool {
        self.unshown_cells.len() > 0
    }
}

impl Robot for Planner {
    fn decide(&mut self, senses: &Senses) -> Decision {
        if self.is_showing_search() {
            let cells = self.unshown_cells.by_ref().take(self.cells_per_turn);
            return Decision::Search(cells.collect());
        }
        follow(&mut self.way, senses.at)
    }

    fn plan(&self) -> &[Cell] {
        if self.is_showing_search() {
            &[]
        } else {
            &self.way
        }
    }
}
