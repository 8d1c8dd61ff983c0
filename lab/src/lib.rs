//! The lab holds Hordehall's tools that need no window, and the logic of the window's workshop.

mod adam;
mod autoplay;
pub mod balance;
pub mod bench;
pub mod chess;
mod files;
mod java;
mod online;
pub mod output;
pub mod replay;
pub mod robot;
pub mod soak;
pub mod swarm;
pub mod tournament;
pub mod uml;
