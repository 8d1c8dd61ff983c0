//! This benchmark times a step for a crowd of a given size, beside the same crowd step on a k-d
//! tree and on a plain grid.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{bail, ensure};
use hordehall_shared::survivor::space::PIXEL;
use hordehall_shared::survivor::time::STEPS_PER_SECOND;
use hordehall_shared::survivor::{BenchMatch, Campaign, Event, MAX_ENEMIES, MAX_HEROES};
use serde::Serialize;

use super::plain_grid::PlainGrid;
use super::tree::TreeCrowd;
use crate::samples::Samples;

const SQUARE_PIXELS_PER_ENEMY: usize = 700;
/// This leaves room below the limit for those that spawn in a step.
const MOST_ENEMIES: i64 = MAX_ENEMIES as i64 - 10_000;
const SETTLING_STEPS: usize = 180;
/// Two pushes agree if they differ by less than this, in units a step. A pixel has 256 units.
const PUSH_TOLERANCE: f32 = 0.05;
const NANOSECONDS_PER_MS: f64 = 1e6;

const PILE_ENEMIES: usize = 5000;
/// A pile has come apart once its enemies stand in this many different squares, of this side.
const PILE_APART_SQUARES: usize = PILE_ENEMIES * 9 / 10;
const PILE_SQUARE_SIDE: i32 = 6 * PIXEL;
const PILE_MAX_SECONDS: u32 = 30;

#[derive(Debug, Clone, clap::Args)]
pub struct HordeArgs {
    /// The size at which the crowd is held.
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(100..=MOST_ENEMIES))]
    enemies: u32,
    /// Give each hero a share of the crowd, thousands of tiles from the others.
    #[arg(long)]
    apart: bool,
    /// How many steps to measure.
    #[arg(long, value_name = "N", default_value_t = 300)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    steps: u32,
}

/// Times are medians unless their name says otherwise.
#[derive(Debug, Serialize)]
pub struct HordeReport {
    enemies: usize,
    square_px_per_enemy: f64,
    neighbours_per_enemy: f64,
    deaths_per_second: f64,
    crowd_ms: f64,
    crowd_p99_ms: f64,
    step_ms: f64,
    step_p99_ms: f64,
    baseline_ms: f64,
    baseline_over_crowd: f64,
    baseline_over_step: f64,
    plain_grid_ms: f64,
    plain_grid_over_crowd: f64,
    step_ns_per_enemy: f64,
    /// This is how much the process grew in making and settling the crowd.
    bytes_per_enemy: Option<usize>,
    /// It takes this long for nine in ten of 5,000 enemies on one spot to get a 6 px square each.
    pile_steps: usize,
    pile_worst_step_ms: f64,
}

pub fn run(args: &HordeArgs) -> anyhow::Result<HordeReport> {
    let campaign = Arc::new(Campaign::built_in()?);
    let mut bench_match = BenchMatch::new(campaign.clone(), MAX_HEROES);
    let bytes_per_enemy = fill_and_settle(&mut bench_match, args);

    let mut bench = HordeBench::new(&campaign);
    for _ in 0..args.steps {
        bench.compare_crowd_steps(&bench_match)?;
        bench.time_whole_step(&mut bench_match);
        bench_match.even_out();
    }
    let pile = scatter_pile(campaign)?;

    let enemies = bench.enemies.median();
    let crowd_ms = bench.crowd_ms.median();
    let step_ms = bench.step_ms.median();
    let baseline_ms = bench.baseline_ms.median();
    let plain_grid_ms = bench.plain_grid_ms.median();
    let deaths = bench.deaths as f64;
    Ok(HordeReport {
        enemies: enemies as usize,
        square_px_per_enemy: bench_match.square_pixels() / enemies,
        neighbours_per_enemy: bench.neighbours_per_enemy.median(),
        deaths_per_second: deaths * f64::from(STEPS_PER_SECOND) / f64::from(args.steps),
        crowd_ms,
        crowd_p99_ms: bench.crowd_ms.percentile(99),
        step_ms,
        step_p99_ms: bench.step_ms.percentile(99),
        baseline_ms,
        baseline_over_crowd: baseline_ms / crowd_ms,
        baseline_over_step: baseline_ms / step_ms,
        plain_grid_ms,
        plain_grid_over_crowd: plain_grid_ms / crowd_ms,
        step_ns_per_enemy: step_ms * NANOSECONDS_PER_MS / enemies,
        bytes_per_enemy,
        pile_steps: pile.steps,
        pile_worst_step_ms: pile.worst_step_ms,
    })
}

/// Returns by how many bytes the process grew for each enemy, if the system tells.
fn fill_and_settle(bench_match: &mut BenchMatch, args: &HordeArgs) -> Option<usize> {
    let enemies = args.enemies as usize;
    let before = resident_bytes();
    bench_match.fill(enemies, SQUARE_PIXELS_PER_ENEMY, args.apart);
    for _ in 0..SETTLING_STEPS {
        bench_match.step();
        bench_match.even_out();
    }

    let after = resident_bytes()?;
    Some(after.saturating_sub(before?) / enemies)
}

fn resident_bytes() -> Option<usize> {
    memory_stats::memory_stats().map(|memory| memory.physical_mem)
}

struct HordeBench {
    /// Each contender steps a fresh copy of the crowd, so that all do the same work.
    copy: BenchMatch,
    tree: TreeCrowd,
    plain_grid: PlainGrid,
    plain_grid_ms: Samples,
    crowd_ms: Samples,
    baseline_ms: Samples,
    step_ms: Samples,
    neighbours_per_enemy: Samples,
    enemies: Samples,
    deaths: usize,
}

impl HordeBench {
    fn new(campaign: &Arc<Campaign>) -> Self {
        Self {
            copy: BenchMatch::new(campaign.clone(), MAX_HEROES),
            tree: TreeCrowd::default(),
            plain_grid: PlainGrid::default(),
            plain_grid_ms: Samples::default(),
            crowd_ms: Samples::default(),
            baseline_ms: Samples::default(),
            step_ms: Samples::default(),
            neighbours_per_enemy: Samples::default(),
            enemies: Samples::default(),
            deaths: 0,
        }
    }

    /// Times the crowd's part of a step in each of the three ways, and checks that they agree.
    fn compare_crowd_steps(&mut self, bench_match: &BenchMatch) -> anyhow::Result<()> {
        self.copy.copy_crowd(bench_match);
        self.baseline_ms.time(|| self.tree.step(&mut self.copy))?;

        self.copy.copy_crowd(bench_match);
        self.plain_grid_ms
            .time(|| self.plain_grid.step(&mut self.copy));

        self.copy.copy_crowd(bench_match);
        self.crowd_ms.time(|| self.copy.step_crowd());

        self.copy.copy_crowd(bench_match);
        let pushes = self.copy.pushes();
        let agree = |others| all_agree(&pushes, others);
        ensure!(agree(&self.tree.pushes), "The tree gives other pushes.");
        ensure!(
            agree(&self.plain_grid.pushes),
            "The plain grid gives other pushes."
        );

        let enemies = pushes.len();
        let neighbours_per_enemy = self.tree.neighbours as f64 / enemies as f64;
        self.neighbours_per_enemy.add(neighbours_per_enemy);
        self.enemies.add(enemies as f64);
        Ok(())
    }

    fn time_whole_step(&mut self, bench_match: &mut BenchMatch) {
        self.deaths += self.step_ms.time(|| count_deaths(bench_match.step()));
    }
}

fn all_agree(ours: &[[f32; 2]], theirs: &[[f32; 2]]) -> bool {
    ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| pushes_agree(a, b))
}

fn pushes_agree(a: &[f32; 2], b: &[f32; 2]) -> bool {
    (a[0] - b[0]).abs() < PUSH_TOLERANCE && (a[1] - b[1]).abs() < PUSH_TOLERANCE
}

fn count_deaths(events: &[Event]) -> usize {
    events
        .iter()
        .filter(|event| matches!(event, Event::Death(_)))
        .count()
}

struct PileResult {
    steps: usize,
    worst_step_ms: f64,
}

/// Puts many enemies on one spot, which is the grid's worst case, and steps until they are apart.
fn scatter_pile(campaign: Arc<Campaign>) -> anyhow::Result<PileResult> {
    let mut bench_match = BenchMatch::new(campaign, 1);
    bench_match.pile_up(PILE_ENEMIES);

    let mut step_ms = Samples::default();
    let max_steps = (PILE_MAX_SECONDS * STEPS_PER_SECOND) as usize;
    for steps in 1..=max_steps {
        step_ms.time(|| {
            bench_match.step();
        });
        if occupied_squares(&bench_match) >= PILE_APART_SQUARES {
            return Ok(PileResult {
                steps,
                worst_step_ms: step_ms.percentile(100),
            });
        }
    }
    bail!("The pile had not come apart after {PILE_MAX_SECONDS} seconds.")
}

fn occupied_squares(bench_match: &BenchMatch) -> usize {
    let mut squares = HashSet::new();
    for (_, at) in bench_match.enemies() {
        let column = at.x.div_euclid(PILE_SQUARE_SIDE);
        let row = at.y.div_euclid(PILE_SQUARE_SIDE);
        squares.insert((column, row));
    }
    squares.len()
}
