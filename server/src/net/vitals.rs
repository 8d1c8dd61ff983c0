//! This module measures how busy the server is, for load tests and for the metrics.

use hordehall_shared::protocol::Vitals;

use crate::members::OnlineMembers;
use crate::rooms::Directory;

/// A figure that the system does not give is 0.
pub(super) fn measure(online: &OnlineMembers, directory: &Directory) -> Vitals {
    let cpu_time = cpu_time::ProcessTime::try_now();
    let memory = memory_stats::memory_stats();
    Vitals {
        cpu_ms: cpu_time.map_or(0, |time| time.as_duration().as_millis() as u64),
        resident_bytes: memory.map_or(0, |memory| memory.physical_mem as u64),
        connections: online.count() as u32,
        rooms: directory.local_count() as u32,
    }
}
