//! This module draws the text that follows things in the world: heroes' names, elites' traits and
//! pickups' captions.

use egui::{Align2, Color32, Rect, Vec2, vec2};

use super::canvas::HudCanvas;
use crate::art::palette::{self, ASH, GOLD};
use crate::game_screen::reactions;
use crate::games::survivor::world::Effects;
use crate::ui::Brush;

/// These heights are in the world's pixels, above the centre of what is named.
const NAME_HEIGHT: f32 = 11.0;
const TRAITS_HEIGHT: f32 = 17.0;
const CAPTION_START_HEIGHT: f32 = 28.0;
const CAPTION_RISE: f32 = 20.0;

const HERO_SIZE: Vec2 = vec2(18.0, 18.0);
/// Two labels may overlap by this much, as a line of text is taller than its letters.
const ALLOWED_OVERLAP: f32 = 4.0;
const STACKING_STEP: f32 = 5.0;
/// A name is moved up by this many steps at most. Any higher, it would not be seen as its hero's.
const MAX_STACKING_STEPS: usize = 10;

/// In a larger team, a tower of names would hide the fight.
const MAX_STACKED_NAMES: usize = 4;

/// This is a group of labels, in which one is left out rather than printed over an earlier one.
#[derive(Default)]
pub(super) struct Labels {
    taken: Vec<Rect>,
}

impl Labels {
    fn is_taken(&self, place: Rect) -> bool {
        let letters = place.shrink2(vec2(0.0, ALLOWED_OVERLAP));
        self.taken.iter().any(|other| other.intersects(letters))
    }

    /// Moves a place up until it is free, as far as it may go.
    fn free_place(&self, mut place: Rect) -> Rect {
        for _ in 0..MAX_STACKING_STEPS {
            if self.is_taken(place) {
                place = place.translate(vec2(0.0, -STACKING_STEP));
            }
        }
        place
    }

    pub(super) fn draw(
        &mut self,
        canvas: &HudCanvas<'_>,
        place: Rect,
        text: &str,
        colour: Color32,
    ) {
        if self.is_taken(place) {
            return;
        }
        self.taken.push(place);
        canvas.text(place.center(), Align2::CENTER_CENTER, text, colour);
    }
}

/// A name that would lie over another goes above it, so that a few heroes side by side all have
/// theirs. The fallen come first, as they need finding.
pub(super) fn draw_names(canvas: &HudCanvas<'_>) {
    // No name may hide the hero that the camera follows.
    let middle = canvas.project(canvas.scene.camera, 0.0);
    let mut labels = Labels {
        taken: vec![Rect::from_center_size(middle, HERO_SIZE)],
    };
    let mut heroes: Vec<_> = canvas.scene.heroes.iter().collect();
    heroes.sort_by_key(|hero| hero.view.health > 0);
    let is_small_team = heroes.len() <= MAX_STACKED_NAMES;
    for hero in heroes {
        let name = canvas.context.name_of(hero.seat);
        let above_head = canvas.project(hero.at, NAME_HEIGHT);
        let mut place = Align2::CENTER_BOTTOM.anchor_size(above_head, canvas.text_size(name));
        if is_small_team || hero.view.health == 0 {
            place = labels.free_place(place);
        }
        let colour = if hero.view.present {
            palette::player(hero.seat)
        } else {
            ASH
        };
        labels.draw(canvas, place, name, colour);
    }
}

pub(super) fn draw_traits(canvas: &HudCanvas<'_>) {
    let scene = canvas.scene;
    let mut labels = Labels::default();
    for elite in &scene.latest.elites {
        let Ok(place) = scene
            .enemies
            .binary_search_by_key(&elite.id, |enemy| enemy.id)
        else {
            continue;
        };
        let traits: Vec<&str> = elite
            .traits
            .pick(&scene.setup.traits)
            .map(String::as_str)
            .collect();
        let text = traits.join(", ");
        let above = canvas.project(scene.enemies[place].at, TRAITS_HEIGHT);
        let place = Align2::CENTER_BOTTOM.anchor_size(above, canvas.text_size(&text));
        labels.draw(canvas, place, &text, GOLD);
    }
}

pub(super) fn draw_reactions(canvas: &HudCanvas<'_>) {
    let brush = Brush::new(canvas.frame.assets, &canvas.painter);
    for hero in &canvas.scene.heroes {
        let centre = canvas.project(hero.at, NAME_HEIGHT) - vec2(0.0, 26.0);
        reactions::draw_bubble(&brush, canvas.frame, canvas.context, hero.seat, centre);
    }
}

pub(super) fn draw_captions(canvas: &HudCanvas<'_>, effects: &Effects) {
    let mut labels = Labels::default();
    for (caption, animation) in effects.captions() {
        let height = CAPTION_START_HEIGHT + animation.progress * CAPTION_RISE;
        let at = canvas.project(animation.at.into(), height);
        let place = Align2::CENTER_BOTTOM.anchor_size(at, canvas.text_size(&caption.text));
        labels.draw(
            canvas,
            labels.free_place(place),
            &caption.text,
            caption.colour,
        );
    }
}
