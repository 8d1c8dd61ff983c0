//! A demise is the way that a kind of enemy is seen to die. The rules take no notice of it.

use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Demise {
    /// It is knocked onto its back.
    #[default]
    Topple,
    /// It flattens into a puddle.
    Splat,
    /// It flies to pieces.
    Shatter,
    /// It thins away upwards.
    Fade,
    /// It spins to the ground.
    Flutter,
    /// It swells and bursts.
    Pop,
}
