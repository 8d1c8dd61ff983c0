//! Prediction moves our own hero at once, without waiting for the server.
//!
//! Each input is numbered, applied here and sent. A snapshot says where the server has the hero
//! after some number, and replaying the later inputs from there gives where it is now. If that is
//! not where it was drawn, the difference is kept as an offset that fades, so the hero never jumps.

use std::collections::VecDeque;

use hordehall_shared::games::Seat;
use hordehall_shared::map::Map;
use hordehall_shared::survivor::messages::{Inputs, MAX_QUEUED_INPUTS};
use hordehall_shared::survivor::space::{Point, TILE};
use hordehall_shared::survivor::{Input, Motion, Mover};

use super::blend::{blend, scale};
use crate::match_feed::MatchFeed;

/// This share of a correction's offset is left after each step.
const OFFSET_FADE: f32 = 0.85;
/// A move further than this is a new level or another hero, and is not smoothed.
const MAX_SMOOTHED: i32 = 3 * TILE;

/// The server's backlog of our inputs is the least in this many snapshots, so a burst is ignored.
const BACKLOG_SNAPSHOTS: usize = 6;
/// This many inputs may always be waiting at the server, as a cushion against jitter.
const SPARE_INPUTS: u8 = 2;
/// Each input beyond those makes us send more slowly by this share, up to a limit.
const SLOWDOWN_PER_INPUT: f32 = 0.02;
const MAX_SLOWDOWN: f32 = 0.25;

#[derive(Debug, Default)]
pub(super) struct Prediction {
    last_input_number: u32,
    /// These inputs have been sent, and are not yet in any snapshot. The oldest comes first.
    pending: VecDeque<SentInput>,
    /// This is `None` unless our hero can move.
    stride: Option<Stride>,
    /// This share of the newest step, from 0 to 1, still lies in the future.
    step_left: f32,

    /// A press waits here for the next input, so that one too short to span a step still counts.
    unsent_attack: bool,
    unsent_dash: bool,

    /// This is the number of the snapshot that we last reconciled with.
    reconciled_with: Option<u32>,
    /// This is how the hero moves, as of that snapshot.
    mover: Option<Mover>,
    /// At least this many of our inputs have lately been waiting at the server.
    server_backlog: u8,
    corrections: u32,
}

#[derive(Debug)]
struct SentInput {
    number: u32,
    input: Input,
}

/// This is our hero's newest step, which it is drawn partway through.
#[derive(Debug, Clone, Copy)]
struct Stride {
    level: u8,
    from: Point,
    to: Point,
    /// This is the motion that the hero has at `to`.
    motion: Motion,
    /// This is what is left of earlier corrections. It moves only where the hero is drawn.
    offset: Point,
}

/// This is our hero as it is to be drawn.
#[derive(Clone, Copy)]
pub(super) struct PredictedHero {
    pub seat: Seat,
    pub at: Point,
    /// This is how far it moves in a step.
    pub heading: Point,
    pub motion: Motion,
}

impl Prediction {
    pub(super) fn hero(&self, seat: Seat) -> Option<PredictedHero> {
        let stride = self.stride?;
        Some(PredictedHero {
            seat,
            at: blend(stride.to, stride.from, self.step_left) + stride.offset,
            heading: stride.to - stride.from,
            motion: stride.motion,
        })
    }

    pub(super) fn corrections(&self) -> u32 {
        self.corrections
    }

    /// Forgets the hero. The numbering goes on, so that an old receipt never covers a new input.
    pub(super) fn reset(&mut self) {
        *self = Self {
            last_input_number: self.last_input_number,
            corrections: self.corrections,
            ..Self::default()
        };
    }

    /// Starts again from the newest snapshot, and replays the inputs that it does not include.
    pub(super) fn reconcile(&mut self, feed: &MatchFeed, seat: Seat) {
        let Some(newest) = feed.recent().back() else {
            return;
        };
        let Some(level) = feed.level() else {
            return;
        };
        if self.reconciled_with == Some(newest.number) {
            return;
        }
        self.reconciled_with = Some(newest.number);

        let snapshot = &newest.snapshot;
        let receipt = snapshot
            .receipts
            .get(seat.index())
            .copied()
            .unwrap_or_default();
        self.pending.retain(|sent| sent.number > receipt.applied);
        self.server_backlog = server_backlog(feed, seat);
        self.mover = snapshot.build(seat).map(|build| feed.setup().mover(build));

        if let Some(hero) = snapshot.hero(seat)
            && (hero.is_fighting() || (hero.present && feed.setup().has_ghosts))
            && let Some(mover) = self.mover
        {
            let mut at = hero.at;
            let mut motion = hero.motion;
            for sent in &self.pending {
                at = motion.advance(mover, &level.map, at, sent.input);
            }
            self.correct(snapshot.status.level, at, motion);
        } else {
            self.stride = None;
        }
    }

    /// Makes the newest step end at `to`, without moving where the hero is drawn if that is near.
    fn correct(&mut self, level: u8, to: Point, motion: Motion) {
        if let Some(stride) = &mut self.stride
            && stride.level == level
            && stride.to.is_within(MAX_SMOOTHED, to)
        {
            let miss = to - stride.to;
            if miss != Point::ZERO {
                self.corrections += 1;
            }
            *stride = Stride {
                level,
                from: stride.from + miss,
                to,
                motion,
                offset: stride.offset - miss,
            };
        } else {
            self.stride = Some(Stride {
                level,
                from: to,
                to,
                motion,
                offset: Point::ZERO,
            });
        }
    }

    /// Lets `steps` of time pass, and returns an input for each step that has begun.
    ///
    /// `input` is `None` while the match is not running.
    pub(super) fn advance(
        &mut self,
        feed: &MatchFeed,
        steps: f32,
        input: Option<Input>,
    ) -> Option<Inputs> {
        if let Some(stride) = &mut self.stride {
            stride.offset = scale(stride.offset, OFFSET_FADE.powf(steps));
        }

        // While the match waits for cards, inputs would only pile up.
        let is_waiting = feed.latest().is_some_and(|latest| latest.pulse.waiting);
        if let Some(input) = input
            && !is_waiting
            && let Some(level) = feed.level()
            && let Some(mover) = self.mover
        {
            self.take_due_steps(steps, input, mover, &level.map)
        } else {
            // The hero finishes the step that it is in, and stands.
            self.step_left = (self.step_left - steps).max(0.0);
            None
        }
    }

    fn take_due_steps(
        &mut self,
        steps: f32,
        held: Input,
        mover: Mover,
        map: &Map,
    ) -> Option<Inputs> {
        self.unsent_attack |= held.attack;
        self.unsent_dash |= held.dash;
        // From rest there is no step to finish, so a key moves the hero in this very frame.
        if (held.is_steered() || held.dash) && self.is_at_rest() {
            self.step_left = 0.0;
        }
        self.step_left -= steps * self.pace();

        let first = self.last_input_number + 1;
        let mut inputs = Vec::new();
        while self.step_left < 0.0 && self.may_send() {
            self.step_left += 1.0;
            let input = self.next_input(held, mover);
            inputs.push(input);
            if let Some(stride) = &mut self.stride {
                stride.from = stride.to;
                stride.to = stride.motion.advance(mover, map, stride.to, input);
            }
        }
        // Steps that could not be sent are not made up for later.
        self.step_left = self.step_left.max(0.0);

        if inputs.is_empty() {
            return None;
        }
        Some(Inputs { first, inputs })
    }

    fn is_at_rest(&self) -> bool {
        let was_steering = self
            .pending
            .back()
            .is_some_and(|last| last.input.is_steered() || last.input.dash);
        let is_still = self.stride.is_some_and(|stride| stride.from == stride.to);
        is_still && !was_steering
    }

    /// Inputs that wait at the server are lag, which sending a little more slowly works off.
    fn pace(&self) -> f32 {
        let excess = self.server_backlog.saturating_sub(SPARE_INPUTS);
        1.0 - (f32::from(excess) * SLOWDOWN_PER_INPUT).min(MAX_SLOWDOWN)
    }

    /// We send no more than the server will keep, so that no input that we applied is dropped.
    fn may_send(&self) -> bool {
        self.pending.len() < MAX_QUEUED_INPUTS
    }

    /// Numbers and remembers an input, made of the held direction and any presses that are waiting.
    ///
    /// A dash is asked for only when we know that it is ready. The server may have made it ready
    /// sooner, and would then dash where we had not.
    fn next_input(&mut self, held: Input, mover: Mover) -> Input {
        let can_dash = self
            .stride
            .is_some_and(|stride| stride.motion.can_dash(mover));
        let input = Input {
            attack: std::mem::take(&mut self.unsent_attack),
            dash: std::mem::take(&mut self.unsent_dash) && can_dash,
            ..held
        };

        self.last_input_number += 1;
        self.pending.push_back(SentInput {
            number: self.last_input_number,
            input,
        });
        input
    }
}

fn server_backlog(feed: &MatchFeed, seat: Seat) -> u8 {
    let latest = feed.recent().iter().rev().take(BACKLOG_SNAPSHOTS);
    let receipts = latest.filter_map(|received| received.snapshot.receipts.get(seat.index()));
    receipts.map(|receipt| receipt.queued).min().unwrap_or(0)
}
