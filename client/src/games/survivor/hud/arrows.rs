//! Arrows at the edge of the view point to the bosses and heroes that are out of sight.

use egui::{Color32, Pos2, Rect, Shape, Stroke, Vec2};
use hordehall_link::survivor::HeroActor;
use hordehall_shared::survivor::space::Point;

use super::canvas::HudCanvas;
use super::labels::Labels;
use crate::art::palette::{self, DANGER, INK};

const ARROW_LENGTH: f32 = 10.0;
const ARROW_HALF_WIDTH: f32 = 5.0;
/// An arrow's tip stays this far inside the view.
const EDGE_MARGIN: f32 = 5.0;
/// The hint takes this much room above the cards.
const HINT_HEIGHT: f32 = 20.0;
/// A label stays this far from its arrow, and from the edge of the view.
const LABEL_GAP: f32 = 3.0;

struct Arrows<'a> {
    canvas: &'a HudCanvas<'a>,
    top_left_panel: Rect,
    cards_top: f32,
    labels: Labels,
}

/// Draws the arrows, clear of the panel in the top left corner and of the cards.
pub(super) fn draw_arrows(canvas: &HudCanvas<'_>, top_left_panel: Rect, cards_top: f32) {
    let scene = canvas.scene;
    let mut arrows = Arrows {
        canvas,
        top_left_panel,
        cards_top,
        labels: Labels::default(),
    };

    // Where labels collide the earlier one shows, so bosses come first, and then the fallen.
    for boss in &scene.latest.bosses {
        arrows.point_to(boss.at.into(), "Boss", DANGER);
    }
    let present = scene.heroes.iter().filter(|hero| hero.view.present);
    let mut heroes: Vec<&HeroActor> = present.collect();
    heroes.sort_by_key(|hero| hero.view.health > 0);
    for hero in heroes {
        let name = canvas.context.name_of(hero.seat);
        let colour = palette::player(hero.seat);
        if hero.view.health == 0 {
            arrows.point_to(hero.at, &format!("Help {name}!"), colour);
        } else {
            arrows.point_to(hero.at, name, colour);
        }
    }
}

impl Arrows<'_> {
    /// Draws an arrow with a label, unless the target can be seen.
    fn point_to(&mut self, target: Point, text: &str, colour: Color32) {
        let canvas = self.canvas;
        let target = canvas.project(target, 0.0);
        if canvas.view.with_max_y(self.cards_top).contains(target) {
            return;
        }

        let centre = canvas.view.center();
        let direction = (target - centre).normalized();
        let tip = (centre + direction * self.distance_to_tip(direction)).round();
        let base = tip - direction * ARROW_LENGTH;
        let sideways = direction.rot90() * ARROW_HALF_WIDTH;
        let corners = vec![tip, base - sideways, base + sideways];
        let triangle = Shape::convex_polygon(corners, colour, Stroke::new(1.0, INK));
        canvas.painter.add(triangle);

        let place = self.label_place(text, base, direction);
        self.labels.draw(canvas, place, text, colour);
    }

    /// Returns how far from the centre of the view an arrow can lie in this direction.
    fn distance_to_tip(&self, direction: Vec2) -> f32 {
        let view = self.canvas.view;
        let centre = view.center();
        let half_size = view.size() / 2.0 - Vec2::splat(EDGE_MARGIN);
        let mut distance = distance_to_edge(half_size, direction);

        if self.top_left_panel.contains(centre + direction * distance) {
            let to_panel = ((self.top_left_panel.max - centre) / direction).max_elem();
            distance = to_panel.min(distance);
        }
        if direction.y > 0.0 {
            let to_hint = (self.cards_top - HINT_HEIGHT - centre.y) / direction.y;
            distance = distance.min(to_hint);
        }
        distance
    }

    /// Returns a place that is behind an arrow's base, and wholly in view.
    fn label_place(&self, text: &str, base: Pos2, direction: Vec2) -> Rect {
        let half_size = self.canvas.text_size(text) / 2.0;
        let touching_base = base - direction * distance_to_edge(half_size, direction);
        let centre = touching_base - direction * LABEL_GAP;

        let allowed = self.canvas.view.shrink2(half_size + Vec2::splat(LABEL_GAP));
        Rect::from_center_size(allowed.clamp(centre), half_size * 2.0)
    }
}

/// Returns how far it is from the centre of a rectangle to its edge, in this direction.
fn distance_to_edge(half_size: Vec2, direction: Vec2) -> f32 {
    (half_size / direction.abs()).min_elem()
}
