//! Someone who watches a table is shown how to get into its game.

use egui::{Rect, vec2};
use hordehall_shared::protocol::{ClientMessage, Phase};
use hordehall_shared::table::Table;

use super::controls::{CONFIRM, NUDGE};
use super::scene::TableScene;
use crate::art::palette::MIST;
use crate::ui::BODY;

/// Shows the quickest way in at `place`, and under it what else will happen or can be asked for.
pub(super) fn show<T: Table>(scene: &mut TableScene<'_, T>, place: Rect, next_chance: &str) {
    let context = scene.context;
    if context.seat.is_some() || context.room.phase != Phase::Playing {
        return;
    }
    if context.can_take_seat() {
        if scene.primary_button(place, "Join game", CONFIRM) {
            context.join_game();
        }
        return;
    }

    let mut place = place;
    if let Some(&seat) = context.party().may_take_over.first() {
        if scene.primary_button(
            place,
            &format!("Take over from {}", context.name_of(seat)),
            CONFIRM,
        ) {
            context.send(ClientMessage::TakeOver { seat });
        }
        place = place.translate(vec2(0.0, place.height() + 2.0));
    }
    if !context.may_ask_to_join() {
        scene.outlined_text(
            place.center(),
            &format!("You join {next_chance}"),
            BODY,
            MIST,
        );
    } else if scene.button(place, &format!("Join {next_chance}"), NUDGE) {
        context.join_game();
    }
}
