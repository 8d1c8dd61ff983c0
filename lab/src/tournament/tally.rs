//! A tally sums up many games, and says how sure one can be of the sums.
//!
//! Sums are whole numbers, so that the order in which threads add them up changes nothing.

use hordehall_shared::games::Seat;
use serde::Serialize;

const MAX_SEATS: usize = 10;
/// A win is counted in so many parts that any number of players can share it evenly.
const PARTS_PER_WIN: u32 = 2520;
/// A 95% interval reaches this many standard errors to either side.
const Z_95: f64 = 1.959_964;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    Wins,
    Points,
}

impl Measure {
    pub fn name(self) -> &'static str {
        match self {
            Self::Wins => "wins",
            Self::Points => "points",
        }
    }
}

/// An outcome says what each seat got from one game.
#[derive(Default)]
pub struct Outcome {
    win_parts: [u32; MAX_SEATS],
    points: [u32; MAX_SEATS],
}

impl Outcome {
    pub(super) fn new(winners: &[Seat], points: impl IntoIterator<Item = (Seat, u32)>) -> Self {
        let mut outcome = Self::default();
        for seat in winners {
            outcome.win_parts[seat.index()] = PARTS_PER_WIN / winners.len() as u32;
        }
        for (seat, points) in points {
            outcome.points[seat.index()] = points;
        }
        outcome
    }
}

/// A share is one seat's part of all the wins or points, from 0 to 1.
pub(super) struct Share {
    pub value: f64,
    pub interval: Interval,
}

/// The true share lies in this interval 19 times in 20.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(into = "[f64; 2]")]
pub(super) struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    const UNKNOWN: Self = Self {
        low: 0.0,
        high: 1.0,
    };

    /// Returns Wilson's interval, which stays honest for few trials and for shares near 0 or 1.
    fn wilson(share: f64, trials: f64) -> Self {
        let weight = Z_95 * Z_95 / trials;
        let centre = share + weight / 2.0;
        let margin = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt();
        let scale = 1.0 + weight;
        Self {
            low: ((centre - margin) / scale).clamp(0.0, 1.0),
            high: ((centre + margin) / scale).clamp(0.0, 1.0),
        }
    }
}

impl From<Interval> for [f64; 2] {
    fn from(interval: Interval) -> Self {
        [interval.low, interval.high]
    }
}

#[derive(Debug, Default)]
pub(super) struct Tally {
    pub games: u64,
    pub moves: u64,
    win_parts: Sums,
    points: Sums,
}

impl Tally {
    pub(super) fn add(&mut self, outcome: &Outcome) {
        self.games += 1;
        self.win_parts.add(&outcome.win_parts);
        self.points.add(&outcome.points);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.moves += other.moves;
        self.win_parts.merge(&other.win_parts);
        self.points.merge(&other.points);
    }

    pub(super) fn total(&self, measure: Measure, seat: usize) -> f64 {
        match measure {
            Measure::Wins => self.win_parts.totals[seat] as f64 / f64::from(PARTS_PER_WIN),
            Measure::Points => self.points.totals[seat] as f64,
        }
    }

    pub(super) fn share(&self, measure: Measure, seat: usize) -> Share {
        let sums = self.sums(measure);
        let all = sums.totals.iter().sum::<u64>() as f64;
        if all == 0.0 {
            return Share {
                value: 0.0,
                interval: Interval::UNKNOWN,
            };
        }
        let share = sums.totals[seat] as f64 / all;

        // These weights give how far the seat's amount in a game is from its share of that game.
        let mut weights = [-share; MAX_SEATS];
        weights[seat] = 1.0 - share;
        let spread = sums.sum_of_squares(&weights);

        // Games count for less than one trial each where their points vary.
        let trials = if spread > 0.0 && 0.0 < share && share < 1.0 {
            share * (1.0 - share) * all * all / spread
        } else {
            self.games as f64
        };
        Share {
            value: share,
            interval: Interval::wilson(share, trials),
        }
    }

    /// Returns whether chance would put two equal players this far apart less than one time in 20.
    pub(super) fn is_gap_significant(&self, measure: Measure, first: usize, second: usize) -> bool {
        let sums = self.sums(measure);
        let gap = sums.totals[first].abs_diff(sums.totals[second]) as f64;

        // These weights give the gap between the two in a game.
        let mut weights = [0.0; MAX_SEATS];
        weights[first] += 1.0;
        weights[second] -= 1.0;
        let standard_error = sums.sum_of_squares(&weights).sqrt();
        gap > Z_95 * standard_error
    }

    fn sums(&self, measure: Measure) -> &Sums {
        match measure {
            Measure::Wins => &self.win_parts,
            Measure::Points => &self.points,
        }
    }
}

/// These are the sums of one measure, over many games.
#[derive(Debug, Default)]
struct Sums {
    totals: [u64; MAX_SEATS],
    /// Variances need the sum of the products of each two seats' amounts in one game.
    products: [[u64; MAX_SEATS]; MAX_SEATS],
}

impl Sums {
    fn add(&mut self, amounts: &[u32; MAX_SEATS]) {
        for (seat, &amount) in amounts.iter().enumerate() {
            if amount == 0 {
                continue;
            }
            self.totals[seat] += u64::from(amount);
            for (product, &other) in self.products[seat].iter_mut().zip(amounts) {
                *product += u64::from(amount) * u64::from(other);
            }
        }
    }

    fn merge(&mut self, other: &Self) {
        for row in 0..MAX_SEATS {
            self.totals[row] += other.totals[row];
            for column in 0..MAX_SEATS {
                self.products[row][column] += other.products[row][column];
            }
        }
    }

    /// Returns the sum over games of the square of a weighted sum of the seats' amounts.
    fn sum_of_squares(&self, weights: &[f64; MAX_SEATS]) -> f64 {
        let mut sum = 0.0;
        for (row, products) in self.products.iter().enumerate() {
            for (column, &product) in products.iter().enumerate() {
                sum += weights[row] * weights[column] * product as f64;
            }
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn tally_of_wins(by_seat: &[u32]) -> Tally {
        let mut tally = Tally::default();
        for (seat, &wins) in Seat::all().zip(by_seat) {
            for _ in 0..wins {
                tally.add(&Outcome::new(&[seat], []));
            }
        }
        tally
    }

    #[test]
    fn a_share_of_wins_has_the_textbook_wilson_interval() {
        for (wins, low, high) in [([81, 182], 0.2553, 0.3662), ([0, 20], 0.0, 0.1611)] {
            let interval = tally_of_wins(&wins).share(Measure::Wins, 0).interval;
            assert!((interval.low - low).abs() < 1e-4, "{interval:?}");
            assert!((interval.high - high).abs() < 1e-4, "{interval:?}");
        }
    }

    #[test]
    fn a_lead_is_significant_from_two_standard_errors() {
        assert!(tally_of_wins(&[60, 40, 500]).is_gap_significant(Measure::Wins, 0, 1));
        assert!(!tally_of_wins(&[59, 41]).is_gap_significant(Measure::Wins, 0, 1));
        assert!(!tally_of_wins(&[3, 0]).is_gap_significant(Measure::Wins, 0, 1));
    }

    #[test]
    fn the_interval_of_a_share_of_points_holds_the_truth_19_times_in_20() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut held = 0;
        for _ in 0..2000 {
            let mut tally = Tally::default();
            for _ in 0..300 {
                let seat = Seat(rng.random_range(0..4));
                let points = rng.random_range(0..20_u32).pow(2);
                tally.add(&Outcome::new(&[seat], [(seat, points)]));
            }
            let interval = tally.share(Measure::Points, 0).interval;
            if (interval.low..interval.high).contains(&0.25) {
                held += 1;
            }
        }
        assert!((1870..1930).contains(&held), "{held}");
    }

    #[test]
    fn a_shared_win_counts_as_a_fraction() {
        let mut tally = Tally::default();
        tally.add(&Outcome::new(&[Seat(0), Seat(2), Seat(3)], []));
        assert_eq!(tally.total(Measure::Wins, 0), 1.0 / 3.0);
        assert_eq!(tally.total(Measure::Wins, 1), 0.0);
        assert_eq!(tally.total(Measure::Wins, 2), 1.0 / 3.0);
    }
}
