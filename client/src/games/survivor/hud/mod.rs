//! The figures and names over a match.

mod cards;
mod coach;
mod minimap;
mod progress;
mod team;
mod vitals;

use egui::{Align2, Color32, Painter, Pos2, Rect, vec2};
use hordehall_link::survivor::Scene;
use hordehall_shared::survivor::space::Point;

use super::Camera;
use super::effects::Effects;
use crate::art::palette::ORANGE;
use crate::frame::Frame;
use crate::game_screen::RoomContext;
use crate::ui::{Anchor, BODY, outlined_text, overlay_text};
pub(super) use cards::Cards;
pub(super) use coach::Coach;
pub(super) use progress::herald;

pub(super) struct Hud<'a> {
    frame: &'a Frame<'a>,
    context: &'a RoomContext<'a>,
    scene: &'a Scene,
    camera: Camera,
    painter: Painter,
    /// Where the world is on screen.
    view: Rect,
}

impl<'a> Hud<'a> {
    pub(super) fn new(
        frame: &'a Frame<'a>,
        context: &'a RoomContext<'a>,
        scene: &'a Scene,
        camera: Camera,
    ) -> Self {
        let view = frame.picture.place_in(frame.egui.content_rect());
        let painter = frame
            .egui
            .layer_painter(egui::LayerId::background())
            .with_clip_rect(view);
        Self {
            frame,
            context,
            scene,
            camera,
            painter,
            view,
        }
    }

    /// Returns the corner that its lists take up.
    pub(super) fn show(&self, effects: &Effects) -> Rect {
        for (at, text, colour, progress) in effects.captions() {
            self.text(
                self.above(at.into(), 28.0 + progress * 20.0),
                Align2::CENTER_BOTTOM,
                text,
                colour,
            );
        }
        let mut lists = Rect::from_min_size(self.view.min, vec2(160.0, 58.0));
        if self.scene.heroes.len() > 1 || self.context.seat.is_none() {
            self.names();
            lists.max.y = self.team();
        }
        self.vitals();
        self.progress();
        self.minimap();
        if self.context.room.unsaved {
            let text = egui::RichText::new("Not saved").color(ORANGE);
            overlay_text(
                self.frame.egui,
                "unsaved",
                Anchor::new(Align2::RIGHT_BOTTOM, vec2(0.0, 0.0)),
                text,
            );
        }
        lists
    }

    /// The place on screen that is so many of the world's pixels above `at`.
    fn above(&self, at: Point, pixels: f32) -> Pos2 {
        let [x, y] = self.camera.project(at);
        self.view.min
            + vec2(x as f32, y as f32 - pixels) * self.view.width()
                / self.frame.picture.size()[0] as f32
    }

    fn text(&self, at: Pos2, anchor: Align2, text: &str, colour: Color32) -> Rect {
        outlined_text(&self.painter, at, anchor, text, BODY, colour)
    }

    fn icon(&self, name: &str, centre: Pos2) {
        let assets = self.frame.assets;
        assets.paint(
            &self.painter,
            assets.art.figure(name).frame(0),
            centre,
            1.0,
            Color32::WHITE,
        );
    }
}
