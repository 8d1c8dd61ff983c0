//! The runner plays a game at a table. It takes actions from people, lets time pass, and tells
//! everyone what has happened. The other files of this folder each add one subject to it.

mod bots;
mod game;
mod ranked;
mod saved;
mod stalling;

use std::time::Duration;

use hordehall_shared::games::{Opening, Seat};
use hordehall_shared::protocol::{Choices, Reason, Refusal};
use hordehall_shared::table::messages::{Act, Update};
use hordehall_shared::table::{Illegal, Table, TableView};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use tokio::time::Instant;

use super::audience::Audience;
use super::clock::TableClock;
use super::controllers::{Autoplay, SeatControllers};
use super::pacing::Pacing;
use super::records::SeatRecords;
use super::result::Ranking;
use super::search::Search;
use crate::game::GameTime;
use crate::ids::{ConnectionId, GameId};
use crate::rate_limit::RateLimiter;
use crate::shares::Share;
#[cfg(test)]
pub(super) use stalling::{CLAIM_AFTER, CLAIM_AFTER_LEAVING};

/// The bots' generator has the game's seed, so it draws from another stream.
const BOTS_RNG_STREAM: u64 = 1;
/// This many changes of stand-ins are announced at once, and then one in each interval.
const NOTICE_BURST: u32 = 30;
const NOTICE_INTERVAL: Duration = Duration::from_millis(250);

/// Every `Duration` here is a reading of the table's clock.
pub(super) struct TableRunner<T: Table> {
    game: T,
    id: GameId,
    ranking: Ranking,
    records: SeatRecords,
    /// This is set while a copy still has the unseen cards and coming dice of its original.
    needs_fresh_deal: bool,
    /// This rises with every move, so that an action can say which state it answers.
    move_number: u32,
    controllers: SeatControllers<T>,
    audience: Audience,
    notices: RateLimiter,
    pacing: Pacing,
    clock: TableClock,

    /// Everyone will have seen the latest events by this time.
    events_seen_at: Duration,
    turn_began_at: Duration,
    /// This is set while the table is told that the person in turn is idle.
    is_turn_idle: bool,

    /// This is not the game's own generator, which a bot must not see or disturb.
    bots_rng: ChaCha8Rng,
    /// Bots next look at the table then. It is `None` if they have looked, and had nothing to do.
    bots_due_at: Option<Duration>,
    /// The bot in turn has one of these, if it is a bot that searches.
    search: Option<Search<T>>,

    /// This rises with every change of the game, which is held back until the store has caught up.
    revision: u64,
    stored_revision: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    /// A move begins the wait for the next one.
    Move,
    /// An aside happens beside the turn, and outdates nobody's action.
    Aside,
}

impl<T: Table> TableRunner<T> {
    pub(super) fn start(chosen: Choices<'_>, opening: Opening) -> Self {
        let mut events = Vec::new();
        let game = T::start(chosen, opening, &mut |event| events.push(event));
        let pacing = Pacing::from_choices(chosen);
        let bots_rng = ChaCha8Rng::seed_from_u64(opening.seed);

        let mut runner = Self::new(game, pacing, bots_rng, Duration::ZERO);
        runner.game_changed(&events, Change::Move);
        runner
    }

    fn new(game: T, pacing: Pacing, mut bots_rng: ChaCha8Rng, played: Duration) -> Self {
        // A save does not keep the stream, so it is set after a load too.
        bots_rng.set_stream(BOTS_RNG_STREAM);
        // The revisions must be unlike those of the game before in the same room, whose save may
        // still be under way.
        let revision = u64::from(rand::random::<u32>()) << 31;
        let ranking = game.why_unranked().map_or(Ranking::Ranked, Ranking::SetUp);
        let controllers = SeatControllers::new(game.seats());
        let records = SeatRecords::new(game.seats());
        Self {
            game,
            records,
            needs_fresh_deal: false,
            notices: RateLimiter::new(NOTICE_BURST, NOTICE_INTERVAL, Instant::now()),
            id: GameId::random(),
            ranking,
            move_number: 0,
            controllers,
            audience: Audience::default(),
            pacing,
            clock: TableClock::stopped_at(played),
            events_seen_at: played,
            turn_began_at: played,
            is_turn_idle: false,
            bots_rng,
            bots_due_at: Some(played + pacing.bot_delay()),
            search: None,
            revision,
            stored_revision: revision,
        }
    }

    fn seat_of(&self, id: ConnectionId) -> Result<Seat, Refusal> {
        let seat = self.controllers.seat_of(id);
        seat.ok_or_else(|| Reason::NOT_NOW.because("Spectators cannot play."))
    }

    fn act_for_person(&mut self, seat: Seat, request: Act) -> Result<(), Refusal> {
        let action = request.action.read()?;
        if !self.clock.is_running() {
            return Err(Reason::NOT_NOW.because("The game is not running."));
        }
        // This is what makes a double click, or a move that crossed another on the wire, harmless.
        let is_late = request.answers != self.move_number;
        let outdated = || {
            let text = "The table had moved on before that move arrived.";
            Err(Reason::OUTDATED_ACTION.because(text))
        };
        if is_late && !T::is_aside(action) {
            return outdated();
        }

        match self.act(seat, action) {
            Ok(()) => {}
            Err(_) if is_late => return outdated(),
            Err(Illegal(why)) => return Err(Reason::ILLEGAL_ACTION.because(why)),
        }
        self.controllers.set_autoplay(seat, Autoplay::Off);
        self.records.mark_played(seat);
        if T::RESIGNATION == Some(action) {
            self.records.excuse_idleness();
        }
        Ok(())
    }

    fn act(&mut self, seat: Seat, action: T::Action) -> Result<(), Illegal> {
        let mut events = Vec::new();
        self.game
            .act(seat, action, &mut |event| events.push(event))?;
        let change = if T::is_aside(action) {
            Change::Aside
        } else {
            Change::Move
        };
        self.game_changed(&events, change);
        Ok(())
    }

    fn game_changed(&mut self, events: &[T::Event], change: Change) {
        for event in events {
            self.audience.push_event(event);
            T::count_figures(event, &mut |seat, name, amount| {
                self.records.count_figure(seat, name, amount);
            });
        }
        self.audience.mark_stale();
        self.revision += 1;

        let time_to_see = events.iter().map(T::showing_time).sum();
        let seen_at = self.clock.now() + self.pacing.showing_time(time_to_see);
        self.events_seen_at = self.events_seen_at.max(seen_at);
        self.schedule_bots();

        let in_turn = self.game.waiting_for();
        if change == Change::Move || in_turn.is_none() {
            self.search = None;
        }
        if change == Change::Move {
            self.move_number = self.move_number.wrapping_add(1);
            self.turn_began_at = self.events_seen_at;
            self.controllers.turn_passed_to(in_turn);
            if let Some(seat) = in_turn {
                self.records.turn_passed_to(seat);
            }
        }
    }

    fn pass_time(&mut self, game_time: GameTime) {
        if game_time.playing && self.needs_fresh_deal {
            self.deal_afresh(self.controllers.without_person());
        }

        let was_running = self.clock.is_running();
        let passed = self.clock.catch_up(game_time);
        self.elapse(passed);
        if was_running != game_time.playing {
            self.audience.mark_stale();
        }
    }

    fn elapse(&mut self, passed: Duration) {
        let time_to_deadline = self.game.deadline();
        let mut events = Vec::new();
        self.game.elapse(passed, &mut |event| events.push(event));
        if time_to_deadline.is_some_and(|time| time <= passed) {
            let change = if events.is_empty() {
                Change::Aside
            } else {
                Change::Move
            };
            self.game_changed(&events, change);
        }
    }

    fn do_what_is_due(&mut self, share: &Share) {
        self.enforce_turn_timer();
        if self.bots_due_at.is_some_and(|due| due <= self.clock.now()) {
            self.let_a_bot_move(&share.searches);
        }
    }

    fn next_deadline(&self) -> Option<Duration> {
        let rules_due = self.game.deadline().map(|time| self.clock.now() + time);
        let outcome_due = self.game.finish().is_some().then_some(self.events_seen_at);
        let turn_due = if self.is_turn_idle {
            None
        } else {
            self.turn_deadline()
        };
        let deadlines = [rules_due, outcome_due, turn_due, self.bots_due_at];
        deadlines.into_iter().flatten().min()
    }

    /// Nobody is shown a change that a crash could still undo.
    fn is_waiting_for_store(&self) -> bool {
        self.stored_revision != self.revision
    }

    fn publish(&mut self) {
        if self.is_waiting_for_store() {
            return;
        }
        if self.clock.is_running() && self.game.finish().is_none() {
            self.announce_stand_ins();
        }

        self.update_idleness();

        let timer = self.timer();
        self.audience.publish(|viewer| Update {
            number: self.move_number,
            first: false,
            events: Vec::new(),
            view: self.game.view(viewer).to_payload(),
            waiting_for: self.game.waiting_for(),
            timer,
            idle: self.is_turn_idle,
            stood_in: self.controllers.stood_in().into(),
            ranked: self.ranking == Ranking::Ranked,
        });
    }
}
