//! These dialogs follow the entries as they compile, and list those that cannot play.

use egui::{Sense, vec2};
use hordehall_lab::tournament::show::{Compiling, Lineup};
use hordehall_shared::text::count;

use crate::art::palette::GOLD;
use crate::ui;

/// A tournament needs at least this many players.
pub(super) const MIN_PLAYERS: usize = 2;

const PROGRESS_WIDTH: f32 = 240.0;
const LEFT_OUT_WIDTH: f32 = 560.0;
const LEFT_OUT_LIST_HEIGHT: f32 = 230.0;
/// Only the start of a compiler's complaint is shown.
const MAX_REASON_LINES: usize = 4;

#[derive(Default)]
pub(super) enum Compilation {
    #[default]
    Idle,
    Running(Compiling),
    /// The lineup waits here while the user decides whether to go on without those left out.
    Finished(Lineup),
}

impl Compilation {
    /// Shows whichever dialog is due. It returns the lineup to begin with, or an error, once.
    pub(super) fn show(
        &mut self,
        egui: &egui::Context,
        entry_count: usize,
    ) -> Option<anyhow::Result<Lineup>> {
        match std::mem::take(self) {
            Self::Idle => None,
            Self::Running(compiling) => {
                let share_done = compiling.done() as f32 / entry_count as f32;
                let is_cancelled = show_progress(egui, share_done);
                match compiling.outcome() {
                    Some(Ok(lineup)) => self.confirm(egui, lineup).map(Ok),
                    Some(Err(error)) => Some(Err(error)),
                    None if is_cancelled => None,
                    None => {
                        *self = Self::Running(compiling);
                        None
                    }
                }
            }
            Self::Finished(lineup) => self.confirm(egui, lineup).map(Ok),
        }
    }

    /// Returns the lineup if nobody is left out or the user agrees, and keeps it until they answer.
    fn confirm(&mut self, egui: &egui::Context, lineup: Lineup) -> Option<Lineup> {
        if lineup.left_out.is_empty() {
            return Some(lineup);
        }
        let Some(goes_on) = show_left_out(egui, &lineup) else {
            *self = Self::Finished(lineup);
            return None;
        };
        goes_on.then_some(lineup)
    }
}

/// Returns whether Cancel was pressed.
fn show_progress(egui: &egui::Context, share_done: f32) -> bool {
    ui::dialog(egui, "Compiling", PROGRESS_WIDTH, |ui| {
        let (bar, _) = ui.allocate_exact_size(vec2(PROGRESS_WIDTH, 8.0), Sense::hover());
        ui::progress_bar(ui.painter(), bar, share_done, GOLD);
        ui::button_row(ui, |ui| ui::cancel_button(ui, "Cancel"))
    })
}

/// Asks whether to go on without those that are left out. It returns `None` until it is answered.
fn show_left_out(egui: &egui::Context, lineup: &Lineup) -> Option<bool> {
    ui::dialog(egui, "Left out", LEFT_OUT_WIDTH, |ui| {
        let rows = &lineup.left_out;
        ui::list(ui, LEFT_OUT_LIST_HEIGHT, rows, "", |ui, (name, reason)| {
            ui::error_label(ui, name);
            let first_lines: Vec<&str> = reason.lines().take(MAX_REASON_LINES).collect();
            ui.label(first_lines.join("\n"));
        });

        let players = lineup.names.len();
        let go_on_text = format!("Go on with {}", count(players, "player"));
        ui::button_row(ui, |ui| {
            let goes_on = players >= MIN_PLAYERS && ui::default_button(ui, &go_on_text);
            let goes_back = ui::cancel_button(ui, "Back");
            (goes_on || goes_back).then_some(goes_on)
        })
    })
}
