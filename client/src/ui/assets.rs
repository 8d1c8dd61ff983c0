//! The assets are the game's art, ready to be drawn both in the world and in the menus.

use egui::{
    Color32, Mesh, Painter, Pos2, Rect, Response, Sense, TextureHandle, TextureOptions, Ui, Vec2,
    pos2, vec2,
};

use super::theme;
use crate::art::Art;
use crate::picture::{Picture, Sprite};

pub(crate) struct Assets {
    pub art: Art,
    atlas: TextureHandle,
}

impl Assets {
    /// Hands the art to egui, and gives egui the game's theme.
    pub(crate) fn new(egui: &egui::Context, art: Art) -> Self {
        theme::apply(egui);
        let atlas = egui.load_texture("atlas", art.atlas.image.clone(), TextureOptions::NEAREST);
        Self { art, atlas }
    }

    /// Paints a sprite in a menu, on whole points so that it stays sharp.
    pub(crate) fn paint(
        &self,
        painter: &Painter,
        sprite: Sprite,
        centre: Pos2,
        scale: f32,
        tint: Color32,
    ) {
        let size = size_of_sprite(sprite) * scale;
        let place = Rect::from_min_size((centre - size / 2.0).round(), size);
        painter.image(self.atlas.id(), place, uv_of(sprite), tint);
    }

    pub(super) fn mesh_of(&self, picture: &Picture, corner: Pos2, scale: f32) -> Mesh {
        let scaled = |[x, y]: [i32; 2]| vec2(x as f32, y as f32) * scale;
        let mut mesh = Mesh::with_texture(self.atlas.id());
        for placed in picture.sprites() {
            let place = Rect::from_min_size(corner + scaled(placed.corner), scaled(placed.size));
            mesh.add_rect_with_uv(place, uv_of(placed.sprite), placed.tint);
        }
        mesh
    }

    /// Adds a sprite to a row, at its own size.
    pub(crate) fn icon(&self, ui: &mut Ui, sprite: Sprite) -> Response {
        let (rect, response) = ui.allocate_exact_size(size_of_sprite(sprite), Sense::hover());
        self.paint(ui.painter(), sprite, rect.center(), 1.0, Color32::WHITE);
        response
    }
}

fn uv_of(sprite: Sprite) -> Rect {
    let [left, top, width, height] = sprite.uv();
    Rect::from_min_size(pos2(left, top), vec2(width, height))
}

fn size_of_sprite(sprite: Sprite) -> Vec2 {
    vec2(sprite.width as f32, sprite.height as f32)
}
