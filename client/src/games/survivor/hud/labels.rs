//! This module draws the text that follows things in the world: heroes' names and pickups'
//! captions.

use egui::{Align2, Color32, Rect, vec2};

use super::canvas::HudCanvas;
use crate::art::palette::{self, ASH};
use crate::games::survivor::world::Effects;

/// These heights are in the world's pixels, above the centre of what is named.
const NAME_HEIGHT: f32 = 11.0;
const CAPTION_START_HEIGHT: f32 = 28.0;
const CAPTION_RISE: f32 = 20.0;

/// Two labels may overlap by this much, as a line of text is taller than its letters.
const ALLOWED_OVERLAP: f32 = 4.0;

/// This is a group of labels, in which one is left out rather than printed over an earlier one.
#[derive(Default)]
pub(super) struct Labels {
    taken: Vec<Rect>,
}

impl Labels {
    pub(super) fn draw(
        &mut self,
        canvas: &HudCanvas<'_>,
        place: Rect,
        text: &str,
        colour: Color32,
    ) {
        let letters = place.shrink2(vec2(0.0, ALLOWED_OVERLAP));
        if self.taken.iter().any(|other| other.intersects(letters)) {
            return;
        }
        self.taken.push(place);
        canvas.text(place.center(), Align2::CENTER_CENTER, text, colour);
    }
}

pub(super) fn draw_names(canvas: &HudCanvas<'_>) {
    let mut labels = Labels::default();
    for hero in &canvas.scene.heroes {
        let name = canvas.context.name_of(hero.seat);
        let above_head = canvas.project(hero.at, NAME_HEIGHT);
        let place = Align2::CENTER_BOTTOM.anchor_size(above_head, canvas.text_size(name));
        let colour = if hero.view.present {
            palette::player(hero.seat)
        } else {
            ASH
        };
        labels.draw(canvas, place, name, colour);
    }
}

pub(super) fn draw_captions(canvas: &HudCanvas<'_>, effects: &Effects) {
    for (caption, animation) in effects.captions() {
        let height = CAPTION_START_HEIGHT + animation.progress * CAPTION_RISE;
        let at = canvas.project(animation.at.into(), height);
        canvas.text(at, Align2::CENTER_BOTTOM, &caption.text, caption.colour);
    }
}
