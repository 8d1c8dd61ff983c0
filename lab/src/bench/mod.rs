//! These benchmarks measure the code that real matches run. `docs/performance.md` has their
//! figures.

pub mod horde;
mod samples;
mod tree;
pub mod wire;

pub use samples::Samples;
