//! Arrows at the edge of the view point to what is out of sight: bosses, pings, the objective and
//! heroes.

use egui::{Color32, Pos2, Rect, Shape, Stroke, Vec2};
use hordehall_link::survivor::HeroActor;
use hordehall_shared::survivor::space::Point;

use super::canvas::HudCanvas;
use super::labels::Labels;
use crate::art::palette::{self, DANGER, INK, TEAL};

const ARROW_LENGTH: f32 = 10.0;
const ARROW_HALF_WIDTH: f32 = 5.0;
/// An arrow's tip stays this far inside the view.
const EDGE_MARGIN: f32 = 5.0;
/// The hint takes this much room above the cards.
const HINT_HEIGHT: f32 = 26.0;
/// A hero who is this far behind the cards still has a name above them.
const NAME_REACH: f32 = 24.0;
/// A label stays this far from its arrow, and from the edge of the view.
const LABEL_GAP: f32 = 3.0;

struct Arrows<'a> {
    canvas: &'a HudCanvas<'a>,
    panels: &'a [Rect],
    cards_top: f32,
    labels: Labels,
}

/// Draws the arrows, clear of the cards and of the `panels` along the edges of the view.
pub(super) fn draw_arrows(canvas: &HudCanvas<'_>, panels: &[Rect], cards_top: f32) {
    let scene = canvas.scene;
    let mut arrows = Arrows {
        canvas,
        panels,
        cards_top,
        labels: Labels::default(),
    };

    // Where labels collide the earlier one shows, so bosses come first, and then the fallen.
    for boss in &scene.latest.bosses {
        arrows.point_to(boss.at.into(), "Boss", DANGER);
    }
    let news = &scene.latest.news;
    for ping in &news.pings {
        let text = format!("{}: here!", canvas.context.name_of(ping.by));
        arrows.point_to(ping.at.into(), &text, palette::player(ping.by));
    }
    for &spot in news.objective.iter().flat_map(|objective| &objective.spots) {
        arrows.point_to(spot.into(), "Objective", TEAL);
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
        let bottom = canvas.view.bottom().min(self.cards_top + NAME_REACH);
        if canvas.view.with_max_y(bottom).contains(target) {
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
        if self.panels.iter().all(|panel| !panel.intersects(place)) {
            self.labels.draw(canvas, place, text, colour);
        }
    }

    /// Returns how far from the centre of the view an arrow can lie in this direction.
    fn distance_to_tip(&self, direction: Vec2) -> f32 {
        let view = self.canvas.view;
        let centre = view.center();
        let half_size = view.size() / 2.0 - Vec2::splat(EDGE_MARGIN);
        let mut distance = distance_to_edge(half_size, direction);

        for panel in self.panels {
            if let Some(to_panel) = distance_to_enter(panel.expand(EDGE_MARGIN), centre, direction)
            {
                distance = distance.min(to_panel);
            }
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

/// Returns how far a ray goes before it enters a rectangle, if it does.
fn distance_to_enter(rect: Rect, from: Pos2, direction: Vec2) -> Option<f32> {
    let to_min = (rect.min - from) / direction;
    let to_max = (rect.max - from) / direction;
    let enters = to_min.min(to_max).max_elem();
    let leaves = to_min.max(to_max).min_elem();
    (0.0..=leaves).contains(&enters).then_some(enters)
}

#[cfg(test)]
mod tests {
    use egui::{pos2, vec2};

    use super::*;

    #[test]
    fn an_arrow_stops_at_a_panel_that_is_in_its_way_and_at_no_other() {
        let clock = Rect::from_min_max(pos2(280.0, 0.0), pos2(360.0, 44.0));
        let distance = |direction| distance_to_enter(clock, pos2(320.0, 180.0), direction);
        assert_eq!(distance(vec2(0.0, -1.0)), Some(136.0));
        assert_eq!(distance(vec2(0.0, 1.0)), None);
        assert_eq!(distance(vec2(0.8, -0.6)), None);
    }
}
