//! The server's leaderboards.

use egui::Ui;
use hordehall_link::Link;
use hordehall_shared::protocol::{Board, BoardRow};
use hordehall_shared::text::count;

use crate::art::palette::{BONE, GOLD, ORANGE};
use crate::ui;

/// Shows one board, and leads to the others.
#[derive(Default)]
pub(super) struct Boards {
    /// A mode's id and a team's size.
    chosen: Option<(String, usize)>,
}

impl Boards {
    pub(super) fn opened_at(mode: &str, team_size: usize) -> Self {
        Self {
            chosen: Some((mode.into(), team_size)),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, link: &Link, height: f32) {
        let boards = link.state().boards.clone().unwrap_or_default();
        let key = |board: &Board| Some((board.mode.id.clone(), usize::from(board.team_size)));
        let index = boards
            .iter()
            .position(|board| key(board) == self.chosen)
            .unwrap_or(0);
        let title = |ui: &mut Ui| {
            if let Some(board) = boards.get(index) {
                let team = match board.team_size {
                    0 => String::new(),
                    1 => ", alone".into(),
                    size => format!(", {}", count(size.into(), "player")),
                };
                ui.colored_label(GOLD, board.mode.text.clone() + &team);
            }
        };
        ui::split_row(ui, title, |ui| {
            for (text, step) in [("Next", 1), ("Previous", boards.len().max(1) - 1)] {
                if boards.len() > 1 && ui.button(text).clicked() {
                    self.chosen = key(&boards[(index + step) % boards.len()]);
                }
            }
        });
        let rows: Vec<(u32, &BoardRow)> = (1..)
            .zip(boards.get(index).into_iter().flat_map(|board| &board.rows))
            .collect();
        ui::list(
            ui,
            height - 26.0,
            &rows,
            "Nobody has finished a game here yet.",
            |ui, &(place, row)| {
                let who = |ui: &mut Ui| {
                    ui::quiet(ui, format!("{place}."));
                    ui.label(row.names.join(", "));
                };
                ui::split_row(ui, who, |ui| {
                    ui.colored_label(BONE, row.score.to_string());
                    ui.add_space(10.0);
                    ui::quiet(ui, &row.note);
                    if row.loaded {
                        ui.colored_label(ORANGE, "from a save");
                    }
                });
            },
        );
    }
}
