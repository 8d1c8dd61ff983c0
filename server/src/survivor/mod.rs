//! A survivor match in a room: inputs come in, the rules step, and snapshots go out.

mod clock;
mod inputs;
mod streams;

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::Arc;

use hordehall_shared::games::{GameKind, Opening, Seat};
use hordehall_shared::protocol::{
    Choices, Label, Outcome, Payload, Reason, Refusal, RoomOption, Standing, Tagged,
};
use hordehall_shared::survivor::messages::{Ack, Follow, Inputs};
use hordehall_shared::survivor::time::{STEP, STEPS_PER_SNAPSHOT};
use hordehall_shared::survivor::{
    Campaign, Event, Input, MAX_HEROES, MapSource, Match, SavedMatch, Sources, Verdict,
};
use hordehall_shared::text::minutes_and_seconds;
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use crate::Pace;
use crate::connection::{ConnectionId, Encoded};
use crate::hall::Hall;
use crate::rooms::{Game, Moment, Roster, Rules};
use crate::store::{Capture, Damage, Progress, Save};
use clock::StepClock;
use inputs::InputQueue;
use streams::Streams;

const MAP_OPTION: &str = "map";

pub(crate) struct SurvivorRules;

impl Rules for SurvivorRules {
    fn seats(&self) -> RangeInclusive<usize> {
        1..=MAX_HEROES
    }

    fn bots(&self) -> Vec<Label> {
        Vec::new()
    }

    fn owner_may_pause(&self) -> bool {
        true
    }

    fn options(&self, hall: &Hall, _: Choices<'_>) -> Vec<RoomOption> {
        vec![RoomOption::among(Label::new(MAP_OPTION, "Levels"), hall.maps.choices())]
    }

    fn start(&self, hall: &Hall, chosen: Choices<'_>, opening: Opening) -> Result<Box<dyn Game>, Refusal> {
        let campaign = hall.maps.get(chosen.get(MAP_OPTION));
        let campaign =
            campaign.ok_or_else(|| Reason::NOT_NOW.because("That map is gone; choose another."))?;
        Ok(Box::new(Survivor::new(Match::new(campaign, opening.seed), hall.policy.pace)))
    }

    fn load(&self, save: &Save, pace: Pace) -> Result<Box<dyn Game>, Damage> {
        let SavedRun { map_names, state } = save.state()?;
        let (tuning, maps) = save.attachments.split_first().ok_or(Damage::because("it has no tuning"))?;
        let maps = map_names.into_iter().zip(maps).map(|(name, text)| MapSource { name, text: text.clone() });
        let campaign = Campaign::new(Sources { tuning: tuning.clone(), maps: maps.collect() });
        let state =
            Match::load(Arc::new(campaign.map_err(Damage::because)?), state).map_err(Damage::because)?;
        Ok(Box::new(Survivor::new(state, pace)))
    }
}

/// A stored format. The save's attachments are the tuning, then one map for each of these names.
#[derive(Serialize, Deserialize)]
struct SavedRun {
    map_names: Vec<String>,
    state: SavedMatch,
}

struct Survivor {
    state: Match,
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
    fn new(state: Match, pace: Pace) -> Self {
        Self {
            streams: Streams::new(Encoded::game(&state.setup())),
            state,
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
        self.state.verdict().is_none()
            && queues.peek().is_some()
            && match self.pace {
                Pace::Clock => self.clock.take_step(now),
                Pace::Lockstep => queues.all(|queue| !queue.is_empty()),
            }
    }

    fn step(&mut self, now: Instant) {
        let mut inputs = [Input::IDLE; MAX_HEROES];
        for (input, queue) in inputs.iter_mut().zip(&mut self.queues) {
            if let Some(queue) = queue {
                if self.pace == Pace::Clock {
                    queue.skip_idle_backlog();
                }
                *input = queue.take();
            }
        }
        self.state.step(&inputs);
        self.events.extend(self.state.events());
        self.unpublished = true;
        if self.state.tick().0.is_multiple_of(STEPS_PER_SNAPSHOT) || self.state.verdict().is_some() {
            self.publish(now);
        }
        self.clock.step_ended(Instant::now());
    }

    /// A player whose line has gone quiet sits out, long before their connection is given up.
    /// Returns whether the match must wait, as it would be lost for want of them.
    fn shelter_the_silent(&mut self, now: Instant) -> bool {
        let mut any_silent = false;
        for (seat, queue) in Seat::all().zip(&self.queues) {
            let Some(queue) = queue else { continue };
            let silent = self.streams.is_silent(queue.sender(), now);
            self.state.set_present(seat, !silent);
            any_silent |= silent;
        }
        any_silent && !self.state.has_fighting_hero()
    }

    fn publish(&mut self, now: Instant) {
        let receipts =
            self.queues.iter().map(|queue| queue.as_ref().map(InputQueue::receipt).unwrap_or_default());
        let receipts: Vec<_> = receipts.collect();
        let pulse = self.clock.pulse(now, self.state.enemy_count());
        self.streams.publish(&self.state.heroes(), |camera| {
            let mut snapshot = self.state.snapshot(camera, &self.events);
            snapshot.receipts.clone_from(&receipts);
            snapshot.pulse = pulse;
            snapshot
        });
        self.events.clear();
        (self.unpublished, self.published_at) = (false, now);
    }
}

impl Game for Survivor {
    fn seats(&self) -> usize {
        self.state.hero_count()
    }

    fn attend(&mut self, roster: &Roster) {
        let mut before = std::mem::take(&mut self.queues).into_iter();
        for (seat, occupant) in roster.occupants() {
            if seat.index() == self.state.hero_count() && self.state.verdict().is_none() {
                self.state.add_hero();
            }
            self.state.set_present(seat, occupant.is_some());
            let same = before.next().flatten().filter(|queue| Some(queue.sender()) == occupant);
            self.queues.push(same.or_else(|| occupant.map(InputQueue::new)));
        }
        self.streams.attend(roster);
        self.unpublished = true;
    }

    fn is_ticking(&self) -> bool {
        self.clock.next_step().is_some()
    }

    fn can_go_on(&self) -> bool {
        self.state.has_fighting_hero()
    }

    fn receive(&mut self, from: ConnectionId, payload: &Payload, moment: Moment) -> Result<(), Refusal> {
        self.streams.heard_from(from, moment.now);
        match payload.tag {
            Inputs::TAG => {
                // A spectator has no queue, and so no way to affect the match.
                if let Some(queue) = self.queues.iter_mut().flatten().find(|queue| queue.sender() == from) {
                    queue.extend(payload.read()?);
                }
            }
            Ack::TAG => self.streams.acknowledge(from, payload.read()?),
            Follow::TAG => {
                self.streams.follow(from, payload.read()?);
                self.unpublished = true;
            }
            _ => {}
        }
        Ok(())
    }

    fn advance(&mut self, Moment { now, playing }: Moment) -> Option<Instant> {
        let playing = playing && !(self.pace == Pace::Clock && self.shelter_the_silent(now));
        while playing && self.step_is_due(now) {
            self.step(now);
        }
        if playing && self.pace == Pace::Clock && self.state.verdict().is_none() {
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
        let tick = self.state.tick();
        let level = format!("Level {}: {}", self.state.level() + 1, self.state.map().name());
        Progress { level, tick: tick.0.into(), seconds_played: tick.seconds() }
    }

    fn outcome(&self, roster: &Roster) -> Option<Outcome> {
        let verdict = match self.state.verdict()? {
            Verdict::Won => Label::new("won", "You survived!"),
            Verdict::Lost => Label::new("lost", "The horde wins"),
        };
        let standing = |(seat, hero): (Seat, hordehall_shared::survivor::snapshot::HeroView)| Standing {
            seat,
            name: roster.name_at(seat).unwrap_or("Unclaimed hero").into(),
            score: hero.score.into(),
            note: format!("{} {}", hero.kills, if hero.kills == 1 { "kill" } else { "kills" }),
        };
        let mut standings: Vec<Standing> = Seat::all().zip(self.state.heroes()).map(standing).collect();
        standings.retain(|standing| standing.score > 0 || roster.name_at(standing.seat).is_some());
        standings.sort_by_key(|standing| Reverse(standing.score));
        let progress = self.progress();
        Some(Outcome {
            verdict,
            detail: format!("{}, after {}", progress.level, minutes_and_seconds(progress.seconds_played)),
            team_score: Some(standings.iter().map(|standing| standing.score).sum()),
            standings,
        })
    }

    fn capture(&self) -> Capture {
        let Sources { tuning, maps } = self.state.campaign().sources();
        let run = SavedRun {
            map_names: maps.iter().map(|map| map.name.clone()).collect(),
            state: self.state.save(),
        };
        let attachments = [tuning].into_iter().chain(maps.iter().map(|map| &map.text)).cloned().collect();
        Capture::new(GameKind::Survivor, self.progress(), run, attachments)
    }
}
