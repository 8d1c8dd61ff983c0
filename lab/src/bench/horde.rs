//! What a step costs for a crowd of a given size, beside the same crowd step on a k-d tree.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::ensure;
use hordehall_shared::survivor::space::PIXEL;
use hordehall_shared::survivor::{Campaign, Event, MAX_HEROES, Trial};
use serde::Serialize;

use super::Samples;
use super::tree::TreeCrowd;

const SQUARE_PIXELS_EACH: usize = 700;
const SETTLING_STEPS: usize = 180;
/// Pushes are in units a step, of which a pixel has 256.
const SAME_PUSH: f32 = 0.05;
const PILE: usize = 5000;

#[derive(Debug, Clone, clap::Args)]
pub struct Plan {
    /// The size at which the crowd is held
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(100..=110_000))]
    pub enemies: u32,
    /// Give each hero a share of the crowd, thousands of tiles from the others
    #[arg(long)]
    pub apart: bool,
    /// How many steps to measure
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    pub steps: u32,
}

/// Times are medians unless their name says otherwise.
#[derive(Debug, Serialize)]
pub struct Report {
    pub enemies: usize,
    pub square_px_per_enemy: f64,
    pub neighbours_per_enemy: f64,
    pub deaths_per_second: f64,
    pub crowd_ms: f64,
    pub crowd_p99_ms: f64,
    pub step_ms: f64,
    pub step_p99_ms: f64,
    pub baseline_ms: f64,
    pub baseline_over_crowd: f64,
    pub baseline_over_step: f64,
    pub step_ns_per_enemy: f64,
    /// How much the process grew in making and settling the crowd.
    pub bytes_per_enemy: Option<usize>,
    /// For 5,000 enemies on one spot: until nine in ten have a 6 px square to themselves.
    pub pile_steps: usize,
    pub pile_worst_step_ms: f64,
}

pub fn run(plan: &Plan) -> anyhow::Result<Report> {
    let campaign = Arc::new(Campaign::built_in()?);
    let enemies = plan.enemies as usize;
    let resident = || memory_stats::memory_stats().map(|memory| memory.physical_mem);
    let mut trial = Trial::new(campaign.clone(), MAX_HEROES);
    let before = resident();
    trial.fill(enemies, SQUARE_PIXELS_EACH, plan.apart);
    for _ in 0..SETTLING_STEPS {
        trial.step();
        trial.even_out();
    }
    let bytes_per_enemy = resident()
        .zip(before)
        .map(|(after, before)| after.saturating_sub(before) / enemies);

    let [mut ours, mut theirs] = [(); 2].map(|()| Trial::new(campaign.clone(), MAX_HEROES));
    let [mut crowd, mut step, mut baseline, mut neighbours, mut sizes] =
        [(); 5].map(|()| Samples::default());
    let mut tree = TreeCrowd::default();
    let mut deaths = 0;
    for _ in 0..plan.steps {
        ours.copy_crowd(&trial);
        crowd.time(|| ours.step_crowd());
        theirs.copy_crowd(&trial);
        baseline.time(|| tree.step(&mut theirs))?;
        let same = |(a, b): ([f32; 2], &[f32; 2])| {
            (a[0] - b[0]).abs() < SAME_PUSH && (a[1] - b[1]).abs() < SAME_PUSH
        };
        let count = tree.pushes.len();
        ensure!(
            ours.pushes()
                .zip(&tree.pushes)
                .filter(|&pair| same(pair))
                .count()
                == count,
            "The grid and the tree disagree."
        );
        neighbours.add(tree.neighbours as f64 / count as f64);
        sizes.add(count as f64);

        deaths += step.time(|| {
            trial
                .step()
                .iter()
                .filter(|event| matches!(event, Event::Death(_)))
                .count()
        });
        trial.even_out();
    }

    let (pile_steps, pile_worst_step_ms) = pile(campaign)?;
    Ok(Report {
        enemies: sizes.median() as usize,
        square_px_per_enemy: trial.square_pixels() / sizes.median(),
        neighbours_per_enemy: neighbours.median(),
        deaths_per_second: deaths as f64 * 60.0 / f64::from(plan.steps),
        crowd_ms: crowd.median(),
        crowd_p99_ms: crowd.percentile(99),
        step_ms: step.median(),
        step_p99_ms: step.percentile(99),
        baseline_ms: baseline.median(),
        baseline_over_crowd: baseline.median() / crowd.median(),
        baseline_over_step: baseline.median() / step.median(),
        step_ns_per_enemy: step.median() * 1e6 / sizes.median(),
        bytes_per_enemy,
        pile_steps,
        pile_worst_step_ms,
    })
}

fn pile(campaign: Arc<Campaign>) -> anyhow::Result<(usize, f64)> {
    let mut trial = Trial::new(campaign, 1);
    let mut times = Samples::default();
    trial.pile_up(PILE);
    for steps in 1..=1800 {
        times.time(|| _ = trial.step());
        let squares: HashSet<_> = trial
            .enemies()
            .map(|(_, at)| (at.x.div_euclid(6 * PIXEL), at.y.div_euclid(6 * PIXEL)))
            .collect();
        if squares.len() >= PILE * 9 / 10 {
            return Ok((steps, times.percentile(100)));
        }
    }
    anyhow::bail!("The pile had not come apart after 30 seconds.")
}
