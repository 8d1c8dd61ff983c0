//! These benchmarks measure the code that real matches run. `docs/performance.md` has their
//! figures.

mod full_screen;
pub mod horde;
pub mod replay;
mod samples;
mod tree;
pub mod wire;

pub use samples::Samples;
