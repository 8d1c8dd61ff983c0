//! These are Greed's bots, and the hint that the best of them gives.

use std::sync::LazyLock;
use std::time::Duration;

use rand::Rng;
use wide::f64x4;

use super::dice::Roll;
use super::duel::{Duel, Side, Standing};
use super::messages::{Action, View};
use super::odds::{Odds, OptimalTurn, to_units};
use super::rules::{Rules, Variant};
use super::{Greed, farkle};
use crate::games::Seat;
use crate::protocol::Label;
use crate::table::Bot;

/// No roll is worth the risk of this many points, if points are all that count.
const ENOUGH_POINTS: u32 = 30_000;
/// The duel takes any higher number of points as this many, which bounds its work.
const MAX_DUEL_POINTS: u32 = 40_000;
/// The cautious bot banks as soon as it has this much.
const CAUTIOUS_POINTS: u32 = 300;
/// Solving a duel takes about this long at most.
const SOLVING_TIME: Duration = Duration::from_secs(5);

/// Returns the turn that makes the most points, on average.
pub(super) fn turn_for_points(variant: Variant) -> &'static OptimalTurn {
    fn solve(variant: Variant) -> OptimalTurn {
        OptimalTurn::solve(
            variant,
            |units| f64x4::splat(units as f64),
            to_units(ENOUGH_POINTS),
        )
    }
    static CLASSIC: LazyLock<OptimalTurn> = LazyLock::new(|| solve(Variant::Classic));
    static FARKLE: LazyLock<OptimalTurn> = LazyLock::new(|| solve(Variant::Farkle));
    match variant {
        Variant::Classic => &CLASSIC,
        Variant::Farkle => &FARKLE,
    }
}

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
            Self::Bank300 => Label::new("bank300", "Easy: banks at 300"),
            Self::Points => Label::new("points", "Normal: plays for points"),
            Self::Best => Label::new("best", "Hard: plays to win"),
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

    /// The first game under each set of rules must not hold up its table while it is solved.
    fn time_to_think(self, view: &View) -> Option<Duration> {
        (self == Self::Best && !Duel::is_solved(view.rules)).then_some(SOLVING_TIME)
    }
}

impl GreedBot {
    fn action(self, view: &View, seat: Seat) -> Action {
        if let Some(thrown) = &view.thrown {
            return self.pick_dice(view, seat, thrown);
        }
        let points = view.at_risk();
        if points == 0 {
            return Action::Roll;
        }

        let dice = view.dice_left();
        let banks = match self {
            Self::Bank300 => points >= CAUTIOUS_POINTS,
            Self::Points => turn_for_points(view.rules.variant).banks(to_units(points), dice),
            Self::Best => duel_standing(view, seat).is_none_or(|standing| {
                Duel::of(view.rules).banks(standing, duel_units(points), dice)
            }),
        };
        if banks { Action::Bank } else { Action::Roll }
    }

    fn pick_dice(self, view: &View, seat: Seat, thrown: &Roll) -> Action {
        let keep = match self {
            Self::Bank300 => {
                farkle::richest_keep(thrown).filter(|_| view.bankable() < CAUTIOUS_POINTS)
            }
            Self::Points => best_keep(turn_for_points(Variant::Farkle), view, thrown),
            Self::Best => duel_standing(view, seat)
                .and_then(|standing| best_keep(&Duel::of(view.rules).turn(standing), view, thrown)),
        };
        keep.map_or(Action::Bank, |keep| Action::KeepAndRoll(keep.selection))
    }
}

/// Returns the dice to keep before rolling on, or `None` if banking is better than any.
fn best_keep(turn: &OptimalTurn, view: &View, thrown: &Roll) -> Option<farkle::Keep> {
    let at_risk = view.at_risk();
    let value =
        |keep: &farkle::Keep| turn.roll_value(duel_units(at_risk + keep.points), keep.next_dice);
    let by_value = |a: &farkle::Keep, b: &farkle::Keep| {
        value(a).total_cmp(&value(b)).then(a.points.cmp(&b.points))
    };
    let best = farkle::keeps(thrown).max_by(by_value)?;
    (value(&best) >= turn.bank_value(duel_units(view.bankable()))).then_some(best)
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
    if total < view.rules.target || total <= leader.total {
        return Some(leader);
    }
    // Once a bank would end the game ahead, only those with a turn to come can still take it.
    rivals(view, seat).filter(|rival| rival.plays_later).max()
}

/// A larger table is played as a duel with whoever is the greatest threat. Returns `None` if there
/// is none, as banking wins.
fn duel_standing(view: &View, seat: Seat) -> Option<Standing> {
    let own = *view.totals.get(seat.index())?;
    let threat = greatest_threat(view, seat, own + view.bankable())?;
    Some(Standing {
        own: duel_units(own),
        rival: duel_units(threat.total),
        side: if threat.plays_later {
            Side::Opener
        } else {
            Side::Closer
        },
    })
}

fn duel_units(points: u32) -> usize {
    to_units(points.min(MAX_DUEL_POINTS))
}

/// Advice for whoever's turn it is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hint {
    pub best: Action,
}

impl Hint {
    /// Works out the table that hints and the best bot need, once for each set of rules. That takes
    /// a moment, so a caller who must not stall does it on another thread first.
    pub fn prepare(rules: Rules) {
        Duel::of(rules);
    }

    pub fn is_prepared(rules: Rules) -> bool {
        Duel::is_solved(rules)
    }

    pub fn of(view: &View) -> Option<Self> {
        let best = GreedBot::Best.action(view, view.turn?);
        Some(Self { best })
    }

    /// Returns the chance, from 0 to 1, that rolling so many dice now is a bust.
    pub fn bust_chance(view: &View, dice: usize) -> f64 {
        Odds::of(view.rules.variant).bust_chance(dice, view.needs_entry())
    }
}
