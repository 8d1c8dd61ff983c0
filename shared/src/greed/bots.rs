//! These are Greed's bots, and the hint that the best of them gives.

use std::sync::LazyLock;

use rand::Rng;

use super::duel::{DUEL, Side, Standing};
use super::messages::{Action, View};
use super::odds::{OptimalTurn, bust_chance, to_units};
use super::{Greed, TARGET};
use crate::games::Seat;
use crate::protocol::Label;
use crate::table::Bot;

/// No roll is worth the risk of this many points, if points are all that count.
const ENOUGH_POINTS: u32 = 10_000;

/// The duel takes any higher number of points as this many, which bounds its work.
const MAX_DUEL_POINTS: u32 = 4 * TARGET;

type PointsTurn = OptimalTurn<fn(usize) -> f64>;

static MOST_POINTS: LazyLock<PointsTurn> =
    LazyLock::new(|| PointsTurn::solve(|units| units as f64, 0.0, to_units(ENOUGH_POINTS)));

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GreedBot {
    Bank300,
    /// This bot makes the most points of each turn, on average.
    Points,
    /// This bot plays for the win. With two at the table it is exactly optimal.
    Best,
}

impl Bot<Greed> for GreedBot {
    const ALL: &'static [Self] = &[Self::Bank300, Self::Points, Self::Best];
    const STAND_IN: Option<Self> = Some(Self::Points);

    fn label(self) -> Label {
        match self {
            Self::Bank300 => Label::new("bank300", "Banks at 300"),
            Self::Points => Label::new("points", "Plays for points"),
            Self::Best => Label::new("best", "Plays to win"),
        }
    }

    fn rating(self) -> u32 {
        match self {
            Self::Bank300 => 1140,
            Self::Points => 1230,
            Self::Best => 1245,
        }
    }

    fn choose(self, view: &View, _: &mut impl Rng) -> Option<Action> {
        let seat = view.viewer?;
        if view.turn != Some(seat) {
            return None;
        }
        Some(self.action(view, seat))
    }
}

impl GreedBot {
    fn action(self, view: &View, seat: Seat) -> Action {
        let points = view.at_risk();
        if points == 0 {
            return Action::Roll;
        }

        let banks = match self {
            Self::Bank300 => points >= 300,
            Self::Points => banks_for_points(points, view.dice_left()),
            Self::Best => banks_to_win(view, seat),
        };
        if banks { Action::Bank } else { Action::Roll }
    }
}

pub(super) fn banks_for_points(points: u32, dice: usize) -> bool {
    MOST_POINTS.banks(to_units(points), dice)
}

/// A rival is any other player. Rivals are ordered by how much of a threat they are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rival {
    total: u32,
    /// Their turn in this round is still to come.
    plays_later: bool,
}

fn rivals(view: &View, seat: Seat) -> impl Iterator<Item = Rival> {
    let others = Seat::all()
        .zip(&view.totals)
        .filter(move |&(other, _)| other != seat);
    others.map(move |(other, &total)| Rival {
        total,
        plays_later: place_in_round(view, other) > place_in_round(view, seat),
    })
}

fn place_in_round(view: &View, seat: Seat) -> usize {
    let seats = view.totals.len();
    let first = view.first.index() % seats;
    (seat.index() + seats - first) % seats
}

/// Returns the rival to play against, or `None` if banking up to `total` wins for certain.
fn greatest_threat(view: &View, seat: Seat, total: u32) -> Option<Rival> {
    let leader = rivals(view, seat).max()?;
    if total < TARGET || total <= leader.total {
        return Some(leader);
    }
    // Once a bank would end the game ahead, only those with a turn to come can still take it.
    rivals(view, seat).filter(|rival| rival.plays_later).max()
}

/// A larger table is played as a duel with whoever is the greatest threat.
fn banks_to_win(view: &View, seat: Seat) -> bool {
    let Some(&own) = view.totals.get(seat.index()) else {
        return true;
    };
    let at_risk = view.at_risk();
    let Some(threat) = greatest_threat(view, seat, own + at_risk) else {
        return true;
    };

    let standing = Standing {
        own: duel_units(own),
        rival: duel_units(threat.total),
        side: if threat.plays_later {
            Side::Opener
        } else {
            Side::Closer
        },
    };
    DUEL.banks(standing, duel_units(at_risk), view.dice_left())
}

fn duel_units(points: u32) -> usize {
    to_units(points.min(MAX_DUEL_POINTS))
}

/// Advice for whoever's turn it is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hint {
    /// This is the chance, from 0 to 1, that the next roll is a bust.
    pub bust_chance: f64,
    pub best: Action,
}

impl Hint {
    /// Works out the table that hints and the best bot need, once. That takes a moment, so a
    /// caller who must not stall does it on another thread first.
    pub fn prepare() {
        LazyLock::force(&DUEL);
    }

    pub fn of(view: &View) -> Option<Self> {
        let best = GreedBot::Best.action(view, view.turn?);
        Some(Self {
            bust_chance: bust_chance(view.dice_left(), view.needs_entry()),
            best,
        })
    }
}
