//! This page shows one of the server's leaderboards, and leads to the others.

use egui::Ui;
use hordehall_shared::protocol::{Board, BoardRow};
use hordehall_shared::text::count;

use crate::art::palette::{BONE, GOLD, ORANGE};
use crate::ui;

const TITLE_HEIGHT: f32 = 26.0;
/// On the wire, a board of ratings has this for its size of team.
const NO_TEAMS: usize = 0;

#[derive(Default)]
pub(super) struct Leaderboards {
    /// The first board shows until one is chosen.
    chosen: Option<BoardKey>,
}

/// This names a board, whose place in the list changes as others are added.
#[derive(PartialEq)]
struct BoardKey {
    mode: String,
    team_size: usize,
}

impl BoardKey {
    fn of(board: &Board) -> Self {
        Self {
            mode: board.mode.id.clone(),
            team_size: board.team_size.into(),
        }
    }
}

impl Leaderboards {
    /// Opens at a mode's board for teams of one size, or at its ratings if it has no teams.
    pub(super) fn opened_at(mode: &str, team_size: Option<usize>) -> Self {
        let key = BoardKey {
            mode: mode.into(),
            team_size: team_size.unwrap_or(NO_TEAMS),
        };
        Self { chosen: Some(key) }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, boards: Option<&[Board]>, height: f32) {
        let boards = boards.unwrap_or_default();
        let index = self.chosen_index(boards).unwrap_or(0);
        let board = boards.get(index);

        let title = |ui: &mut Ui| {
            if let Some(board) = board {
                ui.colored_label(GOLD, title_of(board));
            }
        };
        ui::split_row(ui, title, |ui| self.show_paging(ui, boards, index));

        show_rows(ui, board, height - TITLE_HEIGHT);
    }

    fn chosen_index(&self, boards: &[Board]) -> Option<usize> {
        let chosen = self.chosen.as_ref()?;
        boards
            .iter()
            .position(|board| BoardKey::of(board) == *chosen)
    }

    fn show_paging(&mut self, ui: &mut Ui, boards: &[Board], index: usize) {
        if boards.len() < 2 {
            return;
        }
        if ui.button("Next").clicked() {
            let next = (index + 1) % boards.len();
            self.chosen = Some(BoardKey::of(&boards[next]));
        }
        if ui.button("Previous").clicked() {
            let previous = (index + boards.len() - 1) % boards.len();
            self.chosen = Some(BoardKey::of(&boards[previous]));
        }
    }
}

fn title_of(board: &Board) -> String {
    let mode = &board.mode.text;
    match usize::from(board.team_size) {
        NO_TEAMS => mode.clone(),
        1 => format!("{mode}, alone"),
        size => format!("{mode}, {}", count(size, "player")),
    }
}

fn show_rows(ui: &mut Ui, board: Option<&Board>, height: f32) {
    let ranked_rows: Vec<(u32, &BoardRow)> = match board {
        Some(board) => (1..).zip(&board.rows).collect(),
        None => Vec::new(),
    };
    let empty = "Nobody has finished a game here yet.";
    ui::list(ui, height, &ranked_rows, empty, |ui, &(rank, row)| {
        show_row(ui, rank, row);
    });
}

fn show_row(ui: &mut Ui, rank: u32, row: &BoardRow) {
    let who = |ui: &mut Ui| {
        ui::dim_label(ui, format!("{rank}."));
        ui.label(row.names.join(", "));
    };
    ui::split_row(ui, who, |ui| {
        ui.colored_label(BONE, row.score.to_string());
        ui.add_space(10.0);
        ui::dim_label(ui, &row.note);
        if row.loaded {
            ui.colored_label(ORANGE, "from a save");
        }
    });
}
