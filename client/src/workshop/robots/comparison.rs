//! A comparison is one run of each chosen robot through the same room, with a pane for each.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::{Duration, Instant};

use egui::{Rect, Ui, Vec2, vec2};
use hordehall_lab::robot::{Algorithm, Room, Run};

use super::pane::{Drag, Pane};

/// Turns may take this much of each frame, so that the window keeps answering in a large room.
const TIME_FOR_TURNS: Duration = Duration::from_millis(12);

pub(super) struct Comparison {
    /// This is a copy of the editor's room, as it was when the runs began.
    room: Rc<Room>,
    shortest_way: Option<f64>,
    panes: Vec<Pane>,
    clock: Clock,
}

#[derive(Clone, Copy)]
enum Clock {
    Paused,
    /// The robots have had all the turns that were due by `caught_up_to`.
    Running {
        caught_up_to: Instant,
    },
}

impl Comparison {
    pub(super) fn new(room: &Room, algorithms: &BTreeSet<Algorithm>, seed: u32) -> Self {
        let shared_room = Rc::new(room.clone());
        let mut panes = Vec::new();
        for &algorithm in algorithms {
            let run = Run::new(algorithm, shared_room.clone(), seed.into());
            panes.push(Pane::new(run));
        }

        Self {
            room: shared_room,
            shortest_way: room.shortest(),
            panes,
            clock: Clock::Paused,
        }
    }

    /// Returns whether it runs just these algorithms in this room.
    pub(super) fn is_of(&self, room: &Room, algorithms: &BTreeSet<Algorithm>) -> bool {
        let own_algorithms = self.panes.iter().map(|pane| pane.run.algorithm());
        *self.room == *room && own_algorithms.eq(algorithms.iter().copied())
    }

    /// Returns the length of the shortest way from the start to the goal, if there is any way.
    pub(super) fn shortest_way(&self) -> Option<f64> {
        self.shortest_way
    }

    pub(super) fn is_empty(&self) -> bool {
        self.panes.is_empty()
    }

    pub(super) fn is_running(&self) -> bool {
        matches!(self.clock, Clock::Running { .. })
    }

    pub(super) fn is_over(&self) -> bool {
        self.panes.iter().all(|pane| pane.run.verdict().is_some())
    }

    pub(super) fn toggle_running(&mut self, now: Instant) {
        self.clock = match self.clock {
            Clock::Paused => Clock::Running { caught_up_to: now },
            Clock::Running { .. } => Clock::Paused,
        };
    }

    /// Counts the next turn from `now`, so that a faster speed does not begin with a jump.
    pub(super) fn forget_backlog(&mut self, now: Instant) {
        if let Clock::Running { caught_up_to } = &mut self.clock {
            *caught_up_to = now;
        }
    }

    /// Pauses, and gives each robot one turn.
    pub(super) fn step(&mut self) {
        self.clock = Clock::Paused;
        self.take_turn();
    }

    /// Gives the robots the turns that are due by `now`, unless it is paused.
    pub(super) fn advance(&mut self, now: Instant, turns_per_second: f32) {
        let Clock::Running { mut caught_up_to } = self.clock else {
            return;
        };

        let turn_length = Duration::from_secs_f32(1.0 / turns_per_second);
        let began = Instant::now();
        while caught_up_to + turn_length <= now && !self.is_over() {
            self.take_turn();
            if began.elapsed() < TIME_FOR_TURNS {
                caught_up_to += turn_length;
            } else {
                caught_up_to = now;
            }
        }

        self.clock = if self.is_over() {
            Clock::Paused
        } else {
            Clock::Running { caught_up_to }
        };
    }

    fn take_turn(&mut self) {
        for pane in &mut self.panes {
            pane.run.turn();
        }
    }

    /// Shows the panes in a grid, and returns where the mouse drags in them.
    pub(super) fn show(&mut self, ui: &Ui, place: Rect) -> Vec<Drag> {
        let columns = self.best_column_count(place);
        let pane_size = self.pane_size(place, columns);

        let mut drags = Vec::new();
        for (index, pane) in self.panes.iter_mut().enumerate() {
            let column = index % columns;
            let row = index / columns;
            let corner = place.min + pane_size * vec2(column as f32, row as f32);
            let pane_place = Rect::from_min_size(corner, pane_size);
            if let Some(drag) = pane.show(ui, pane_place, &self.room, self.shortest_way) {
                drags.push(drag);
            }
        }
        drags
    }

    /// Returns the number of columns that draws the room largest.
    fn best_column_count(&self, place: Rect) -> usize {
        let cell_size = |columns| Pane::largest_cell(&self.room, self.pane_size(place, columns));
        (1..=self.panes.len())
            .max_by(|&one, &other| cell_size(one).total_cmp(&cell_size(other)))
            .unwrap_or(1)
    }

    fn pane_size(&self, place: Rect, columns: usize) -> Vec2 {
        let rows = self.panes.len().div_ceil(columns);
        place.size() / vec2(columns as f32, rows as f32)
    }
}
