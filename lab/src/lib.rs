//! Hordehall's tools without a window.

pub mod bench;
pub mod swarm;
