//! A table that waits for someone can nudge them, and then let a bot stand in. In a game that has
//! none, their opponent can claim the win.

use std::time::Duration;

use egui::{Color32, Rect, pos2, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Phase, SignalKind};
use hordehall_shared::table::messages::{IDLE_AFTER, StandIn, TakeBack, Update};
use hordehall_shared::table::{Bot, Table};

use super::controls::{CONFIRM, LET_BOT_PLAY, NUDGE};
use super::layout::CENTRE;
use super::scene::TableScene;
use crate::art::palette::{GOLD, INK, MIST, ORANGE};
use crate::game_screen::RoomContext;
use crate::ui::{self, BODY};

const NUDGE_AFTER: Duration = Duration::from_secs(5);
const NUDGE_SHOWING_TIME: Duration = Duration::from_secs(3);
const NOTICE_Y: f32 = 66.0;

/// Shows in `place` what can be done about a wait that has lasted so long.
pub(super) fn show<T: Table>(
    scene: &mut TableScene<'_, T>,
    update: &Update,
    place: Rect,
    waited: Duration,
) {
    let context = scene.context;
    let Some(own_seat) = context
        .seat
        .filter(|_| context.room.phase == Phase::Playing)
    else {
        return;
    };
    if update.stood_in.contains(&own_seat) {
        if scene.primary_button(place, "A bot plays for you. I am back!", CONFIRM) {
            context.send_to_game(&TakeBack);
        }
        return;
    }

    let Some(awaited) = update
        .waiting_for
        .filter(|&seat| is_persons(context, update, seat))
    else {
        return;
    };
    if awaited == own_seat {
        tell_of_impatience(scene, update, own_seat);
    } else if update.idle && may_give_to_bot(context, update, awaited) {
        offer_bot(scene, place, awaited);
        if !scene.frame.gamepad.is_in_use() && scene.pressed(NUDGE) {
            context.send(ClientMessage::Nudge);
        }
    } else if waited >= NUDGE_AFTER {
        offer_nudge(scene, update, place, awaited, waited);
    }
}

fn is_persons(context: &RoomContext<'_>, update: &Update, seat: Seat) -> bool {
    let view = context.room.seats.get(seat.index());
    view.is_some_and(|view| view.bot.is_none()) && !update.stood_in.contains(&seat)
}

fn tell_of_impatience<T: Table>(scene: &TableScene<'_, T>, update: &Update, own_seat: Seat) {
    let mut signals = scene.context.signals(scene.frame.now, NUDGE_SHOWING_TIME);
    let nudge = signals.find(|(signal, _)| signal.kind == SignalKind::Nudge(own_seat));
    let (text, colour) = match (nudge, T::Bot::STAND_IN) {
        (Some((signal, _)), _) => (
            format!("{} nudges you: it is your turn!", signal.name),
            GOLD,
        ),
        _ if !update.idle || scene.context.room.players() == 1 => return,
        (None, Some(_)) => ("The others can now let a bot play for you".into(), ORANGE),
        (None, None) => ("Your opponent can now claim the win".into(), ORANGE),
    };

    let swing = (scene.seconds() * 14.0).sin() * 2.0;
    let band = Rect::from_center_size(
        pos2(CENTRE.x, NOTICE_Y),
        vec2(scene.width_of(&text, BODY) + 34.0, 20.0),
    );
    scene.fill_rounded(band, INK);
    scene.figure(
        "bell",
        band.left_center() + vec2(12.0 + swing, 0.0),
        1.0,
        Color32::WHITE,
    );
    scene.outlined_text(band.center() + vec2(10.0, 0.0), &text, BODY, colour);
}

fn offer_nudge<T: Table>(
    scene: &mut TableScene<'_, T>,
    update: &Update,
    place: Rect,
    awaited: Seat,
    waited: Duration,
) {
    let context = scene.context;
    let name = ui::shortened(
        scene.frame.egui,
        context.name_of(awaited),
        place.width() / 2.0,
    );
    if scene.button(place, &format!("Nudge {name}"), NUDGE) {
        context.send(ClientMessage::Nudge);
    }
    if T::Bot::STAND_IN.is_none() || update.timer.is_some() {
        return;
    }

    let who = match context.room.owner {
        Some(owner) if !may_give_to_bot(context, update, awaited) => context.name_of(owner),
        _ => "You",
    };
    let text = match IDLE_AFTER.saturating_sub(waited).as_secs() {
        0 => format!("{who} can let a bot take over"),
        seconds => format!("{who} can let a bot take over in {seconds} s"),
    };
    scene.outlined_text(place.center_bottom() + vec2(0.0, 8.0), &text, BODY, MIST);
}

/// The room's owner decides. While the owner is away too, any player may.
fn may_give_to_bot(context: &RoomContext<'_>, update: &Update, idle_seat: Seat) -> bool {
    let is_away = |seat| seat == idle_seat || update.stood_in.contains(&seat);
    context.is_owner() || context.room.owner.is_none_or(is_away)
}

fn offer_bot<T: Table>(scene: &mut TableScene<'_, T>, place: Rect, idle_seat: Seat) {
    let text = match T::Bot::STAND_IN {
        Some(_) => format!("Let a bot play for {}", scene.context.name_of(idle_seat)),
        None => "Claim the win".into(),
    };
    if scene.primary_button(place, &text, LET_BOT_PLAY) {
        scene.context.send_to_game(&StandIn(idle_seat));
    }
}
