//! The robots that search: in a map that they make as they go, or in the room itself.

use super::search::{Order, Search};
use super::{Cell, Decision, Robot, Room, Senses, Size, Step};

/// A search of the whole room is shown in this many turns.
const TURNS_OF_THOUGHT: usize = 60;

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
}

impl Robot for Mapper {
    fn decide(&mut self, senses: &Senses) -> Decision {
        for cell in Step::ALL.map(|step| senses.at + step) {
            if let Some(index) = self.size.index(cell) {
                self.known_walls[index] = !senses.is_open(cell);
            }
        }
        if !self
            .way
            .last()
            .is_some_and(|&next| senses.allows(next - senses.at))
        {
            let may_be_open = |cell| {
                self.size
                    .index(cell)
                    .is_some_and(|index| !self.known_walls[index])
            };
            self.way = self
                .search
                .way([senses.at, senses.goal], Order::Shortest, may_be_open)
                .unwrap_or_default();
        }
        self.way.pop().map(|next| next - senses.at).into()
    }

    fn plan(&self) -> &[Cell] {
        &self.way
    }
}

pub(super) struct Planner {
    unshown: std::vec::IntoIter<Cell>,
    cells_per_turn: usize,
    way: Vec<Cell>,
}

impl Planner {
    pub(super) fn new(room: &Room, order: Order) -> Self {
        let mut search = Search::new(room.size);
        let way = search
            .way([room.start(), room.goal()], order, |cell| {
                room.is_open(cell)
            })
            .unwrap_or_default();
        Self {
            unshown: search.searched.into_iter(),
            cells_per_turn: room.size.area().div_ceil(TURNS_OF_THOUGHT),
            way,
        }
    }
}

impl Robot for Planner {
    fn decide(&mut self, senses: &Senses) -> Decision {
        if self.unshown.len() > 0 {
            return Decision::Think(self.unshown.by_ref().take(self.cells_per_turn).collect());
        }
        self.way.pop().map(|next| next - senses.at).into()
    }

    fn plan(&self) -> &[Cell] {
        if self.unshown.len() > 0 {
            &[]
        } else {
            &self.way
        }
    }
}
