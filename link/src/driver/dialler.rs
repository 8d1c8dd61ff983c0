//! The dialler decides where to connect next, and how long to wait between tries.

use std::time::{Duration, Instant};

use hordehall_shared::address::Contact;
use hordehall_shared::protocol::Reason;
use hordehall_transport::KnockError;
use rand::seq::SliceRandom;
use tokio::time::{sleep, timeout};

use crate::connection::{self, ConnectError, Connection};
use crate::identity::Identity;

/// We keep trying for long enough for the server's computer to be restarted.
const RETRY_FOR: Duration = Duration::from_secs(15 * 60);
/// The pause before a try doubles from the first to the longest.
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
/// Where there are other nodes to try, one that hangs is given up after this long.
const NODE_TIMEOUT: Duration = Duration::from_secs(4);

/// These refusals may well be gone in a moment. Any other closes the link.
const TEMPORARY_REFUSALS: [Reason; 6] = [
    Reason::SERVER_STOPPING,
    Reason::SERVER_FULL,
    Reason::OVER_LIMIT,
    Reason::TOO_SLOW,
    Reason::STORE_FAILED,
    Reason::HOST_ASKED,
];

pub(super) struct Dialler {
    /// This is the address that the player gave, with what its server proved itself by.
    given: Contact,
    /// In a hall, the node that we were last on may be another.
    current: Contact,
    identity: Identity,
}

impl Dialler {
    pub(super) fn new(address: Contact, identity: Identity) -> Self {
        Self {
            given: address.clone(),
            current: address,
            identity,
        }
    }

    /// Tries once to reach the node that a server has sent us to.
    pub(super) async fn follow(&mut self, address: &str) -> Option<Connection> {
        self.current = self.given.fellow_node(address)?;
        let opening = connection::open(&self.current, &self.identity);
        match timeout(NODE_TIMEOUT, opening).await.ok()? {
            Ok((connection, _)) => Some(connection),
            Err(error) => {
                tracing::debug!(%error, "sent on in vain");
                None
            }
        }
    }

    /// Tries, less and less often, to get back to the server or to any of its hall's `nodes`.
    ///
    /// `explain` is told what stands in the way, where that is known. The error is the reason for
    /// giving up.
    pub(super) async fn keep_trying(
        &mut self,
        nodes: &[String],
        cut_at: Instant,
        explain: impl Fn(String),
    ) -> Result<Connection, String> {
        let candidates = self.candidates(nodes);
        let time_limit = if candidates.len() > 1 {
            NODE_TIMEOUT
        } else {
            Duration::MAX
        };

        let mut pause = FIRST_PAUSE;
        for address in candidates.iter().cycle() {
            if cut_at.elapsed() >= RETRY_FOR {
                break;
            }
            // The pause is uneven, so that a whole server's clients do not all knock at once.
            sleep(pause.mul_f32(rand::random_range(0.5..1.0))).await;
            pause = (pause * 2).min(LONGEST_PAUSE);

            match timeout(time_limit, connection::open(address, &self.identity)).await {
                Ok(Ok((connection, _))) => {
                    self.current = address.clone();
                    return Ok(connection);
                }
                Ok(Err(ConnectError::Refused(refusal)))
                    if !TEMPORARY_REFUSALS.contains(&refusal.reason) =>
                {
                    return Err(refusal.text);
                }
                // In a hall, another node may yet be the right one.
                Ok(Err(error @ (ConnectError::WrongKey(_) | ConnectError::OldServer(_))))
                    if candidates.len() == 1 =>
                {
                    return Err(error.to_string());
                }
                Ok(Err(ConnectError::Internet(error))) => match error {
                    KnockError::Withdrawn => return Err(error.to_string()),
                    _ => explain(error.to_string()),
                },
                failure => tracing::debug!(error = ?failure.map(Result::err), "still cut off"),
            }
        }
        Err(self.describe_loss())
    }

    pub(super) fn describe_loss(&self) -> String {
        format!("The connection to {} was lost.", self.given)
    }

    /// Returns everywhere worth trying in a random order, with the node that has failed us last.
    fn candidates(&self, nodes: &[String]) -> Vec<Contact> {
        let mut candidates: Vec<_> = nodes
            .iter()
            .filter_map(|node| self.given.fellow_node(node))
            .collect();
        candidates.retain(|address| *address != self.given);
        candidates.push(self.given.clone());

        candidates.shuffle(&mut rand::rng());
        candidates.sort_by_key(|address| *address == self.current);
        candidates
    }
}
