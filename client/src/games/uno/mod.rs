//! This is the board of Uno.

mod buttons;
mod cards;
mod controls;
mod events;
mod hand;
mod open_hands;
mod pictures;
mod piles;
mod swapping;
mod words;

use egui::{Align2, Color32, Rect, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::text;
use hordehall_shared::uno::{self, Action, Event, Length, Uno, View};

use crate::art::palette::{BONE, GOLD, INK, ORANGE};
use crate::game_screen::OptionsLayout;
use crate::games::table::{Board, CENTRE, Paragraph, TableScene};
use crate::profile::Control;
use crate::sound::Sound;
use crate::ui::{BODY, Brush};
use hand::Hand;
use swapping::SwapChooser;

/// A drawn card that cannot be played is kept for us after so long a look at it.
///
/// The server waits for our answer either way, so that it does not tell the others which it was.
const AUTO_KEEP_SECONDS: f32 = 0.7;

#[derive(Default)]
pub(crate) struct UnoBoard {
    hand: Hand,
    swap_chooser: SwapChooser,
}

impl Board for UnoBoard {
    type Game = Uno;

    const NEXT_CHANCE_TO_JOIN: &'static str = "at the next hand";
    const BLURB: &'static str = "Be the first to get rid of your cards. For 2 to 10 players.";
    const OPTIONS: OptionsLayout = OptionsLayout {
        pictured: uno::RULES_OPTION,
        draw_choice: pictures::draw_choice,
        describe_choice: pictures::describe_choice,
        favourite: None,
        in_view: &[
            uno::LENGTH_OPTION,
            uno::SEVEN_ZERO_OPTION,
            uno::JUMP_IN_OPTION,
        ],
    };
    const CONTROLS: &'static [Control] = controls::ALL;

    fn draw_cover(brush: &Brush<'_>, place: Rect) {
        pictures::draw_cover(brush, place);
    }

    fn draw_moment(brush: &Brush<'_>, place: Rect, view: &View) {
        pictures::draw_moment(brush, place, view);
    }

    fn rules(view: &View) -> Vec<Paragraph> {
        words::rules(view.rules)
    }

    fn sound(event: &Event) -> Option<Sound> {
        match event {
            Event::Dealt { .. } | Event::Played { .. } | Event::Drew { .. } | Event::Reshuffled => {
                Some(Sound::Card)
            }
            Event::Swapped { .. } | Event::HandsPassed => Some(Sound::Card),
            Event::CalledUno { .. } | Event::JumpedIn { .. } => Some(Sound::Pickup),
            Event::Caught { .. } | Event::Challenged { .. } => Some(Sound::Hurt),
            Event::WentOut { .. } => Some(Sound::LevelUp),
            _ => None,
        }
    }

    fn plate_text(scene: &TableScene<'_, Uno>, seat: Seat) -> String {
        let player = scene.view.players.get(seat.index());
        let held = player.map_or(0, |player| usize::from(player.cards));
        let arrived = held.saturating_sub(hand::cards_on_their_way(scene, seat));
        text::count(arrived, "card")
    }

    fn plate_score(scene: &TableScene<'_, Uno>, seat: Seat) -> Option<String> {
        let total = scene.view_before.players.get(seat.index())?.total;
        match scene.view.rules.length {
            Length::ToPoints(target) => Some(format!("{total}/{target}")),
            Length::Hands(_) => (total > 0).then(|| text::count(total as usize, "point")),
        }
    }

    fn show(&mut self, scene: &mut TableScene<'_, Uno>) -> Option<Action> {
        let revealed = open_hands::revealed(scene);
        let clicked_draw_pile = revealed.is_none() && piles::show(scene);
        draw_call_tags(scene);
        let picked_card = self.hand.show(scene);
        match revealed {
            Some(hands) => open_hands::draw(scene, hands),
            None => events::draw(scene, self.hand.played_from()),
        }
        draw_prompt(scene);

        let requests = [
            buttons::show_actions(scene),
            buttons::show_colours(scene),
            self.swap_chooser.show(scene),
            clicked_draw_pile.then_some(Action::Draw),
            is_time_to_keep(scene).then_some(Action::Keep),
        ];
        for action in requests.into_iter().flatten() {
            if scene.view.allows(action) {
                return Some(action);
            }
        }
        // A card that does not fit is sent all the same, as the server answers with the reason.
        picked_card.map(|card| hand::action_for(scene.view, card))
    }
}

fn is_time_to_keep(scene: &TableScene<'_, Uno>) -> bool {
    let can_play = scene.view.playable().next().is_some();
    let has_looked = scene
        .seconds_since_last_event
        .is_some_and(|seconds| seconds > AUTO_KEEP_SECONDS);
    has_looked && !can_play
}

fn draw_prompt(scene: &TableScene<'_, Uno>) {
    let view = scene.view;
    if !scene.is_animating()
        && let Some(text) = words::prompt(view, scene.context)
    {
        let is_our_turn = scene.context.is_you(view.turn);
        scene.prompt(&text, if is_our_turn { GOLD } else { BONE });
    }
}

/// Puts a tag by the plate of whoever has called Uno, or should have.
fn draw_call_tags(scene: &TableScene<'_, Uno>) {
    for (seat, player) in Seat::all().zip(&scene.view.players) {
        if player.cards == 0 {
            continue;
        }
        if player.called_uno {
            draw_tag(scene, seat, "UNO!", GOLD);
        } else if scene.view.exposed == Some(seat) {
            draw_tag(scene, seat, "no call!", ORANGE);
        }
    }
}

fn draw_tag(scene: &TableScene<'_, Uno>, seat: Seat, text: &str, colour: Color32) {
    let plate = scene.seat_position(seat);
    let is_bottom_plate = plate.y > CENTRE.y + 80.0;
    let centre = if is_bottom_plate {
        plate + vec2(106.0, 0.0)
    } else if plate.y < 40.0 {
        plate + vec2(-54.0, 22.0)
    } else {
        plate + vec2(24.0, -23.0)
    };

    let tag = Rect::from_center_size(centre, vec2(44.0, 13.0));
    scene.fill_rounded(tag.expand(1.0), INK);
    scene.fill_rounded(tag, colour);
    scene.text(centre, Align2::CENTER_CENTER, text, BODY, INK);
}
