//! The runner plays a game at a table. It takes actions from people, lets time pass, and tells
//! everyone what has happened. The other files of this folder each add one subject to it.

mod bots;
mod ranked;
mod saved;
mod stalling;

use std::time::Duration;

use hordehall_shared::games::{Opening, Seat};
use hordehall_shared::protocol::{Choices, Outcome, Payload, Reason, Refusal, Tagged};
use hordehall_shared::table::messages::{Act, StandIn, TakeBack, Update};
use hordehall_shared::table::{Bot, Illegal, Table};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use tokio::time::Instant;

use super::audience::Audience;
use super::clock::TableClock;
use super::controllers::{Autoplay, SeatControllers};
use super::pacing::Pacing;
use super::records::SeatRecords;
use super::result::{self, Ranking};
use super::search::Search;
use crate::game::{Game, GameResult, GameTime, SaveSchedule, Seating, Stakes, Wakeup};
use crate::ids::{ConnectionId, GameId};
use crate::rate_limit::RateLimiter;
use crate::seats::Seats;
use crate::shares::Share;
use crate::store::{Capture, Progress};
#[cfg(test)]
pub(super) use stalling::{CLAIM_AFTER, CLAIM_AFTER_LEAVING, IDLE_AFTER};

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
        let ranking = if game.is_ranked() {
            Ranking::Ranked
        } else {
            Ranking::SetUp
        };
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
        if request.answers != self.move_number && !T::is_aside(action) {
            let text = "The table had moved on before that move arrived.";
            return Err(Reason::OUTDATED_ACTION.because(text));
        }

        if let Err(Illegal(why)) = self.act(seat, action) {
            return Err(Reason::ILLEGAL_ACTION.because(why));
        }
        self.controllers.set_autoplay(seat, Autoplay::Off);
        self.records.mark_played(seat);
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
            view: Payload::of(&self.game.view(viewer)),
            waiting_for: self.game.waiting_for(),
            timer,
            idle: self.is_turn_idle,
            stood_in: self.controllers.stood_in().into(),
            ranked: self.ranking == Ranking::Ranked,
        });
    }
}

impl<T: Table> Game for TableRunner<T> {
    fn seat_count(&self) -> usize {
        self.game.seats()
    }

    fn seating(&self) -> Seating {
        let stakes = match self.ranking {
            Ranking::Ranked if T::Bot::STAND_IN.is_some() => Stakes::Ranked,
            Ranking::Ranked => Stakes::RankedWithoutStandIns,
            Ranking::SetUp | Ranking::Loaded => Stakes::Unranked,
        };
        Seating::Fixed(stakes)
    }

    fn seats_changed(&mut self, seats: Seats<'_>) {
        self.controllers.seats_changed(seats);
        self.records.seats_changed(seats, self.clock.now());
        self.audience.seats_changed(seats, self.game.seats());
    }

    /// Bots play on for as long as anyone is there to see it.
    fn can_go_on(&self) -> bool {
        !self.audience.is_empty()
    }

    fn seat_on_the_clock(&self) -> Option<Seat> {
        let has_stand_ins = T::Bot::STAND_IN.is_some();
        self.game.waiting_for().filter(|_| !has_stand_ins)
    }

    fn become_copy(&mut self) {
        self.id = GameId::random();
        self.needs_fresh_deal = true;
    }

    fn oust(&mut self, seat: Seat) {
        self.records.mark_kicked(seat);
        if self.ranking == Ranking::Loaded {
            self.hide_hand_of(seat);
        }
    }

    fn abandon(&mut self) {
        self.play_out();
    }

    fn receive(
        &mut self,
        from: ConnectionId,
        payload: &Payload,
        game_time: GameTime,
    ) -> Result<(), Refusal> {
        self.pass_time(game_time);
        match payload.tag {
            Act::TAG => {
                let seat = self.seat_of(from)?;
                self.act_for_person(seat, payload.read()?)?;
            }
            StandIn::TAG => {
                let by = self.seat_of(from)?;
                let StandIn(seat) = payload.read()?;
                self.hand_over(by, seat)?;
            }
            TakeBack::TAG => {
                let seat = self.seat_of(from)?;
                self.controllers.set_autoplay(seat, Autoplay::Off);
            }
            _ => {}
        }
        self.publish();
        Ok(())
    }

    fn advance(&mut self, game_time: GameTime, share: &Share) -> Option<Wakeup> {
        self.pass_time(game_time);
        self.publish();
        if game_time.playing && !self.is_waiting_for_store() {
            self.do_what_is_due(share);
            self.publish();
        }

        if self.is_waiting_for_store() {
            return None;
        }
        self.clock
            .wake_at(self.next_deadline())
            .map(Wakeup::Deadline)
    }

    fn progress(&self) -> Progress {
        Progress {
            level: self.game.progress(),
            tick: self.move_number.into(),
            seconds_played: self.clock.now().as_secs(),
        }
    }

    /// The outcome is held back until the last move has been seen.
    fn outcome(&self, seats: Seats<'_>) -> Option<Outcome> {
        let finish = self.game.finish()?;
        if self.clock.now() < self.events_seen_at || self.is_waiting_for_store() {
            return None;
        }
        let rated = result::rated::<T>(&finish, seats, &self.records, self.id);
        let why_unranked = self.ranking.why_unranked(&rated);
        Some(result::outcome::<T>(finish, seats, why_unranked))
    }

    fn result(&self, outcome: &Outcome, seats: Seats<'_>) -> Option<GameResult> {
        outcome.mode.as_ref()?;
        let finish = self.game.finish()?;
        let rated = result::rated::<T>(&finish, seats, &self.records, self.id);
        Some(GameResult::Rated(rated))
    }

    fn capture(&self) -> Capture {
        Capture::new(T::GAME, self.progress(), self.save(), Vec::new())
    }

    fn save_schedule(&self) -> SaveSchedule {
        SaveSchedule::EveryMove {
            revision: self.revision,
        }
    }

    fn revision_stored(&mut self, revision: u64) {
        // Any other revision is of the game before in the same room.
        if (self.stored_revision..=self.revision).contains(&revision) {
            self.stored_revision = revision;
        }
    }
}
