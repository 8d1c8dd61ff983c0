//! The six computer levels. All are one engine, held back in how far it looks and how well it judges.

use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::engine::{Engine, Finding, Limits};
use super::{Action, Chess, Line, View};
use crate::protocol::Label;
use crate::table::Bot;

/// For one move at a table, however much is on the clock.
const LONGEST_THOUGHT: Duration = Duration::from_secs(2);
/// Of the table of positions, as a power of two. That is 1 MB for each table that is thinking.
const MEMORY_BITS: u32 = 16;
/// In hundredths of a pawn. It takes a draw when it stands worse than this, or no better late in a game.
const WORSE: i32 = -150;
const LATE_PLIES: usize = 80;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Level(u8);

struct Skill {
    name: &'static str,
    /// A guess, for the ratings of those who play it.
    rating: u32,
    limits: Limits,
    /// The chance of any legal move instead of a considered one.
    whim: f64,
}

const fn skill(
    name: &'static str,
    rating: u32,
    depth: u8,
    nodes: u64,
    blur: i32,
    whim: f64,
) -> Skill {
    Skill {
        name,
        rating,
        limits: Limits { depth, nodes, blur },
        whim,
    }
}

const SKILLS: [Skill; 6] = [
    skill("Beginner", 500, 1, 10_000, 300, 0.35),
    skill("Learner", 850, 1, 10_000, 200, 0.08),
    skill("Casual", 1200, 2, 10_000, 110, 0.02),
    skill("Keen", 1550, 4, 10_000, 50, 0.0),
    skill("Expert", 1900, 7, 12_000, 12, 0.0),
    skill("Master", 2400, u8::MAX, u64::MAX, 2, 0.0),
];

/// The part of a clock to spend on one move.
pub fn budget(left: Duration, increment: Duration, moves_to_go: Option<u32>) -> Duration {
    (left / moves_to_go.unwrap_or(30).saturating_add(2) + increment * 3 / 4).min(left / 4)
}

impl Level {
    pub const TOP: Self = Self(SKILLS.len() as u8);

    /// From 1 to 6.
    pub fn new(number: u8) -> Option<Self> {
        Self::ALL.iter().copied().find(|level| level.0 == number)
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

    /// A search, or now and then a whim. `None` if there is no legal move.
    pub fn find(
        self,
        engine: &mut Engine,
        (line, limits): (&Line, Limits),
        rng: &mut impl Rng,
        must_stop: &dyn Fn() -> bool,
        report: &mut dyn FnMut(&Finding),
    ) -> Option<Finding> {
        let mut finding = engine.search(line, limits, rng.random(), must_stop, report)?;
        // Even a beginner gives a mate that they have seen.
        if rng.random_bool(self.skill().whim) && finding.mate_in().is_none_or(|moves| moves < 0) {
            finding.best = *line.now().legal_moves().choose(rng)?;
        }
        Some(finding)
    }

    fn decide(
        self,
        view: &View,
        limits: Limits,
        rng: &mut impl Rng,
        must_stop: &dyn Fn() -> bool,
    ) -> Option<Action> {
        let line = view.line().filter(|_| view.ending.is_none())?;
        let seat = view.viewer?;
        (view.colour_of(seat) == line.now().turn()).then_some(())?;
        let finding = self.find(
            &mut Engine::new(MEMORY_BITS),
            (&line, limits),
            rng,
            must_stop,
            &mut |_| {},
        )?;
        let is_content =
            finding.score < WORSE || finding.score <= 0 && line.moves().len() >= LATE_PLIES;
        let takes_draw = is_content && view.offer.is_some_and(|offerer| offerer != seat);
        Some(if takes_draw {
            Action::AcceptDraw
        } else {
            Action::Move(finding.best)
        })
    }
}

impl Bot<Chess> for Level {
    const ALL: &'static [Self] = &[Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];
    const STAND_IN: Option<Self> = None;

    fn label(self) -> Label {
        Label::new(
            format!("level{}", self.0),
            format!("Level {}: {}", self.0, self.name()),
        )
    }

    fn rating(self) -> u32 {
        self.skill().rating
    }

    /// With no clock to watch, it looks no further than the level below the top.
    fn choose(self, view: &View, rng: &mut impl Rng) -> Option<Action> {
        let nodes = self
            .limits()
            .nodes
            .min(SKILLS[SKILLS.len() - 2].limits.nodes);
        self.decide(
            view,
            Limits {
                nodes,
                ..self.limits()
            },
            rng,
            &|| false,
        )
    }

    fn time_to_think(self, view: &View) -> Option<Duration> {
        let of_clock = view.clocks.zip(view.viewer).map(|(clocks, seat)| {
            let [left, increment] =
                [clocks.left[view.colour_of(seat) as usize], clocks.increment].map(u64::from);
            budget(
                Duration::from_millis(left),
                Duration::from_millis(increment),
                None,
            ) / 2
        });
        Some(of_clock.unwrap_or(LONGEST_THOUGHT).min(LONGEST_THOUGHT))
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
