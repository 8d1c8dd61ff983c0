//! The exact chance of winning a game of two, from any pair of totals, if both play perfectly.
//!
//! The opener's turn comes first in each round, so the closer always has the last word. Totals
//! count in units of 50, and a shared win counts as half.

use std::cmp::Ordering;
use std::sync::{LazyLock, OnceLock};

use super::odds::{Turn, UNIT};
use super::{DICE, TARGET};

const GOAL: usize = (TARGET / UNIT) as usize;
/// A last turn makes up a lead of this much less than once in a thousand.
const SAFE_LEAD: usize = 80;
const TOLERANCE: f64 = 1e-6;

pub(super) static DUEL: LazyLock<Duel> = LazyLock::new(Duel::solve);

pub(super) struct Duel {
    /// At the start of the opener's turn, by the opener's total and then the closer's.
    opener_wins: Vec<[f64; GOAL]>,
    /// At the start of the closer's turn, by the closer's total and then the opener's.
    closer_wins: Vec<[f64; GOAL]>,
    /// In the game's last turn, by whether the closer is in the game and then how far behind.
    catches_up: [Vec<f64>; 2],
    /// For each turn before the last round that has come up: when to bank, by units and then dice.
    plans: Vec<OnceLock<Vec<[bool; DICE]>>>,
}

impl Duel {
    /// Totals only rise, so each pair needs only higher ones, and itself after two busts.
    fn solve() -> Self {
        let catches_up = [true, false].map(|needs_entry| {
            (0..3 * GOAL)
                .map(|behind| last_turn(behind).worth(needs_entry))
                .collect()
        });
        let mut duel = Self {
            opener_wins: vec![[0.0; GOAL]; GOAL],
            closer_wins: vec![[0.0; GOAL]; GOAL],
            catches_up,
            plans: vec![OnceLock::new(); 2 * GOAL * GOAL],
        };
        for (opener, closer) in (0..GOAL)
            .rev()
            .flat_map(|opener| (0..GOAL).rev().map(move |closer| (opener, closer)))
        {
            // The pair next door is a good first guess, which a few rounds then settle.
            duel.opener_wins[opener][closer] = duel.opener_wins[opener][(closer + 1).min(GOAL - 1)];
            loop {
                let closer_wins = duel.closers_turn(closer, opener).worth(closer == 0);
                duel.closer_wins[closer][opener] = closer_wins;
                let opener_wins = duel.openers_turn(opener, closer).worth(opener == 0);
                if (std::mem::replace(&mut duel.opener_wins[opener][closer], opener_wins)
                    - opener_wins)
                    .abs()
                    < TOLERANCE
                {
                    break;
                }
            }
        }
        duel
    }

    /// Whether to bank `units`. `opens` says that the rival has a turn to come in this round.
    pub(super) fn banks(
        &self,
        own: usize,
        rival: usize,
        opens: bool,
        units: usize,
        dice: usize,
    ) -> bool {
        if let Some(behind) = rival.checked_sub(own).filter(|_| rival >= GOAL) {
            return last_turn(behind).banks(units, dice);
        }
        let work_out = || {
            if opens {
                self.openers_turn(own, rival).plan()
            } else {
                self.closers_turn(own, rival).plan()
            }
        };
        let banks = |plan: &[[bool; DICE]]| plan.get(units).is_none_or(|by_dice| by_dice[dice - 1]);
        if own.max(rival) < GOAL {
            banks(self.plans[(own * GOAL + rival) * 2 + usize::from(opens)].get_or_init(work_out))
        } else {
            banks(&work_out())
        }
    }

    fn openers_turn(&self, opener: usize, closer: usize) -> Turn<impl Fn(usize) -> f64> {
        let after_banking = move |units: usize| {
            let total = opener + units;
            let caught = || {
                self.catches_up[usize::from(closer > 0)]
                    .get(total - closer)
                    .copied()
                    .unwrap_or(0.0)
            };
            1.0 - if total < GOAL {
                self.closer_wins[closer][total]
            } else {
                caught()
            }
        };
        Turn::solve(
            after_banking,
            after_banking(0),
            GOAL.max(closer + SAFE_LEAD).saturating_sub(opener),
        )
    }

    fn closers_turn(&self, closer: usize, opener: usize) -> Turn<impl Fn(usize) -> f64> {
        let after_banking = move |units| {
            self.opener_wins[opener]
                .get(closer + units)
                .map_or(1.0, |loses| 1.0 - loses)
        };
        Turn::solve(after_banking, after_banking(0), GOAL.saturating_sub(closer))
    }

    #[cfg(test)]
    pub(super) fn openers_chance(&self) -> f64 {
        self.opener_wins[0][0]
    }
}

fn last_turn(behind: usize) -> Turn<impl Fn(usize) -> f64> {
    let after_banking = move |units: usize| match units.cmp(&behind) {
        Ordering::Less => 0.0,
        Ordering::Equal => 0.5,
        Ordering::Greater => 1.0,
    };
    Turn::solve(after_banking, 0.0, behind + 1)
}
