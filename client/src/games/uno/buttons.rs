//! These buttons are for every action other than playing a card.

use egui::{Align2, Rect, Vec2, pos2, vec2};
use hordehall_shared::uno::{Action, Colour, Stage, Uno};

use super::cards;
use super::controls::{CALL, CATCH, CHALLENGE, COLOURS, DRAW, JUMP_IN};
use crate::art::palette::{BONE, INK};
use crate::games::table::{
    ActionButton, BUTTONS_Y, ButtonStyle, CENTRE, TableScene, offset_in_row,
};
use crate::profile::Control;
use crate::ui::BODY;

const COLOUR_BUTTON_SIZE: Vec2 = vec2(74.0, 24.0);
const COLOUR_BUTTON_SPACING: f32 = 80.0;

/// A call has a place of its own, so that no other button moves under the pointer when it comes.
struct CallButton {
    action: Action,
    text: &'static str,
    control: Control,
    x: f32,
}

const CALL_BUTTONS: [CallButton; 2] = [
    CallButton {
        action: Action::CallUno,
        text: "Uno!",
        control: CALL,
        x: 428.0,
    },
    CallButton {
        action: Action::Catch,
        text: "Catch!",
        control: CATCH,
        x: 58.0,
    },
];

/// Shows the moves and calls that are legal now, and returns the one that was chosen.
pub(super) fn show_actions(scene: &mut TableScene<'_, Uno>) -> Option<Action> {
    let chosen_move = show_moves(scene);
    let chosen_call = show_calls(scene);
    chosen_call.or(chosen_move)
}

fn show_moves(scene: &mut TableScene<'_, Uno>) -> Option<Action> {
    let view = scene.view;
    let mut slots = Vec::new();
    let mut add_if_legal = |action, text: &str, control| {
        if view.allows(action) {
            slots.push(Some(ActionButton::new(action, text, control)));
        }
    };

    let draw_text = match view.owed {
        0 => "Draw a card".into(),
        owed => format!("Draw {owed}"),
    };
    add_if_legal(Action::Draw, &draw_text, DRAW);
    add_if_legal(Action::Keep, "Keep it", DRAW);
    add_if_legal(Action::Challenge, "Challenge", CHALLENGE);
    add_if_legal(Action::JumpIn, "Jump in!", JUMP_IN);

    let can_play = view.playable().next().is_some();
    let first_style = if can_play {
        ButtonStyle::Plain
    } else {
        ButtonStyle::Primary
    };
    scene.action_row(&slots, first_style)
}

fn show_calls(scene: &mut TableScene<'_, Uno>) -> Option<Action> {
    let mut chosen = None;
    for call in CALL_BUTTONS {
        if !scene.view.allows(call.action) || !scene.can_send(call.action) {
            continue;
        }
        let rect = Rect::from_center_size(pos2(call.x, 244.0), vec2(88.0, 26.0));
        if scene.primary_button(rect, call.text, call.control) {
            chosen = Some(call.action);
        }
    }
    chosen
}

/// Shows the four colours after we have played a wild card, and returns the naming of one.
pub(super) fn show_colours(scene: &TableScene<'_, Uno>) -> Option<Action> {
    let view = scene.view;
    let must_name = view.stage == Stage::Naming && view.viewer == Some(view.turn);
    if !must_name || !scene.can_move() {
        return None;
    }

    let mut chosen = None;
    for (index, colour) in Colour::ALL.into_iter().enumerate() {
        let x = CENTRE.x + offset_in_row(index, Colour::ALL.len(), COLOUR_BUTTON_SPACING);
        let rect = Rect::from_center_size(pos2(x, BUTTONS_Y + 3.0), COLOUR_BUTTON_SIZE);
        if colour_button(scene, rect, colour, COLOURS[index]) {
            chosen = Some(Action::Name(colour));
        }
    }
    chosen
}

fn colour_button(
    scene: &TableScene<'_, Uno>,
    rect: Rect,
    colour: Colour,
    control: Control,
) -> bool {
    let region = scene.click_region(rect, colour.name());
    let outline = if region.hovered() { BONE } else { INK };
    scene.fill_rounded(rect.expand(1.0), outline);
    scene.fill_rounded(rect, cards::screen_colour(colour));
    cards::draw_mark(scene, colour, rect.left_center() + vec2(10.0, 0.0), INK);

    let label = scene.frame.label(colour.name(), control);
    let label_centre = rect.center() + vec2(7.0, 0.0);
    scene.text(label_centre, Align2::CENTER_CENTER, &label, BODY, INK);

    region.clicked() || scene.pressed(control)
}
