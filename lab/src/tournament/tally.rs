//! The sums of many games, and how sure one can be of them.
//!
//! Sums are whole numbers, so that the order in which threads add them up changes nothing.

use hordehall_shared::games::Seat;
use serde::Serialize;

const MOST_SEATS: usize = 10;
/// A win in parts that any number of players can share evenly.
const WIN: u32 = 2520;
/// Standard errors either side of a 95% interval.
const Z_95: f64 = 1.959_964;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    Wins,
    Points,
}

impl Measure {
    pub fn name(self) -> &'static str {
        ["wins", "points"][self as usize]
    }
}

/// Of one game, by measure and then by seat.
#[derive(Default)]
pub struct Outcome([[u32; MOST_SEATS]; 2]);

impl Outcome {
    pub(super) fn new(
        winners: impl IntoIterator<Item = Seat, IntoIter: ExactSizeIterator>,
        points: impl IntoIterator<Item = (Seat, u32)>,
    ) -> Self {
        let mut outcome = Self::default();
        let winners = winners.into_iter();
        let part = WIN / winners.len().max(1) as u32;
        for seat in winners {
            outcome.0[Measure::Wins as usize][seat.index()] = part;
        }
        for (seat, points) in points {
            outcome.0[Measure::Points as usize][seat.index()] = points;
        }
        outcome
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: u64,
    pub(super) moves: u64,
    sums: [[u64; MOST_SEATS]; 2],
    /// Of each two seats' amounts in one game, which is what variances need.
    products: [[[u64; MOST_SEATS]; MOST_SEATS]; 2],
}

impl Tally {
    pub(super) fn add(&mut self, outcome: &Outcome) {
        self.games += 1;
        for (measure, amounts) in outcome.0.iter().enumerate() {
            for (seat, &amount) in amounts
                .iter()
                .enumerate()
                .filter(|&(_, &amount)| amount > 0)
            {
                self.sums[measure][seat] += u64::from(amount);
                for (product, &other) in self.products[measure][seat].iter_mut().zip(amounts) {
                    *product += u64::from(amount) * u64::from(other);
                }
            }
        }
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        self.games += other.games;
        self.moves += other.moves;
        let own = self
            .sums
            .iter_mut()
            .chain(self.products.as_flattened_mut())
            .flatten();
        let others = other
            .sums
            .iter()
            .chain(other.products.as_flattened())
            .flatten();
        for (own, other) in own.zip(others) {
            *own += other;
        }
    }

    pub fn total(&self, measure: Measure, seat: usize) -> f64 {
        self.sums[measure as usize][seat] as f64
            / if measure == Measure::Wins {
                WIN.into()
            } else {
                1.0
            }
    }

    /// Of all wins or points, with its 95% interval.
    pub fn share(&self, measure: Measure, seat: usize) -> (f64, [f64; 2]) {
        let all = self.sums[measure as usize].iter().sum::<u64>() as f64;
        if all == 0.0 {
            return (0.0, [0.0, 1.0]);
        }
        let share = self.sums[measure as usize][seat] as f64 / all;
        // Wilson's interval, which stays honest for few games and for shares near 0 or 1. Games
        // count for less than one trial each where their points vary.
        let spread = self.squares(measure, |other| f64::from(u8::from(other == seat)) - share);
        let trials = if spread > 0.0 && 0.0 < share && share < 1.0 {
            share * (1.0 - share) * all * all / spread
        } else {
            self.games as f64
        };
        let pull = Z_95 * Z_95 / trials;
        let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt();
        (
            share,
            [-reach, reach]
                .map(|reach| ((share + pull / 2.0 + reach) / (1.0 + pull)).clamp(0.0, 1.0)),
        )
    }

    /// Whether chance alone would put two equal players this far apart less than one time in 20.
    pub(super) fn sets_apart(&self, measure: Measure, first: usize, second: usize) -> bool {
        let sums = &self.sums[measure as usize];
        let sign = |seat| f64::from(i8::from(seat == first) - i8::from(seat == second));
        sums[first].abs_diff(sums[second]) as f64 > Z_95 * self.squares(measure, sign).sqrt()
    }

    /// The sum over games of the square of a weighted sum of the seats' amounts.
    fn squares(&self, measure: Measure, weight: impl Fn(usize) -> f64) -> f64 {
        let products = self.products[measure as usize]
            .as_flattened()
            .iter()
            .enumerate();
        products
            .map(|(nth, &product)| {
                weight(nth / MOST_SEATS) * weight(nth % MOST_SEATS) * product as f64
            })
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn wins(by_seat: &[u32]) -> Tally {
        let mut tally = Tally::default();
        for (seat, &wins) in Seat::all().zip(by_seat) {
            for _ in 0..wins {
                tally.add(&Outcome::new([seat], []));
            }
        }
        tally
    }

    #[test]
    fn a_share_of_wins_has_the_textbook_wilson_interval() {
        for (by_seat, interval) in [([81, 182], [0.2553, 0.3662]), ([0, 20], [0.0, 0.1611])] {
            let (_, [low, high]) = wins(&by_seat).share(Measure::Wins, 0);
            assert!(
                (low - interval[0]).abs() < 1e-4 && (high - interval[1]).abs() < 1e-4,
                "{low} {high}"
            );
        }
    }

    #[test]
    fn a_lead_is_significant_from_two_standard_errors() {
        assert!(wins(&[60, 40, 500]).sets_apart(Measure::Wins, 0, 1));
        assert!(
            !wins(&[59, 41]).sets_apart(Measure::Wins, 0, 1)
                && !wins(&[3, 0]).sets_apart(Measure::Wins, 0, 1)
        );
    }

    #[test]
    fn the_interval_of_a_share_of_points_holds_the_truth_19_times_in_20() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let holds = |_: &u32| {
            let mut tally = Tally::default();
            for _ in 0..300 {
                let seat = Seat(rng.random_range(0..4));
                tally.add(&Outcome::new(
                    [seat],
                    [(seat, rng.random_range(0..20_u32).pow(2))],
                ));
            }
            let (_, [low, high]) = tally.share(Measure::Points, 0);
            (low..high).contains(&0.25)
        };
        let held = (0..2000).filter(holds).count();
        assert!((1870..1930).contains(&held), "{held}");
    }

    #[test]
    fn a_shared_win_counts_as_a_fraction() {
        let mut tally = Tally::default();
        tally.add(&Outcome::new([Seat(0), Seat(2), Seat(3)], []));
        assert_eq!(
            [0, 1, 2].map(|seat| tally.total(Measure::Wins, seat)),
            [1.0 / 3.0, 0.0, 1.0 / 3.0]
        );
    }
}
