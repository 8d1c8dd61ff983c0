//! The panel on F3: how the frames and the connection are doing, with a graph of the last moments.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use egui::{Align2, Rect, Sense, Ui, pos2, vec2};
use hordehall_link::State;
use hordehall_link::survivor::Scene;
use hordehall_shared::survivor::time::STEP;

use crate::art::palette::{BONE, DUSK, ICE, INK, LIME, ORANGE};
use crate::frame::Frame;
use crate::input::KeyCode;
use crate::ui;

/// One point of the graph's width each.
const FRAMES: usize = 170;
/// And one point of its height for each millisecond.
const GRAPH_HEIGHT: f32 = 40.0;

#[derive(Default)]
pub(super) struct Instruments {
    shown: bool,
    /// Oldest first.
    readings: VecDeque<Reading>,
}

/// Running totals, as of one frame.
#[derive(Clone, Copy)]
struct Reading {
    at: Instant,
    bytes: u64,
    snapshots: u64,
    corrections: u32,
}

impl Instruments {
    pub(super) fn show(
        &mut self,
        frame: &Frame<'_>,
        state: &State,
        scene: &Scene,
        corrections: u32,
    ) {
        let now = Reading {
            at: frame.now,
            bytes: state.bytes_received,
            snapshots: state.snapshots,
            corrections,
        };
        let last = self.readings.back().copied().unwrap_or(now);
        self.readings
            .drain(..self.readings.len().saturating_sub(FRAMES));
        self.readings.push_back(now);
        self.shown ^= frame.keyboard.was_pressed(KeyCode::F3);
        if !self.shown {
            return;
        }

        let second_ago = self
            .readings
            .iter()
            .rfind(|then| now.at - then.at >= Duration::from_secs(1))
            .unwrap_or(&self.readings[0]);
        let rate = (now.bytes - second_ago.bytes) as f32
            / (now.at - second_ago.at).as_secs_f32().max(0.001);
        let entities =
            scene.heroes.len() + scene.enemies.len() + scene.shots.len() + scene.pickups.len();
        let lines = [
            ("FPS", frame.fps.to_string()),
            (
                "Frame time",
                format!("{:.1} ms", milliseconds(now.at - last.at)),
            ),
            (
                "Ping",
                state.round_trip.map_or_else(
                    || "?".into(),
                    |time| format!("{:.0} ms", milliseconds(time)),
                ),
            ),
            (
                "Shown behind by",
                format!("{:.0} ms", scene.delay * milliseconds(STEP)),
            ),
            ("Received", format!("{:.1} kB/s", rate / 1000.0)),
            ("Entities", entities.to_string()),
            (
                "Enemies in the match",
                scene.latest.pulse.enemies.to_string(),
            ),
            ("Corrections", corrections.to_string()),
        ];
        ui::panel(
            frame.egui,
            "instruments",
            ui::Anchor::new(Align2::RIGHT_TOP, vec2(-6.0, 46.0)),
            FRAMES as f32,
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (name, value) in lines {
                    let row = ui::dim_label(ui, name).rect;
                    ui.painter().text(
                        pos2(row.left() + FRAMES as f32, row.top()),
                        Align2::RIGHT_TOP,
                        value,
                        ui::BODY,
                        BONE,
                    );
                }
                self.graph(ui);
            },
        );
    }

    /// A bar for each frame's time, with a mark below for a snapshot and one above for a correction.
    fn graph(&self, ui: &mut Ui) {
        ui.add_space(3.0);
        let (area, _) =
            ui.allocate_exact_size(vec2(FRAMES as f32, GRAPH_HEIGHT + 4.0), Sense::hover());
        let paint = |x: f32, bottom: f32, size, colour| {
            ui.painter().rect_filled(
                Rect::from_two_pos(pos2(x, bottom), pos2(x, bottom) + size),
                0,
                colour,
            );
        };
        let floor = area.bottom() - 4.0;
        ui.painter().rect_filled(area, 0, INK);
        paint(
            area.left(),
            floor - milliseconds(STEP).round(),
            vec2(area.width(), -1.0),
            DUSK,
        );
        for (nth, (before, after)) in self
            .readings
            .iter()
            .zip(self.readings.iter().skip(1))
            .enumerate()
        {
            let x = area.left() + nth as f32;
            paint(
                x,
                floor,
                vec2(
                    1.0,
                    -milliseconds(after.at - before.at)
                        .min(GRAPH_HEIGHT - 5.0)
                        .round(),
                ),
                LIME,
            );
            if after.snapshots > before.snapshots {
                paint(x, area.bottom(), vec2(1.0, -3.0), ICE);
            }
            if after.corrections > before.corrections {
                paint(x, area.top(), vec2(1.0, 4.0), ORANGE);
            }
        }
    }
}

fn milliseconds(time: Duration) -> f32 {
    time.as_secs_f32() * 1000.0
}
