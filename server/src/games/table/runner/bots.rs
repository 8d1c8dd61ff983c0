//! This module decides when a table's bots move, and asks them for their moves.

use std::time::Duration;

use hordehall_shared::games::Seat;
use hordehall_shared::table::{Bot, Table};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::TableRunner;
use crate::games::table::search::{Search, SearchJob, SearchStatus};
use crate::shares::Worker;

/// A table looks this often whether its bot has finished searching.
const SEARCH_POLL_INTERVAL: Duration = Duration::from_millis(10);

impl<T: Table> TableRunner<T> {
    /// Has the bots look at the table a moment after everyone has seen the latest events.
    pub(super) fn schedule_bots(&mut self) {
        let mut due = self.events_seen_at + self.pacing.bot_delay();
        // A bot with a clock to watch cannot afford the whole pause.
        if let Some(job) = self.search_job() {
            due = due.min(self.clock.now() + job.time_allowed / 2);
        }
        self.bots_due_at = Some(due);
    }

    pub(super) fn let_a_bot_move(&mut self, searcher: &Worker) {
        match self.poll_search(searcher) {
            SearchStatus::Done(found) => self.move_a_bot(found),
            SearchStatus::Running => {
                self.bots_due_at = Some(self.clock.now() + SEARCH_POLL_INTERVAL);
            }
        }
    }

    /// Asks each bot round the table until one acts. The seat in turn is asked last, as its move
    /// could end the others' chance for an aside. It plays what a search has `found`, if anything.
    pub(super) fn move_a_bot(&mut self, found: Option<T::Action>) {
        self.bots_due_at = None;

        let seat_count = self.game.seats();
        let in_turn = self.game.waiting_for().unwrap_or(Seat(0));
        let mut seat = in_turn;
        for _ in 0..seat_count {
            seat = seat.next(seat_count);
            let choice = match found {
                Some(action) if seat == in_turn => Some(action),
                _ => self.ask_bot(seat),
            };
            if let Some(action) = choice {
                if let Err(error) = self.act(seat, action) {
                    tracing::error!(?action, %error, "a bot chose an illegal action");
                }
                return;
            }
        }
    }

    fn ask_bot(&mut self, seat: Seat) -> Option<T::Action> {
        let bot = self.controllers.bot(seat)?;
        let view = self.game.view(Some(seat));
        bot.choose(&view, &mut self.bots_rng)
    }

    /// Begins a search if one is due. Where none is, it counts as done with nothing found.
    fn poll_search(&mut self, searcher: &Worker) -> SearchStatus<T::Action> {
        if self.search.is_none()
            && let Some(job) = self.search_job()
        {
            let rng = ChaCha8Rng::from_rng(&mut self.bots_rng);
            self.search = Some(Search::begin(job, rng, searcher.clone()));
        }

        let Some(search) = &self.search else {
            return SearchStatus::Done(None);
        };
        let status = search.status();
        if let SearchStatus::Done(_) = status {
            self.search = None;
        }
        status
    }

    /// Returns `None` unless a bot that searches is in turn.
    fn search_job(&self) -> Option<SearchJob<T>> {
        let seat = self.game.waiting_for()?;
        let bot = self.controllers.bot(seat)?;
        let view = self.game.view(Some(seat));
        let time_allowed = bot.time_to_think(&view)?;
        Some(SearchJob {
            bot,
            view,
            time_allowed,
        })
    }
}
