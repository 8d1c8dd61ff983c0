//! This module counts connections, in all and by address, and refuses those that are over a limit.

use std::sync::{Arc, Mutex};

use hordehall_shared::protocol::{Reason, Refusal};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::address::{ClientAddress, CountsByAddress};
use crate::settings::Limits;
use crate::sync::lock;

/// This many open files are kept for the database, the listeners and the host's commands.
const RESERVED_FILES: u64 = 56;
/// This many more are kept for connections that are only being told that there is no room.
const MAX_BEING_REFUSED: usize = 48;

pub(crate) struct ConnectionLimits {
    capacity: usize,
    max_per_address: usize,
    admitted: Arc<Semaphore>,
    being_refused: Arc<Semaphore>,
    by_address: Arc<Mutex<CountsByAddress>>,
}

/// A connection counts against its address for as long as this is kept.
pub(super) struct AddressPermit {
    address: ClientAddress,
    counts: Arc<Mutex<CountsByAddress>>,
}

impl ConnectionLimits {
    /// Raises the process's limit on open files as far as it goes, and keeps below that.
    pub(crate) fn new(limits: &Limits) -> Self {
        let files = rlimit::increase_nofile_limit(u64::MAX).unwrap_or(u64::MAX);
        let spare_files = files.saturating_sub(RESERVED_FILES + MAX_BEING_REFUSED as u64);
        let wanted = limits.connections.0;
        let capacity = spare_files.max(1).min(wanted as u64) as usize;
        if capacity < wanted {
            tracing::warn!(
                "the system allows {files} open files, so at most {capacity} connections are let in"
            );
        }
        Self {
            capacity,
            max_per_address: limits.connections_per_address.0,
            admitted: Arc::new(Semaphore::new(capacity)),
            being_refused: Arc::new(Semaphore::new(MAX_BEING_REFUSED)),
            by_address: Arc::default(),
        }
    }

    pub(super) fn open_connections(&self) -> usize {
        self.capacity - self.admitted.available_permits()
    }

    pub(super) fn admit(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        let permit = self.admitted.clone().try_acquire_owned();
        permit.map_err(|_| Reason::SERVER_FULL.because("This server is full; try again later."))
    }

    /// Lets a connection that is refused stay for long enough to be told why.
    pub(super) fn admit_to_refuse(&self) -> Option<OwnedSemaphorePermit> {
        self.being_refused.clone().try_acquire_owned().ok()
    }

    pub(super) fn admit_address(&self, address: ClientAddress) -> Result<AddressPermit, Refusal> {
        let mut counts = lock(&self.by_address);
        let most = self.max_per_address;
        if counts.of(address) >= most && !address.is_this_computer() {
            let text = format!("This server takes at most {most} connections from your address.");
            return Err(Reason::OVER_LIMIT.because(text));
        }
        counts.add(address);
        Ok(AddressPermit {
            address,
            counts: self.by_address.clone(),
        })
    }
}

impl Drop for AddressPermit {
    fn drop(&mut self) {
        lock(&self.counts).remove(self.address);
    }
}
