//! This module gives the menus their look, and holds the pieces that every screen is built from.

mod assets;
mod bevel;
mod brush;
mod buttons;
mod containers;
mod fields;
mod focus;
mod fonts;
mod layout;
mod on_screen_keyboard;
mod ornament_time;
mod right_to_left;
mod shapes;
mod stage;
mod text;
mod theme;
mod tiles;
mod toasts;

pub(crate) use assets::Assets;
pub(crate) use brush::Brush;
pub(crate) use buttons::{
    big_button, cancel_button, clicked_once, default_button, drop_down, primary_button, switch,
    tab, wide_button,
};
pub(crate) use containers::{
    Anchor, CENTRE, alert, confirm, dialog, framed, inform, overlay_text, panel,
};
pub(crate) use fields::{dropped_paths, focus_and_select_all, progress_bar, submitted, text_field};
pub(crate) use focus::{
    guide_arrows, move_focus, nothing_has_focus, press_focused, scroll_by_arrows, show_focus,
    take_escape, take_key,
};
pub(crate) use fonts::FALLBACK_SCALE;
pub(crate) use layout::{
    BACKDROP_SIZE, LIST_MARGINS, MIN_SCREEN_SIZE, button_row, from_right, full_width, has_changed,
    is_due, largest_scale, list, list_height, split_row,
};
pub(crate) use on_screen_keyboard::OnScreenKeyboard;
pub(crate) use ornament_time::{ornament_time, set_ornament_time};
pub(crate) use shapes::tessellate;
pub(crate) use stage::{Stage, on_stage, stage};
pub(crate) use text::{
    dim_label, error_label, fits, heading, in_short, outlined_text, shortened, two_tone, wrap,
};
pub(crate) use theme::{BODY, HUGE, LARGE, make_buttons_gold};
pub(crate) use tiles::{Tile, TileLook, draw_emblem, tile_width};
pub(crate) use toasts::Toasts;
