//! This match keeps a screen full of enemies, for the benchmarks of the wire and of replays.

use anyhow::Context;
use hordehall_shared::games::Seat;
use hordehall_shared::survivor::snapshot::{Pulse, Receipt, Snapshot};
use hordehall_shared::survivor::space::Point;
use hordehall_shared::survivor::time::{STEPS_PER_SECOND, STEPS_PER_SNAPSHOT};
use hordehall_shared::survivor::{BenchMatch, Campaign, Event};

/// Only the last level's enemies are tough enough to fill the view of heroes who have weapons.
const LEVEL: &str = "map:cinder";
const HEROES: usize = 8;
const FOLLOWED_SEAT: Seat = Seat(0);
pub(super) const SNAPSHOTS_PER_SECOND: u32 = STEPS_PER_SECOND / STEPS_PER_SNAPSHOT;
const SETTLING_SECONDS: u32 = 40;

const WANTED_IN_VIEW: usize = 2000;
/// Spawning aims this far above what is wanted, because enemies keep dying.
const SPAWN_MARGIN: usize = 900;
const MISSING_PER_SPAWN: usize = 30;
const MAX_SPAWNS_PER_SNAPSHOT: usize = 60;

pub(super) fn new_match() -> anyhow::Result<BenchMatch> {
    let (_, campaign) = Campaign::built_in_modes()?
        .into_iter()
        .find(|(mode, _)| mode.id == LEVEL)
        .context("The level to record is missing.")?;
    Ok(BenchMatch::with_whole_builds(campaign, HEROES))
}

/// Plays until the view is full.
pub(super) fn settled_match() -> anyhow::Result<BenchMatch> {
    let mut bench_match = new_match()?;
    for _ in 0..SETTLING_SECONDS * SNAPSHOTS_PER_SECOND {
        play_to_next_snapshot(&mut bench_match);
    }
    Ok(bench_match)
}

/// Returns the id and the exact position of each.
pub(super) fn enemies_in_view(bench_match: &BenchMatch) -> impl Iterator<Item = (u32, Point)> {
    let view = bench_match.view_of(FOLLOWED_SEAT);
    bench_match
        .enemies()
        .filter(move |&(_, at)| view.contains(at))
}

/// Spawns faster the emptier the view is, which holds it near [`WANTED_IN_VIEW`].
pub(super) fn play_to_next_snapshot(bench_match: &mut BenchMatch) -> Vec<Event> {
    let in_view = enemies_in_view(bench_match).count();
    let missing = (WANTED_IN_VIEW + SPAWN_MARGIN).saturating_sub(in_view);
    bench_match.reinforce((missing / MISSING_PER_SPAWN).min(MAX_SPAWNS_PER_SNAPSHOT));

    let mut events = Vec::new();
    for _ in 0..STEPS_PER_SNAPSHOT {
        events.extend_from_slice(bench_match.step());
    }
    events
}

/// Takes a snapshot with the parts that the server adds, at sizes that they have in a long match.
pub(super) fn take_snapshot(bench_match: &BenchMatch, events: &[Event]) -> Snapshot {
    let snapshot = bench_match.game().snapshot(FOLLOWED_SEAT, events);
    let steps = bench_match.game().tick().0;
    let receipt = Receipt {
        applied: steps,
        queued: 1,
    };
    let pulse = Pulse {
        steps,
        late_steps: 3,
        slowed: false,
        waiting: false,
        enemies: 2500,
        taken_at_ms: u32::MAX,
    };
    Snapshot {
        receipts: vec![receipt; HEROES],
        pulse,
        ..snapshot
    }
}
