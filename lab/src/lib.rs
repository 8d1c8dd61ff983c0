//! Hordehall's tools without a window.

pub mod balance;
pub mod bench;
pub mod soak;
pub mod swarm;
pub mod tournament;
