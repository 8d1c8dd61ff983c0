//! This module plays many games at one table of strategies.
//!
//! Games come in matches of a hundred, each with a seed and a running score of its own. So it makes
//! no difference which thread plays a match, or beside which others.

mod run;
mod worker;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use anyhow::{anyhow, ensure};

use super::contest::Contest;
use super::player::Player;
use super::process::pin_to_current_core;
use super::program::ProgramOptions;
use super::report::Report;
use super::single_thread_runtime;
use super::tally::Tally;
use run::Run;
use worker::Worker;

const GAMES_PER_MATCH: u64 = 100;
/// A thread keeps many matches going at once, so that a trip through a pipe carries many questions.
const MAX_TABLES_PER_THREAD: u64 = 256;
/// A random seed is below this, so that it is short enough to type.
const RANDOM_SEED_LIMIT: u64 = 1_000_000;

pub(super) struct RunConfig<G: Contest> {
    pub games: u64,
    pub seed: u64,
    pub threads: usize,
    pub rules: G::RuleOptions,
    pub program: ProgramOptions,
}

impl<G: Contest> RunConfig<G> {
    /// Chooses a random seed, every core and the default rules.
    pub(super) fn new(games: u64) -> Self {
        Self {
            games,
            seed: rand::random_range(0..RANDOM_SEED_LIMIT),
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            rules: G::RuleOptions::default(),
            program: ProgramOptions::default(),
        }
    }
}

/// An observer follows a run, and may stop it.
pub(super) trait Observer: Sync {
    /// Takes the sums so far. They start again from nothing if a strategy turns out to need order.
    fn progress(&self, _tally: &Tally) {}

    /// Takes a line of what a verbose run tells.
    fn narrate(&self, _line: &str) {}

    /// Returns whether the run should stop. The games that are finished by then still count.
    fn wants_to_stop(&self) -> bool {
        false
    }
}

pub(super) fn play<G: Contest>(
    players: &[Player<G>],
    config: &RunConfig<G>,
    observer: &dyn Observer,
) -> anyhow::Result<Report> {
    check_seats::<G>(players.len())?;
    let began = Instant::now();

    let mut run = Run::new(players, config, observer);
    play_on_threads(&run)?;
    if run.must_restart_in_order() {
        // It takes new processes too, as the strategy's state has seen games out of order.
        run = Run::new(players, config, observer);
        run.in_order = true;
        play_on_threads(&run)?;
    }
    Ok(run.report(began.elapsed()))
}

pub(super) fn check_seats<G: Contest>(players: usize) -> anyhow::Result<()> {
    let game = G::GAME.title();
    let fewest = *G::SEATS.start();
    let most = *G::SEATS.end();
    ensure!(
        G::SEATS.contains(&players),
        "{game} is for {fewest} to {most} players, not {players}."
    );
    Ok(())
}

/// Locks a mutex, even if a thread has panicked with it. That panic is reported at the thread's
/// end.
pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A workload says how a run's matches are spread out.
struct Workload {
    threads: usize,
    tables_per_thread: usize,
}

impl Workload {
    fn of<G: Contest>(run: &Run<'_, G>) -> Self {
        if run.in_order {
            return Self {
                threads: 1,
                tables_per_thread: 1,
            };
        }

        // Each thread starts every program for itself, and each of those keeps a core busy too.
        let programs = run
            .players
            .iter()
            .filter(|player| player.strategy.launch().is_some())
            .count();
        let affordable_threads = run.config.threads.div_ceil(programs.max(1));
        let matches = run.config.games.div_ceil(GAMES_PER_MATCH);
        let threads = affordable_threads.clamp(1, matches.max(1) as usize);
        let matches_per_thread = matches.div_ceil(threads as u64);
        Self {
            threads,
            tables_per_thread: matches_per_thread.min(MAX_TABLES_PER_THREAD) as usize,
        }
    }
}

fn play_on_threads<G: Contest>(run: &Run<'_, G>) -> anyhow::Result<()> {
    let workload = Workload::of(run);
    std::thread::scope(|scope| {
        let mut threads = Vec::new();
        for _ in 0..workload.threads {
            threads.push(scope.spawn(|| play_on_this_thread(run, workload.tables_per_thread)));
        }
        for thread in threads {
            let outcome = thread.join().map_err(|_| anyhow!("A game broke down."))?;
            outcome?;
        }
        Ok(())
    })
}

fn play_on_this_thread<G: Contest>(run: &Run<'_, G>, tables: usize) -> anyhow::Result<()> {
    if run.in_order {
        pin_to_current_core();
    }
    single_thread_runtime()?.block_on(Worker::new(run).play(tables))
}
