//! Someone without an invite asks the host of a window's game to let them in.
//!
//! Nothing waits here but a line in a short list. The client is turned away, and tries again each
//! second until the host has answered.

use std::collections::{HashMap, HashSet};
use std::net::IpAddr;
use std::sync::Mutex;
use std::time::Duration;

use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::{Reason, Refusal};
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use crate::address::ClientAddress;
use crate::sync::lock;

const MAX_WAITING: usize = 16;
/// A request that has not been repeated for this long has been given up.
const EXPIRES_AFTER: Duration = Duration::from_secs(5);
/// An address that the host has turned down cannot ask again for this long.
const TURNED_DOWN_FOR: Duration = Duration::from_secs(5 * 60);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct JoinRequest {
    /// This is only what they call themselves.
    pub name: String,
    pub address: IpAddr,
    key: [u8; 32],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum JoinAnswer {
    LetIn,
    TurnDown,
}

#[derive(Default)]
pub(crate) struct JoinRequests(Mutex<Requests>);

#[derive(Default)]
struct Requests {
    /// The oldest comes first, and each address has one at most.
    waiting: Vec<Waiting>,
    /// These keys may come and go until the server stops, or its invite is withdrawn.
    let_in: HashSet<[u8; 32]>,
    turned_down_until: HashMap<IpAddr, Instant>,
}

struct Waiting {
    request: JoinRequest,
    asked_at: Instant,
}

impl JoinRequests {
    pub(super) fn is_let_in(&self, key: [u8; 32]) -> bool {
        lock(&self.0).let_in.contains(&key)
    }

    /// Puts a request to the host, and returns what to tell the client meanwhile.
    pub(super) fn ask(&self, name: &PlayerName, key: [u8; 32], from: ClientAddress) -> Refusal {
        let now = Instant::now();
        let address = from.ip();
        let mut requests = lock(&self.0);
        requests.expire(now);
        if requests.turned_down_until.contains_key(&address) {
            let text = "The host has not let you in. You need the game's invite or its password.";
            return Reason::PASSWORD.because(text);
        }

        let has_room = requests.waiting.len() < MAX_WAITING;
        let mut waiting = requests.waiting.iter_mut();
        match waiting.find(|waiting| waiting.request.address == address) {
            Some(waiting) if waiting.request.key == key => waiting.asked_at = now,
            None if has_room => {
                let name = name.to_string();
                requests.waiting.push(Waiting {
                    request: JoinRequest { name, address, key },
                    asked_at: now,
                });
            }
            // Their turn comes when an earlier request has been answered.
            _ => {}
        }
        let text = "This game is by invite, so its host is being asked to let you in.";
        Reason::HOST_ASKED.because(text)
    }

    /// Those who have been let in must ask again when they next come.
    pub(crate) fn forget_answers(&self) {
        lock(&self.0).let_in.clear();
    }

    pub(crate) fn waiting(&self) -> Vec<JoinRequest> {
        let mut requests = lock(&self.0);
        requests.expire(Instant::now());
        let waiting = requests.waiting.iter();
        waiting.map(|waiting| waiting.request.clone()).collect()
    }

    pub(crate) fn answer(&self, request: &JoinRequest, answer: JoinAnswer) {
        let mut requests = lock(&self.0);
        requests
            .waiting
            .retain(|waiting| waiting.request != *request);
        match answer {
            JoinAnswer::LetIn => {
                requests.let_in.insert(request.key);
            }
            JoinAnswer::TurnDown => {
                let until = Instant::now() + TURNED_DOWN_FOR;
                requests.turned_down_until.insert(request.address, until);
            }
        }
    }
}

impl Requests {
    fn expire(&mut self, now: Instant) {
        self.waiting
            .retain(|waiting| now < waiting.asked_at + EXPIRES_AFTER);
        self.turned_down_until.retain(|_, until| now < *until);
    }
}
