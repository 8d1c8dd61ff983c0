//! This module plays seeded survivor matches with no network, to see how hard the game is and what
//! each weapon and relic is worth.

mod args;
mod run;
mod trials;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::bail;
use hordehall_shared::games::Seat;
use hordehall_shared::survivor::ids::UpgradeId;
use hordehall_shared::survivor::messages::{Setup, Upgrade};
use hordehall_shared::survivor::{Campaign, Match};
use rayon::prelude::{IntoParallelIterator, ParallelIterator};
use serde::Serialize;

use crate::samples::Samples;
pub use args::BalanceArgs;
use run::{RunResult, is_relic, play, upgrades_where};

/// The figures about clearing levels are shares of the runs, from 0 to 1.
#[derive(Debug, Serialize)]
pub struct BalanceReport {
    heroes: u8,
    runs: u32,
    /// Idle heroes stand still, though they pick upgrades.
    idle_clears_first: f64,
    clears_first: f64,
    clears_campaign: f64,
    clears_by_level: Vec<f64>,
    /// A run counts towards the kind of its first hero.
    clears_by_hero: BTreeMap<String, f64>,
    /// This is the share of situations in which each weapon, tried alone, did best.
    best_pick: BTreeMap<String, f64>,
    best_relic: BTreeMap<String, f64>,
    /// This is the mean share of weapons that two runs' first heroes have in common at the end.
    build_overlap: f64,
    /// This and the figures below it are medians.
    seconds: f64,
    level_ups: f64,
    most_enemies: f64,
    most_in_view: f64,
    most_kills_per_second: f64,
}

pub fn run(args: &BalanceArgs) -> anyhow::Result<BalanceReport> {
    let campaign = Arc::new(find_mode(&args.mode)?);
    let runs: Vec<RunResult> = (0..args.runs)
        .into_par_iter()
        .map(|number| play(args, &campaign, number))
        .collect::<anyhow::Result<_>>()?;

    let setup = runs[0].ended_match.setup();
    let levels = campaign.maps().len();
    let clears_by_level: Vec<f64> = (0..levels)
        .map(|level| share(&runs, |run| run.levels_cleared > level))
        .collect();
    Ok(BalanceReport {
        heroes: args.heroes,
        runs: args.runs,
        idle_clears_first: share(&runs, |run| run.idle_cleared),
        clears_first: clears_by_level[0],
        clears_campaign: clears_by_level[levels - 1],
        clears_by_level,
        clears_by_hero: clears_by_hero(&runs, levels),
        best_pick: best_pick_shares(&runs, &setup, Upgrade::is_weapon),
        best_relic: best_pick_shares(&runs, &setup, is_relic),
        build_overlap: build_overlap(&runs, &setup),
        seconds: median(&runs, |run| run.ended_match.tick().seconds() as f64),
        level_ups: median(&runs, |run| level_ups(&run.ended_match)),
        most_enemies: median(&runs, |run| run.peaks.enemies as f64),
        most_in_view: median(&runs, |run| run.peaks.in_view as f64),
        most_kills_per_second: median(&runs, |run| run.peaks.kills_per_second.into()),
    })
}

fn find_mode(wanted: &str) -> anyhow::Result<Campaign> {
    let mut ids = Vec::new();
    for (label, campaign) in Campaign::built_in_modes()? {
        if label.id.eq_ignore_ascii_case(wanted) {
            return Ok(campaign);
        }
        ids.push(label.id);
    }
    let ids = ids.join(", ");
    bail!("There is no mode {wanted:?}; give one of {ids}.")
}

/// Returns the share of `items` that pass the test, which is 0 if there are no items.
fn share<T>(items: &[T], passes: impl Fn(&T) -> bool) -> f64 {
    let passed = items.iter().filter(|item| passes(item)).count();
    passed as f64 / items.len().max(1) as f64
}

fn median(runs: &[RunResult], figure: impl Fn(&RunResult) -> f64) -> f64 {
    let samples: Samples = runs.iter().map(figure).collect();
    samples.median()
}

fn level_ups(game: &Match) -> f64 {
    let snapshot = game.snapshot(Seat(0), &[]);
    snapshot.status.level_ups.into()
}

fn clears_by_hero(runs: &[RunResult], levels: usize) -> BTreeMap<String, f64> {
    let mut runs_by_hero: BTreeMap<&str, Vec<&RunResult>> = BTreeMap::new();
    for run in runs {
        runs_by_hero.entry(&run.first_hero).or_default().push(run);
    }

    let mut shares = BTreeMap::new();
    for (hero, runs) in runs_by_hero {
        let cleared = share(&runs, |run| run.levels_cleared == levels);
        shares.insert(hero.to_owned(), cleared);
    }
    shares
}

fn best_pick_shares(
    runs: &[RunResult],
    setup: &Setup,
    is_wanted: fn(&Upgrade) -> bool,
) -> BTreeMap<String, f64> {
    let rivals = upgrades_where(setup, is_wanted);
    let mut winners: Vec<UpgradeId> = runs.iter().flat_map(|run| run.best_picks.clone()).collect();
    winners.retain(|winner| rivals.contains(winner));

    let mut shares = BTreeMap::new();
    for rival in rivals {
        let id = setup.upgrades[rival.index()].label.id.clone();
        shares.insert(id, share(&winners, |&winner| winner == rival));
    }
    shares
}

fn build_overlap(runs: &[RunResult], setup: &Setup) -> f64 {
    let builds = runs.iter().map(|run| {
        let build = run.ended_match.snapshot(Seat(0), &[]).builds.swap_remove(0);
        let mut weapons = upgrades_where(setup, Upgrade::is_weapon);
        weapons.retain(|&weapon| build.rank(weapon) > 0);
        weapons
    });
    mean_overlap(&builds.collect::<Vec<_>>())
}

/// Each pair counts for the share of its smaller build that the other has too.
fn mean_overlap(builds: &[Vec<UpgradeId>]) -> f64 {
    let mut overlaps = Vec::new();
    for (place, build) in builds.iter().enumerate() {
        for other in &builds[..place] {
            let common = build.iter().filter(|weapon| other.contains(weapon)).count();
            overlaps.push(common as f64 / build.len().min(other.len()).max(1) as f64);
        }
    }
    overlaps.iter().sum::<f64>() / overlaps.len().max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlap_is_the_mean_over_all_pairs() {
        let builds = [&[0, 1, 2, 3][..], &[0, 1, 4, 5], &[0, 6]];
        let builds = builds.map(|ids| ids.iter().copied().map(UpgradeId).collect());
        assert_eq!(mean_overlap(&builds), 0.5);
        assert_eq!(mean_overlap(&builds[..1]), 0.0);
    }
}
