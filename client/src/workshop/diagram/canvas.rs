//! A diagram's shapes on the screen, with pan and zoom.

use egui::emath::TSTransform;
use egui::{
    Color32, FontId, Key, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, TextFormat, Ui,
    Vec2, pos2, vec2,
};
use hordehall_lab::uml::drawing::{
    Area, Arrow, Card, Drawing, FAINT_INK, FONT_SIZE, INK, PAPER, Style, Text,
};

use crate::art::palette::RED;
use crate::ui;

const ZOOM_STEP: f32 = 1.3;
const CLOSEST: f32 = 2.0;
/// In pixels. Smaller text is left out.
const SMALLEST_TEXT: f32 = 3.0;
/// In points a second.
const KEY_SPEED: f32 = 400.0;

fn colour([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

fn rect(
    Area {
        left,
        top,
        right,
        bottom,
    }: Area,
) -> Rect {
    Rect::from_min_max(pos2(left, top), pos2(right, bottom))
}

#[derive(Default)]
pub(super) struct Canvas {
    /// The point of the drawing in the middle, and the scale. `None` fits it all.
    view: Option<(Pos2, f32)>,
    /// Asked for with a button, since the last frame.
    zoom_steps: i32,
}

impl Canvas {
    pub(super) fn controls(&mut self, ui: &mut Ui) {
        if ui.button("Fit (F)").clicked() || ui::take_key(ui, Key::F) {
            self.view = None;
        }
        for (text, keys, steps) in [
            ("-", &[Key::Minus][..], -1),
            ("+", &[Key::Plus, Key::Equals], 1),
        ] {
            if ui.button(text).clicked() || keys.iter().any(|&key| ui::take_key(ui, key)) {
                self.zoom_steps += steps;
            }
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, drawing: &Drawing, size: Vec2) {
        let (response, painter) = ui.allocate_painter(size, Sense::DRAG);
        let place = response.rect;
        let whole = Rect::from_min_size(Pos2::ZERO, drawing.size.into());
        let fitting = (size / whole.size()).min_elem().min(0.8);
        let (mut centre, before) = self.view.unwrap_or((whole.center(), fitting));

        let pointer = response.hover_pos();
        let (wheel, keys) = ui.input(|input| {
            let axis =
                |less, more| f32::from(input.key_down(more)) - f32::from(input.key_down(less));
            let keys =
                vec2(axis(Key::A, Key::D), axis(Key::W, Key::S)) * KEY_SPEED * input.stable_dt;
            (
                input.zoom_delta() * (input.smooth_scroll_delta.y / 320.0).exp(),
                keys,
            )
        });
        let zoom =
            pointer.map_or(1.0, |_| wheel) * ZOOM_STEP.powi(std::mem::take(&mut self.zoom_steps));
        let scale = (before * zoom).clamp(fitting.min(0.25), CLOSEST);
        // What is under the pointer stays there.
        let anchor = pointer.map_or(Vec2::ZERO, |pointer| pointer - place.center());
        let keys = if ui.memory(|memory| memory.allows_interaction(ui.layer_id())) {
            keys
        } else {
            Vec2::ZERO
        };
        centre = whole.clamp(
            centre + anchor / before - anchor / scale + (keys - response.drag_delta()) / scale,
        );
        self.view = Some((centre, scale));

        painter.rect_filled(place, 0, colour(PAPER));
        let pen = Pen {
            painter,
            to_screen: TSTransform::new(place.center() - centre * scale, scale),
        };
        let is_pointed_at = |card: &Card| {
            pointer.is_some_and(|pointer| (pen.to_screen * rect(card.area)).contains(pointer))
        };
        let pointed = drawing.cards.iter().position(is_pointed_at);
        let (lit, plain): (Vec<&Arrow>, _) = drawing
            .arrows
            .iter()
            .partition(|arrow| pointed.is_some_and(|card| arrow.ends.contains(&card)));
        for (arrows, ink) in [(plain, colour(FAINT_INK)), (lit, RED)] {
            for arrow in &arrows {
                pen.line(arrow, ink);
            }
            for arrow in &arrows {
                pen.head(arrow, ink);
            }
        }
        for card in &drawing.cards {
            pen.card(card);
        }
    }
}

struct Pen {
    painter: Painter,
    to_screen: TSTransform,
}

impl Pen {
    fn stroke(&self, ink: Color32) -> Stroke {
        Stroke::new(
            self.to_screen
                .scaling
                .max(1.0 / self.painter.pixels_per_point()),
            ink,
        )
    }

    fn points(&self, line: &[[f32; 2]]) -> Vec<Pos2> {
        line.iter()
            .map(|&point| self.to_screen * Pos2::from(point))
            .collect()
    }

    fn line(&self, arrow: &Arrow, ink: Color32) {
        let points = self.points(&arrow.line);
        let stroke = self.stroke(ink);
        if !self
            .painter
            .clip_rect()
            .intersects(Rect::from_points(&points))
        {
            return;
        }
        if arrow.is_dashed {
            self.painter.extend(Shape::dashed_line(
                &points,
                stroke,
                6.0 * stroke.width,
                4.0 * stroke.width,
            ));
        } else {
            self.painter.line(points, stroke);
        }
    }

    fn head(&self, arrow: &Arrow, ink: Color32) {
        let points = self.points(&arrow.head);
        let stroke = self.stroke(ink);
        self.painter.add(if arrow.is_closed {
            Shape::convex_polygon(points, colour(PAPER), stroke)
        } else {
            Shape::line(points, stroke)
        });
        for label in &arrow.label {
            self.text(label);
        }
    }

    fn card(&self, card: &Card) {
        if !self
            .painter
            .clip_rect()
            .intersects(self.to_screen * rect(card.area))
        {
            return;
        }
        for (nth, &bottom) in card.rules.iter().enumerate().rev() {
            let fill = if nth == 0 {
                colour(card.tint)
            } else {
                Color32::WHITE
            };
            let place = self.to_screen
                * rect(Area {
                    bottom,
                    ..card.area
                });
            self.painter
                .rect(place, 0, fill, self.stroke(colour(INK)), StrokeKind::Inside);
        }
        for text in &card.texts {
            self.text(text);
        }
    }

    fn text(&self, Text { at, text, style }: &Text) {
        // In halves of a pixel, as each size of a font takes room in egui's atlas.
        let per_point = self.painter.pixels_per_point();
        let pixels = (FONT_SIZE * self.to_screen.scaling * per_point * 2.0).floor() / 2.0;
        if pixels < SMALLEST_TEXT {
            return;
        }
        let ink = colour(if *style == Style::Note {
            FAINT_INK
        } else {
            INK
        });
        let format = TextFormat {
            italics: matches!(style, Style::Abstract | Style::AbstractTitle),
            underline: if *style == Style::Static {
                self.stroke(ink)
            } else {
                Stroke::NONE
            },
            ..TextFormat::simple(
                FontId::monospace(pixels / per_point / ui::FALLBACK_SCALE),
                ink,
            )
        };
        let galley = self
            .painter
            .layout_job(egui::text::LayoutJob::single_section(text.clone(), format));
        let corner = self.to_screen * Pos2::from(*at) - vec2(0.0, galley.size().y / 2.0);
        // There is no bold face, so a title is drawn twice.
        if matches!(style, Style::Title | Style::AbstractTitle) && pixels >= FONT_SIZE {
            self.painter
                .galley(corner + vec2(1.0 / per_point, 0.0), galley.clone(), ink);
        }
        self.painter.galley(corner, galley, ink);
    }
}
