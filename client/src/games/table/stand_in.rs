//! A bot can stand in for a player who is not at their keys, so that the table keeps moving.
//! In a game that has none, their opponent can claim the win.

use egui::{Align2, Rect, pos2, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::Phase;
use hordehall_shared::table::messages::{StandIn, TakeBack, Update};
use hordehall_shared::table::{Bot, Table};

use super::layout::{BUTTON_HEIGHT, BUTTONS_Y, CENTRE};
use super::scene::TableScene;
use super::shortcut::Shortcut;
use crate::art::palette::ORANGE;
use crate::game_screen::RoomContext;
use crate::input::{KeyCode, PadButton};
use crate::ui::BODY;

const LET_BOT_PLAY: Shortcut = Shortcut::named("L", &[KeyCode::KeyL]).with_pad(PadButton::Up);

/// Offers to take our seat back from a bot, or to give an idle player's seat to one.
pub(super) fn show<T: Table>(scene: &mut TableScene<'_, T>, update: &Update) {
    let context = scene.context;
    let Some(own_seat) = context.seat else {
        return;
    };
    if context.room.phase != Phase::Playing {
        return;
    }

    if update.stood_in.contains(&own_seat) {
        offer_to_take_back(scene);
    } else if update.idle
        && let Some(idle_seat) = update.waiting_for
    {
        if idle_seat == own_seat {
            warn_of_bot(scene);
        } else if may_give_to_bot(context, update, idle_seat) {
            offer_bot(scene, idle_seat);
        }
    }
}

fn offer_to_take_back<T: Table>(scene: &mut TableScene<'_, T>) {
    let text = "A bot plays for you. I am back!";
    if scene.primary_button(button_rect(), text, Shortcut::ENTER) {
        scene.context.send_to_game(&TakeBack);
    }
}

fn warn_of_bot<T: Table>(scene: &TableScene<'_, T>) {
    if scene.context.room.players() > 1 {
        let text = match T::Bot::STAND_IN {
            Some(_) => "The others can now let a bot play for you",
            None => "Your opponent can now claim the win",
        };
        scene.outlined_text(pos2(CENTRE.x, 52.0), text, BODY, ORANGE);
    }
}

/// The room's owner decides. While the owner is away too, any player may.
fn may_give_to_bot(context: &RoomContext<'_>, update: &Update, idle_seat: Seat) -> bool {
    let is_away = |seat| seat == idle_seat || update.stood_in.contains(&seat);
    context.is_owner() || context.room.owner.is_none_or(is_away)
}

fn offer_bot<T: Table>(scene: &mut TableScene<'_, T>, idle_seat: Seat) {
    let name = scene.context.name_of(idle_seat);
    let text = match T::Bot::STAND_IN {
        Some(_) => format!("Let a bot play for {name}"),
        None => format!("Claim the win from {name}"),
    };
    if scene.button(button_rect(), &text, LET_BOT_PLAY) {
        scene.context.send_to_game(&StandIn(idle_seat));
    }
}

fn button_rect() -> Rect {
    Align2::CENTER_CENTER.anchor_size(pos2(CENTRE.x, BUTTONS_Y), vec2(230.0, BUTTON_HEIGHT))
}
