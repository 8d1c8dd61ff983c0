//! A worker plays one thread's share of a run.
//!
//! It plays each of its tables until a program must answer there. Then it sends each program all
//! of its questions at once, applies the replies, and begins again.

use futures_util::future::join_all;
use hordehall_shared::games::Opening;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::GAMES_PER_MATCH;
use super::run::Run;
use crate::tournament::contest::Contest;
use crate::tournament::faults::Fault;
use crate::tournament::program::{Program, Reply};
use crate::tournament::tally::Tally;

/// A run tells its progress about this many times, or more often if it is very long.
const PROGRESS_UPDATES: u64 = 400;
const MAX_GAMES_BETWEEN_UPDATES: u64 = 10 * GAMES_PER_MATCH;

struct OngoingMatch<G: Contest> {
    game: G,
    rng: ChaCha8Rng,
    /// Games are numbered through the whole run, from 0.
    game_number: u64,
    moves_in_game: u64,
    awaited: Option<AwaitedMove<G>>,
}

/// A program has been asked for this move, and has not yet replied.
struct AwaitedMove<G: Contest> {
    view: G::View,
    /// This is done if the reply is a fault.
    fallback: G::Action,
}

pub(super) struct Worker<'a, G: Contest> {
    run: &'a Run<'a, G>,
    /// Each seat has one entry, which is `None` for a built-in.
    programs: Vec<Option<Program>>,
    unreported: Tally,
}

impl<'a, G: Contest> Worker<'a, G> {
    pub(super) fn new(run: &'a Run<'a, G>) -> Self {
        let seats = 0..run.players.len();
        Self {
            run,
            programs: seats.map(|seat| run.new_program(seat)).collect(),
            unreported: Tally::default(),
        }
    }

    /// Plays until the run has no more matches, or is stopped.
    pub(super) async fn play(mut self, table_count: usize) -> anyhow::Result<()> {
        let run = self.run;
        let mut tables: Vec<Option<OngoingMatch<G>>> = Vec::new();
        tables.resize_with(table_count, || None);

        while !run.is_stopped() {
            for (table, current) in tables.iter_mut().enumerate() {
                self.play_matches_until_question(table, current)?;
            }
            if tables.iter().all(Option::is_none) {
                break;
            }

            // Stopping need not wait for a slow strategy.
            let replies_by_program = tokio::select! {
                biased;
                replies = self.collect_replies() => replies,
                () = run.until_stopped() => break,
            };
            if !run.in_order && self.programs.iter().flatten().any(Program::needs_order) {
                run.request_restart_in_order();
            }
            for reply in replies_by_program.into_iter().flatten() {
                if let Some(ongoing) = &mut tables[reply.table] {
                    self.apply_answer(ongoing, reply.answer)?;
                }
            }
        }

        self.report_progress();
        Ok(())
    }

    /// Lets all the programs think at the same time.
    async fn collect_replies(&mut self) -> Vec<Vec<Reply>> {
        let in_order = self.run.in_order;
        let programs = self.programs.iter_mut().flatten();
        join_all(programs.map(|program| program.collect_replies(in_order))).await
    }

    /// Plays game after game at one table. `current` is left empty once there are no more matches.
    fn play_matches_until_question(
        &mut self,
        table: usize,
        current: &mut Option<OngoingMatch<G>>,
    ) -> anyhow::Result<()> {
        loop {
            if current.is_none() {
                *current = self.start_match(table);
            }
            let Some(ongoing) = current else {
                return Ok(());
            };

            self.play_game_until_question(table, ongoing)?;
            if ongoing.awaited.is_some() {
                return Ok(());
            }
            self.count_finished_game(ongoing);

            ongoing.game_number += 1;
            let is_match_over = ongoing.game_number.is_multiple_of(GAMES_PER_MATCH)
                || ongoing.game_number == self.run.config.games;
            if is_match_over {
                *current = None;
            } else {
                self.start_next_game(table, ongoing);
            }
        }
    }

    /// Plays until a program must answer, or the game is over.
    fn play_game_until_question(
        &mut self,
        table: usize,
        ongoing: &mut OngoingMatch<G>,
    ) -> anyhow::Result<()> {
        let run = self.run;
        let game = &mut ongoing.game;
        let mut on_event = run.event_handler(&mut ongoing.moves_in_game);

        while let Some(seat) = game.seat_to_move() {
            if run.is_verbose() {
                run.narrate_turn(game, seat, &ongoing.rng);
            }
            let bot = run.players[seat.index()].strategy.bot();
            let action = game.bot_move(bot, &mut ongoing.rng);

            if let Some(program) = &mut self.programs[seat.index()] {
                let view = game.view(Some(seat));
                if G::asks_strategy(&view, action) {
                    program.queue_question::<G>(table, &view);
                    ongoing.awaited = Some(AwaitedMove {
                        view,
                        fallback: action,
                    });
                    break;
                }
            }
            game.act(seat, action, &mut on_event)?;
        }
        Ok(())
    }

    fn apply_answer(
        &self,
        ongoing: &mut OngoingMatch<G>,
        answer: Result<String, Fault>,
    ) -> anyhow::Result<()> {
        let Some(AwaitedMove { view, fallback }) = ongoing.awaited.take() else {
            return Ok(());
        };
        let Some(seat) = ongoing.game.seat_to_move() else {
            return Ok(());
        };

        let run = self.run;
        let action = match answer.and_then(|answer| G::judge_answer(&view, &answer)) {
            Ok(action) => action,
            Err(fault) => {
                run.record_fault(seat, ongoing.game_number, fault, &view);
                fallback
            }
        };
        let mut on_event = run.event_handler(&mut ongoing.moves_in_game);
        ongoing.game.act(seat, action, &mut on_event)?;
        Ok(())
    }

    fn start_match(&mut self, table: usize) -> Option<OngoingMatch<G>> {
        let run = self.run;
        let match_number = run.claim_match()?;
        let mut rng = ChaCha8Rng::seed_from_u64(run.config.seed);
        rng.set_stream(match_number);

        let game_number = match_number * GAMES_PER_MATCH;
        let opening = self.announce_game(table, game_number, &mut rng);
        let mut moves_in_game = 0;
        let game = G::start_match(
            run.config.rules,
            opening,
            &mut run.event_handler(&mut moves_in_game),
        );
        Some(OngoingMatch {
            game,
            rng,
            game_number,
            moves_in_game,
            awaited: None,
        })
    }

    fn start_next_game(&mut self, table: usize, ongoing: &mut OngoingMatch<G>) {
        let opening = self.announce_game(table, ongoing.game_number, &mut ongoing.rng);
        let mut on_event = self.run.event_handler(&mut ongoing.moves_in_game);
        ongoing.game.start_next_game(opening, &mut on_event);
    }

    /// Tells the programs and the observer that a game begins, and returns how it opens.
    fn announce_game(&mut self, table: usize, game_number: u64, rng: &mut ChaCha8Rng) -> Opening {
        for program in self.programs.iter_mut().flatten() {
            program.new_game(table);
        }
        if self.run.is_verbose() {
            self.run.narrate_new_game(game_number);
        }

        let seats = self.programs.len();
        Opening {
            seats,
            round: (game_number % seats as u64) as u32,
            seed: rng.random(),
        }
    }

    fn count_finished_game(&mut self, ongoing: &mut OngoingMatch<G>) {
        self.unreported.add(&ongoing.game.outcome());
        self.unreported.moves += ongoing.moves_in_game;
        ongoing.moves_in_game = 0;

        let games_per_update = self.run.config.games / PROGRESS_UPDATES;
        if self.unreported.games >= games_per_update.min(MAX_GAMES_BETWEEN_UPDATES) {
            self.report_progress();
        }
    }

    fn report_progress(&mut self) {
        self.run.add_results(&self.unreported);
        self.unreported = Tally::default();
    }
}
