//! The minimap shows the land round the camera at a point to a tile, with heroes and bosses on it.

use egui::{Color32, Mesh, Rect, Stroke, StrokeKind, Vec2, vec2};
use hordehall_shared::map::Tile;
use hordehall_shared::survivor::space::{Point, TILE_PIXELS};

use super::canvas::HudCanvas;
use crate::art::Layer;
use crate::art::palette::{self, ASH, BONE, DANGER, INK, SLATE, TEAL};
use crate::games::survivor::land::Land;

const TILES_ACROSS: i32 = 72;
const TILES_DOWN: i32 = 48;
const SIZE: Vec2 = vec2(TILES_ACROSS as f32, TILES_DOWN as f32);

const SMALL_MARKER: f32 = 2.0;
const LARGE_MARKER: f32 = 4.0;
const PING_MARKER: f32 = 6.0;
/// A marker's centre stays this far inside the minimap.
const MARKER_MARGIN: f32 = 2.0;

struct Minimap<'a> {
    canvas: &'a HudCanvas<'a>,
    place: Rect,
    centre_tile: Tile,
}

pub(super) fn draw_minimap(canvas: &HudCanvas<'_>, land: &Land<'_>) {
    let scene = canvas.scene;
    let corner = (canvas.view.right_top() + vec2(-8.0 - SIZE.x, 45.0)).round();
    let minimap = Minimap {
        canvas,
        place: Rect::from_min_size(corner, SIZE),
        centre_tile: scene.camera.tile(),
    };
    canvas.edged_rect(minimap.place, INK, SLATE);
    minimap.draw_land();
    minimap.draw_landmarks(land);
    minimap.draw_view_outline();

    let news = &scene.latest.news;
    for &spot in news.objective.iter().flat_map(|objective| &objective.spots) {
        minimap.draw_marker(spot.into(), LARGE_MARKER, TEAL);
    }
    for ping in &news.pings {
        minimap.draw_marker(ping.at.into(), PING_MARKER, palette::player(ping.by));
    }
    for boss in &scene.latest.bosses {
        minimap.draw_marker(boss.at.into(), LARGE_MARKER, DANGER);
    }
    for hero in scene.heroes.iter().rev() {
        if hero.view.present {
            let is_down = hero.view.health == 0;
            let size = if is_down { LARGE_MARKER } else { SMALL_MARKER };
            minimap.draw_marker(hero.at, size, palette::player(hero.seat));
        }
    }
}

impl Minimap<'_> {
    fn draw_land(&self) {
        let map = self.canvas.scene.map();
        let colours: Vec<Color32> = map
            .terrains()
            .iter()
            .map(|terrain| Layer::of(terrain).minimap_colour())
            .collect();

        let mut mesh = Mesh::default();
        for row in 0..TILES_DOWN {
            for column in 0..TILES_ACROSS {
                let tile = Tile {
                    x: self.centre_tile.x + column - TILES_ACROSS / 2,
                    y: self.centre_tile.y + row - TILES_DOWN / 2,
                };
                if let Some(terrain) = map.terrain_index(tile) {
                    let corner = self.place.min + vec2(column as f32, row as f32);
                    let square = Rect::from_min_size(corner, Vec2::splat(1.0));
                    mesh.add_colored_rect(square, colours[terrain]);
                }
            }
        }
        self.canvas.painter.add(mesh);
    }

    fn draw_landmarks(&self, land: &Land<'_>) {
        let first_tile = [
            self.centre_tile.x - TILES_ACROSS / 2,
            self.centre_tile.y - TILES_DOWN / 2,
        ];
        let corner = first_tile.map(|tile| tile * TILE_PIXELS);
        let size = [TILES_ACROSS * TILE_PIXELS, TILES_DOWN * TILE_PIXELS];
        for [x, y] in land.landmarks(&self.canvas.frame.assets.art, corner, size) {
            let offset = vec2((x - corner[0]) as f32, (y - corner[1]) as f32) / TILE_PIXELS as f32;
            let spot =
                Rect::from_min_size(self.place.min + offset.floor(), Vec2::splat(1.0)).expand(1.0);
            if self.place.contains_rect(spot) {
                self.canvas
                    .painter
                    .rect_stroke(spot, 0, Stroke::new(1.0, ASH), StrokeKind::Inside);
            }
        }
    }

    /// Outlines the part of the land that is on screen.
    fn draw_view_outline(&self) {
        // An even number of tiles keeps the outline on whole points.
        let even_tiles = |pixels: u16| f32::from(pixels / TILE_PIXELS as u16 / 2 * 2);
        let [width, height] = self.canvas.scene.setup.view;
        let size = vec2(even_tiles(width), even_tiles(height));

        let outline = Rect::from_center_size(self.place.center(), size);
        let stroke = Stroke::new(1.0, BONE.gamma_multiply(0.2));
        let painter = &self.canvas.painter;
        painter.rect_stroke(outline, 0, stroke, StrokeKind::Inside);
    }

    /// Whatever is too far off for the minimap is marked on its rim.
    fn draw_marker(&self, at: Point, size: f32, colour: Color32) {
        let tile = at.tile();
        let across = (tile.x - self.centre_tile.x) as f32;
        let down = (tile.y - self.centre_tile.y) as f32;
        let offset = vec2(across, down);

        let max_offset = self.place.size() / 2.0 - Vec2::splat(MARKER_MARGIN);
        let scale = (max_offset / offset.abs()).min_elem().min(1.0);
        let centre = (self.place.center() + offset * scale).round();
        let marker = Rect::from_center_size(centre, Vec2::splat(size));
        self.canvas.edged_rect(marker, colour, INK);
    }
}
