//! A match's feed decodes its snapshots, keeps the latest, and measures how evenly they arrive.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use hordehall_shared::protocol::wire::WireError;
use hordehall_shared::survivor::messages::{Ack, Frame, LevelSetup, Setup};
use hordehall_shared::survivor::snapshot::{Decoder, Snapshot, Status};
use hordehall_shared::survivor::time::{STEP, STEPS_PER_SNAPSHOT};

/// So many snapshots span more than the longest delay that the playhead uses.
const MAX_KEPT: usize = 16;
/// One stall or pause counts for no more than this many steps of jitter.
const MAX_JITTER: f32 = 8.0;
/// The jitter is a running mean over about this many snapshots, as RTP's is.
const JITTER_SMOOTHING: f32 = 16.0;

#[derive(Debug)]
pub struct MatchFeed {
    setup: Arc<Setup>,
    decoder: Decoder,
    /// The oldest comes first. All are of one level and one camera, so any two can be blended.
    recent: VecDeque<Received>,
    jitter: f32,
}

/// This is a snapshot as we received it.
#[derive(Debug, Clone)]
pub(crate) struct Received {
    /// This is its number in the stream, which goes on rising while a pause holds the tick.
    pub number: u32,
    pub at: Instant,
    pub snapshot: Arc<Snapshot>,
}

impl Received {
    pub(crate) fn tick(&self) -> f64 {
        self.snapshot.status.tick.0.into()
    }
}

impl MatchFeed {
    pub(crate) fn new(setup: Arc<Setup>) -> Self {
        Self {
            setup,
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

    /// Decodes a snapshot, and returns the acknowledgement that lets the server build on it.
    pub(crate) fn accept(&mut self, frame: &Frame, now: Instant) -> Result<Ack, WireError> {
        let snapshot = self.decoder.decode(frame)?;
        self.add(frame.number, Arc::new(snapshot), now);
        Ok(Ack(frame.number))
    }

    /// `number` rises with each snapshot.
    pub(crate) fn add(&mut self, number: u32, snapshot: Arc<Snapshot>, now: Instant) {
        if let Some(last) = self.recent.back() {
            let before = last.snapshot.status;
            let after = snapshot.status;
            // The gap across a pause or a skipped snapshot says nothing about the line.
            if after.tick.0.wrapping_sub(before.tick.0) == STEPS_PER_SNAPSHOT {
                self.measure_jitter(now.saturating_duration_since(last.at));
            }
            if is_cut(before, after) {
                self.recent.clear();
            }
        }

        if self.recent.len() == MAX_KEPT {
            self.recent.pop_front();
        }
        self.recent.push_back(Received {
            number,
            at: now,
            snapshot,
        });
    }

    fn measure_jitter(&mut self, gap: Duration) {
        let gap_steps = gap.div_duration_f32(STEP);
        let error = (gap_steps - STEPS_PER_SNAPSHOT as f32)
            .abs()
            .min(MAX_JITTER);
        self.jitter += (error - self.jitter) / JITTER_SMOOTHING;
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    pub fn latest(&self) -> Option<&Arc<Snapshot>> {
        Some(&self.recent.back()?.snapshot)
    }

    /// Returns the latest snapshot's number, and how old it was on arriving if both clocks are
    /// right.
    pub fn latest_age(&self) -> Option<(u32, Duration)> {
        let latest = self.recent.back()?;
        let arrived = SystemTime::now().checked_sub(latest.at.elapsed())?;
        let since_epoch = arrived.duration_since(SystemTime::UNIX_EPOCH).ok()?;

        // The wire has only the low 32 bits of the time, and our clock may be behind the server's.
        let arrived_ms = since_epoch.as_millis() as u32;
        let age_ms = arrived_ms.wrapping_sub(latest.snapshot.pulse.taken_at_ms) as i32;
        Some((latest.number, Duration::from_millis(age_ms.max(0) as u64)))
    }

    /// Returns the snapshots that are kept, oldest first.
    pub(crate) fn recent(&self) -> &VecDeque<Received> {
        &self.recent
    }

    /// Returns by how many steps the gaps between arrivals stray from what they should be.
    pub(crate) fn jitter(&self) -> f32 {
        self.jitter
    }

    /// Returns the level of the latest snapshot.
    pub(crate) fn level(&self) -> Option<&LevelSetup> {
        let index = usize::from(self.latest()?.status.level);
        self.setup.levels.get(index)
    }
}

/// Returns whether the view jumps between two snapshots, so that there is nothing to blend.
fn is_cut(before: Status, after: Status) -> bool {
    let followed_hero = |status: Status| match status.roaming {
        Some(_) => None,
        None => Some(status.camera),
    };
    before.level != after.level
        || followed_hero(before) != followed_hero(after)
        || after.tick < before.tick
}
