//! This is the screen that every turn-based game shares: seats, timer, log and rules.
//!
//! A new game implements [`Board`], and adds its [`entry`] to the list in `app/games.rs`. Start
//! with the documentation of [`Board`], and then that of [`TableScene`], which a board draws with.

mod board;
mod buttons;
mod captions;
mod controls;
mod drawing;
mod latecomer;
mod layout;
mod log;
mod plates;
mod playback;
mod scene;
mod screen;
mod sidebar;
mod waiting;

pub(crate) use board::{Board, Paragraph};
pub(crate) use buttons::{ActionButton, ButtonStyle};
pub(crate) use controls::{CONFIRM, HINT, LET_BOT_PLAY, NEXT, NUDGE, PREVIOUS, RULES};
pub(crate) use drawing::{draw_felt, ease_out};
pub(crate) use layout::{BUTTONS_Y, CENTRE, PLAY_WIDTH, offset_in_row};
pub(crate) use log::Log;
pub(crate) use scene::TableScene;
pub(crate) use screen::entry;
