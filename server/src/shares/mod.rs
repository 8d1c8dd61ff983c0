//! This module shares the processors fairly among addresses.
//!
//! The cores are split evenly among the addresses that have rooms, and each address's part among its
//! rooms. A room that needs no more than that share runs freely. A heavier one must take turns in a
//! [`lane`], and so is the one that runs slow. Saves and bots' searches always take turns.
//!
//! A very heavy room also takes the cores that are idle, for one step at a time.

mod lane;
mod serving;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use cpu_time::ThreadTime;

use crate::address::{ClientAddress, CountsByAddress};
use crate::sync::lock;
use lane::Lane;
pub(crate) use lane::{Turn, Worker};
use serving::ServingLoad;

/// A busy room takes a step this often.
const PERIOD: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// A room's cost is averaged over about this many periods, as some steps send snapshots too.
const AVERAGED_OVER: u32 = 12;
/// A room that costs less than this is light, and may work among the sockets' tasks.
const LIGHT_COST: Duration = Duration::from_micros(400);
/// Up to this cost, taking a few steps in one go holds their snapshot up by too little to matter.
const MAX_COST_TO_PUT_OFF: Duration = Duration::from_millis(2);
/// A room asks for one more thread for each of these that its dearest steps cost. Cheaper ones are on
/// time anyway, and waking a thread is not free.
const PEAK_PER_HELPER: Duration = Duration::from_millis(10);
/// No game has use for more.
const MAX_HELPERS: usize = 7;
/// A peak fades to a third over about this many periods.
const PEAK_FADES_OVER: u32 = 60;

/// Each kind of work has a lane of its own, so that a room's long save never holds up its steps.
#[derive(Clone)]
pub(crate) struct Shares {
    cores: u32,
    rooms_by_address: Arc<Mutex<CountsByAddress>>,
    serving: Arc<Mutex<ServingLoad>>,
    steps: Arc<Lane>,
    saves: Arc<Lane>,
    searches: Arc<Lane>,
}

/// This is one room's claim on the processors, for as long as it is kept.
pub(crate) struct Share {
    shares: Shares,
    address: ClientAddress,
    steps: Worker,
    pub saves: Worker,
    pub searches: Worker,
    /// The room takes about this much processor time for each step, or each time that it works.
    cost: Duration,
    peak: Duration,
    /// The work that is under way has taken this many steps.
    steps_taken: u32,
    /// While the room works, it has one of these for each of its threads. A light one needs none.
    turns: Vec<Turn>,
}

impl Shares {
    pub(crate) fn of_this_computer() -> Self {
        Self::of_cores(std::thread::available_parallelism().map_or(1, usize::from))
    }

    fn of_cores(cores: usize) -> Self {
        // Saves and searches can wait, so they leave a core to the steps.
        let spare_cores = cores.saturating_sub(1).max(1);
        Self {
            cores: cores as u32,
            rooms_by_address: Arc::default(),
            serving: Arc::default(),
            steps: Lane::new(cores),
            saves: Lane::new(spare_cores),
            searches: Lane::new(spare_cores),
        }
    }

    pub(crate) fn for_room(&self, opener: ClientAddress) -> Share {
        lock(&self.rooms_by_address).add(opener);
        Share {
            shares: self.clone(),
            address: opener,
            steps: Worker::new(&self.steps, opener),
            saves: self.for_saves(opener),
            searches: Worker::new(&self.searches, opener),
            cost: Duration::ZERO,
            peak: Duration::ZERO,
            steps_taken: 0,
            turns: Vec::new(),
        }
    }

    pub(crate) fn for_saves(&self, address: ClientAddress) -> Worker {
        Worker::new(&self.saves, address)
    }
}

impl Share {
    pub(crate) fn is_light(&self) -> bool {
        self.cost < LIGHT_COST
    }

    pub(crate) fn may_put_steps_off(&self) -> bool {
        self.cost < MAX_COST_TO_PUT_OFF
    }

    pub(crate) fn count_step(&mut self) {
        self.steps_taken += 1;
    }

    /// Returns once the room may work, which is at once while it is within its share.
    pub(crate) async fn wait_for_turn(&mut self) {
        if !self.is_within_share() {
            self.turns.push(self.steps.turn().await);
        } else if !self.is_light() {
            self.turns.push(self.steps.turn_at_once());
        }
        self.take_idle_cores();
    }

    fn take_idle_cores(&mut self) {
        let wanted = (self.peak.as_nanos() / PEAK_PER_HELPER.as_nanos()) as usize;
        if wanted == 0 || self.is_light() {
            return;
        }
        let serving_cores = lock(&self.shares.serving).busy_cores();
        let idle = std::iter::from_fn(|| self.steps.turn_if_idle(serving_cores));
        self.turns.extend(idle.take(wanted.min(MAX_HELPERS)));
    }

    /// Returns how many threads the room may use for the work that it is doing.
    pub(crate) fn threads(&self) -> usize {
        self.turns.len().max(1)
    }

    /// This and [`Self::end_work`] must be called on the thread that works, whose time they measure.
    pub(crate) fn begin_work(&self) -> Option<ThreadTime> {
        ThreadTime::try_now().ok()
    }

    pub(crate) fn end_work(&mut self, began: Option<ThreadTime>) {
        if let Some(Ok(used)) = began.map(|began| began.try_elapsed()) {
            // The other threads' cores were kept for as long.
            self.record_use(used * self.threads() as u32 / self.steps_taken.max(1));
        }
        self.steps_taken = 0;
        self.turns.clear();
    }

    fn record_use(&mut self, latest: Duration) {
        self.cost = (self.cost * (AVERAGED_OVER - 1) + latest) / AVERAGED_OVER;
        self.peak = latest.max(self.peak - self.peak / PEAK_FADES_OVER);
    }

    fn is_within_share(&self) -> bool {
        let rooms_by_address = lock(&self.shares.rooms_by_address);
        let parts = rooms_by_address.addresses() * rooms_by_address.of(self.address);
        self.cost * parts as u32 <= PERIOD * self.shares.cores
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        lock(&self.shares.rooms_by_address).remove(self.address);
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    fn room_that_takes(shares: &Shares, host: u8, micros_a_step: u64) -> Share {
        let mut share = shares.for_room(IpAddr::from([192, 0, 2, host]).into());
        for _ in 0..100 {
            share.record_use(Duration::from_micros(micros_a_step));
        }
        share
    }

    #[test]
    fn a_room_is_over_its_share_only_beside_enough_others_of_its_own_address() {
        let shares = Shares::of_cores(2);
        let hogs: Vec<Share> = (0..30).map(|_| room_that_takes(&shares, 1, 5000)).collect();
        let hogs_light_room = room_that_takes(&shares, 1, 200);
        let anothers_heavy_room = room_that_takes(&shares, 2, 5000);
        assert!(!hogs[0].is_within_share());
        assert!(hogs_light_room.is_within_share());
        assert!(anothers_heavy_room.is_within_share());

        drop(hogs);
        assert!(room_that_takes(&shares, 1, 5000).is_within_share());
    }

    #[tokio::test]
    async fn a_great_match_takes_only_the_cores_that_no_other_room_is_using() {
        let shares = Shares::of_cores(4);
        let mut great = room_that_takes(&shares, 1, 30_000);
        let mut heavy = room_that_takes(&shares, 2, 3000);
        great.wait_for_turn().await;
        assert_eq!(great.threads(), 4);

        heavy.wait_for_turn().await;
        assert_eq!(heavy.threads(), 1, "it need not wait, and needs no help");
        great.end_work(None);
        great.wait_for_turn().await;
        assert_eq!(great.threads(), 3);
    }
}
