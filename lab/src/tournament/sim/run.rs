//! A run holds what its threads share: the players, the matches still to play, and the results.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use hordehall_shared::games::Seat;
use hordehall_shared::table::Bot;
use rand_chacha::ChaCha8Rng;

use super::{GAMES_PER_MATCH, Observer, RunConfig, lock};
use crate::tournament::contest::{Contest, event_line};
use crate::tournament::faults::{Fault, FaultLog};
use crate::tournament::player::Player;
use crate::tournament::program::{Program, StallCounter};
use crate::tournament::report::{Report, Standing};
use crate::tournament::tally::Tally;

const STOP_POLL_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Run<'a, G: Contest> {
    pub players: &'a [Player<G>],
    pub config: &'a RunConfig<G>,
    observer: &'a dyn Observer,
    /// A run that is in order plays one game at a time, with one process for each strategy.
    pub in_order: bool,
    must_restart_in_order: AtomicBool,
    next_match: AtomicU64,
    tally: Mutex<Tally>,
    seats: Vec<SeatRecord>,
}

#[derive(Default)]
struct SeatRecord {
    faults: Mutex<FaultLog>,
    stalls: StallCounter,
}

impl<'a, G: Contest> Run<'a, G> {
    pub(super) fn new(
        players: &'a [Player<G>],
        config: &'a RunConfig<G>,
        observer: &'a dyn Observer,
    ) -> Self {
        Self {
            players,
            config,
            observer,
            in_order: config.program.verbose,
            must_restart_in_order: AtomicBool::new(false),
            next_match: AtomicU64::new(0),
            tally: Mutex::default(),
            seats: players.iter().map(|_| SeatRecord::default()).collect(),
        }
    }

    /// Returns a program of a thread's own for the seat, or `None` if a built-in sits there.
    pub(super) fn new_program(&self, seat: usize) -> Option<Program> {
        let launch = self.players[seat].strategy.launch()?.clone();
        let stalls = self.seats[seat].stalls.clone();
        Some(Program::new(launch, G::GAME, self.config.program, stalls))
    }

    /// Returns the number of a match that no thread has played, if one is still wanted.
    pub(super) fn claim_match(&self) -> Option<u64> {
        let number = self.next_match.fetch_add(1, Ordering::Relaxed);
        if number * GAMES_PER_MATCH >= self.config.games || self.is_stopped() {
            return None;
        }
        Some(number)
    }

    /// Stops this run, because a strategy cannot play several games at once.
    pub(super) fn request_restart_in_order(&self) {
        self.must_restart_in_order.store(true, Ordering::Relaxed);
    }

    pub(super) fn must_restart_in_order(&self) -> bool {
        self.must_restart_in_order.load(Ordering::Relaxed)
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.must_restart_in_order() || self.observer.wants_to_stop()
    }

    pub(super) async fn until_stopped(&self) {
        while !self.is_stopped() {
            tokio::time::sleep(STOP_POLL_INTERVAL).await;
        }
    }

    pub(super) fn add_results(&self, results: &Tally) {
        let mut tally = lock(&self.tally);
        tally.merge(results);
        self.observer.progress(&tally);
    }

    pub(super) fn record_fault(&self, seat: Seat, game_number: u64, fault: Fault, view: &G::View) {
        if self.is_verbose() {
            let line = format!("  A fault! {}", fault.message);
            self.observer.narrate(&line);
        }
        let mut faults = lock(&self.seats[seat.index()].faults);
        faults.record(game_number, fault, || G::describe_situation(view));
    }

    pub(super) fn report(&self, elapsed: Duration) -> Report {
        let tally = lock(&self.tally);
        let mut standings = Vec::new();
        for (seat, player) in self.players.iter().enumerate() {
            let faults = lock(&self.seats[seat].faults).examples();
            standings.push(Standing::new(&player.name, seat, &tally, faults));
        }
        Report::new::<G>(&tally, standings, self.config.seed, elapsed)
    }

    pub(super) fn is_verbose(&self) -> bool {
        self.config.program.verbose
    }

    /// Returns a handler that counts a game's moves, and tells of its events in a verbose run.
    pub(super) fn event_handler(&self, moves: &mut u64) -> impl FnMut(G::Event) {
        let is_verbose = self.is_verbose();
        move |event| {
            if G::is_move(&event) {
                *moves += 1;
            }
            if is_verbose {
                self.narrate_event(&event);
            }
        }
    }

    #[cold]
    pub(super) fn narrate_new_game(&self, game_number: u64) {
        let line = format!("\nGame {}", game_number + 1);
        self.observer.narrate(&line);
    }

    /// Tells the situation, if it is one that a strategy would be asked about.
    #[cold]
    pub(super) fn narrate_turn(&self, game: &G, seat: Seat, rng: &ChaCha8Rng) {
        let view = game.view(Some(seat));
        // A copy of the generator keeps the games the same as in a quiet run.
        if let Some(fallback) = G::FALLBACK_BOT.choose(&view, &mut rng.clone())
            && G::asks_strategy(&view, fallback)
        {
            let line = format!("{}: {}", self.name_of(seat), G::describe_situation(&view));
            self.observer.narrate(&line);
        }
    }

    #[cold]
    fn narrate_event(&self, event: &G::Event) {
        let line = event_line::<G>(event, |seat| self.name_of(seat));
        self.observer.narrate(&line);
    }

    fn name_of(&self, seat: Seat) -> &str {
        &self.players[seat.index()].name
    }
}
