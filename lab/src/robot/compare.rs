//! Every robot in the same random rooms.

use std::fmt;
use std::rc::Rc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde::Serialize;

use super::{Algorithm, Room, Run, Verdict};

#[derive(Clone, Copy, clap::Args, Serialize)]
pub struct Plan {
    /// How many rooms
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub rooms: u32,
    /// The share of cells that are blocked, as 0.2 or 20%
    #[arg(long, value_name = "D", default_value = "0.2", value_parser = parse_density, allow_negative_numbers = true)]
    pub density: f64,
    /// The cells along each side
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u16).range(2..=2048))]
    pub size: u16,
    /// The same seed gives the same rooms
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
}

pub(super) fn parse_density(typed: &str) -> Result<f64, &'static str> {
    let (number, whole) = typed
        .trim()
        .strip_suffix('%')
        .map_or((typed, 1.0), |percent| (percent, 100.0));
    let density = number
        .trim()
        .replace(',', ".")
        .parse::<f64>()
        .ok()
        .map(|number| number / whole);
    density
        .filter(|density| (0.0..=1.0).contains(density))
        .ok_or("a density is from 0 to 1, or from 0% to 100%")
}

#[derive(Serialize)]
pub(super) struct Comparison {
    #[serde(flatten)]
    plan: Plan,
    /// The rooms that have a way.
    pub solvable: usize,
    pub algorithms: Vec<Row>,
}

#[derive(Serialize)]
pub(super) struct Row {
    name: Algorithm,
    /// Among the rooms that have a way.
    pub success_rate: Option<f64>,
    /// The mean of length over shortest, where it arrived.
    pub detour: Option<f64>,
    pub arrived: usize,
    pub circles: usize,
    pub gave_up: usize,
    pub no_way: usize,
}

pub(super) fn compare(plan: Plan) -> Comparison {
    let seeds: Vec<u64> = ChaCha8Rng::seed_from_u64(plan.seed)
        .random_iter()
        .take(plan.rooms as usize)
        .collect();
    let try_room = |seed| {
        let room = Rc::new(Room::random(plan.size, plan.density, seed));
        let ends = Algorithm::ALL.map(|algorithm| {
            let mut run = Run::new(algorithm, room.clone(), seed);
            (run.finish(), run.length())
        });
        (room.shortest(), ends)
    };
    let rooms: Vec<_> = seeds.into_par_iter().map(try_room).collect();
    let solvable = rooms
        .iter()
        .filter(|(shortest, _)| shortest.is_some())
        .count();
    let mean = |sum: f64, count: usize| (count > 0).then(|| sum / count as f64);
    let row = |(nth, name): (usize, Algorithm)| {
        let with = |verdict| rooms.iter().filter(move |(_, ends)| ends[nth].0 == verdict);
        let [arrived, circles, gave_up, no_way] = [
            Verdict::Arrived,
            Verdict::Circles,
            Verdict::GaveUp,
            Verdict::NoWay,
        ]
        .map(|verdict| with(verdict).count());
        let detours =
            with(Verdict::Arrived).filter_map(|(shortest, ends)| Some(ends[nth].1 / (*shortest)?));
        let success_rate = mean(arrived as f64, solvable);
        let detour = mean(detours.sum(), arrived);
        Row {
            name,
            success_rate,
            detour,
            arrived,
            circles,
            gave_up,
            no_way,
        }
    };
    Comparison {
        plan,
        solvable,
        algorithms: Algorithm::ALL.into_iter().enumerate().map(row).collect(),
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Plan {
            rooms,
            size,
            density,
            ..
        } = self.plan;
        let percent = (density * 1000.0).round() / 10.0;
        writeln!(
            f,
            "Rooms of {size} by {size}, {percent}% blocked: {} of {rooms} have a way.\n",
            self.solvable
        )?;
        writeln!(
            f,
            "Robot           Success   Detour  Arrived  Circles  Gave up   No way"
        )?;
        for Row {
            name,
            success_rate,
            detour,
            arrived,
            circles,
            gave_up,
            no_way,
        } in &self.algorithms
        {
            let success = success_rate.map_or("-".into(), |rate| format!("{:.1}%", 100.0 * rate));
            let title = name.title();
            let detour = detour.map_or("-".into(), |detour| format!("{detour:.2}"));
            writeln!(
                f,
                "{title:<14}{success:>9}{detour:>9}{arrived:>9}{circles:>9}{gave_up:>9}{no_way:>9}"
            )?;
        }
        write!(
            f,
            "\nSuccess is among the rooms that have a way. A detour of 1 is the shortest way."
        )
    }
}
