//! Uno on screen.

mod cards;
mod hand;
mod middle;
mod words;

use egui::{Rect, pos2, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::uno::{Action, Colour, Event, Stage, Uno, View};

use crate::art::palette::*;
use crate::games::table::{self, BUTTONS_Y, Board, CENTRE, Shortcut};
use crate::input::{KeyCode, PadButton};
use crate::sound::Sound;
use crate::ui::BODY;
use hand::Hand;

type Scene<'a> = table::Scene<'a, Uno>;

/// Seconds to look at a drawn card that cannot be played. The server waits for our answer either
/// way, so that it does not tell the others which it was.
const LOOK_AT_DRAWN: f32 = 0.7;

#[derive(Default)]
pub(crate) struct UnoBoard {
    hand: Hand,
}

impl Board for UnoBoard {
    type Game = Uno;

    fn rules(view: &View) -> Vec<(&'static str, String)> {
        words::rules(view.rules)
    }

    fn sound(event: &Event) -> Option<Sound> {
        match event {
            Event::Dealt { .. } | Event::Played { .. } | Event::Drew { .. } | Event::Reshuffled => {
                Some(Sound::Card)
            }
            Event::CalledUno { .. } => Some(Sound::Pickup),
            Event::Caught { .. } | Event::Challenged { .. } => Some(Sound::Hurt),
            Event::WentOut { .. } => Some(Sound::LevelUp),
            _ => None,
        }
    }

    fn standing(scene: &Scene<'_>, seat: Seat) -> String {
        let cards = scene
            .view
            .players
            .get(seat.index())
            .map_or(0, |player| usize::from(player.cards));
        let cards =
            hordehall_shared::text::count(cards.saturating_sub(on_their_way(scene, seat)), "card");
        match scene
            .before
            .players
            .get(seat.index())
            .map_or(0, |player| player.total)
        {
            0 => cards,
            total => format!("{cards}, {total}"),
        }
    }

    fn show(&mut self, scene: &mut Scene<'_>) -> Option<Action> {
        let drew = middle::draw(scene).then_some(Action::Draw);
        draw_calls(scene);
        let played = self.hand.show(scene).map(Action::Play);
        middle::draw_event(scene, self.hand.played_from());
        if scene.events.is_empty() {
            let (text, ours) = words::prompt(scene.view, scene.context);
            scene.prompt(&text, if ours { GOLD } else { BONE });
        }

        let view = scene.view;
        let has_no_choice =
            view.playable().next().is_none() && scene.settled_for > Some(LOOK_AT_DRAWN);
        let chosen = [
            buttons(scene),
            choose_colour(scene),
            drew,
            has_no_choice.then_some(Action::Keep),
        ];
        // A card that does not fit is sent all the same, as the server answers with the reason.
        chosen
            .into_iter()
            .flatten()
            .find(|&action| view.allows(action))
            .or(played)
    }
}

/// How many of a seat's cards have not been seen to arrive yet.
fn on_their_way(scene: &Scene<'_>, to: Seat) -> usize {
    let net = |event: &Event| match *event {
        Event::Drew { seat, count } if seat == to => isize::from(count),
        _ => 0,
    };
    // Under classroom rules a drawn card can be played at once, and never be in the view's hand.
    let gone_again = scene
        .events
        .iter()
        .skip(1)
        .filter(|event| matches!(event, Event::Played { seat, .. } if *seat == to));
    usize::try_from(scene.events.iter().map(net).sum::<isize>() - gone_again.count() as isize)
        .unwrap_or(0)
}

/// A tag on the plate of whoever has called Uno, or should have.
fn draw_calls(scene: &Scene<'_>) {
    for (seat, player) in Seat::all().zip(&scene.view.players) {
        let (text, colour) = match (player.called_uno, scene.view.exposed == Some(seat)) {
            _ if player.cards == 0 => continue,
            (true, _) => ("UNO!", GOLD),
            (false, true) => ("no call!", ORANGE),
            (false, false) => continue,
        };
        let place = scene.place_of(seat);
        let at = if place.y > CENTRE.y + 80.0 {
            place + vec2(104.0, 0.0)
        } else {
            place + vec2(0.0, 26.0)
        };
        scene.tile(Rect::from_center_size(at, vec2(46.0, 15.0)), INK);
        scene.tile(Rect::from_center_size(at, vec2(44.0, 13.0)), colour);
        scene.print(at, egui::Align2::CENTER_CENTER, text, BODY, INK);
    }
}

fn buttons(scene: &mut Scene<'_>) -> Option<Action> {
    let view = scene.view;
    let draw = if view.owed > 0 {
        format!("Draw {}", view.owed)
    } else {
        "Draw a card".into()
    };
    let moves = [
        (
            Action::Draw,
            draw,
            Shortcut("D", &[KeyCode::KeyD], Some(PadButton::X)),
        ),
        (
            Action::Keep,
            "Keep it".into(),
            Shortcut("K", &[KeyCode::KeyK, KeyCode::KeyD], Some(PadButton::X)),
        ),
        (
            Action::Challenge,
            "Challenge".into(),
            Shortcut("C", &[KeyCode::KeyC], Some(PadButton::Y)),
        ),
    ];
    let moves: Vec<_> = moves
        .into_iter()
        .filter(|(action, ..)| view.allows(*action))
        .map(Some)
        .collect();
    let mut chosen = scene.offer(&moves, view.playable().next().is_none());

    // In places of their own, so that no other button moves under the pointer when they come.
    for (action, text, shortcut, x) in [
        (
            Action::CallUno,
            "Uno!",
            Shortcut("U", &[KeyCode::KeyU], Some(PadButton::RightBumper)),
            428.0,
        ),
        (
            Action::Catch,
            "Catch!",
            Shortcut("X", &[KeyCode::KeyX], Some(PadButton::LeftBumper)),
            58.0,
        ),
    ] {
        let place = Rect::from_center_size(pos2(x, 244.0), vec2(88.0, 26.0));
        if view.allows(action) && scene.allows(action) && scene.button(place, text, shortcut, true)
        {
            chosen = Some(action);
        }
    }
    chosen
}

fn choose_colour(scene: &Scene<'_>) -> Option<Action> {
    const KEYS: [Shortcut; 4] = [
        Shortcut("1", &[KeyCode::Digit1, KeyCode::KeyR], Some(PadButton::B)),
        Shortcut("2", &[KeyCode::Digit2, KeyCode::KeyY], Some(PadButton::Y)),
        Shortcut("3", &[KeyCode::Digit3, KeyCode::KeyG], Some(PadButton::A)),
        Shortcut("4", &[KeyCode::Digit4, KeyCode::KeyB], Some(PadButton::X)),
    ];
    if scene.view.stage != Stage::Naming
        || scene.view.viewer != Some(scene.view.turn)
        || !scene.is_ready()
    {
        return None;
    }
    let mut chosen = None;
    for ((colour, key), nth) in Colour::ALL.into_iter().zip(KEYS).zip(0u8..) {
        let button = Rect::from_center_size(
            pos2(CENTRE.x + (f32::from(nth) - 1.5) * 80.0, BUTTONS_Y + 3.0),
            vec2(74.0, 24.0),
        );
        let region = scene.region(button, colour.name());
        scene.tile(
            button.expand(1.0),
            if region.hovered() { BONE } else { INK },
        );
        scene.tile(button, cards::paint(colour));
        cards::draw_mark(
            scene,
            colour,
            button.left_center() + vec2(10.0, 0.0),
            1.0,
            INK,
        );
        scene.print(
            button.center() + vec2(7.0, 0.0),
            egui::Align2::CENTER_CENTER,
            &format!("{} ({})", colour.name(), scene.name_of(key)),
            BODY,
            INK,
        );
        if region.clicked() || scene.pressed(key) {
            chosen = Some(Action::Name(colour));
        }
    }
    chosen
}
