//! The latest snapshots of a match, and how evenly they arrive.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use hordehall_shared::protocol::wire::WireError;
use hordehall_shared::survivor::messages::{Ack, Frame, LevelSetup, Setup};
use hordehall_shared::survivor::snapshot::{Decoder, Snapshot, Status};
use hordehall_shared::survivor::time::{STEP, STEPS_PER_SNAPSHOT};

/// More than the longest delay that the playhead uses.
const KEPT: usize = 16;
/// One stall or pause counts for no more than this many steps of jitter.
const MAX_JITTER: f32 = 8.0;

#[derive(Debug)]
pub struct Feed {
    setup: Arc<Setup>,
    decoder: Decoder,
    /// Oldest first, all of one level and one camera.
    pub(super) recent: VecDeque<Arrival>,
    /// How far, in steps, the gaps between arrivals stray from what they should be.
    pub(super) jitter: f32,
}

#[derive(Debug, Clone)]
pub(super) struct Arrival {
    pub number: u32,
    pub at: Instant,
    pub snapshot: Arc<Snapshot>,
}

impl Arrival {
    pub(super) fn tick(&self) -> f64 {
        self.snapshot.status.tick.0.into()
    }
}

impl Feed {
    pub(crate) fn new(setup: Setup) -> Self {
        Self {
            setup: Arc::new(setup),
            decoder: Decoder::default(),
            recent: VecDeque::new(),
            jitter: 0.0,
        }
    }

    /// Returns a copy that shares the snapshots, and leaves behind what only decoding needs.
    pub(crate) fn copy_for_reading(&self) -> Self {
        Self {
            setup: Arc::clone(&self.setup),
            decoder: Decoder::default(),
            recent: self.recent.clone(),
            jitter: self.jitter,
        }
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    pub fn latest(&self) -> Option<&Arc<Snapshot>> {
        Some(&self.recent.back()?.snapshot)
    }

    /// The latest snapshot's number, and how old it was on arriving if both clocks are right.
    pub fn latest_age(&self) -> Option<(u32, Duration)> {
        let latest = self.recent.back()?;
        let arrived = SystemTime::now()
            .checked_sub(latest.at.elapsed())?
            .duration_since(SystemTime::UNIX_EPOCH)
            .ok()?;
        let age =
            (arrived.as_millis() as u32).wrapping_sub(latest.snapshot.pulse.taken_at_ms) as i32;
        Some((latest.number, Duration::from_millis(age.max(0) as u64)))
    }

    /// The level of the latest snapshot.
    pub(super) fn level(&self) -> Option<&LevelSetup> {
        self.setup
            .levels
            .get(usize::from(self.latest()?.status.level))
    }

    pub(crate) fn accept(&mut self, frame: &Frame, now: Instant) -> Result<Ack, WireError> {
        let snapshot = Arc::new(self.decoder.decode(frame)?);
        if let Some(last) = self.recent.back() {
            let before = last.snapshot.status;
            let after = snapshot.status;
            if after.tick.0.wrapping_sub(before.tick.0) == STEPS_PER_SNAPSHOT {
                let gap = now
                    .saturating_duration_since(last.at)
                    .div_duration_f32(STEP);
                let stray = (gap - STEPS_PER_SNAPSHOT as f32).abs().min(MAX_JITTER);
                self.jitter += (stray - self.jitter) / 16.0;
            }
            // There is nothing to blend across a cut to another level or another hero.
            let shot = |status: Status| {
                (
                    status.level,
                    status.roaming.is_none().then_some(status.camera),
                )
            };
            if shot(before) != shot(after) || after.tick < before.tick {
                self.recent.clear();
            }
        }
        if self.recent.len() == KEPT {
            self.recent.pop_front();
        }
        self.recent.push_back(Arrival {
            number: frame.number,
            at: now,
            snapshot,
        });
        Ok(Ack(frame.number))
    }
}
