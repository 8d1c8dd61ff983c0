//! Each game draws itself and turns a player's keys into its messages.
//!
//! The turn-based games share one screen, `table`, and add only their boards to it.

pub(crate) mod chess;
pub(crate) mod greed;
pub(crate) mod survivor;
pub(crate) mod table;
pub(crate) mod uno;
