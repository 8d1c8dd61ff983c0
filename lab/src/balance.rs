//! This module plays seeded survivor matches with no network, to see how hard the game is and what
//! each weapon is worth.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, bail};
use hordehall_shared::games::Seat;
use hordehall_shared::survivor::messages::Setup;
use hordehall_shared::survivor::time::STEPS_PER_SECOND;
use hordehall_shared::survivor::{Campaign, Input, Match, Pick, Verdict, autopilot};
use rayon::prelude::{IntoParallelIterator, ParallelIterator};
use serde::Serialize;

use crate::bench::Samples;

/// Weapons are compared this far into each level, and for this long.
const COMPARISON_START: u32 = 75 * STEPS_PER_SECOND;
const COMPARISON_STEPS: u32 = 15 * STEPS_PER_SECOND;
/// Weapons are compared at this rank in the first level, and at one more in each later level.
const FIRST_COMPARED_RANK: usize = 2;
const MAX_COMPARED_RANK: usize = 6;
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
    /// easy, normal or hard.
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
    /// This is the share of situations in which each weapon, tried alone, scored most.
    best_pick: BTreeMap<String, f64>,
    /// This and the figures below it are medians.
    seconds: f64,
    level_ups: f64,
    most_enemies: f64,
}

struct RunResult {
    first_hero: String,
    idle_cleared: bool,
    levels_cleared: usize,
    /// Each comparison adds the index of the weapon that won it.
    best_weapons: Vec<usize>,
    ended_match: Match,
    most_enemies: usize,
}

pub fn run(args: &BalanceArgs) -> anyhow::Result<BalanceReport> {
    let campaign = Arc::new(find_mode(&args.mode)?);
    let runs: Vec<RunResult> = (0..args.runs)
        .into_par_iter()
        .map(|number| play(args, &campaign, number))
        .collect::<anyhow::Result<_>>()?;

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
        best_pick: best_pick_shares(&runs),
        seconds: median(&runs, |run| run.ended_match.tick().seconds() as f64),
        level_ups: median(&runs, |run| level_ups(&run.ended_match)),
        most_enemies: median(&runs, |run| run.most_enemies as f64),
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

fn best_pick_shares(runs: &[RunResult]) -> BTreeMap<String, f64> {
    let winners: Vec<usize> = runs
        .iter()
        .flat_map(|run| &run.best_weapons)
        .copied()
        .collect();

    let mut shares = BTreeMap::new();
    for (index, id) in weapon_ids(&runs[0].ended_match).into_iter().enumerate() {
        shares.insert(id, share(&winners, |&winner| winner == index));
    }
    shares
}

fn weapon_ids(game: &Match) -> Vec<String> {
    let upgrades = game.setup().upgrades;
    upgrades
        .into_iter()
        .filter(|upgrade| upgrade.is_weapon)
        .map(|weapon| weapon.label.id)
        .collect()
}

/// Plays the run with this number twice from one seed: on autopilot, and standing still.
fn play(args: &BalanceArgs, campaign: &Arc<Campaign>, number: u32) -> anyhow::Result<RunResult> {
    let team = choose_team(campaign, args.heroes, number);
    let begin = |on_autopilot: bool| {
        let mut game = new_match(args, campaign, number)?;
        for (seat, hero) in Seat::all().zip(&team) {
            game.add_hero(hero);
            game.set_autopilot(seat, on_autopilot);
        }
        anyhow::Ok(game)
    };

    let mut game = begin(true)?;
    let mut best_weapons = Vec::new();
    let mut most_enemies = 0;
    let mut level_start = 0;
    while is_running(&game) {
        let level = game.level();
        game.step(&[]);
        most_enemies = most_enemies.max(game.enemy_count());
        if game.level() > level {
            level_start = game.tick().0;
        } else if game.tick().0 == level_start + COMPARISON_START
            && let Some(weapon) = best_weapon(&game)
        {
            best_weapons.push(weapon);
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
        best_weapons,
        ended_match: game,
        most_enemies,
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
            format!("There is no difficulty {difficulty:?}; give easy, normal or hard.")
        })
}

fn is_running(game: &Match) -> bool {
    game.verdict().is_none() && game.tick().0 < MAX_STEPS
}

/// Returns whether heroes who only pick upgrades survive the first level.
fn clears_standing_still(mut game: Match) -> bool {
    let setup = game.setup();
    while is_running(&game) && game.level() == 0 {
        let inputs: Vec<Input> = Seat::all()
            .take(game.hero_count())
            .map(|seat| Input {
                pick: autopilot_pick(&game, &setup, seat),
                ..Input::IDLE
            })
            .collect();
        game.step(&inputs);
    }
    game.verdict() != Some(Verdict::Lost)
}

fn autopilot_pick(game: &Match, setup: &Setup, seat: Seat) -> Option<Pick> {
    if !game.has_offer(seat) {
        return None;
    }
    let snapshot = game.snapshot(seat, &[]);
    autopilot::steer(setup, &snapshot, seat).pick
}

/// Plays on from here once with each weapon alone, and returns the one that scores most.
fn best_weapon(game: &Match) -> Option<usize> {
    let weapon_count = weapon_ids(game).len();
    (0..weapon_count).max_by_key(|&weapon| score_with_only(weapon, game))
}

fn score_with_only(weapon: usize, game: &Match) -> Option<u64> {
    let rank = (FIRST_COMPARED_RANK + game.level()).min(MAX_COMPARED_RANK);
    let mut copy = game.with_only_weapon(weapon, rank as u8)?;
    for _ in 0..COMPARISON_STEPS {
        copy.step(&[]);
    }

    let totals = copy.hero_totals();
    Some(totals.iter().map(|totals| u64::from(totals.score)).sum())
}
