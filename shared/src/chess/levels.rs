//! The six computer levels are all one engine, held back in how far it looks and how well it
//! judges.

use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::Chess;
use super::engine::{Engine, Limits, SearchResult};
use super::line::Line;
use super::messages::{Action, View};
use crate::protocol::Label;
use crate::table::Bot;

/// No move at a table takes longer, however much is on the clock.
const MAX_THINKING_TIME: Duration = Duration::from_secs(2);
/// This makes a transposition table of 1 MB for each bot that is thinking.
const TRANSPOSITION_TABLE_BITS: u32 = 16;
/// A bot accepts a draw when it scores fewer centipawns than this.
const LOSING_SCORE: i32 = -150;
/// After this many plies, a bot accepts a draw whenever it is not ahead.
const LONG_GAME_PLIES: usize = 80;
/// A time control that does not say how many moves are to go is taken to have this many.
const USUAL_MOVES_TO_GO: u32 = 30;

/// The computer's levels go from 1 to 6.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Level(u8);

struct Skill {
    name: &'static str,
    /// This is a guess, which moves the ratings of those who play the level.
    rating: u32,
    limits: Limits,
    /// This is the chance of playing any legal move in place of the best.
    random_move_chance: f64,
}

const SKILLS: [Skill; 6] = [
    Skill {
        name: "Beginner",
        rating: 500,
        limits: Limits {
            depth: 1,
            nodes: 10_000,
            blur: 300,
        },
        random_move_chance: 0.35,
    },
    Skill {
        name: "Learner",
        rating: 850,
        limits: Limits {
            depth: 1,
            nodes: 10_000,
            blur: 200,
        },
        random_move_chance: 0.08,
    },
    Skill {
        name: "Casual",
        rating: 1200,
        limits: Limits {
            depth: 2,
            nodes: 10_000,
            blur: 110,
        },
        random_move_chance: 0.02,
    },
    Skill {
        name: "Keen",
        rating: 1550,
        limits: Limits {
            depth: 4,
            nodes: 10_000,
            blur: 50,
        },
        random_move_chance: 0.0,
    },
    Skill {
        name: "Expert",
        rating: 1900,
        limits: Limits {
            depth: 7,
            nodes: 12_000,
            blur: 12,
        },
        random_move_chance: 0.0,
    },
    Skill {
        name: "Master",
        rating: 2400,
        limits: Limits {
            depth: u8::MAX,
            nodes: u64::MAX,
            blur: 2,
        },
        random_move_chance: 0.0,
    },
];

/// Returns the part of a clock to spend on one move.
pub fn budget(left: Duration, increment: Duration, moves_to_go: Option<u32>) -> Duration {
    let moves = moves_to_go.unwrap_or(USUAL_MOVES_TO_GO).saturating_add(2);
    let share = left / moves + increment * 3 / 4;
    share.min(left / 4)
}

impl Level {
    pub const TOP: Self = Self(SKILLS.len() as u8);
    const BELOW_TOP: Self = Self(Self::TOP.0 - 1);

    /// Returns `None` unless `number` is from 1 to 6.
    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::TOP.0).contains(&number).then_some(Self(number))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn name(self) -> &'static str {
        self.skill().name
    }

    pub fn limits(self) -> Limits {
        self.skill().limits
    }

    fn skill(self) -> &'static Skill {
        &SKILLS[usize::from(self.0) - 1]
    }

    /// Searches for a move, which the lower levels now and then swap for a random one.
    ///
    /// Returns `None` if there is no legal move.
    pub fn find(
        self,
        engine: &mut Engine,
        (line, limits): (&Line, Limits),
        rng: &mut impl Rng,
        must_stop: &dyn Fn() -> bool,
        report: &mut dyn FnMut(&SearchResult),
    ) -> Option<SearchResult> {
        let mut result = engine.search(line, limits, rng.random(), must_stop, report)?;

        // Even a beginner gives a mate that they have seen.
        let sees_a_win = result.mate_in().is_some_and(|moves| moves >= 0);
        let moves_at_random = rng.random_bool(self.skill().random_move_chance);
        if moves_at_random && !sees_a_win {
            result.best = *line.now().legal_moves().choose(rng)?;
        }
        Some(result)
    }

    fn decide(
        self,
        view: &View,
        limits: Limits,
        rng: &mut impl Rng,
        must_stop: &dyn Fn() -> bool,
    ) -> Option<Action> {
        if view.is_asked_for_takeback() {
            return Some(Action::AcceptTakeback);
        }
        let line = view.line()?;
        let seat = view.viewer?;
        if view.ending.is_some() || view.colour_of(seat) != line.now().turn() {
            return None;
        }

        let mut engine = Engine::new(TRANSPOSITION_TABLE_BITS);
        let result = self.find(&mut engine, (&line, limits), rng, must_stop, &mut |_| {})?;

        let is_draw_offered = view.offer.is_some_and(|offerer| offerer != seat);
        if is_draw_offered && wants_draw(result.score, &line) {
            Some(Action::AcceptDraw)
        } else {
            Some(Action::Move(result.best))
        }
    }
}

fn wants_draw(score: i32, line: &Line) -> bool {
    let is_long_game = line.moves().len() >= LONG_GAME_PLIES;
    score < LOSING_SCORE || (is_long_game && score <= 0)
}

impl Bot<Chess> for Level {
    const ALL: &'static [Self] = &[Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];
    const STAND_IN: Option<Self> = None;

    fn label(self) -> Label {
        let number = self.number();
        let name = self.name();
        Label::new(format!("level{number}"), format!("Level {number}: {name}"))
    }

    fn rating(self) -> u32 {
        self.skill().rating
    }

    /// With no clock to watch, a bot searches no more nodes than the level below the top.
    fn choose(self, view: &View, rng: &mut impl Rng) -> Option<Action> {
        let mut limits = self.limits();
        limits.nodes = limits.nodes.min(Self::BELOW_TOP.limits().nodes);
        self.decide(view, limits, rng, &|| false)
    }

    fn time_to_think(self, view: &View) -> Option<Duration> {
        if view.is_asked_for_takeback() {
            return None;
        }
        let mut time = MAX_THINKING_TIME;
        if let Some(clocks) = view.clocks
            && let Some(seat) = view.viewer
        {
            let left = clocks.time_left(view.colour_of(seat));
            let increment = Duration::from_millis(clocks.increment.into());
            time = time.min(budget(left, increment, None) / 2);
        }
        Some(time)
    }

    fn think(
        self,
        view: &View,
        rng: &mut impl Rng,
        must_stop: &dyn Fn() -> bool,
    ) -> Option<Action> {
        self.decide(view, self.limits(), rng, must_stop)
    }
}
