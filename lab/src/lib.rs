//! Hordehall's tools without a window.

pub mod swarm;
