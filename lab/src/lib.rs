//! Hordehall's tools without a window.

mod adam;
pub mod balance;
pub mod bench;
pub mod chess;
pub mod soak;
pub mod swarm;
pub mod tournament;
