//! The lab holds Hordehall's tools that need no window, and the logic of the window's workshop.

mod adam;
#[cfg(feature = "program")]
mod autoplay;
#[cfg(feature = "program")]
pub mod balance;
#[cfg(feature = "program")]
pub mod bench;
#[cfg(feature = "program")]
pub mod chess;
mod files;
mod java;
mod online;
pub mod output;
#[cfg(feature = "program")]
pub mod replay;
pub mod robot;
pub mod samples;
#[cfg(feature = "program")]
pub mod soak;
#[cfg(feature = "program")]
pub mod swarm;
pub mod tournament;
pub mod uml;
#[cfg(feature = "program")]
mod vitals;
