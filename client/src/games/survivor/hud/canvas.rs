//! The HUD's canvas paints text, icons and bars over the picture of the world.

use egui::{Align2, Color32, LayerId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use hordehall_link::survivor::Scene;
use hordehall_shared::survivor::space::Point;

use crate::art::palette::{BONE, INK};
use crate::frame::Frame;
use crate::game_screen::RoomContext;
use crate::games::survivor::camera::Camera;
use crate::picture::Sprite;
use crate::ui::{self, BODY, LARGE};

pub(super) const LINE_HEIGHT: f32 = 11.0;
const FULL_SHADE: f32 = 0.75;
const ENEMIES_FOR_FULL_SHADE: f32 = 900.0;

/// This is what the HUD is drawn with during one frame. Its methods take egui's points.
pub(super) struct HudCanvas<'a> {
    pub frame: &'a Frame<'a>,
    pub context: &'a RoomContext<'a>,
    pub scene: &'a Scene,
    pub painter: Painter,
    /// This is where the world is on screen.
    pub view: Rect,
    camera: Camera,
}

impl<'a> HudCanvas<'a> {
    pub(super) fn new(
        frame: &'a Frame<'a>,
        context: &'a RoomContext<'a>,
        scene: &'a Scene,
        camera: Camera,
    ) -> Self {
        let view = frame.picture.place_in(frame.egui.content_rect());
        let background = frame.egui.layer_painter(LayerId::background());
        Self {
            frame,
            context,
            scene,
            painter: background.with_clip_rect(view),
            view,
            camera,
        }
    }

    /// Returns a canvas that paints on another layer.
    pub(super) fn on(&self, painter: Painter) -> Self {
        Self { painter, ..*self }
    }

    /// Returns the place in the world that is at a place on screen.
    pub(super) fn unproject(&self, at: Pos2) -> Point {
        let [picture_width, _] = self.frame.picture.size();
        let in_picture = (at - self.view.min) * picture_width as f32 / self.view.width();
        let [left, top] = self.camera.top_left;
        Point::from_pixels(left + in_picture.x as i32, top + in_picture.y as i32)
    }

    /// Returns a line for each twist that is in force.
    pub(super) fn twist_lines(&self) -> impl Iterator<Item = String> {
        let setup = &self.scene.setup;
        let ids = setup
            .run_twists
            .iter()
            .chain(&self.scene.latest.status.road);
        let twists = ids.filter_map(|id| setup.twists.get(id.index()));
        twists.map(|twist| format!("{}: {}", twist.label.text, twist.blurb))
    }

    pub(super) fn wrap(&self, text: &str, width: f32) -> Vec<String> {
        ui::wrap(self.painter.ctx(), text, width)
    }

    /// Returns the place on screen that is `height` of the world's pixels above `at`.
    pub(super) fn project(&self, at: Point, height: f32) -> Pos2 {
        let [x, y] = self.camera.project(at);
        let [picture_width, _] = self.frame.picture.size();
        let in_picture = vec2(x as f32, y as f32 - height);
        self.view.min + in_picture * self.view.width() / picture_width as f32
    }

    /// Paints outlined text, and returns where it lies.
    pub(super) fn text(&self, at: Pos2, anchor: Align2, text: &str, colour: Color32) -> Rect {
        ui::outlined_text(&self.painter, at, anchor, text, BODY, colour)
    }

    pub(super) fn large_text(&self, at: Pos2, anchor: Align2, text: &str, colour: Color32) -> Rect {
        ui::outlined_text(&self.painter, at, anchor, text, LARGE, colour)
    }

    /// Returns a shade to go behind a part of the HUD. It is as dark as the horde is thick.
    pub(super) fn shade(&self, place: Rect) -> Shape {
        let thickness = self.scene.latest.enemies.len() as f32 / ENEMIES_FOR_FULL_SHADE;
        let colour = INK.gamma_multiply(FULL_SHADE * thickness.min(1.0));
        Shape::rect_filled(place, 0, colour)
    }

    /// Returns the room that [`Self::text`] would take.
    pub(super) fn text_size(&self, text: &str) -> Vec2 {
        let galley = self.painter.layout_no_wrap(text.into(), BODY, BONE);
        galley.size()
    }

    pub(super) fn icon(&self, name: &str, centre: Pos2) {
        let figure = self.frame.assets.art.figure(name);
        self.sprite(figure.frame(0), centre);
    }

    pub(super) fn sprite(&self, sprite: Sprite, centre: Pos2) {
        let assets = self.frame.assets;
        assets.paint(&self.painter, sprite, centre, 1.0, Color32::WHITE);
    }

    pub(super) fn bar(&self, place: Rect, share: f32, colour: Color32) {
        ui::progress_bar(&self.painter, place, share, colour);
    }

    /// Fills a rectangle, and draws a thin edge round the outside of it.
    pub(super) fn edged_rect(&self, place: Rect, fill: Color32, edge: Color32) {
        let stroke = Stroke::new(1.0, edge);
        self.painter
            .rect(place, 0, fill, stroke, StrokeKind::Outside);
    }
}
