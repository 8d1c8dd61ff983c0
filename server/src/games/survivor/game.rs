//! This module decides when a match steps, feeds it the players' inputs, and publishes snapshots.

use std::borrow::Cow;
use std::collections::BTreeMap;

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{Label, Outcome, Payload, Refusal, Report, Tagged};
use hordehall_shared::survivor::messages::{Ack, Follow, Inputs, Moment, Roam};
use hordehall_shared::survivor::snapshot::{Pulse, Receipt};
use hordehall_shared::survivor::time::{STEP, STEPS_PER_SNAPSHOT};
use hordehall_shared::survivor::{Command, Input, MAX_HEROES, Processor};
use tokio::time::Instant;

use super::card_wait::CardWait;
use super::clock::StepClock;
use super::inputs::InputQueue;
use super::run::Run;
use super::streams::Streams;
use crate::game::{Game, GameResult, GameTime, SaveSchedule, Seating, Wakeup};
use crate::ids::ConnectionId;
use crate::members::Encoded;
use crate::metrics::METRICS;
use crate::seats::{SeatState, Seats};
use crate::settings::Pace;
use crate::shares::Share;
use crate::store::{Capture, Progress};

pub(super) struct SurvivorGame {
    run: Run,
    /// This is the run's leaderboard as players see it.
    board: Label,
    pace: Pace,
    clock: StepClock,
    card_wait: CardWait,
    /// Each seat has one entry, which is `None` while no person is in it.
    queues: Vec<Option<InputQueue>>,
    /// The players of these seats have been cut off, and are expected back until then.
    expected_back: BTreeMap<Seat, Instant>,
    streams: Streams,
    /// This is set while something has changed that no snapshot shows yet.
    needs_snapshot: bool,
    published_at: Instant,
}

impl SurvivorGame {
    pub(super) fn new(run: Run, board: Label, pace: Pace) -> Self {
        let setup = Encoded::game(&run.state.setup());
        Self {
            run,
            board,
            pace,
            card_wait: CardWait::None,
            clock: StepClock::staggered(),
            queues: Vec::new(),
            expected_back: BTreeMap::new(),
            streams: Streams::new(setup),
            needs_snapshot: true,
            published_at: Instant::now(),
        }
    }

    fn has_players(&self) -> bool {
        self.queues.iter().any(Option::is_some)
    }

    /// Returns whether a step is due. If so, the clock counts it as taken.
    fn take_due_step(&mut self, now: Instant) -> bool {
        if self.run.is_over() || !self.has_players() {
            return false;
        }
        match self.pace {
            Pace::Clock => self.clock.take_step(now),
            Pace::Lockstep => self.queues.iter().flatten().all(|queue| !queue.is_empty()),
        }
    }

    fn step(&mut self, now: Instant) {
        let began = Instant::now();
        let inputs = self.take_inputs();
        let awaits_rescue = self.awaits_rescue(now);
        self.run.state.put_off_defeat(awaits_rescue);
        self.run
            .step(&inputs, |seat| self.queues[seat.index()].is_some());
        self.streams.note(self.run.state.events());
        self.needs_snapshot = true;
        self.update_card_wait(now);

        let tick = self.run.state.tick();
        if tick.0.is_multiple_of(STEPS_PER_SNAPSHOT) || self.run.is_over() {
            self.publish(now);
        }

        let ended = Instant::now();
        METRICS.step_seconds.observe((ended - began).as_secs_f64());
        self.clock.step_ended(ended);
    }

    /// Returns whether a hero who stands sits out only because their connection is in trouble.
    fn awaits_rescue(&self, now: Instant) -> bool {
        let state = &self.run.state;
        Seat::all().zip(&self.queues).any(|(seat, queue)| {
            let expected_until = self.expected_back.get(&seat);
            let is_expected = queue.is_some() || expected_until.is_some_and(|&until| now < until);
            is_expected && state.is_standing(seat) && !state.is_present(seat)
        })
    }

    fn take_inputs(&mut self) -> [Option<Input>; MAX_HEROES] {
        let mut inputs = [None; MAX_HEROES];
        for (seat, queue) in Seat::all().zip(&mut self.queues) {
            let Some(queue) = queue else { continue };
            if self.pace == Pace::Clock && self.run.state.is_settled(seat) {
                queue.skip_idle_backlog(self.clock.steps_put_off());
            }
            inputs[seat.index()] = queue.take();
        }
        inputs
    }

    /// Has a player whose connection has gone quiet sit out, long before it is given up.
    fn sit_out_silent_players(&mut self, now: Instant) {
        for (seat, queue) in Seat::all().zip(&self.queues) {
            let Some(queue) = queue else { continue };
            let is_silent = self.streams.is_silent(queue.sender(), now);
            self.run.state.set_present(seat, !is_silent);
        }
    }

    fn update_card_wait(&mut self, now: Instant) {
        if self.pace != Pace::Clock {
            return;
        }
        let seats = Seat::all().zip(&self.queues);
        let people = seats
            .filter(|(_, queue)| queue.is_some())
            .map(|(seat, _)| seat);
        let team_pauses = self.run.rules.pauses_for_cards;
        let wait = self
            .card_wait
            .next(&mut self.run.state, people, team_pauses, now);
        self.needs_snapshot |= wait != self.card_wait;
        self.card_wait = wait;
    }

    fn awaits_pick(&self) -> bool {
        self.card_wait != CardWait::None
    }

    fn obey(&mut self, from: ConnectionId, command: Command) {
        let is_senders =
            |queue: &Option<InputQueue>| queue.as_ref().map(InputQueue::sender) == Some(from);
        let Some(seat) = self.queues.iter().position(is_senders) else {
            return;
        };
        self.run.state.command(Seat(seat as u8), command);
        // In lockstep the next offer waits for the step, so that the order of commands is no matter.
        if self.pace == Pace::Clock {
            self.run.state.make_offers();
        }
        self.needs_snapshot = true;
    }

    fn publish(&mut self, now: Instant) {
        let state = &self.run.state;
        let pulse = Pulse {
            waiting: self.awaits_pick(),
            ..self.clock.pulse(now, state.enemy_count())
        };
        let receipts = self.queues.iter().map(|queue| match queue {
            Some(queue) => queue.receipt(),
            None => Receipt::default(),
        });
        self.streams.publish(state, receipts, pulse);

        self.needs_snapshot = false;
        self.published_at = now;
    }

    /// With no steps to prompt them, snapshots follow changes, and no more often than in play.
    fn publish_while_still(&mut self, now: Instant) -> Option<Wakeup> {
        if !self.needs_snapshot {
            return None;
        }
        let due = self.published_at + STEP * STEPS_PER_SNAPSHOT;
        if due > now {
            return Some(Wakeup::Deadline(due));
        }
        self.publish(now);
        None
    }

    /// Gives a new seat its hero, and tells the match who plays that hero.
    fn update_hero(&mut self, seat: Seat, seat_state: &SeatState) {
        let is_new = seat.index() == self.run.state.hero_count();
        if is_new && !self.run.is_over() {
            self.run.add_hero(seat_state);
        }
        self.run.state.set_present(seat, seat_state.is_filled());
        self.run
            .state
            .set_autopilot(seat, seat_state.bot_kind().is_some());
    }

    fn queue_of(&mut self, sender: ConnectionId) -> Option<&mut InputQueue> {
        let mut queues = self.queues.iter_mut().flatten();
        queues.find(|queue| queue.sender() == sender)
    }
}

impl Game for SurvivorGame {
    fn seat_count(&self) -> usize {
        self.run.state.hero_count()
    }

    fn seating(&self) -> Seating {
        Seating::Open
    }

    fn seats_changed(&mut self, seats: Seats<'_>) {
        self.queues.resize_with(seats.count(), || None);
        for (seat, seat_state) in seats.iter() {
            self.update_hero(seat, seat_state);
            if seat_state.is_filled() {
                self.expected_back.remove(&seat);
            }

            // A seat keeps its queue for as long as the same connection is in it.
            let queue = &mut self.queues[seat.index()];
            let occupant = seat_state.occupant();
            if queue.as_ref().map(InputQueue::sender) != occupant {
                *queue = occupant.map(InputQueue::new);
            }
        }
        self.streams.seats_changed(seats);
        self.needs_snapshot = true;
    }

    fn can_go_on(&self) -> bool {
        let state = &self.run.state;
        let mut seats = Seat::all().zip(&self.queues);
        let has_standing_player =
            seats.any(|(seat, queue)| queue.is_some() && state.is_standing(seat));
        has_standing_player || (state.has_fighting_hero() && self.has_players())
    }

    fn expect_back(&mut self, seat: Seat, until: Instant) {
        self.expected_back.insert(seat, until);
    }

    fn is_play(&self, payload: &Payload) -> bool {
        let is_active = |sent: Inputs| sent.inputs.iter().any(|&input| input != Input::IDLE);
        payload.tag == Command::TAG
            || (payload.tag == Inputs::TAG && payload.read().is_ok_and(is_active))
    }

    fn is_visit(&self, seat: Seat) -> bool {
        self.run.is_visit(seat)
    }

    fn receive(
        &mut self,
        from: ConnectionId,
        payload: &Payload,
        game_time: GameTime,
    ) -> Result<(), Refusal> {
        self.streams.heard_from(from, game_time.now);
        match payload.tag {
            Inputs::TAG => {
                // A spectator has no queue, and so no way to affect the match.
                if let Some(queue) = self.queue_of(from) {
                    queue.extend(payload.read()?);
                }
            }
            Command::TAG => self.obey(from, payload.read()?),
            Ack::TAG => self.streams.acknowledge(from, payload.read()?),
            Follow::TAG => {
                self.streams.follow(from, payload.read()?);
                self.needs_snapshot = true;
            }
            Roam::TAG => {
                self.streams.roam(from, payload.read()?)?;
                self.needs_snapshot = true;
            }
            _ => {}
        }
        Ok(())
    }

    fn advance(&mut self, game_time: GameTime, share: &mut Share) -> Option<Wakeup> {
        let now = game_time.now;
        let processor = Processor::default().with_threads(share.threads());
        self.run.state.run_on(processor);
        let is_clocked = self.pace == Pace::Clock;
        if game_time.playing && is_clocked {
            self.sit_out_silent_players(now);
        }
        // A pause uses up none of the time for cards.
        if game_time.playing {
            self.update_card_wait(now);
        } else {
            self.card_wait = CardWait::None;
        }
        // With no hero standing, a step would lose the match for want of those who are away.
        let is_playing = |game: &Self| game_time.playing && game.run.state.has_fighting_hero();

        // By the clock, a turn takes only the steps that it was meant for, even in a room that is behind.
        while is_playing(self) && !self.awaits_pick() && self.take_due_step(now) {
            let is_last = is_clocked && self.clock.steps_put_off() == 0;
            self.step(now);
            share.count_step();
            if is_last {
                break;
            }
        }

        if is_playing(self) && is_clocked && !self.run.is_over() && !self.awaits_pick() {
            let before_snapshot =
                STEPS_PER_SNAPSHOT - 1 - self.run.state.tick().0 % STEPS_PER_SNAPSHOT;
            let together = if share.may_put_steps_off() {
                before_snapshot
            } else {
                0
            };
            return self.clock.put_off(together).map(Wakeup::Step);
        }
        self.clock.stop();
        let wait_ends = self.card_wait.end().map(Wakeup::Deadline);
        self.publish_while_still(now).or(wait_ends)
    }

    fn progress(&self) -> Progress {
        self.run.progress()
    }

    fn level(&self) -> Cow<'_, str> {
        self.run.level_title().into()
    }

    fn outcome(&self, seats: Seats<'_>) -> Option<Outcome> {
        self.run.outcome(seats, &self.board)
    }

    fn reports(&self) -> Vec<Report> {
        self.run.reports()
    }

    fn picture(&self) -> Payload {
        let state = &self.run.state;
        let moment = Moment::of(&state.setup(), &state.snapshot(Seat(0), &[]));
        Payload::of(&moment.expect("a match's snapshot fits its own setup"))
    }

    fn result(&self, outcome: &Outcome, seats: Seats<'_>) -> Option<GameResult> {
        self.run.result(outcome, seats)
    }

    fn capture(&self) -> Capture {
        self.run.capture()
    }

    fn save_schedule(&self) -> SaveSchedule {
        SaveSchedule::Periodic
    }
}
