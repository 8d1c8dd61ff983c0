//! Our own hero, moved at once.
//!
//! Each input is numbered, applied here and sent. A snapshot says where the server has the hero
//! after some number; replaying the later inputs from there gives where it is now. If that is not
//! where it was drawn, the difference is kept as an offset that fades, so the hero never jumps.

use std::collections::VecDeque;

use hordehall_shared::games::Seat;
use hordehall_shared::survivor::messages::{Inputs, MAX_QUEUED_INPUTS};
use hordehall_shared::survivor::space::{Point, TILE};
use hordehall_shared::survivor::{Gait, Input, Pick};

use super::feed::Feed;
use super::scene::blend;

/// What is left of a correction's offset after each step.
const FADE: f32 = 0.85;
/// A move further than this is a new level or another hero, and is not smoothed.
const MAX_SMOOTHED: i32 = 3 * TILE;
/// Inputs that may always be waiting at the server before we send more slowly.
const SPARE_INPUTS: u8 = 2;

#[derive(Debug, Default)]
pub(super) struct Prediction {
    last_number: u32,
    /// Sent, and not yet in any snapshot.
    pending: VecDeque<(u32, Input)>,
    /// `None` unless our hero is fighting.
    path: Option<Path>,
    /// How much of the newest step, from 0 to 1, still lies in the future.
    ahead: f32,
    /// A press too short to span a step still counts.
    attack_wanted: bool,
    pick_wanted: Option<Pick>,
    /// The latest that was sent, so that one that is held down is not sent again and again.
    picked: Option<Pick>,
    /// As of the newest snapshot.
    gait: Option<Gait>,
    /// The frame that was last reconciled with.
    frame: Option<u32>,
    /// The fewest inputs that have lately been waiting at the server.
    backlog: u8,
    corrections: u32,
}

#[derive(Debug, Clone, Copy)]
struct Path {
    level: u8,
    /// Before and after the newest step.
    from: Point,
    to: Point,
    offset: Point,
}

impl Prediction {
    /// Where to draw the hero, and how far it moves in a step.
    pub(super) fn shown(&self) -> Option<(Point, Point)> {
        self.path.map(|path| {
            (
                blend(path.to, path.from, self.ahead) + path.offset,
                path.to - path.from,
            )
        })
    }

    pub(super) fn corrections(&self) -> u32 {
        self.corrections
    }

    pub(super) fn forget(&mut self) {
        *self = Self {
            last_number: self.last_number,
            corrections: self.corrections,
            ..Self::default()
        };
    }

    pub(super) fn reconcile(&mut self, feed: &Feed, seat: Seat) {
        let (Some(newest), Some(level)) = (feed.recent.back(), feed.level()) else {
            return;
        };
        if self.frame.replace(newest.number) == Some(newest.number) {
            return;
        }
        let snapshot = &newest.snapshot;
        let receipt = snapshot
            .receipts
            .get(seat.index())
            .copied()
            .unwrap_or_default();
        self.pending.retain(|&(number, _)| number > receipt.applied);
        let receipts = feed
            .recent
            .iter()
            .rev()
            .take(6)
            .filter_map(|each| each.snapshot.receipts.get(seat.index()));
        self.backlog = receipts.map(|receipt| receipt.queued).min().unwrap_or(0);

        self.gait = snapshot.build(seat).map(|build| feed.setup().gait(build));
        if !self.pending.iter().any(|(_, input)| input.pick.is_some()) {
            self.picked = None;
        }
        let (Some(hero), Some(gait)) = (
            snapshot.hero(seat).filter(|hero| hero.is_fighting()),
            self.gait,
        ) else {
            self.path = None;
            return;
        };
        let to = self
            .pending
            .iter()
            .fold(hero.at, |at, &(_, input)| gait.walk(&level.map, at, input));
        let level = snapshot.status.level;
        self.path = Some(match self.path {
            Some(old) if old.level == level && old.to.is_within(MAX_SMOOTHED, to) => {
                let miss = to - old.to;
                self.corrections += u32::from(miss != Point::ZERO);
                Path {
                    level,
                    from: old.from + miss,
                    to,
                    offset: old.offset - miss,
                }
            }
            _ => Path {
                level,
                from: to,
                to,
                offset: Point::ZERO,
            },
        });
    }

    /// Lets `steps` of time pass. `input` is `None` while the match is not running.
    pub(super) fn advance(
        &mut self,
        feed: &Feed,
        steps: f32,
        input: Option<Input>,
    ) -> Option<Inputs> {
        if let Some(path) = &mut self.path {
            path.offset = blend(Point::ZERO, path.offset, FADE.powf(steps));
        }
        if let Some(pick) = input
            .and_then(|input| input.pick)
            .filter(|&pick| Some(pick) != self.picked)
        {
            self.pick_wanted = Some(pick);
        }
        // While the match waits for our pick, only that is worth sending.
        let waiting = feed.latest().is_some_and(|latest| latest.pulse.waiting)
            && self.pick_wanted.is_none()
            && self.picked.is_none();
        let (Some(input), Some(level), Some(gait)) =
            (input.filter(|_| !waiting), feed.level(), self.gait)
        else {
            self.ahead = (self.ahead - steps).max(0.0);
            return None;
        };
        self.attack_wanted |= input.attack;
        // From rest there is no step to finish, so the key moves the hero in this very frame.
        let was_resting = self
            .pending
            .back()
            .is_none_or(|&(_, last)| (last.x, last.y) == (0, 0));
        if was_resting
            && (input.x, input.y) != (0, 0)
            && self.path.is_some_and(|path| path.from == path.to)
        {
            self.ahead = 0.0;
        }
        // Inputs that wait at the server are lag, which sending a little more slowly works off.
        let pace = 1.0 - (f32::from(self.backlog.saturating_sub(SPARE_INPUTS)) * 0.02).min(0.25);
        self.ahead -= steps * pace;

        let mut batch = Inputs {
            first: self.last_number + 1,
            inputs: Vec::new(),
        };
        // Never more than the server will keep, so that no input that we applied is dropped.
        // But for a pick, which the match may be waiting for.
        while self.ahead < 0.0
            && (self.pending.len() < MAX_QUEUED_INPUTS || self.pick_wanted.is_some())
        {
            self.ahead += 1.0;
            let input = Input {
                attack: std::mem::take(&mut self.attack_wanted),
                pick: self.pick_wanted.take(),
                ..input
            };
            self.picked = input.pick.or(self.picked);
            self.last_number += 1;
            self.pending.push_back((self.last_number, input));
            batch.inputs.push(input);
            if let Some(path) = &mut self.path {
                path.from = path.to;
                path.to = gait.walk(&level.map, path.to, input);
            }
        }
        self.ahead = self.ahead.max(0.0);
        (!batch.inputs.is_empty()).then_some(batch)
    }
}
