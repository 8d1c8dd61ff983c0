//! This module plays seeded survivor matches with no network, to see how hard the game is and what
//! each weapon and relic is worth.

mod trials;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, bail};
use hordehall_shared::games::Seat;
use hordehall_shared::survivor::ids::UpgradeId;
use hordehall_shared::survivor::messages::{Class, Setup, Upgrade};
use hordehall_shared::survivor::time::STEPS_PER_SECOND;
use hordehall_shared::survivor::{Campaign, Command, Match, Picking, Verdict};
use rayon::prelude::{IntoParallelIterator, ParallelIterator};
use serde::Serialize;

use crate::samples::Samples;

/// Weapons and relics are tried once in each level. Runs take turns to do that in a surge, beside
/// the boss, and in the last rush.
const TRIAL_SECONDS: [u32; 3] = [45, 80, 100];
/// The enemies in view are counted this often.
const STEPS_PER_COUNT: u32 = STEPS_PER_SECOND / 4;
/// An endless run is given up after this long.
const MAX_STEPS: u32 = 20 * 60 * STEPS_PER_SECOND;

#[derive(Debug, Clone, clap::Args)]
pub struct BalanceArgs {
    /// The size of the team. The kinds of hero take turns.
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=16))]
    heroes: u8,
    /// How many runs to play, each from its own seed.
    #[arg(long, value_name = "R", default_value_t = 40)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// easy, normal, hard, or danger1 to danger5.
    #[arg(long, default_value = "normal")]
    difficulty: String,
    /// campaign, endless, or a level such as map:keep.
    #[arg(long, default_value = "campaign")]
    mode: String,
    /// The first run's seed.
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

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

struct RunResult {
    first_hero: String,
    idle_cleared: bool,
    levels_cleared: usize,
    /// Each trial adds the weapon and the relic that won it.
    best_picks: Vec<UpgradeId>,
    ended_match: Match,
    peaks: Peaks,
}

#[derive(Default)]
struct Peaks {
    enemies: usize,
    in_view: usize,
    kills_per_second: u32,
    kills_so_far: u32,
}

impl Peaks {
    fn note(&mut self, game: &Match) {
        self.enemies = self.enemies.max(game.enemy_count());
        let tick = game.tick().0;
        if tick.is_multiple_of(STEPS_PER_COUNT) {
            for seat in Seat::all().take(game.hero_count()) {
                self.in_view = self.in_view.max(game.enemies_in_view(seat));
            }
        }
        if tick.is_multiple_of(STEPS_PER_SECOND) {
            let kills = game.heroes().iter().map(|hero| hero.kills).sum();
            self.kills_per_second = self.kills_per_second.max(kills - self.kills_so_far);
            self.kills_so_far = kills;
        }
    }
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

fn is_relic(upgrade: &Upgrade) -> bool {
    upgrade.class == Class::Relic
}

fn upgrades_where(setup: &Setup, is_wanted: fn(&Upgrade) -> bool) -> Vec<UpgradeId> {
    let upgrades = UpgradeId::all().zip(&setup.upgrades);
    let wanted = upgrades.filter(|(_, upgrade)| is_wanted(upgrade));
    wanted.map(|(id, _)| id).collect()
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

/// Plays the run with this number twice from one seed: on autopilot, and standing still.
fn play(args: &BalanceArgs, campaign: &Arc<Campaign>, number: u32) -> anyhow::Result<RunResult> {
    let team = choose_team(campaign, args.heroes, number);
    let begin = |on_autopilot: bool| {
        let mut game = new_match(args, campaign, number)?;
        for (seat, hero) in Seat::all().zip(&team) {
            game.add_hero(hero);
            game.set_autopilot(seat, on_autopilot);
            game.command(seat, Command::SetPicking(Picking::Auto));
        }
        anyhow::Ok(game)
    };

    let mut game = begin(true)?;
    let setup = game.setup();
    let weapons = upgrades_where(&setup, Upgrade::is_weapon);
    let relics = upgrades_where(&setup, is_relic);
    let mut best_picks = Vec::new();
    let mut peaks = Peaks::default();
    let mut level_start = 0;
    let trial_start = TRIAL_SECONDS[number as usize % TRIAL_SECONDS.len()] * STEPS_PER_SECOND;
    while is_running(&game) {
        let level = game.level();
        game.step(&[]);
        peaks.note(&game);
        if game.level() > level {
            level_start = game.tick().0;
        } else if game.tick().0 == level_start + trial_start {
            best_picks.extend(trials::best_weapon(&game, &weapons));
            best_picks.extend(trials::best_relic(&game, &relics));
        }
    }

    let levels_cleared = match game.verdict() {
        Some(Verdict::Won) => game.level() + 1,
        _ => game.level(),
    };
    Ok(RunResult {
        first_hero: team[0].clone(),
        idle_cleared: clears_standing_still(begin(false)?),
        levels_cleared,
        best_picks,
        ended_match: game,
        peaks,
    })
}

/// Returns a kind of hero for each seat. The kinds take turns, and each run begins one further on.
fn choose_team(campaign: &Campaign, size: u8, run_number: u32) -> Vec<String> {
    let kinds = campaign.heroes();
    (0..usize::from(size))
        .map(|seat| (run_number as usize + seat) % kinds.len())
        .map(|index| kinds[index].label.id.clone())
        .collect()
}

fn new_match(
    args: &BalanceArgs,
    campaign: &Arc<Campaign>,
    run_number: u32,
) -> anyhow::Result<Match> {
    let seed = args.seed.wrapping_add(run_number.into());
    let difficulty = &args.difficulty;
    Match::new(campaign.clone(), seed)
        .on_difficulty(&difficulty.to_lowercase())
        .with_context(|| {
            format!("There is no difficulty {difficulty:?}; give easy, normal, hard, or danger1 to danger5.")
        })
}

fn is_running(game: &Match) -> bool {
    game.verdict().is_none() && game.tick().0 < MAX_STEPS
}

/// Returns whether heroes who only pick upgrades survive the first level.
fn clears_standing_still(mut game: Match) -> bool {
    while is_running(&game) && game.level() == 0 && !game.is_in_camp() {
        game.step(&[]);
    }
    game.verdict() != Some(Verdict::Lost)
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
