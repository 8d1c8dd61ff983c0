//! The panel on F3 shows how the frames and the connection are doing, with a graph of the last
//! moments.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use egui::{Align2, Pos2, Rect, Sense, Ui, Vec2, pos2, vec2};
use hordehall_link::survivor::Scene;
use hordehall_link::{Route, State};
use hordehall_shared::survivor::time::STEP;

use crate::art::palette::{BONE, DUSK, ICE, INK, LIME, ORANGE};
use crate::frame::Frame;
use crate::input::KeyCode;
use crate::ui;

const GRAPH_FRAMES: usize = 170;
/// The graph is one point wide for each frame.
const WIDTH: f32 = GRAPH_FRAMES as f32;
/// A frame's bar is one point high for each millisecond, up to this height.
const MAX_BAR_HEIGHT: f32 = 35.0;
const ROOM_ABOVE_BARS: f32 = 5.0;
const ROOM_BELOW_BARS: f32 = 4.0;

#[derive(Default)]
pub(super) struct StatsPanel {
    is_open: bool,
    /// The oldest comes first. They are taken while the panel is closed too.
    samples: VecDeque<Sample>,
}

/// A sample holds the running totals as of one frame.
#[derive(Clone, Copy)]
struct Sample {
    at: Instant,
    bytes: u64,
    snapshots: u64,
    corrections: u32,
}

impl StatsPanel {
    pub(super) fn show(
        &mut self,
        frame: &Frame<'_>,
        state: &State,
        scene: &Scene,
        corrections: u32,
    ) {
        let sample = Sample {
            at: frame.now,
            bytes: state.bytes_received,
            snapshots: state.snapshots,
            corrections,
        };
        let previous = self.samples.back().copied().unwrap_or(sample);
        self.record(sample);

        if frame.keyboard.was_pressed(KeyCode::F3) {
            self.is_open = !self.is_open;
        }
        if !self.is_open {
            return;
        }

        let frame_time = milliseconds(sample.at - previous.at);
        let ping = match state.round_trip {
            Some(time) => format!("{:.0} ms", milliseconds(time)),
            None => "?".into(),
        };
        let delay = scene.delay * milliseconds(STEP);
        let kilobytes_per_second = self.bytes_per_second(sample) / 1000.0;
        let entities =
            scene.heroes.len() + scene.enemies.len() + scene.shots.len() + scene.pickups.len();
        let enemies = scene.latest.pulse.enemies;

        let anchor = ui::Anchor::new(Align2::RIGHT_TOP, vec2(-6.0, 46.0));
        ui::panel(frame.egui, "instruments", anchor, WIDTH, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            show_row(ui, "FPS", frame.fps.to_string());
            show_row(ui, "Frame time", format!("{frame_time:.1} ms"));
            let is_relayed = state.route == Some(Route::Relayed);
            show_row(
                ui,
                if is_relayed {
                    "Ping, relayed"
                } else {
                    "Ping, direct"
                },
                ping,
            );
            show_row(ui, "Shown behind by", format!("{delay:.0} ms"));
            show_row(ui, "Received", format!("{kilobytes_per_second:.1} kB/s"));
            show_row(ui, "Entities", entities.to_string());
            show_row(ui, "Enemies in the match", enemies.to_string());
            show_row(ui, "Corrections", corrections.to_string());
            ui.add_space(3.0);
            self.show_graph(ui);
        });
    }

    /// Keeps one sample more than the graph has bars, as a bar lies between two of them.
    fn record(&mut self, sample: Sample) {
        if self.samples.len() > GRAPH_FRAMES {
            self.samples.pop_front();
        }
        self.samples.push_back(sample);
    }

    /// Returns the rate over the last second, or over all the samples if they span less.
    fn bytes_per_second(&self, newest: Sample) -> f32 {
        let is_a_second_old = |sample: &&Sample| newest.at - sample.at >= Duration::from_secs(1);
        let oldest = &self.samples[0];
        let start = self.samples.iter().rfind(is_a_second_old).unwrap_or(oldest);

        let seconds = (newest.at - start.at).as_secs_f32().max(0.001);
        (newest.bytes - start.bytes) as f32 / seconds
    }

    /// Shows a bar for each frame's time, with a mark below for a snapshot and one above for a
    /// correction.
    fn show_graph(&self, ui: &mut Ui) {
        let size = vec2(WIDTH, ROOM_ABOVE_BARS + MAX_BAR_HEIGHT + ROOM_BELOW_BARS);
        let (area, _) = ui.allocate_exact_size(size, Sense::hover());
        let baseline = area.bottom() - ROOM_BELOW_BARS;
        let painter = ui.painter();
        // A negative height reaches upwards from the corner.
        let fill = |corner: Pos2, size: Vec2, colour| {
            painter.rect_filled(Rect::from_two_pos(corner, corner + size), 0, colour);
        };

        painter.rect_filled(area, 0, INK);
        let one_step_line = pos2(area.left(), baseline - milliseconds(STEP).round());
        fill(one_step_line, vec2(area.width(), -1.0), DUSK);

        let neighbours = self.samples.iter().zip(self.samples.iter().skip(1));
        for (column, (before, after)) in neighbours.enumerate() {
            let x = area.left() + column as f32;
            let frame_time = milliseconds(after.at - before.at);
            let height = frame_time.min(MAX_BAR_HEIGHT).round();
            fill(pos2(x, baseline), vec2(1.0, -height), LIME);
            if after.snapshots > before.snapshots {
                fill(pos2(x, area.bottom()), vec2(1.0, -3.0), ICE);
            }
            if after.corrections > before.corrections {
                fill(pos2(x, area.top()), vec2(1.0, 4.0), ORANGE);
            }
        }
    }
}

fn show_row(ui: &mut Ui, name: &str, value: String) {
    let label = ui::dim_label(ui, name).rect;
    let right_top = pos2(label.left() + WIDTH, label.top());
    ui.painter()
        .text(right_top, Align2::RIGHT_TOP, value, ui::BODY, BONE);
}

fn milliseconds(time: Duration) -> f32 {
    time.as_secs_f32() * 1000.0
}
