//! This crate holds what the server and its clients must agree on: rules, content, maps and
//! messages.
//!
//! Nothing here touches a socket, a clock, a file or ambient randomness, so the same
//! state and inputs always give the same bytes.

pub mod address;
pub mod chess;
pub mod envelope;
pub mod file_names;
pub mod games;
pub mod greed;
pub mod map;
pub mod names;
pub mod protocol;
pub mod saving;
pub mod survivor;
pub mod table;
pub mod text;
pub mod uno;

/// Makes a property test try the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
