//! Short messages that show for a while over whatever else is on screen.

use std::time::{Duration, Instant};

use egui::{Align2, Color32, Id, Order, Stroke, vec2};

use super::theme;
use crate::art::palette::{BONE, GOLD, LIME, ORANGE};

const MAX_SHOWN: usize = 3;

#[derive(Default)]
pub(crate) struct Toasts(Vec<Toast>);

struct Toast {
    text: String,
    colour: Color32,
    until: Instant,
}

impl Toasts {
    pub(crate) fn tell(&mut self, text: String) {
        self.add(text, LIME, 2);
    }

    pub(crate) fn warn(&mut self, text: String) {
        self.add(text, ORANGE, 2);
    }

    /// Longer, as it comes unasked in the middle of a game.
    pub(crate) fn announce(&mut self, text: String) {
        self.add(text, GOLD, 10);
    }

    fn add(&mut self, text: String, colour: Color32, seconds: u64) {
        self.0.retain(|toast| toast.text != text);
        if self.0.len() == MAX_SHOWN {
            self.0.remove(0);
        }
        let reading_time = Duration::from_millis(1000 * seconds + 60 * text.len().min(200) as u64);
        self.0.push(Toast {
            text,
            colour,
            until: Instant::now() + reading_time,
        });
    }

    pub(crate) fn show(&mut self, egui: &egui::Context, now: Instant) {
        self.0.retain(|toast| toast.until > now);
        // Under a match's clock, and clear of a hand of cards.
        let mut height = 46.0;
        for toast in self.0.iter().rev() {
            let area = egui::Area::new(Id::new(&toast.text))
                .order(Order::Tooltip)
                .interactable(false);
            let shown = area
                .anchor(Align2::CENTER_TOP, vec2(0.0, height))
                .show(egui, |ui| {
                    ui.set_max_width(460.0);
                    let frame = theme::panel_frame()
                        .stroke(Stroke::new(1.0, toast.colour))
                        .inner_margin(5);
                    frame.show(ui, |ui| ui.colored_label(BONE, &toast.text));
                });
            height += shown.response.rect.height() + 4.0;
        }
    }
}
