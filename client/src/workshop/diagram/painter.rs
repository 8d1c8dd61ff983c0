//! This module paints a diagram's arrows, cards and text at any scale.

use egui::emath::TSTransform;
use egui::text::LayoutJob;
use egui::{
    Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, TextFormat, pos2, vec2,
};
use hordehall_lab::uml::drawing::{
    Area, Arrow, Card, Drawing, FAINT_INK, FONT_SIZE, INK, PAPER, Point, Rgb, Style, Text,
};

use crate::art::palette::RED;
use crate::ui;

/// Smaller text is left out.
const MIN_TEXT_PIXELS: f32 = 3.0;
// These are multiples of a line's width.
const DASH_LENGTH: f32 = 6.0;
const DASH_GAP: f32 = 4.0;

pub(super) struct DiagramPainter {
    painter: Painter,
    to_screen: TSTransform,
}

impl DiagramPainter {
    pub(super) fn new(painter: Painter, to_screen: TSTransform) -> Self {
        Self { painter, to_screen }
    }

    /// Draws everything, and highlights the arrows of the card that is under the `pointer`.
    pub(super) fn draw(&self, drawing: &Drawing, canvas: Rect, pointer: Option<Pos2>) {
        self.painter.rect_filled(canvas, 0, colour(PAPER));

        let hovered_card = pointer.and_then(|pointer| self.card_at(drawing, pointer));
        let is_highlighted =
            |arrow: &&Arrow| hovered_card.is_some_and(|card| arrow.ends.contains(&card));
        let (highlighted, plain): (Vec<_>, Vec<_>) =
            drawing.arrows.iter().partition(is_highlighted);
        self.draw_arrows(&plain, colour(FAINT_INK));
        self.draw_arrows(&highlighted, RED);

        for card in &drawing.cards {
            self.draw_card(card);
        }
    }

    fn card_at(&self, drawing: &Drawing, point: Pos2) -> Option<usize> {
        let holds_point = |card: &Card| self.screen_rect(card.area).contains(point);
        drawing.cards.iter().position(holds_point)
    }

    /// Draws all the lines first, so that none crosses a head.
    fn draw_arrows(&self, arrows: &[&Arrow], ink: Color32) {
        let stroke = self.stroke(ink);
        for arrow in arrows {
            self.draw_line(arrow, stroke);
        }
        for arrow in arrows {
            self.draw_head(arrow, stroke);
            if let Some(label) = &arrow.label {
                self.draw_text(label);
            }
        }
    }

    fn draw_line(&self, arrow: &Arrow, stroke: Stroke) {
        let points = self.screen_points(&arrow.line);
        if !self.is_visible(Rect::from_points(&points)) {
            return;
        }

        if arrow.is_dashed {
            let dash = DASH_LENGTH * stroke.width;
            let gap = DASH_GAP * stroke.width;
            let dashes = Shape::dashed_line(&points, stroke, dash, gap);
            self.painter.extend(dashes);
        } else {
            self.painter.line(points, stroke);
        }
    }

    fn draw_head(&self, arrow: &Arrow, stroke: Stroke) {
        let points = self.screen_points(&arrow.head);
        let head = if arrow.is_closed {
            Shape::convex_polygon(points, colour(PAPER), stroke)
        } else {
            Shape::line(points, stroke)
        };
        self.painter.add(head);
    }

    fn draw_card(&self, card: &Card) {
        if !self.is_visible(self.screen_rect(card.area)) {
            return;
        }

        // Each compartment is drawn from the card's top, and then partly covered by the one above.
        let edge = self.stroke(colour(INK));
        for (index, &bottom) in card.rules.iter().enumerate().rev() {
            let is_heading = index == 0;
            let fill = if is_heading {
                colour(card.tint)
            } else {
                Color32::WHITE
            };
            let place = self.screen_rect(Area {
                bottom,
                ..card.area
            });
            self.painter.rect(place, 0, fill, edge, StrokeKind::Inside);
        }

        for text in &card.texts {
            self.draw_text(text);
        }
    }

    fn draw_text(&self, text: &Text) {
        let pixels_per_point = self.painter.pixels_per_point();
        let exact_pixels = FONT_SIZE * self.to_screen.scaling * pixels_per_point;
        // Sizes go in halves of a pixel, as each size of a font takes room in egui's atlas.
        let pixels = (exact_pixels * 2.0).floor() / 2.0;
        if pixels < MIN_TEXT_PIXELS {
            return;
        }

        let format = self.text_format(text.style, pixels / pixels_per_point);
        let ink = format.color;
        let job = LayoutJob::single_section(text.text.clone(), format);
        let galley = self.painter.layout_job(job);
        let corner = self.to_screen * Pos2::from(text.at) - vec2(0.0, galley.size().y / 2.0);

        // There is no bold face, so a title is drawn twice.
        let is_title = matches!(text.style, Style::Title | Style::AbstractTitle);
        if is_title && pixels >= FONT_SIZE {
            let one_pixel = vec2(1.0 / pixels_per_point, 0.0);
            self.painter.galley(corner + one_pixel, galley.clone(), ink);
        }
        self.painter.galley(corner, galley, ink);
    }

    fn text_format(&self, style: Style, points: f32) -> TextFormat {
        let font = FontId::monospace(points / ui::FALLBACK_SCALE);
        let mut format = TextFormat::simple(font, colour(INK));
        match style {
            Style::Plain | Style::Title => {}
            Style::Note => format.color = colour(FAINT_INK),
            Style::Abstract | Style::AbstractTitle => format.italics = true,
            Style::Static => format.underline = self.stroke(format.color),
        }
        format
    }

    /// Returns a stroke that scales with the drawing, but is never thinner than a pixel.
    fn stroke(&self, ink: Color32) -> Stroke {
        let one_pixel = 1.0 / self.painter.pixels_per_point();
        Stroke::new(self.to_screen.scaling.max(one_pixel), ink)
    }

    fn is_visible(&self, rect: Rect) -> bool {
        self.painter.clip_rect().intersects(rect)
    }

    fn screen_points(&self, points: &[Point]) -> Vec<Pos2> {
        points
            .iter()
            .map(|&point| self.to_screen * Pos2::from(point))
            .collect()
    }

    fn screen_rect(&self, area: Area) -> Rect {
        let top_left = pos2(area.left, area.top);
        let bottom_right = pos2(area.right, area.bottom);
        self.to_screen * Rect::from_min_max(top_left, bottom_right)
    }
}

fn colour([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}
