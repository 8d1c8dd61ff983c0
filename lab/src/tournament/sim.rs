//! Many games at one table of strategies.
//!
//! Games come in matches of a hundred, each with a seed and a running score of its own. So it makes
//! no difference which thread plays a match, or beside which others.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use anyhow::{anyhow, ensure};
use futures_util::future::join_all;
use hordehall_shared::games::{Opening, Seat};
use hordehall_shared::table::Bot;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::entries::{Brain, Player};
use super::faults::Faults;
use super::program::{Patience, Program, Reply, Stalls};
use super::{Contest, Report, Standing, Tally};

const MATCH: u64 = 100;
/// Matches that one thread keeps going at once, so that a trip through a pipe carries many questions.
const MOST_TABLES: u64 = 256;
/// How many times in a run its progress is told, at most.
const REPORTS: u64 = 400;

pub(super) struct Plan<G: Contest> {
    pub games: u64,
    pub seed: u64,
    pub threads: usize,
    pub rules: G::Rules,
    pub patience: Patience,
}

impl<G: Contest> Plan<G> {
    /// With a random seed that is short enough to type, on every core.
    pub(super) fn usual(games: u64) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            games,
            seed: rand::random_range(0..1_000_000),
            threads,
            rules: G::Rules::default(),
            patience: Patience::default(),
        }
    }
}

/// Whoever follows a run.
pub(super) trait Watcher: Sync {
    /// With the sums so far. They start again from nothing if a strategy turns out to need order.
    fn progress(&self, _tally: &Tally) {}

    /// With a line of the story of a verbose run.
    fn narrate(&self, _line: &str) {}

    /// The games that are finished by then still count.
    fn wants_to_stop(&self) -> bool {
        false
    }
}

pub(super) fn run<G: Contest>(
    players: &[Player<G>],
    plan: &Plan<G>,
    watcher: &dyn Watcher,
) -> anyhow::Result<Report> {
    check_seats::<G>(players.len())?;
    let began = Instant::now();
    let mut run = Run::new(players, plan, watcher, plan.patience.verbose);
    run.play()?;
    if run.needs_order.load(Relaxed) {
        // From the start, with new processes, as the strategy's state has seen games out of order.
        run = Run::new(players, plan, watcher, true);
        run.play()?;
    }
    let tally = lock(&run.tally).clone();
    let standing = |(seat, player): (usize, &Player<G>)| {
        Standing::new(
            &player.name,
            seat,
            &tally,
            lock(&run.faults[seat]).examples(),
        )
    };
    Ok(Report::new::<G>(
        &tally,
        players.iter().enumerate().map(standing).collect(),
        plan.seed,
        began.elapsed(),
    ))
}

pub(super) fn check_seats<G: Contest>(players: usize) -> anyhow::Result<()> {
    let game = G::GAME.title();
    let fewest = G::SEATS.start().to_owned();
    let most = G::SEATS.end().to_owned();
    ensure!(
        G::SEATS.contains(&players),
        "{game} is for {fewest} to {most} players, not {players}."
    );
    Ok(())
}

pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What the threads share.
struct Run<'a, G: Contest> {
    players: &'a [Player<G>],
    plan: &'a Plan<G>,
    watcher: &'a dyn Watcher,
    /// One game at a time, in one process for each strategy.
    in_order: bool,
    needs_order: AtomicBool,
    next_match: AtomicU64,
    tally: Mutex<Tally>,
    /// By seat.
    faults: Vec<Mutex<Faults>>,
    stalls: Vec<Stalls>,
}

impl<'a, G: Contest> Run<'a, G> {
    fn new(
        players: &'a [Player<G>],
        plan: &'a Plan<G>,
        watcher: &'a dyn Watcher,
        in_order: bool,
    ) -> Self {
        Self {
            players,
            plan,
            watcher,
            in_order,
            needs_order: false.into(),
            next_match: 0.into(),
            tally: Mutex::default(),
            faults: players.iter().map(|_| Mutex::default()).collect(),
            stalls: players.iter().map(|_| Stalls::default()).collect(),
        }
    }

    fn play(&self) -> anyhow::Result<()> {
        let matches = self.plan.games.div_ceil(MATCH);
        // Each thread starts every program for itself, and each of those keeps a core busy too.
        let programs = self
            .players
            .iter()
            .filter(|player| matches!(player.brain, Brain::Program(_)))
            .count();
        let threads = self
            .plan
            .threads
            .div_ceil(programs.max(1))
            .clamp(1, matches.max(1) as usize);
        let (threads, tables) = if self.in_order {
            (1, 1)
        } else {
            (threads, matches.div_ceil(threads as u64).min(MOST_TABLES))
        };
        let work = || {
            if self.in_order {
                super::process::keep_to_one_core();
            }
            let runtime = tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build()?;
            runtime.block_on(async { Worker::new(self).work(tables as usize).await })
        };
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
            workers
                .into_iter()
                .try_for_each(|worker| worker.join().map_err(|_| anyhow!("A game broke down."))?)
        })
    }

    fn is_over(&self) -> bool {
        self.needs_order.load(Relaxed) || self.watcher.wants_to_stop()
    }

    /// So that stopping need not wait for a slow strategy.
    async fn until_over(&self) {
        while !self.is_over() {
            tokio::time::sleep(std::time::Duration::from_millis(100)).await;
        }
    }

    /// Counts moves, and tells the story if that is wanted.
    fn listener(&self, moves: &mut u64) -> impl FnMut(G::Event) {
        let verbose = self.plan.patience.verbose;
        move |event| {
            *moves += u64::from(G::is_move(&event));
            if verbose {
                self.narrate(&event);
            }
        }
    }

    #[cold]
    fn narrate(&self, event: &G::Event) {
        let name_of = |seat: Seat| self.players[seat.index()].name.as_str();
        self.watcher.narrate(&super::story::<G>(event, name_of));
    }

    #[cold]
    fn narrate_turn(&self, game: &G, seat: Seat, rng: &ChaCha8Rng) {
        let view = game.view(Some(seat));
        if G::DEPUTY
            .choose(&view, &mut rng.clone())
            .is_some_and(|proposed| G::asks(&view, proposed))
        {
            self.watcher.narrate(&format!(
                "{}: {}",
                self.players[seat.index()].name,
                G::situation(&view)
            ));
        }
    }
}

/// A match that is going on.
struct Match<G: Contest> {
    game: G,
    rng: ChaCha8Rng,
    /// Of this game in the run, from 0.
    number: u64,
    moves: u64,
    /// What a program has been asked, and what is done if it fails.
    question: Option<(G::View, G::Action)>,
}

struct Worker<'a, G: Contest> {
    run: &'a Run<'a, G>,
    /// By seat. `None` for a built-in.
    programs: Vec<Option<Program>>,
    unreported: Tally,
}

impl<'a, G: Contest> Worker<'a, G> {
    fn new(run: &'a Run<'a, G>) -> Self {
        let program = |(player, stalls): (&Player<G>, &Stalls)| match &player.brain {
            Brain::BuiltIn(_) => None,
            Brain::Program(launch) => Some(Program::new(
                launch.clone(),
                G::GAME,
                run.plan.patience,
                stalls.clone(),
            )),
        };
        Self {
            run,
            programs: run.players.iter().zip(&run.stalls).map(program).collect(),
            unreported: Tally::default(),
        }
    }

    async fn work(mut self, tables: usize) -> anyhow::Result<()> {
        let run = self.run;
        let mut tables = (0..tables).map(|_| None).collect::<Vec<Option<Match<G>>>>();
        while !run.is_over() {
            for (table, place) in tables.iter_mut().enumerate() {
                self.play_until_a_question(table, place)?;
            }
            if tables.iter().all(Option::is_none) {
                break;
            }
            let asking = self
                .programs
                .iter_mut()
                .flatten()
                .map(|program| program.replies(run.in_order));
            let replies = tokio::select! {
                biased;
                replies = join_all(asking) => replies,
                () = run.until_over() => break,
            };
            if !run.in_order
                && self
                    .programs
                    .iter()
                    .flatten()
                    .any(|program| program.needs_order)
            {
                run.needs_order.store(true, Relaxed);
            }
            for (table, reply) in replies.into_iter().flatten() {
                tables[table]
                    .iter_mut()
                    .try_for_each(|going| self.obey(going, &reply))?;
            }
        }
        self.report();
        Ok(())
    }

    /// Leaves the place empty once there are no more matches.
    fn play_until_a_question(
        &mut self,
        table: usize,
        place: &mut Option<Match<G>>,
    ) -> anyhow::Result<()> {
        loop {
            if place.is_none() {
                *place = self.next_match(table);
            }
            let Some(going) = place else { return Ok(()) };
            self.play_on(table, going)?;
            if going.question.is_some() {
                return Ok(());
            }
            self.unreported.add(&going.game.outcome());
            self.unreported.moves += std::mem::take(&mut going.moves);
            if self.unreported.games >= (self.run.plan.games / REPORTS).min(10 * MATCH) {
                self.report();
            }
            going.number += 1;
            if going.number % MATCH == 0 || going.number == self.run.plan.games {
                *place = None;
            } else {
                let opening = self.open_game(table, going.number, &mut going.rng);
                going
                    .game
                    .next_game(opening, &mut self.run.listener(&mut going.moves));
            }
        }
    }

    /// Until a program must answer, or the game is over.
    fn play_on(&mut self, table: usize, going: &mut Match<G>) -> anyhow::Result<()> {
        let run = self.run;
        let Match {
            game,
            rng,
            moves,
            question,
            ..
        } = going;
        let mut tell = run.listener(moves);
        while let Some(seat) = game.mover() {
            if run.plan.patience.verbose {
                run.narrate_turn(game, seat, rng);
            }
            let bot = match run.players[seat.index()].brain {
                Brain::BuiltIn(bot) => bot,
                Brain::Program(_) => G::DEPUTY,
            };
            let action = game.bot_move(bot, rng);
            if let Some(program) = &mut self.programs[seat.index()] {
                let view = game.view(Some(seat));
                if G::asks(&view, action) {
                    program.ask(table, |line| G::ask(&view, table, line));
                    *question = Some((view, action));
                    break;
                }
            }
            game.act(seat, action, &mut tell)?;
        }
        Ok(())
    }

    fn obey(&self, going: &mut Match<G>, reply: &Reply) -> anyhow::Result<()> {
        let Some((seat, (view, instead))) = going.game.mover().zip(going.question.take()) else {
            return Ok(());
        };
        let judged = reply
            .as_ref()
            .map_err(Clone::clone)
            .and_then(|answer| G::judge(&view, answer));
        let action = judged.unwrap_or_else(|fault| {
            if self.run.plan.patience.verbose {
                self.run
                    .watcher
                    .narrate(&format!("  A fault! {}", fault.what));
            }
            lock(&self.run.faults[seat.index()]).note(going.number, fault, || G::situation(&view));
            instead
        });
        Ok(going
            .game
            .act(seat, action, &mut self.run.listener(&mut going.moves))?)
    }

    fn next_match(&mut self, table: usize) -> Option<Match<G>> {
        let nth = self.run.next_match.fetch_add(1, Relaxed);
        let plan = self.run.plan;
        let number =
            Some(nth * MATCH).filter(|&number| number < plan.games && !self.run.is_over())?;
        let mut rng = ChaCha8Rng::seed_from_u64(plan.seed);
        let mut moves = 0;
        rng.set_stream(nth);
        let opening = self.open_game(table, number, &mut rng);
        let game = G::open(plan.rules, opening, &mut self.run.listener(&mut moves));
        Some(Match {
            game,
            rng,
            number,
            moves,
            question: None,
        })
    }

    fn open_game(&mut self, table: usize, number: u64, rng: &mut ChaCha8Rng) -> Opening {
        for program in self.programs.iter_mut().flatten() {
            program.new_game(table);
        }
        if self.run.plan.patience.verbose {
            self.run.watcher.narrate(&format!("\nGame {}", number + 1));
        }
        let seats = self.programs.len();
        Opening {
            seats,
            round: (number % seats as u64) as u32,
            seed: rng.random(),
        }
    }

    fn report(&mut self) {
        let mut tally = lock(&self.run.tally);
        tally.absorb(&std::mem::take(&mut self.unreported));
        self.run.watcher.progress(&tally);
    }
}
