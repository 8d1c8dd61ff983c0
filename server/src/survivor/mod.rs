//! A survivor match in a room: inputs come in, the rules step, and snapshots go out.

mod clock;
mod inputs;
mod run;
mod streams;

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{BoardRow, Label, Outcome, Payload, Refusal, Tagged};
use hordehall_shared::survivor::messages::{Ack, Follow, Inputs, Roam};
use hordehall_shared::survivor::snapshot::Pulse;
use hordehall_shared::survivor::time::{STEP, STEPS_PER_SNAPSHOT};
use hordehall_shared::survivor::{Event, Input, MAX_HEROES};
use tokio::time::Instant;

use crate::Pace;
use crate::connection::{ConnectionId, Encoded};
use crate::metrics::METRICS;
use crate::rooms::{Game, Moment, Roster};
use crate::store::{Capture, Progress};
use clock::StepClock;
use inputs::InputQueue;
use run::Run;
pub(crate) use run::SurvivorRules;
use streams::Streams;

struct Survivor {
    run: Run,
    pace: Pace,
    clock: StepClock,
    /// By seat; `None` while nobody is in it.
    queues: Vec<Option<InputQueue>>,
    streams: Streams,
    /// Since the last snapshot.
    events: Vec<Event>,
    /// Whether something has changed that no snapshot shows yet.
    unpublished: bool,
    published_at: Instant,
}

impl Survivor {
    fn new(run: Run, pace: Pace) -> Self {
        Self {
            streams: Streams::new(Encoded::game(&run.state.setup())),
            run,
            pace,
            clock: StepClock::default(),
            queues: Vec::new(),
            events: Vec::new(),
            unpublished: true,
            published_at: Instant::now(),
        }
    }

    fn step_is_due(&mut self, now: Instant) -> bool {
        let mut queues = self.queues.iter().flatten().peekable();
        self.run.state.verdict().is_none()
            && queues.peek().is_some()
            && match self.pace {
                Pace::Clock => self.clock.take_step(now),
                Pace::Lockstep => queues.all(|queue| !queue.is_empty()),
            }
    }

    fn step(&mut self, now: Instant) {
        let began = Instant::now();
        let mut inputs = [Input::IDLE; MAX_HEROES];
        for (input, queue) in inputs.iter_mut().zip(&mut self.queues) {
            if let Some(queue) = queue {
                if self.pace == Pace::Clock {
                    queue.skip_idle_backlog();
                }
                *input = queue.take();
            }
        }
        self.run.state.step(&inputs);
        self.events.extend(self.run.state.events());
        self.unpublished = true;
        if self.run.state.tick().0.is_multiple_of(STEPS_PER_SNAPSHOT)
            || self.run.state.verdict().is_some()
        {
            self.publish(now);
        }
        let ended = Instant::now();
        METRICS.step_seconds.observe((ended - began).as_secs_f64());
        self.clock.step_ended(ended);
    }

    /// A player whose line has gone quiet sits out, long before their connection is given up.
    /// Returns whether the match must wait, as it would be lost for want of them.
    fn shelter_the_silent(&mut self, now: Instant) -> bool {
        let mut any_silent = false;
        for (seat, queue) in Seat::all().zip(&self.queues) {
            let Some(queue) = queue else { continue };
            let silent = self.streams.is_silent(queue.sender(), now);
            self.run.state.set_present(seat, !silent);
            any_silent |= silent;
        }
        any_silent && !self.run.state.has_fighting_hero()
    }

    /// A player who is alone, bots apart, may take their time over an upgrade.
    fn awaits_pick(&self) -> bool {
        let mut players = Seat::all()
            .zip(&self.queues)
            .filter_map(|(seat, queue)| Some((seat, queue.as_ref()?)));
        match (self.pace, players.next(), players.next()) {
            (Pace::Clock, Some((seat, queue)), None) => {
                self.run.state.has_offer(seat) && !queue.holds_pick()
            }
            _ => false,
        }
    }

    fn publish(&mut self, now: Instant) {
        let receipts = self
            .queues
            .iter()
            .map(|queue| queue.as_ref().map(InputQueue::receipt).unwrap_or_default());
        let receipts: Vec<_> = receipts.collect();
        let pulse = Pulse {
            waiting: self.awaits_pick(),
            ..self.clock.pulse(now, self.run.state.enemy_count())
        };
        self.streams
            .publish(&self.run.state.heroes(), |camera, roaming| {
                let mut snapshot = self.run.state.snapshot_from(camera, roaming, &self.events);
                snapshot.receipts.clone_from(&receipts);
                snapshot.pulse = pulse;
                snapshot
            });
        self.events.clear();
        self.unpublished = false;
        self.published_at = now;
    }
}

impl Game for Survivor {
    fn seats(&self) -> usize {
        self.run.state.hero_count()
    }

    fn attend(&mut self, roster: &Roster) {
        let mut before = std::mem::take(&mut self.queues).into_iter();
        for (seat, occupant) in roster.occupants() {
            if seat.index() == self.run.state.hero_count() && self.run.state.verdict().is_none() {
                self.run
                    .state
                    .add_hero(roster.role_at(seat).unwrap_or_default());
            }
            let is_bot = roster.bot(seat).is_some();
            self.run
                .state
                .set_present(seat, occupant.is_some() || is_bot);
            self.run.state.set_autopilot(seat, is_bot);
            let same = before
                .next()
                .flatten()
                .filter(|queue| Some(queue.sender()) == occupant);
            self.queues
                .push(same.or_else(|| occupant.map(InputQueue::new)));
        }
        self.streams.attend(roster);
        self.unpublished = true;
    }

    fn is_ticking(&self) -> bool {
        self.clock.next_step().is_some()
    }

    fn can_go_on(&self) -> bool {
        self.run.state.has_fighting_hero() && self.queues.iter().any(Option::is_some)
    }

    fn receive(
        &mut self,
        from: ConnectionId,
        payload: &Payload,
        moment: Moment,
    ) -> Result<(), Refusal> {
        self.streams.heard_from(from, moment.now);
        match payload.tag {
            Inputs::TAG => {
                // A spectator has no queue, and so no way to affect the match.
                if let Some(queue) = self
                    .queues
                    .iter_mut()
                    .flatten()
                    .find(|queue| queue.sender() == from)
                {
                    queue.extend(payload.read()?);
                }
            }
            Ack::TAG => self.streams.acknowledge(from, payload.read()?),
            Follow::TAG => {
                self.streams.follow(from, payload.read()?);
                self.unpublished = true;
            }
            Roam::TAG => {
                self.streams.roam(from, payload.read()?)?;
                self.unpublished = true;
            }
            _ => {}
        }
        Ok(())
    }

    fn advance(&mut self, Moment { now, playing }: Moment) -> Option<Instant> {
        let playing = playing && !(self.pace == Pace::Clock && self.shelter_the_silent(now));
        while playing && !self.awaits_pick() && self.step_is_due(now) {
            self.step(now);
        }
        if playing
            && self.pace == Pace::Clock
            && self.run.state.verdict().is_none()
            && !self.awaits_pick()
        {
            return self.clock.next_step();
        }
        self.clock.stop();
        // With no steps to prompt them, snapshots follow changes, and no more often than in play.
        let publish_at = self.published_at + STEP * STEPS_PER_SNAPSHOT;
        if self.unpublished && publish_at <= now {
            self.publish(now);
        }
        self.unpublished.then_some(publish_at)
    }

    fn progress(&self) -> Progress {
        self.run.progress()
    }

    fn outcome(&self, roster: &Roster) -> Option<Outcome> {
        self.run.outcome(roster)
    }

    fn record(&self, outcome: &Outcome) -> Option<(Label, BoardRow)> {
        self.run.record(outcome)
    }

    fn capture(&self) -> Capture {
        self.run.capture()
    }
}
