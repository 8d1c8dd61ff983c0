//! In a lane, work is done in turns.
//!
//! An address may always have one turn under way, and has more only while a core is free. So the
//! system sees about one busy thread for each address, however much work that has waiting.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use crate::address::ClientAddress;
use crate::sync::lock;

/// Among one address's workers, each gets the same time, so those with short turns go first.
#[derive(Clone)]
pub(crate) struct Worker {
    lane: Arc<Lane>,
    address: ClientAddress,
    last_turn: Arc<Mutex<Duration>>,
}

/// A turn lasts until this is dropped.
pub(crate) struct Turn {
    worker: Worker,
    began: Instant,
}

impl Worker {
    pub(super) fn new(lane: &Arc<Lane>, address: ClientAddress) -> Self {
        Self {
            lane: lane.clone(),
            address,
            last_turn: Arc::default(),
        }
    }

    pub(super) async fn turn(&self) -> Turn {
        self.ask().await.expect("a lane drops no request")
    }

    /// Takes a turn even if no core is free.
    pub(super) fn turn_at_once(&self) -> Turn {
        lock(&self.lane.queue).begin(self.address);
        Turn::of(self.clone())
    }

    /// Takes a turn only if a core is free, beyond so many that are busy outside the lane.
    pub(super) fn turn_if_idle(&self, busy_outside: usize) -> Option<Turn> {
        let mut queue = lock(&self.lane.queue);
        if queue.running + busy_outside >= queue.cores {
            return None;
        }
        queue.begin(self.address);
        Some(Turn::of(self.clone()))
    }

    /// This is for a thread that runs no async code.
    pub(crate) fn blocking_turn(&self) -> Turn {
        self.ask().blocking_recv().expect("a lane drops no request")
    }

    /// Does slow work in a turn, on a thread that may block.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, tokio::task::JoinError> {
        let turn = self.turn().await;
        let in_turn = move || {
            let _turn = turn;
            work()
        };
        tokio::task::spawn_blocking(in_turn).await
    }

    fn ask(&self) -> oneshot::Receiver<Turn> {
        let (grant, turn) = oneshot::channel();
        let worker = self.clone();
        let expected = *lock(&self.last_turn);
        let granted = lock(&self.lane.queue).enter(Request { worker, grant }, expected);
        if let Some(request) = granted {
            request.grant();
        }
        turn
    }
}

impl Turn {
    fn of(worker: Worker) -> Self {
        let began = Instant::now();
        Self { worker, began }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let worker = &self.worker;
        *lock(&worker.last_turn) = self.began.elapsed();
        let granted = lock(&worker.lane.queue).leave(worker.address);
        if let Some(request) = granted {
            request.grant();
        }
    }
}

struct Request {
    worker: Worker,
    grant: oneshot::Sender<Turn>,
}

impl Request {
    /// The lane must not be locked, as a turn that nobody waits for any more ends right here.
    fn grant(self) {
        let _ = self.grant.send(Turn::of(self.worker));
    }
}

pub(super) struct Lane {
    queue: Mutex<Queue>,
}

struct Queue {
    cores: usize,
    running: usize,
    /// This counts the requests, and so puts equal ones in order.
    requests: u64,
    /// Only an address that has work is here.
    accounts: HashMap<ClientAddress, Account>,
}

#[derive(Default)]
struct Account {
    running: usize,
    /// This is self-clocked fair queueing: a request is due one turn of its own after the latest
    /// that was granted.
    clock: Duration,
    waiting: BTreeMap<(Duration, u64), Request>,
}

impl Lane {
    pub(super) fn new(cores: usize) -> Arc<Self> {
        let queue = Mutex::new(Queue {
            cores,
            running: 0,
            requests: 0,
            accounts: HashMap::new(),
        });
        Arc::new(Self { queue })
    }
}

impl Queue {
    /// Hands the request back if its turn is now.
    fn enter(&mut self, request: Request, expected: Duration) -> Option<Request> {
        self.requests += 1;
        let account = self.accounts.entry(request.worker.address).or_default();
        if account.running > 0 && self.running >= self.cores {
            let place = (account.clock + expected, self.requests);
            account.waiting.insert(place, request);
            return None;
        }
        self.begin(request.worker.address);
        Some(request)
    }

    fn begin(&mut self, address: ClientAddress) {
        self.accounts.entry(address).or_default().running += 1;
        self.running += 1;
    }

    /// Ends one of an address's turns, and returns the request whose turn it now is.
    fn leave(&mut self, address: ClientAddress) -> Option<Request> {
        let account = self.accounts.get_mut(&address)?;
        account.running -= 1;
        self.running -= 1;
        if account.running == 0 && account.waiting.is_empty() {
            self.accounts.remove(&address);
        }

        let has_free_core = self.running < self.cores;
        let next = self
            .accounts
            .values_mut()
            .filter(|account| has_free_core || account.running == 0)
            .filter(|account| !account.waiting.is_empty())
            .min_by_key(|account| (account.running, account.next_request_number()))?;
        let ((due, _), request) = next.waiting.pop_first()?;
        next.clock = due;
        next.running += 1;
        self.running += 1;
        Some(request)
    }
}

impl Account {
    fn next_request_number(&self) -> Option<u64> {
        self.waiting.keys().next().map(|&(_, number)| number)
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    fn worker(lane: &Arc<Lane>, host: u8, last_turn_ms: u64) -> Worker {
        let worker = Worker::new(lane, IpAddr::from([192, 0, 2, host]).into());
        *lock(&worker.last_turn) = Duration::from_millis(last_turn_ms);
        worker
    }

    #[test]
    fn an_address_with_many_rooms_has_every_core_alone_and_makes_no_other_wait() {
        let lane = Lane::new(2);
        let mut asked: Vec<_> = (0..30).map(|_| worker(&lane, 1, 5).ask()).collect();
        let mut running: Vec<Turn> = asked.iter_mut().flat_map(|ask| ask.try_recv()).collect();
        assert_eq!(running.len(), 2);

        let others_turn = worker(&lane, 2, 5).ask().try_recv().unwrap();
        running.pop();
        assert!(asked[2].try_recv().is_err(), "each address has a core");
        drop(others_turn);
        assert!(asked[2].try_recv().is_ok());
    }

    #[test]
    fn of_one_addresss_rooms_a_light_one_goes_before_the_heavy_ones_that_wait() {
        let lane = Lane::new(1);
        let running = worker(&lane, 1, 5).blocking_turn();
        let mut heavy = worker(&lane, 1, 5).ask();
        let mut light = worker(&lane, 1, 1).ask();
        drop(running);

        let lights_turn = light.try_recv().unwrap();
        assert!(heavy.try_recv().is_err());
        drop(lights_turn);
        assert!(heavy.try_recv().is_ok());
    }

    #[test]
    fn a_request_that_is_given_up_holds_up_nobody_and_nothing_is_left_behind() {
        let lane = Lane::new(1);
        let running = worker(&lane, 1, 0).blocking_turn();
        drop(worker(&lane, 1, 0).ask());
        let mut next = worker(&lane, 1, 0).ask();
        drop(running);
        drop(next.try_recv().unwrap());
        assert!(lock(&lane.queue).accounts.is_empty());
    }
}
