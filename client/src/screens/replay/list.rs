//! This screen lists the replays on this computer, each with a picture.

use std::path::PathBuf;

use egui::{Rect, Ui, pos2};
use hordehall_shared::text::minutes_and_seconds;

use crate::art::palette::{BONE, GOLD};
use crate::frame::Frame;
use crate::game_screen::GameEntry;
use crate::replays::Listed;
use crate::screens::saved_row;
use crate::ui::{self, Assets};

const HEAD: Rect = Rect::from_min_max(pos2(3.0, 3.0), pos2(637.0, 43.0));
const PAGE: Rect = Rect::from_min_max(pos2(3.0, 45.0), pos2(637.0, 357.0));
const DIMMING: f32 = 0.35;
const FOOT_HEIGHT: f32 = 18.0;
const BYTES_PER_KB: u64 = 1000;
const BYTES_PER_MB: u64 = 1_000_000;

/// Each of these names a row by its file.
#[derive(Debug, PartialEq)]
pub(crate) enum ListRequest {
    Watch(PathBuf),
    SetKept(PathBuf, bool),
    Delete(PathBuf),
    ShowReplays,
    ShowClips,
    Back,
}

#[derive(Default)]
pub(crate) struct ReplayList {
    /// This has the question that is asked about the file.
    to_delete: Option<(PathBuf, String)>,
}

impl ReplayList {
    /// `is_whole` is false while more rows may come.
    pub(crate) fn show(
        &mut self,
        frame: &Frame<'_>,
        rows: &[Listed],
        is_whole: bool,
        games: &[GameEntry],
    ) -> Vec<ListRequest> {
        let mut requests = Vec::from_iter(self.confirm_deletion(frame.egui));
        let empty = if is_whole {
            "Every game that you play or watch is recorded here."
        } else {
            "Reading the replays..."
        };

        ui::stage(frame.egui, "replays", DIMMING, |stage| {
            stage.panel("head", HEAD).horizontal_centered(|ui| {
                ui::heading(ui, "Replays");
                ui::from_right(ui, |ui| requests.extend(show_head_buttons(ui)));
            });

            let ui = &mut stage.panel("page", PAGE);
            let height = ui.available_height() - ui::LIST_MARGINS - FOOT_HEIGHT;
            ui::list(ui, height, rows, empty, |ui, row| {
                requests.extend(self.show_row(ui, frame.assets, row, games));
            });
            ui::dim_label(
                ui,
                "The oldest go first, unless they are kept. To watch a friend's, drop it on this window.",
            );
        });
        requests
    }

    fn confirm_deletion(&mut self, egui: &egui::Context) -> Option<ListRequest> {
        let (_, question) = self.to_delete.as_ref()?;
        let agreed = ui::confirm(egui, "Delete this replay?", question, "Delete")?;
        let (path, _) = self.to_delete.take()?;
        agreed.then_some(ListRequest::Delete(path))
    }

    fn show_row(
        &mut self,
        ui: &mut Ui,
        assets: &Assets,
        row: &Listed,
        games: &[GameEntry],
    ) -> Option<ListRequest> {
        let contents = row.contents.as_ref().ok();
        let game = contents.and_then(|contents| GameEntry::find(games, &contents.opening.game.id));
        let picture = contents.and_then(|contents| contents.picture.as_ref());

        let shown = ui.horizontal(|ui| {
            saved_row::show_picture(ui, assets, game.zip(picture));
            ui.vertical(|ui| {
                let title = |ui: &mut Ui| ui.colored_label(GOLD, title_of(row));
                let request = ui::split_row(ui, title, |ui| self.show_buttons(ui, row));
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                ui.spacing_mut().item_spacing.y = 2.0;
                show_details(ui, row);
                request
            })
        });
        shown.inner.inner
    }

    fn show_buttons(&mut self, ui: &mut Ui, row: &Listed) -> Option<ListRequest> {
        let path = || row.file.path.clone();
        if ui.button("Delete").clicked() {
            let question = format!("{} cannot be brought back.", file_name_of(row));
            self.to_delete = Some((path(), question));
        }
        if row.file.has_own_name() {
            ui::dim_label(ui, "Kept by its name");
        } else if ui::switch(ui, "Keep", row.file.is_kept) {
            return Some(ListRequest::SetKept(path(), !row.file.is_kept));
        }
        let is_picked = row.contents.is_ok() && ui::primary_button(ui, "Watch").clicked();
        is_picked.then(|| ListRequest::Watch(path()))
    }
}

fn show_head_buttons(ui: &mut Ui) -> Option<ListRequest> {
    let back = ui::cancel_button(ui, "Back").then_some(ListRequest::Back);
    let clips = ui
        .button("Folder of clips")
        .clicked()
        .then_some(ListRequest::ShowClips);
    let replays = ui
        .button("Folder of replays")
        .clicked()
        .then_some(ListRequest::ShowReplays);
    back.or(clips).or(replays)
}

fn title_of(row: &Listed) -> String {
    match &row.contents {
        Ok(contents) => {
            let length = minutes_and_seconds(contents.length.as_secs());
            let title = format!("{}, {length}", contents.opening.game.text);
            match contents.summary.score {
                Some(score) => format!("{title}, score {score}"),
                None => title,
            }
        }
        Err(_) => file_name_of(row),
    }
}

fn file_name_of(row: &Listed) -> String {
    let name = row.file.path.file_name().unwrap_or_default();
    name.display().to_string()
}

fn show_details(ui: &mut Ui, row: &Listed) {
    let contents = match &row.contents {
        Ok(contents) => contents,
        Err(why) => return ui::error_label(ui, why),
    };
    let summary = &contents.summary;
    let line = match &summary.outcome {
        Some(outcome) => format!(
            "{} ({})",
            outcome.verdict.text,
            outcome.detail.trim_end_matches('.')
        ),
        None => "Unfinished".into(),
    };
    ui.colored_label(BONE, line);
    ui.label(summary.players.join(", "));

    let date = saved_row::date_of(contents.opening.began_at);
    let size = match row.file.bytes {
        bytes @ ..BYTES_PER_MB => format!("{} kB", bytes.div_ceil(BYTES_PER_KB)),
        bytes => format!("{:.1} MB", bytes as f64 / BYTES_PER_MB as f64),
    };
    ui::dim_label(
        ui,
        format!("{date}, as {} saw it. {size}", contents.opening.recorder),
    );
}
