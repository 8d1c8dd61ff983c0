//! This module sends every robot through the same random rooms, and tabulates how each one does.

use std::fmt;
use std::rc::Rc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::{IntoParallelIterator, ParallelIterator};
use serde::Serialize;

use super::algorithm::Algorithm;
use super::room::Room;
use super::run::{Run, Verdict};

#[derive(Clone, Copy, clap::Args, Serialize)]
pub struct CompareArgs {
    /// How many rooms.
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub(super) rooms: u32,
    /// The share of cells that are blocked, as 0.2 or 20%.
    #[arg(long, value_name = "D", default_value = "0.2")]
    #[arg(value_parser = parse_density, allow_negative_numbers = true)]
    pub(super) density: f64,
    /// The cells along each side.
    #[arg(long, value_name = "N", default_value_t = 32)]
    #[arg(value_parser = clap::value_parser!(u16).range(2..=2048))]
    pub(super) size: u16,
    /// The same seed gives the same rooms.
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub(super) seed: u64,
}

pub(super) fn parse_density(typed: &str) -> Result<f64, &'static str> {
    const ADVICE: &str = "a density is from 0 to 1, or from 0% to 100%";
    let parse_number = |number: &str| {
        let with_point = number.trim().replace(',', ".");
        with_point.parse::<f64>().map_err(|_| ADVICE)
    };

    let density = match typed.trim().strip_suffix('%') {
        Some(percent) => parse_number(percent)? / 100.0,
        None => parse_number(typed)?,
    };
    if !(0.0..=1.0).contains(&density) {
        return Err(ADVICE);
    }
    Ok(density)
}

#[derive(Serialize)]
pub(super) struct Comparison {
    #[serde(flatten)]
    args: CompareArgs,
    /// This many of the rooms have a way.
    pub solvable: usize,
    pub algorithms: Vec<AlgorithmRow>,
}

#[derive(Serialize)]
pub(super) struct AlgorithmRow {
    name: Algorithm,
    /// This counts only the rooms that have a way.
    pub success_rate: Option<f64>,
    /// This is the mean of the robot's length over the shortest, in the rooms where it arrived.
    pub detour: Option<f64>,
    pub arrived: usize,
    pub circles: usize,
    pub gave_up: usize,
    pub no_way: usize,
}

struct RoomResult {
    shortest: Option<f64>,
    /// These are in the order of [`Algorithm::ALL`].
    runs: [RunResult; Algorithm::ALL.len()],
}

struct RunResult {
    verdict: Verdict,
    length: f64,
}

pub(super) fn compare(args: CompareArgs) -> Comparison {
    let seeds: Vec<u64> = ChaCha8Rng::seed_from_u64(args.seed)
        .random_iter()
        .take(args.rooms as usize)
        .collect();
    let rooms: Vec<RoomResult> = seeds
        .into_par_iter()
        .map(|seed| try_room(args, seed))
        .collect();

    let solvable = rooms.iter().filter(|room| room.shortest.is_some()).count();
    let algorithms = (0..Algorithm::ALL.len())
        .map(|index| summarise(index, &rooms, solvable))
        .collect();
    Comparison {
        args,
        solvable,
        algorithms,
    }
}

fn try_room(args: CompareArgs, seed: u64) -> RoomResult {
    let room = Rc::new(Room::random(args.size, args.density, seed));
    let runs = Algorithm::ALL.map(|algorithm| {
        let mut run = Run::new(algorithm, room.clone(), seed);
        let verdict = run.finish();
        RunResult {
            verdict,
            length: run.length(),
        }
    });
    RoomResult {
        shortest: room.shortest(),
        runs,
    }
}

fn summarise(algorithm_index: usize, rooms: &[RoomResult], solvable: usize) -> AlgorithmRow {
    let count = |verdict: Verdict| {
        let verdicts = rooms.iter().map(|room| room.runs[algorithm_index].verdict);
        verdicts.filter(|&found| found == verdict).count()
    };
    let arrived = count(Verdict::Arrived);

    let mut detour_sum = 0.0;
    for room in rooms {
        let run = &room.runs[algorithm_index];
        if run.verdict == Verdict::Arrived
            && let Some(shortest) = room.shortest
        {
            detour_sum += run.length / shortest;
        }
    }

    AlgorithmRow {
        name: Algorithm::ALL[algorithm_index],
        success_rate: mean(arrived as f64, solvable),
        detour: mean(detour_sum, arrived),
        arrived,
        circles: count(Verdict::Circles),
        gave_up: count(Verdict::GaveUp),
        no_way: count(Verdict::NoWay),
    }
}

fn mean(sum: f64, count: usize) -> Option<f64> {
    if count == 0 {
        return None;
    }
    Some(sum / count as f64)
}

impl fmt::Display for AlgorithmRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = self.name.title();
        let success = match self.success_rate {
            Some(rate) => format!("{:.1}%", 100.0 * rate),
            None => "-".into(),
        };
        let detour = match self.detour {
            Some(detour) => format!("{detour:.2}"),
            None => "-".into(),
        };

        write!(f, "{title:<14}{success:>9}{detour:>9}")?;
        for count in [self.arrived, self.circles, self.gave_up, self.no_way] {
            write!(f, "{count:>9}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let CompareArgs { rooms, size, .. } = self.args;
        let percent = (self.args.density * 1000.0).round() / 10.0;
        writeln!(
            f,
            "Rooms of {size} by {size}, {percent}% blocked: {} of {rooms} have a way.\n",
            self.solvable
        )?;
        writeln!(
            f,
            "Robot           Success   Detour  Arrived  Circles  Gave up   No way"
        )?;
        for row in &self.algorithms {
            writeln!(f, "{row}")?;
        }
        write!(
            f,
            "\nSuccess is among the rooms that have a way. A detour of 1 is the shortest way."
        )
    }
}
