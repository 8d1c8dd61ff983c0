//! A strategy is a stranger's program. This module keeps it from the network, from the user's files
//! and from other entries, and bounds what it can take.
//!
//! Only Linux offers the means. `files` has what it may read, `calls` what it may not ask of the
//! system, and `watch` ends it if it takes too much.

#[cfg(target_os = "linux")]
mod cage;
#[cfg(target_os = "linux")]
mod calls;
#[cfg(target_os = "linux")]
mod files;
#[cfg(not(target_os = "linux"))]
mod unavailable;
#[cfg(target_os = "linux")]
mod watch;

#[cfg(target_os = "linux")]
pub(super) use cage::Cage;
#[cfg(target_os = "linux")]
pub use cage::can_confine;
#[cfg(not(target_os = "linux"))]
pub(super) use unavailable::Cage;
#[cfg(not(target_os = "linux"))]
pub use unavailable::can_confine;
