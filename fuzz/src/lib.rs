//! Each target does to its input what Hordehall does to bytes from outside.
//!
//! Whatever the bytes are, a target must never panic, hang or take much memory. `fuzz/run` tries
//! them under libFuzzer, and the test here tries a few changes to each sound input.

mod maps;
mod replays;
mod samples;
mod saves;
mod snapshots;
#[cfg(test)]
mod tests;
mod wire;

pub struct Target {
    pub name: &'static str,
    pub run: fn(&[u8]),
    /// This returns sound inputs, for the fuzzer to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub static TARGETS: [Target; 5] = [
    Target {
        name: "message",
        run: wire::run,
        seeds: wire::seeds,
    },
    Target {
        name: "snapshot",
        run: snapshots::run,
        seeds: snapshots::seeds,
    },
    Target {
        name: "save",
        run: saves::run,
        seeds: saves::seeds,
    },
    Target {
        name: "map",
        run: maps::run,
        seeds: maps::seeds,
    },
    Target {
        name: "replay",
        run: replays::run,
        seeds: replays::seeds,
    },
];
