//! These benchmarks measure the code that real matches run. `docs/performance.md` has their
//! figures.

mod full_screen;
pub mod horde;
mod plain_grid;
mod push;
pub mod real_match;
pub mod replay;
mod slot;
mod tree;
pub mod wire;
