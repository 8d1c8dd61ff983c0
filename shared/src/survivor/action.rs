//! An action is a way to attack. The rules fire by it, and a window draws by it.

use serde::{Deserialize, Serialize};

/// `content/weapons.toml` says what each action does with its figures.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Orbit,
    Pierce,
    Chain,
    Aura,
    Lob,
    Trail,
    Burst,
    Sweep,
    Beam,
    Return,
    Bounce,
    Mine,
    Turret,
    Pool,
}

/// A look says how an attack is drawn and heard. What it leaves out is as is usual for the action.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    pub sprite: Option<String>,
    /// This is the name of a colour in the window's palette.
    pub colour: Option<String>,
    /// This is the name of one of the window's sounds.
    pub sound: Option<String>,
}
