//! Greed's computer players, and the hint that the best of them gives.

use std::sync::LazyLock;

use rand::Rng;

use super::duel::DUEL;
use super::odds::{Turn, UNIT, bust_chance};
use super::{Action, Greed, TARGET, View};
use crate::games::Seat;
use crate::protocol::Label;
use crate::table::Bot;

/// No roll is worth the risk of this many points, if points are all that count.
const ENOUGH_POINTS: u32 = 10_000;

type PointsTurn = Turn<fn(usize) -> f64>;

static MOST_POINTS: LazyLock<PointsTurn> =
    LazyLock::new(|| PointsTurn::solve(|units| units as f64, 0.0, (ENOUGH_POINTS / UNIT) as usize));

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GreedBot {
    Bank300,
    /// Makes the most points of each turn, on average.
    Points,
    /// Plays for the win. With two at the table it is exactly optimal.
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
        [1140, 1230, 1245][self as usize]
    }

    fn choose(self, view: &View, _: &mut impl Rng) -> Option<Action> {
        view.turn
            .filter(|&seat| Some(seat) == view.viewer)
            .map(|seat| self.action(view, seat))
    }
}

impl GreedBot {
    fn action(self, view: &View, seat: Seat) -> Action {
        let points = view.at_risk();
        let dice = view.dice_left();
        let banks = || match self {
            Self::Bank300 => points >= 300,
            Self::Points => banks_for_points(points, dice),
            Self::Best => banks_to_win(view, seat),
        };
        if points > 0 && banks() {
            Action::Bank
        } else {
            Action::Roll
        }
    }
}

pub(super) fn banks_for_points(points: u32, dice: usize) -> bool {
    MOST_POINTS.banks((points / UNIT) as usize, dice)
}

/// A larger table is played as a duel with whoever is the greatest threat.
fn banks_to_win(view: &View, seat: Seat) -> bool {
    let seats = view.totals.len();
    let place_in_round = |seat: Seat| (seat.index() + seats - view.first.index() % seats) % seats;
    let rivals = Seat::all()
        .zip(&view.totals)
        .filter(|&(other, _)| other != seat);
    let rivals =
        rivals.map(|(other, &total)| (total, place_in_round(other) > place_in_round(seat)));
    let (Some(&own), Some(leader)) = (view.totals.get(seat.index()), rivals.clone().max()) else {
        return true;
    };
    // Once a bank would end the game ahead, only those with a turn to come can still take it.
    let would_lead_at_the_end = own + view.at_risk() > leader.0.max(TARGET - 1);
    let threat = if would_lead_at_the_end {
        rivals.filter(|&(_, to_come)| to_come).max()
    } else {
        Some(leader)
    };
    threat.is_none_or(|(rival, to_come)| {
        let [own, rival, at_risk] =
            [own, rival, view.at_risk()].map(|points| (points.min(4 * TARGET) / UNIT) as usize);
        DUEL.banks(own, rival, to_come, at_risk, view.dice_left())
    })
}

/// Advice for whoever's turn it is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hint {
    /// Of the next roll, from 0 to 1.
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
