//! The file browser is a dialog for picking a file or a folder, in the game's own look.

use std::path::{Path, PathBuf};

use egui::{Button, RichText, Ui};

use crate::art::palette::{BONE, GOLD};
use crate::ui;

const DIALOG_WIDTH: f32 = 460.0;
const LIST_HEIGHT: f32 = 200.0;
const MAX_PATH_CHARS: usize = 1000;
/// Laying out more rows than this in every frame would slow the window.
const MAX_ROWS: usize = 500;

pub(super) struct FileBrowser {
    folder: PathBuf,
    path_field: String,
    rows: Vec<Row>,
    extensions: &'static [&'static str],
    problem: Option<String>,
}

pub(super) enum Answer {
    Picked(PathBuf),
    Cancelled,
}

struct Row {
    path: PathBuf,
    is_folder: bool,
}

impl FileBrowser {
    /// Opens a browser that lists only files with one of the `extensions`. Any path can be typed.
    pub(super) fn new(extensions: &'static [&'static str]) -> Self {
        let mut browser = Self {
            folder: PathBuf::new(),
            path_field: String::new(),
            rows: Vec::new(),
            extensions,
            problem: None,
        };
        browser.open(&std::env::current_dir().unwrap_or_default());
        browser
    }

    /// Opens a browser that lists no files.
    pub(super) fn for_folders() -> Self {
        Self::new(&[])
    }

    /// Shows the dialog, and returns `None` until it is answered.
    ///
    /// A folder can be picked only if there is a `folder_button`, which is that button's text.
    pub(super) fn show(
        &mut self,
        egui: &egui::Context,
        title: &str,
        folder_button: Option<&str>,
    ) -> Option<Answer> {
        ui::dialog(egui, title, DIALOG_WIDTH, |ui| {
            let from_path_bar = ui::button_row(ui, |ui| self.show_path_bar(ui));
            let from_list = self.show_list(ui);
            if let Some(problem) = &self.problem {
                ui::error_label(ui, problem);
            }
            let pressed = ui::button_row(ui, |ui| show_buttons(ui, folder_button));

            if let Some(path) = from_list.or(from_path_bar) {
                if path.is_file() {
                    return Some(Answer::Picked(path));
                }
                self.open(&path);
            }
            match pressed? {
                Pressed::PickFolder => Some(Answer::Picked(self.typed_path())),
                Pressed::Cancel => Some(Answer::Cancelled),
            }
        })
    }

    /// Returns the path to go to, if Up was pressed or one was entered.
    fn show_path_bar(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let goes_up = ui.button("Up").clicked();
        let text = &mut self.path_field;
        let field = ui::text_field(ui, text, "a path", f32::INFINITY, MAX_PATH_CHARS);
        let is_submitted = ui::submitted(ui, &field);

        if goes_up && let Some(parent) = self.folder.parent() {
            return Some(parent.to_owned());
        }
        is_submitted.then(|| self.typed_path())
    }

    /// Returns the path whose row was clicked.
    fn show_list(&self, ui: &mut Ui) -> Option<PathBuf> {
        let mut clicked = None;
        let if_empty = "Nothing to pick here";
        ui::list(ui, LIST_HEIGHT, &self.rows, if_empty, |ui, row| {
            let button = Button::new(row.text()).frame_when_inactive(false);
            let response = ui.add(button.truncate());
            if ui::clicked_once(&response) {
                clicked = Some(row.path.clone());
            }
        });
        clicked
    }

    fn open(&mut self, folder: &Path) {
        match self.read_rows(folder) {
            Ok(rows) => {
                self.rows = rows;
                self.folder = std::path::absolute(folder).unwrap_or(folder.into());
                self.path_field = self.folder.display().to_string();
                self.problem = None;
            }
            Err(error) => {
                self.problem = Some(format!("{} cannot be opened: {error}.", folder.display()));
            }
        }
    }

    /// Returns the folders and then the files, each in the order of their names.
    fn read_rows(&self, folder: &Path) -> std::io::Result<Vec<Row>> {
        let mut rows = Vec::new();
        for entry in std::fs::read_dir(folder)?.flatten() {
            let path = entry.path();
            let is_folder = path.is_dir();
            let is_hidden = file_name(&path).starts_with('.');
            if !is_hidden && (is_folder || self.has_listed_extension(&path)) {
                rows.push(Row { path, is_folder });
            }
        }

        rows.sort_by_cached_key(|row| (!row.is_folder, file_name(&row.path).to_lowercase()));
        rows.truncate(MAX_ROWS);
        Ok(rows)
    }

    fn has_listed_extension(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        self.extensions
            .iter()
            .any(|listed| extension.eq_ignore_ascii_case(listed))
    }

    fn typed_path(&self) -> PathBuf {
        // File managers put quotes round the paths that they copy.
        let typed = self.path_field.trim().trim_matches(['"', '\'']);
        if let Some(in_home) = typed.strip_prefix('~')
            && let Some(home) = std::env::home_dir()
        {
            return home.join(in_home.trim_start_matches(['/', '\\']));
        }
        self.folder.join(typed)
    }
}

impl Row {
    fn text(&self) -> RichText {
        let name = file_name(&self.path);
        if self.is_folder {
            RichText::new(name + "/").color(GOLD)
        } else {
            RichText::new(name).color(BONE)
        }
    }
}

enum Pressed {
    PickFolder,
    Cancel,
}

fn show_buttons(ui: &mut Ui, folder_button: Option<&str>) -> Option<Pressed> {
    let picks_folder = match folder_button {
        Some(text) => ui::primary_button(ui, text).clicked(),
        None => false,
    };
    let cancels = ui::cancel_button(ui, "Cancel");

    if picks_folder {
        return Some(Pressed::PickFolder);
    }
    cancels.then_some(Pressed::Cancel)
}

/// Returns the last part of a path, as it is shown.
pub(super) fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}
