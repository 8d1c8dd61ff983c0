//! This module gives the menus their look, and holds the pieces that every screen is built from.

mod assets;
mod buttons;
mod containers;
mod fields;
mod focus;
mod layout;
mod text;
mod theme;
mod toasts;

pub(crate) use assets::Assets;
pub(crate) use buttons::{
    cancel_button, clicked_once, default_button, drop_down, primary_button, tab, wide_button,
};
pub(crate) use containers::{Anchor, CENTRE, alert, confirm, dialog, framed, overlay_text, panel};
pub(crate) use fields::{focus_and_select_all, progress_bar, submitted, text_field};
pub(crate) use focus::{guide_arrows, nothing_has_focus, show_focus, take_escape, take_key};
pub(crate) use layout::{
    BACKDROP_SIZE, MIN_SCREEN_SIZE, button_row, from_right, full_width, largest_scale, list,
    list_height, split_row,
};
pub(crate) use text::{dim_label, error_label, fits, heading, outlined_text, shortened, two_tone};
pub(crate) use theme::{BODY, FALLBACK_SCALE, HUGE, LARGE};
pub(crate) use toasts::Toasts;
