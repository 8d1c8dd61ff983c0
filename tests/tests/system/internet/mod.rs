//! Friends join by an invite across an internet that each test builds for itself.

mod admission;
mod public_relays;
mod routes;
mod world;
