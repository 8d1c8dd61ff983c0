//! This module works out the exact chance of winning a game of two, from any pair of totals, if
//! both play perfectly.
//!
//! The opener's turn comes first in each round, so the closer always has the last word. Totals
//! count in units of 50, and a shared win counts as half.

use std::cmp::Ordering;
use std::sync::OnceLock;

use wide::f64x4;

use super::odds::{OptimalTurn, Policy, to_units};
use super::rules::{Rules, TARGETS, Variant};

/// A lead of this much counts as never being made up.
const HOPELESS_LEAD: usize = 300;
const TOLERANCE: f64 = 1e-6;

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

#[derive(Clone, Copy)]
struct Totals {
    opener: usize,
    closer: usize,
}

/// A duel is the game for two players, which is solved here.
pub(super) struct Duel {
    variant: Variant,
    goal: usize,
    /// This has the opener's chance as their turn starts, by their total and then the closer's.
    opener_wins: Vec<Vec<f64>>,
    /// This has the closer's chance as their turn starts, by their total and then the opener's.
    closer_wins: Vec<Vec<f64>>,
    /// This has the closer's chance in the game's last turn, by how far behind they are.
    catches_up: Vec<f64>,
    /// This is the same for a closer who is not in the game yet.
    catches_up_from_zero: Vec<f64>,
    /// This keeps the policy of each standing before the last round, once it has come up.
    policies: Vec<OnceLock<Policy>>,
}

/// A target that no table offers shares the place of the usual one.
fn place_of(rules: Rules) -> (&'static OnceLock<Duel>, u32) {
    static DUELS: [[OnceLock<Duel>; TARGETS.len()]; 2] =
        [const { [const { OnceLock::new() }; _] }; _];
    let index = TARGETS
        .iter()
        .position(|&target| target == rules.target)
        .unwrap_or(0);
    (&DUELS[rules.variant as usize][index], TARGETS[index])
}

impl Duel {
    /// Solves the duel the first time that it is asked for.
    pub(super) fn of(rules: Rules) -> &'static Self {
        let (place, target) = place_of(rules);
        place.get_or_init(|| Self::solve(rules.variant, to_units(target)))
    }

    pub(super) fn is_solved(rules: Rules) -> bool {
        let (place, _) = place_of(rules);
        place.get().is_some()
    }

    /// Totals only rise, so each pair needs only those of a higher sum, and itself after two busts.
    fn solve(variant: Variant, goal: usize) -> Self {
        let mut duel = Self {
            variant,
            goal,
            opener_wins: vec![vec![0.0; goal]; goal],
            closer_wins: vec![vec![0.0; goal]; goal],
            catches_up: Vec::new(),
            catches_up_from_zero: Vec::new(),
            policies: vec![OnceLock::new(); 2 * goal * goal],
        };
        for behind in 0..HOPELESS_LEAD {
            let turn = duel.last_turn(behind);
            duel.catches_up.push(turn.opening_values(false)[0]);
            duel.catches_up_from_zero.push(turn.opening_values(true)[0]);
        }

        for sum in (0..2 * goal - 1).rev() {
            let most = sum.min(goal - 1);
            for first in (sum - most..=most).step_by(4) {
                duel.solve_totals(std::array::from_fn(|lane| {
                    let opener = most.min(first + lane);
                    let closer = sum - opener;
                    Totals { opener, closer }
                }));
            }
        }
        duel
    }

    /// The two sides' chances depend on each other, so they are iterated until they settle.
    fn solve_totals(&mut self, pairs: [Totals; 4]) {
        for pair in pairs {
            self.opener_wins[pair.opener][pair.closer] = self.first_guess(pair);
        }
        loop {
            let closers = opening_values(&self.closers_turns(pairs), pairs.map(|pair| pair.closer));
            for (pair, chance) in pairs.iter().zip(closers) {
                self.closer_wins[pair.closer][pair.opener] = chance;
            }

            let openers = opening_values(&self.openers_turns(pairs), pairs.map(|pair| pair.opener));
            let mut is_settled = true;
            for (pair, chance) in pairs.iter().zip(openers) {
                let known = &mut self.opener_wins[pair.opener][pair.closer];
                is_settled &= (chance - *known).abs() < TOLERANCE;
                *known = chance;
            }
            if is_settled {
                break;
            }
        }
    }

    /// The chance changes smoothly, so the three pairs next door say nearly what it is.
    fn first_guess(&self, Totals { opener, closer }: Totals) -> f64 {
        let Some(above) = self
            .opener_wins
            .get(opener + 1)
            .filter(|_| closer + 1 < self.goal)
        else {
            return 0.5;
        };
        let guess = self.opener_wins[opener][closer + 1] + above[closer] - above[closer + 1];
        guess.clamp(0.0, 1.0)
    }

    /// Returns whether to bank `units`, rather than roll so many `dice`.
    pub(super) fn banks(&self, standing: Standing, units: usize, dice: usize) -> bool {
        let Standing { own, rival, side } = standing;
        if own.max(rival) >= self.goal {
            return self.turn(standing).banks(units, dice);
        }
        let index = (side as usize * self.goal + own) * self.goal + rival;
        let policy = self.policies[index].get_or_init(|| self.turn(standing).policy());
        policy.banks(units, dice)
    }

    pub(super) fn turn(&self, Standing { own, rival, side }: Standing) -> OptimalTurn {
        if rival >= self.goal && rival >= own {
            return self.last_turn(rival - own);
        }
        match side {
            Side::Opener => self.openers_turns(
                [Totals {
                    opener: own,
                    closer: rival,
                }; 4],
            ),
            Side::Closer => self.closers_turns(
                [Totals {
                    opener: rival,
                    closer: own,
                }; 4],
            ),
        }
    }

    fn openers_turns(&self, pairs: [Totals; 4]) -> OptimalTurn {
        let after_banking = |units| {
            f64x4::from(
                pairs.map(|pair| 1.0 - self.closers_chance(pair.closer, pair.opener + units)),
            )
        };
        let to_safety = |pair: Totals| {
            let safe_total = self.goal.max(pair.closer + self.safe_lead());
            safe_total.saturating_sub(pair.opener)
        };
        let enough = pairs.into_iter().map(to_safety).fold(0, usize::max);
        OptimalTurn::solve(self.variant, after_banking, enough)
    }

    fn closers_turns(&self, pairs: [Totals; 4]) -> OptimalTurn {
        let after_banking = |units| {
            f64x4::from(
                pairs.map(|pair| 1.0 - self.openers_chance(pair.opener, pair.closer + units)),
            )
        };
        let to_goal = |pair: Totals| self.goal.saturating_sub(pair.closer);
        let enough = pairs.into_iter().map(to_goal).fold(0, usize::max);
        OptimalTurn::solve(self.variant, after_banking, enough)
    }

    fn last_turn(&self, behind: usize) -> OptimalTurn {
        let after_banking = |units: usize| {
            f64x4::splat(match units.cmp(&behind) {
                Ordering::Greater => 1.0,
                Ordering::Equal if units > 0 => 0.5,
                _ => 0.0,
            })
        };
        OptimalTurn::solve(self.variant, after_banking, behind + 1)
    }

    /// A last turn makes up a lead of this much so seldom that no roll is worth the risk of it.
    fn safe_lead(&self) -> usize {
        match self.variant {
            Variant::Classic => 80,
            Variant::Farkle => 120,
        }
    }

    /// Returns the opener's chance as a round starts. It is 0 if the closer has reached the goal.
    pub(super) fn openers_chance(&self, opener: usize, closer: usize) -> f64 {
        let by_closer = self.opener_wins.get(opener);
        by_closer
            .and_then(|chances| chances.get(closer))
            .copied()
            .unwrap_or(0.0)
    }

    /// Returns the closer's chance once the opener has had their turn.
    fn closers_chance(&self, closer: usize, opener: usize) -> f64 {
        if opener.max(closer) < self.goal {
            return self.closer_wins[closer][opener];
        }
        let by_lead = if closer == 0 {
            &self.catches_up_from_zero
        } else {
            &self.catches_up
        };
        by_lead
            .get(opener.saturating_sub(closer))
            .copied()
            .unwrap_or(0.0)
    }
}

/// A player whose total is 0 has yet to get into the game.
fn opening_values(turns: &OptimalTurn, totals: [usize; 4]) -> [f64; 4] {
    let when_in = turns.opening_values(false);
    let when_out = turns.opening_values(true);
    std::array::from_fn(|lane| {
        if totals[lane] == 0 {
            when_out[lane]
        } else {
            when_in[lane]
        }
    })
}
