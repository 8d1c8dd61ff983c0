//! This module works out the exact chance of winning a game of two, from any pair of totals, if
//! both play perfectly.
//!
//! The opener's turn comes first in each round, so the closer always has the last word. Totals
//! count in units of 50, and a shared win counts as half.

use std::cmp::Ordering;
use std::sync::{LazyLock, OnceLock};

use super::TARGET;
use super::odds::{OptimalTurn, Policy, to_units};

const GOAL: usize = to_units(TARGET);
/// A last turn makes up a lead of this much less than once in a thousand.
const SAFE_LEAD: usize = 80;
/// A lead of this much counts as never being made up.
const HOPELESS_LEAD: usize = 3 * GOAL;
const TOLERANCE: f64 = 1e-6;

pub(super) static DUEL: LazyLock<Duel> = LazyLock::new(Duel::solve);

/// A side is a player's place in each round.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Opener,
    Closer,
}

/// A duel stands like this at the start of a turn, for the player whose turn it is.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub own: usize,
    pub rival: usize,
    pub side: Side,
}

/// A duel is the game for two players, which is solved here.
pub(super) struct Duel {
    /// This has the opener's chance as their turn starts, by their total and then the closer's.
    opener_wins: Vec<[f64; GOAL]>,
    /// This has the closer's chance as their turn starts, by their total and then the opener's.
    closer_wins: Vec<[f64; GOAL]>,
    /// This has the closer's chance in the game's last turn, by how far behind they are.
    catches_up: Vec<f64>,
    /// This is the same for a closer who is not in the game yet.
    catches_up_from_zero: Vec<f64>,
    /// This keeps the policy of each standing before the last round, once it has come up.
    policies: Vec<OnceLock<Policy>>,
}

impl Duel {
    /// Totals only rise, so each pair needs only higher ones, and itself after two busts.
    fn solve() -> Self {
        let mut duel = Self {
            opener_wins: vec![[0.0; GOAL]; GOAL],
            closer_wins: vec![[0.0; GOAL]; GOAL],
            catches_up: Vec::new(),
            catches_up_from_zero: Vec::new(),
            policies: vec![OnceLock::new(); 2 * GOAL * GOAL],
        };
        for behind in 0..HOPELESS_LEAD {
            let turn = last_turn(behind);
            duel.catches_up.push(turn.value(false));
            duel.catches_up_from_zero.push(turn.value(true));
        }
        for opener in (0..GOAL).rev() {
            for closer in (0..GOAL).rev() {
                duel.solve_totals(opener, closer);
            }
        }
        duel
    }

    /// The two sides' chances depend on each other, so they are iterated until they settle.
    fn solve_totals(&mut self, opener: usize, closer: usize) {
        // The pair next door is a good first guess.
        let next_door = (closer + 1).min(GOAL - 1);
        self.opener_wins[opener][closer] = self.opener_wins[opener][next_door];
        loop {
            let closer_wins = self.closers_turn(closer, opener).value(closer == 0);
            self.closer_wins[closer][opener] = closer_wins;

            let opener_wins = self.openers_turn(opener, closer).value(opener == 0);
            let change = opener_wins - self.opener_wins[opener][closer];
            self.opener_wins[opener][closer] = opener_wins;
            if change.abs() < TOLERANCE {
                break;
            }
        }
    }

    /// Returns whether to bank `units`, rather than roll so many `dice`.
    pub(super) fn banks(&self, standing: Standing, units: usize, dice: usize) -> bool {
        let Standing { own, rival, side } = standing;
        if rival >= GOAL && rival >= own {
            return last_turn(rival - own).banks(units, dice);
        }
        if own >= GOAL {
            return self.policy(standing).banks(units, dice);
        }

        let index = (side as usize * GOAL + own) * GOAL + rival;
        let policy = self.policies[index].get_or_init(|| self.policy(standing));
        policy.banks(units, dice)
    }

    fn policy(&self, standing: Standing) -> Policy {
        match standing.side {
            Side::Opener => self.openers_turn(standing.own, standing.rival).policy(),
            Side::Closer => self.closers_turn(standing.own, standing.rival).policy(),
        }
    }

    fn openers_turn(&self, opener: usize, closer: usize) -> OptimalTurn<impl Fn(usize) -> f64> {
        let after_banking = move |units| 1.0 - self.closers_chance(closer, opener + units);
        let safe_total = GOAL.max(closer + SAFE_LEAD);
        OptimalTurn::solve(
            after_banking,
            after_banking(0),
            safe_total.saturating_sub(opener),
        )
    }

    fn closers_turn(&self, closer: usize, opener: usize) -> OptimalTurn<impl Fn(usize) -> f64> {
        let after_banking = move |units| 1.0 - self.openers_chance(opener, closer + units);
        OptimalTurn::solve(after_banking, after_banking(0), GOAL.saturating_sub(closer))
    }

    /// Returns the opener's chance as a round starts. It is 0 if the closer has reached the goal.
    pub(super) fn openers_chance(&self, opener: usize, closer: usize) -> f64 {
        self.opener_wins[opener].get(closer).copied().unwrap_or(0.0)
    }

    /// Returns the closer's chance once the opener has had their turn.
    fn closers_chance(&self, closer: usize, opener: usize) -> f64 {
        if opener < GOAL {
            return self.closer_wins[closer][opener];
        }
        let by_lead = if closer == 0 {
            &self.catches_up_from_zero
        } else {
            &self.catches_up
        };
        by_lead.get(opener - closer).copied().unwrap_or(0.0)
    }
}

fn last_turn(behind: usize) -> OptimalTurn<impl Fn(usize) -> f64> {
    let after_banking = move |units: usize| match units.cmp(&behind) {
        Ordering::Less => 0.0,
        Ordering::Equal => 0.5,
        Ordering::Greater => 1.0,
    };
    OptimalTurn::solve(after_banking, 0.0, behind + 1)
}
