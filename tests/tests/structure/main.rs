//! These tests read the workspace's own source, and hold it to the rules in `docs/architecture.md`.
//!
//! They cover what clippy has no lint for. `cargo modules --acyclic` cannot do the job: it looks
//! for circles among items, where a type and its own methods already make one.

mod circles;
mod content;
mod imports;
mod layers;
mod lines;
mod manual;
mod source;
mod words;
