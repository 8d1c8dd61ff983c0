//! The HUD is the text, bars and cards over a match. [`Hud::show`] gives their order.

mod arrows;
mod build_icons;
mod canvas;
mod card_face;
mod cards;
mod hints;
mod labels;
mod minimap;
mod progress;
mod team_list;
mod tutorial;
mod vitals;

use egui::{Align2, Area, Rect, RichText, Sense, Vec2, vec2};
use hordehall_link::survivor::Scene;
use hordehall_shared::protocol::{ClientMessage, Phase};
use hordehall_shared::survivor::{Input, Pick};

use super::camera::Camera;
use super::world::Effects;
use crate::art::palette::ORANGE;
use crate::frame::Frame;
use crate::game_screen::{RoomContext, reactions};
use crate::input::PadButton;
use crate::ui::{self, Anchor};
use canvas::HudCanvas;
use cards::UpgradeCards;
use tutorial::Tutorial;

/// The vitals take up this much of the top left corner. The team list makes it taller.
const VITALS_SIZE: Vec2 = vec2(160.0, 58.0);
/// The other parts take this much of the top edge, which arrows keep clear of.
const CLOCK_WIDTH: f32 = 184.0;
const SCORE_SIZE: Vec2 = vec2(140.0, 43.0);
const MINIMAP_SIZE: Vec2 = vec2(82.0, 95.0);
/// The reactions show for this long after the pointer has moved.
const POINTER_SECONDS: f32 = 2.0;

/// This holds what the HUD remembers from one frame to the next.
#[derive(Default)]
pub(super) struct Hud {
    cards: UpgradeCards,
    tutorial: Tutorial,
}

impl Hud {
    /// Returns the card that the player has picked, until the server has taken it.
    pub(super) fn pick(&self) -> Option<Pick> {
        self.cards.pick()
    }

    /// Lets the tutorial see what the player does. After its last lesson it turns the hints off.
    pub(super) fn advance_tutorial(
        &mut self,
        frame: &mut Frame<'_>,
        context: &RoomContext<'_>,
        scene: &Scene,
        input: Input,
    ) {
        if frame.preferences.hints && context.seat.is_some() {
            let tick = scene.latest.status.tick;
            self.tutorial.advance(input, tick, frame.preferences);
        }
    }

    pub(super) fn show(
        &mut self,
        frame: &Frame<'_>,
        context: &RoomContext<'_>,
        scene: &Scene,
        camera: Camera,
        effects: &Effects,
        has_keys: bool,
    ) {
        let canvas = &HudCanvas::new(frame, context, scene, camera);
        labels::draw_captions(canvas, effects);

        let mut top_left_panel = Rect::from_min_size(canvas.view.min, VITALS_SIZE);
        let plays_alone = scene.heroes.len() <= 1 && context.seat.is_some();
        if !plays_alone {
            labels::draw_names(canvas);
            top_left_panel.extend_with(team_list::draw_team_list(canvas));
        }
        vitals::draw_vitals(canvas);
        progress::draw_progress(canvas);
        minimap::draw_minimap(canvas);
        if context.room.unsaved {
            show_unsaved_warning(frame);
        }

        let cards_top = self.cards.show(canvas, has_keys);
        let view = canvas.view;
        let panels = [
            top_left_panel,
            Align2::CENTER_TOP.anchor_size(
                view.center_top(),
                vec2(CLOCK_WIDTH, progress::height(canvas)),
            ),
            Align2::RIGHT_TOP.anchor_size(view.right_top(), SCORE_SIZE),
            Align2::RIGHT_TOP.anchor_size(view.right_top(), MINIMAP_SIZE),
        ];
        arrows::draw_arrows(canvas, &panels, cards_top);
        labels::draw_reactions(canvas);
        if context.room.phase == Phase::Playing {
            hints::draw_hint(canvas, &self.tutorial, cards_top);
            show_reactions(canvas);
            if context.can_take_seat() {
                show_take_seat_button(frame, context);
            }
        }
    }
}

/// A match is played by keys, so the buttons show only to someone who reaches for them.
fn show_reactions(canvas: &HudCanvas<'_>) {
    let frame = canvas.frame;
    let has_pointer = frame
        .egui
        .input(|input| input.pointer.time_since_last_movement() < POINTER_SECONDS);
    if !has_pointer && !frame.gamepad.is_down(PadButton::LeftTrigger) {
        return;
    }
    let corner =
        canvas.view.right_top() + vec2(-6.0 - reactions::STRIP_SIZE.x, MINIMAP_SIZE.y + 14.0);
    let area = Area::new("reactions".into())
        .fixed_pos(corner.round())
        .fade_in(false);
    area.show(frame.egui, |ui| {
        let (place, _) = ui.allocate_exact_size(reactions::STRIP_SIZE, Sense::hover());
        reactions::show_strip(ui, frame, canvas.context, place.min);
    });
}

fn show_unsaved_warning(frame: &Frame<'_>) {
    let anchor = Anchor::new(Align2::RIGHT_BOTTOM, Vec2::ZERO);
    let text = RichText::new("Not saved").color(ORANGE);
    ui::overlay_text(frame.egui, "unsaved", anchor, text);
}

fn show_take_seat_button(frame: &Frame<'_>, context: &RoomContext<'_>) {
    let area = Area::new("join game".into()).anchor(Align2::RIGHT_BOTTOM, vec2(-6.0, -24.0));
    let button = area.show(frame.egui, |ui| ui::primary_button(ui, "Join game"));
    if button.inner.clicked() {
        context.send(ClientMessage::TakeSeat);
    }
}
