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

use egui::{Align2, Area, Rect, RichText, Vec2, vec2};
use hordehall_link::survivor::Scene;
use hordehall_shared::protocol::{ClientMessage, Phase};
use hordehall_shared::survivor::{Input, Pick};

use super::camera::Camera;
use super::world::Effects;
use crate::art::palette::ORANGE;
use crate::frame::Frame;
use crate::game_screen::RoomContext;
use crate::ui::{self, Anchor};
use canvas::HudCanvas;
use cards::UpgradeCards;
use tutorial::Tutorial;

/// The vitals take up this much of the top left corner. The team list makes it taller.
const VITALS_SIZE: Vec2 = vec2(160.0, 58.0);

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
            top_left_panel.max.y = team_list::draw_team_list(canvas);
        }
        vitals::draw_vitals(canvas);
        progress::draw_progress(canvas);
        minimap::draw_minimap(canvas);
        if context.room.unsaved {
            show_unsaved_warning(frame);
        }

        let cards_top = self.cards.show(canvas, has_keys);
        arrows::draw_arrows(canvas, top_left_panel, cards_top);
        if context.room.phase == Phase::Playing {
            hints::draw_hint(canvas, &self.tutorial, cards_top);
            if context.can_take_seat() {
                show_take_seat_button(frame, context);
            }
        }
    }
}

fn show_unsaved_warning(frame: &Frame<'_>) {
    let anchor = Anchor::new(Align2::RIGHT_BOTTOM, Vec2::ZERO);
    let text = RichText::new("Not saved").color(ORANGE);
    ui::overlay_text(frame.egui, "unsaved", anchor, text);
}

fn show_take_seat_button(frame: &Frame<'_>, context: &RoomContext<'_>) {
    let area = Area::new("take a place".into()).anchor(Align2::RIGHT_BOTTOM, vec2(-6.0, -24.0));
    let button = area.show(frame.egui, |ui| ui::primary_button(ui, "Take a place"));
    if button.inner.clicked() {
        context.send(ClientMessage::TakeSeat);
    }
}
