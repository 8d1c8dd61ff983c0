//! A take is the recording of one game. It decides what belongs to that game, and at what time.
//!
//! A replay's clock leaves out the waiting. A match goes by its steps, so a bad line does not show,
//! and a pause or a long think is cut short.

use std::sync::Arc;
use std::time::{Duration, Instant};

use hordehall_shared::protocol::{Phase, RoomView};
use hordehall_shared::survivor::messages::Setup;
use hordehall_shared::survivor::snapshot::Snapshot;
use hordehall_shared::survivor::time::STEPS_PER_SECOND;
use hordehall_shared::table::messages::Update;

use super::error::ReplayError;
use super::player::LEAST_GAP;
use super::sight::Sight;
use super::writer::ReplayWriter;

/// This is long enough to see which cards were on offer.
const LONGEST_STANDSTILL: Duration = Duration::from_millis(1500);
/// This is longer than any update's events take to show.
const LONGEST_THINK: Duration = Duration::from_secs(6);
/// Programs can play a whole game in a moment, which nobody could follow.
const SHORTEST_THINK: Duration = Duration::from_millis(300);

/// This is a game as it has just been shown.
#[derive(Clone)]
pub(super) enum View {
    Match(Arc<Setup>, Arc<Snapshot>),
    Table(Arc<Update>),
}

impl View {
    pub(super) fn setup(&self) -> Option<Arc<Setup>> {
        match self {
            Self::Match(setup, _) => Some(Arc::clone(setup)),
            Self::Table(_) => None,
        }
    }

    fn sight(&self) -> Sight {
        match self {
            Self::Match(_, snapshot) => Sight::Snapshot(Arc::clone(snapshot)),
            Self::Table(update) => Sight::Table(Arc::clone(update)),
        }
    }
}

pub(super) struct Take {
    pub writer: ReplayWriter,
    room: Arc<RoomView>,
    last_view: View,
    last_seen_at: Instant,
    clock: Duration,
}

impl Take {
    pub(super) fn begin(
        mut writer: ReplayWriter,
        room: Arc<RoomView>,
        view: View,
        now: Instant,
    ) -> Result<Self, ReplayError> {
        writer.add(Duration::ZERO, view.sight())?;
        Ok(Self {
            writer,
            room,
            last_view: view,
            last_seen_at: now,
            clock: Duration::ZERO,
        })
    }

    pub(super) fn add_room(&mut self, room: &Arc<RoomView>) -> Result<(), ReplayError> {
        if Arc::ptr_eq(room, &self.room) {
            return Ok(());
        }
        let has_just_ended = is_over(room) && !is_over(&self.room);
        self.room = Arc::clone(room);
        self.writer.add(self.clock, Sight::Room(Arc::clone(room)))?;
        if has_just_ended {
            self.writer.flush()?;
        }
        Ok(())
    }

    pub(super) fn add_view(&mut self, view: View, now: Instant) -> Result<(), ReplayError> {
        let waited = now.saturating_duration_since(self.last_seen_at);
        let gap = match (&self.last_view, &view) {
            (View::Match(_, old), View::Match(_, new)) if looks_the_same(old, new) => return Ok(()),
            (View::Match(_, old), View::Match(_, new)) => {
                let steps = new.status.tick.0.saturating_sub(old.status.tick.0);
                let played = Duration::from_secs(steps.into()) / STEPS_PER_SECOND;
                // Time that stood still has no steps to count.
                let gap = if steps == 0 || old.pulse.waiting {
                    waited
                } else {
                    played
                };
                gap.min(LONGEST_STANDSTILL)
            }
            _ => waited.clamp(SHORTEST_THINK, LONGEST_THINK),
        };
        self.clock += Duration::from_millis(gap.max(LEAST_GAP).as_millis() as u64);
        self.writer.add(self.clock, view.sight())?;
        self.last_view = view;
        self.last_seen_at = now;
        Ok(())
    }
}

/// Returns whether a room still holds the game that it held `before`.
pub(super) fn holds_same_game(before: &RoomView, now: &RoomView) -> bool {
    let is_rematch = is_over(before) && !is_over(now);
    now.code == before.code
        && now.game == before.game
        && now.phase != Phase::Gathering
        && !is_rematch
}

/// Returns whether `new` is of the same game. After a cut, the server begins its stream afresh.
pub(super) fn goes_on(old: &View, new: &View, room: &RoomView) -> bool {
    match (old, new) {
        (View::Match(old_setup, _), View::Match(setup, _)) if Arc::ptr_eq(old_setup, setup) => true,
        (View::Table(_), View::Table(new)) if !new.first => true,
        _ if is_over(room) => false,
        (View::Match(old_setup, old), View::Match(setup, new)) => {
            old_setup == setup && new.status.tick >= old.status.tick
        }
        (View::Table(old), View::Table(new)) => new.number >= old.number,
        _ => false,
    }
}

pub(super) fn is_over(room: &RoomView) -> bool {
    matches!(room.phase, Phase::Finished(_))
}

fn looks_the_same(old: &Snapshot, new: &Snapshot) -> bool {
    old.status == new.status
        && old.heroes == new.heroes
        && old.builds == new.builds
        && old.news == new.news
        && old.pulse.waiting == new.pulse.waiting
}
