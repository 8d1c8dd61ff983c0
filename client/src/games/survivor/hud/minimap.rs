//! The land round the camera at a point to a tile, with the team and bosses on it.

use egui::{Color32, Rect, Stroke, StrokeKind, Vec2, vec2};
use hordehall_shared::map::Tile;
use hordehall_shared::survivor::space::{Point, TILE_PIXELS};

use super::Hud;
use crate::art::Layer;
use crate::art::palette::{self, BONE, DANGER, INK, SLATE};

const WIDTH: i32 = 72;
const HEIGHT: i32 = 48;

impl Hud<'_> {
    pub(super) fn minimap(&self) {
        let corner = (self.view.right_top() + vec2(-8.0 - WIDTH as f32, 45.0)).round();
        let frame = Rect::from_min_size(corner, vec2(WIDTH as f32, HEIGHT as f32));
        let middle = self.scene.camera.tile();
        self.painter
            .rect(frame, 0, INK, Stroke::new(1.0, SLATE), StrokeKind::Outside);
        self.land(frame, middle);

        let [across, down] = self
            .scene
            .setup
            .view
            .map(|pixels| f32::from(pixels / TILE_PIXELS as u16 / 2 * 2));
        let in_view = Rect::from_center_size(frame.center(), vec2(across, down));
        self.painter.rect_stroke(
            in_view,
            0,
            Stroke::new(1.0, BONE.gamma_multiply(0.2)),
            StrokeKind::Inside,
        );

        // Whoever is further off keeps to the rim.
        let mark = |at: Point, size: f32, colour: Color32| {
            let way = vec2(
                (at.tile().x - middle.x) as f32,
                (at.tile().y - middle.y) as f32,
            );
            let fit = ((frame.size() / 2.0 - Vec2::splat(2.0)) / way.abs())
                .min_elem()
                .min(1.0);
            let place =
                Rect::from_center_size((frame.center() + way * fit).round(), Vec2::splat(size));
            self.painter
                .rect(place, 0, colour, Stroke::new(1.0, INK), StrokeKind::Outside);
        };
        for boss in &self.scene.latest.bosses {
            mark(boss.at.into(), 4.0, DANGER);
        }
        for hero in self
            .scene
            .heroes
            .iter()
            .rev()
            .filter(|hero| hero.view.present)
        {
            mark(
                hero.at,
                if hero.view.health == 0 { 4.0 } else { 2.0 },
                palette::player(hero.seat),
            );
        }
    }

    fn land(&self, frame: Rect, middle: Tile) {
        let map = self.scene.map();
        let colours: Vec<Color32> = map
            .terrains()
            .iter()
            .map(|terrain| Layer::of(terrain).map_colour())
            .collect();
        let mut mesh = egui::Mesh::default();
        for (x, y) in (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y))) {
            let tile = Tile {
                x: middle.x + x - WIDTH / 2,
                y: middle.y + y - HEIGHT / 2,
            };
            if let Some(terrain) = map.terrain_index(tile) {
                let place =
                    Rect::from_min_size(frame.min + vec2(x as f32, y as f32), Vec2::splat(1.0));
                mesh.add_colored_rect(place, colours[terrain]);
            }
        }
        self.painter.add(mesh);
    }
}
