//! One robot's run: the room as far as it knows it, its trail, and its figures.

use egui::{
    Align2, Color32, ColorImage, Painter, Pos2, Rect, Sense, Stroke, TextureHandle, TextureOptions,
    Ui, Vec2, pos2, vec2,
};
use hordehall_lab::robot::{Cell, Mark, Room, Run, Verdict};
use hordehall_shared::text::count;

use crate::art::palette::*;
use crate::ui::{self, BODY};

const LINE: f32 = 11.0;
/// Round the picture: a gap beside it, the name above, and three lines below.
const TRIM: Vec2 = vec2(8.0, 4.0 * LINE + 8.0);
/// A larger room is sampled.
const MOST_TEXELS: i32 = 512;
/// The older part of a trail shows only as trodden cells.
const LONGEST_LINE: usize = 3000;

pub(super) struct Pane {
    pub run: Run,
    /// With the steps and the cells seen that it shows.
    cells: Option<(TextureHandle, [usize; 2])>,
}

impl Pane {
    pub(super) fn new(run: Run) -> Self {
        Self { run, cells: None }
    }

    /// The points to a cell, in a pane of this size.
    pub(super) fn scale(room: &Room, size: Vec2) -> f32 {
        ((size - TRIM) / vec2(room.width() as f32, room.height() as f32)).min_elem()
    }

    /// Returns the cell that the mouse holds down, and whether that has just begun.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        place: Rect,
        room: &Room,
        shortest: Option<f64>,
    ) -> Option<(Cell, bool)> {
        // A whole number of pixels keeps the cells equal.
        let pixels = Self::scale(room, place.size()) * ui.pixels_per_point();
        let scale = if pixels < 3.0 { pixels } else { pixels.floor() } / ui.pixels_per_point();
        let size = vec2(room.width() as f32, room.height() as f32) * scale;
        let picture = Rect::from_min_size(
            (place.center() - size / 2.0 - vec2(0.0, LINE)).round(),
            size,
        );
        let painter = ui.painter();
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        painter.rect_filled(picture.expand(1.0), 0, SLATE);
        painter.image(self.texture(ui.ctx(), room), picture, whole, Color32::WHITE);
        self.draw_robot(painter, room, picture.min, scale);
        self.draw_words(painter, picture, shortest);

        let response = ui.interact(
            picture,
            ui.id().with(self.run.algorithm().title()),
            Sense::DRAG,
        );
        let held = ((response.interact_pointer_pos()? - picture.min) / scale).floor();
        Some((
            Cell {
                x: held.x as i32,
                y: held.y as i32,
            },
            response.drag_started(),
        ))
    }

    fn texture(&mut self, egui: &egui::Context, room: &Room) -> egui::TextureId {
        let progress = [self.run.steps(), self.run.seen()];
        if let Some((texture, _)) = self.cells.as_ref().filter(|(_, shown)| *shown == progress) {
            return texture.id();
        }
        let colour = |cell: Cell| match (room.is_open(cell), self.run.mark(cell)) {
            (false, Mark::Unseen) if !self.run.algorithm().knows_the_room() => SLATE,
            (false, _) => MIST,
            (true, Mark::Unseen) => INK,
            (true, Mark::Seen) => WATER,
            (true, Mark::Trodden) => BARK,
        };
        let width = room.width().min(MOST_TEXELS);
        let height = room.height().min(MOST_TEXELS);
        let cells = (0..width * height).map(|nth| Cell {
            x: nth % width * room.width() / width,
            y: nth / width * room.height() / height,
        });
        let image = ColorImage::new(
            [width as usize, height as usize],
            cells.map(colour).collect(),
        );
        self.cells
            .insert((
                egui.load_texture("room", image, TextureOptions::NEAREST),
                progress,
            ))
            .0
            .id()
    }

    fn draw_robot(&self, painter: &Painter, room: &Room, corner: Pos2, scale: f32) {
        let middle = |cell: Cell| corner + vec2(cell.x as f32 + 0.5, cell.y as f32 + 0.5) * scale;
        let square = |cell: Cell, colour| {
            painter.rect_filled(
                Rect::from_center_size(middle(cell), Vec2::splat(scale.max(4.0))),
                0,
                colour,
            )
        };
        square(room.start(), BLUE);
        square(room.goal(), LIME);
        let trail = self.run.trail();
        let at = self.run.at();
        let plan: Vec<Cell> = self.run.plan().iter().copied().chain([at]).collect();
        for (cells, colour) in [(&plan[..], ICE), (trail, GOLD)] {
            // One by one, as a joined line that turns back on itself gets spikes.
            for pair in cells.windows(2).rev().take(LONGEST_LINE) {
                painter.line_segment(
                    [middle(pair[0]), middle(pair[1])],
                    Stroke::new((scale / 6.0).clamp(0.5, 2.0), colour),
                );
            }
        }
        painter.circle(
            middle(at),
            (0.5 * scale).max(2.5),
            DANGER,
            Stroke::new(0.5, BONE),
        );
    }

    fn draw_words(&self, painter: &Painter, picture: Rect, shortest: Option<f64>) {
        let run = &self.run;
        let title = picture.center_top() - vec2(0.0, 2.0);
        painter.text(
            title,
            Align2::CENTER_BOTTOM,
            run.algorithm().title(),
            BODY,
            GOLD,
        );
        let figures = format!("{}, {} seen", count(run.steps(), "step"), run.seen());
        let mut lines = vec![(figures, MIST)];
        if let Some(verdict) = run.verdict() {
            lines.push((
                verdict.words().into(),
                if verdict == Verdict::Arrived {
                    LIME
                } else {
                    ORANGE
                },
            ));
            match (verdict, shortest) {
                (Verdict::Arrived, Some(shortest)) if shortest > 0.0 => {
                    lines[1].0 += &format!(" in {:.1}", run.length());
                    lines.push((
                        format!("{:.2} x the shortest", run.length() / shortest),
                        LIME,
                    ));
                }
                (Verdict::Circles | Verdict::GaveUp, None) => {
                    lines.push(("There is no way".into(), ASH));
                }
                _ => {}
            }
        }
        for (nth, (text, colour)) in lines.into_iter().enumerate() {
            let at = picture.center_bottom() + vec2(0.0, 1.0 + LINE * nth as f32);
            ui::outlined_text(painter, at, Align2::CENTER_TOP, &text, BODY, colour);
        }
    }
}
