//! This form is where a tournament's game and entries are picked.

use std::path::{Path, PathBuf};

use egui::{Button, Ui};
use hordehall_lab::tournament::can_confine;
use hordehall_lab::tournament::entries::{Entry, Source, tell_apart};
use hordehall_lab::tournament::show::{Game, Lineup};

use super::compilation::{Compilation, MIN_PLAYERS};
use crate::ui;
use crate::workshop::file_browser::{Answer, FileBrowser};

const FORM_WIDTH: f32 = 590.0;
const LIST_HEIGHT: f32 = 206.0;
/// The list is shorter above a problem, which may need a second line.
const LIST_HEIGHT_WITH_PROBLEM: f32 = 190.0;

const GAME_COUNTS: [(u64, &str); 3] = [(1000, "1,000"), (10_000, "10,000"), (50_000, "50,000")];

pub(super) struct EntryForm {
    game: Game,
    games_per_group: u64,
    entries: Vec<Entry>,
    /// This is `None` until it is first opened.
    add_dialog: Option<AddDialog>,
    is_asking_to_run: bool,
    compilation: Compilation,
    problem: Option<String>,
}

/// The dialog is kept while it is closed, so that it opens again in the same folder.
struct AddDialog {
    browser: FileBrowser,
    is_open: bool,
}

pub(super) enum FormRequest {
    Begin(Lineup),
    ShowDiagram { name: String, files: Vec<PathBuf> },
    Leave,
}

enum RowButton {
    Remove,
    Diagram,
}

impl Default for EntryForm {
    fn default() -> Self {
        Self {
            game: Game::Uno,
            games_per_group: 50_000,
            entries: Vec::new(),
            add_dialog: None,
            is_asking_to_run: false,
            compilation: Compilation::Idle,
            problem: None,
        }
    }
}

impl EntryForm {
    pub(super) fn show(&mut self, egui: &egui::Context) -> Option<FormRequest> {
        for path in ui::dropped_paths(egui) {
            self.add(&path);
        }
        let request = ui::panel(egui, "entries", ui::CENTRE, FORM_WIDTH, |ui| {
            self.show_form(ui)
        });
        self.show_add_dialog(egui);
        self.show_run_question(egui);

        match self.compilation.show(egui, self.entries.len()) {
            Some(Ok(lineup)) => return Some(FormRequest::Begin(lineup)),
            Some(Err(error)) => self.problem = Some(error.to_string()),
            None => {}
        }
        request
    }

    fn show_form(&mut self, ui: &mut Ui) -> Option<FormRequest> {
        let heading = |ui: &mut Ui| ui::heading(ui, "Tournament");
        ui::split_row(ui, heading, |ui| self.show_game_tabs(ui));
        ui.horizontal(|ui| self.show_add_buttons(ui));
        let request = self.show_list(ui);

        if let Some(problem) = &self.problem {
            ui::error_label(ui, problem);
        } else if can_confine() {
            ui::dim_label(ui, "Strategies are kept from your files and the network.");
        } else {
            let warning = "Strategies are programs, and run on this computer with your rights.";
            ui::dim_label(ui, warning);
        }

        let has_left = ui.horizontal(|ui| self.show_controls(ui)).inner;
        if has_left {
            return Some(FormRequest::Leave);
        }
        request
    }

    fn show_game_tabs(&mut self, ui: &mut Ui) {
        // The row is laid out from the right.
        for game in Game::ALL.into_iter().rev() {
            let is_clicked = ui::tab(ui, &mut self.game, game, game.title());
            if is_clicked {
                self.remove_built_ins_of_other_games();
            }
        }
    }

    fn remove_built_ins_of_other_games(&mut self) {
        let built_ins = self.game.built_ins();
        self.entries
            .retain(|entry| !entry.is_built_in() || built_ins.contains(entry));
    }

    fn show_add_buttons(&mut self, ui: &mut Ui) {
        if ui.button("Add a folder or file").clicked() {
            self.open_add_dialog();
        }

        ui::dim_label(ui, "or a built-in:");
        for built_in in self.game.built_ins() {
            if ui.button(&built_in.name).clicked() {
                self.entries.push(built_in);
            }
        }

        ui::from_right(ui, |ui| {
            let clear_button = ui.add_enabled(!self.entries.is_empty(), Button::new("Clear"));
            if clear_button.clicked() {
                self.entries.clear();
            }
            ui::dim_label(ui, format!("{} entered", self.entries.len()));
        });
    }

    fn show_list(&mut self, ui: &mut Ui) -> Option<FormRequest> {
        let mut shown_entries = self.entries.clone();
        tell_apart(&mut shown_entries);
        let rows: Vec<(usize, &Entry)> = shown_entries.iter().enumerate().collect();

        let height = match self.problem {
            Some(_) => LIST_HEIGHT_WITH_PROBLEM,
            None => LIST_HEIGHT,
        };
        let if_empty = "Add two or more, or drop a folder of strategies here";
        let mut to_remove = None;
        let mut to_draw = None;
        ui::list(
            ui,
            height,
            &rows,
            if_empty,
            |ui, &(index, entry)| match show_row(ui, entry) {
                Some(RowButton::Remove) => to_remove = Some(index),
                Some(RowButton::Diagram) => to_draw = Some(entry),
                None => {}
            },
        );

        if let Some(index) = to_remove {
            self.entries.remove(index);
        }
        self.request_diagram(to_draw?)
    }

    fn request_diagram(&mut self, entry: &Entry) -> Option<FormRequest> {
        match entry.java_files() {
            Ok(files) => {
                let name = entry.name.clone();
                Some(FormRequest::ShowDiagram { name, files })
            }
            Err(error) => {
                self.problem = Some(error.to_string());
                None
            }
        }
    }

    /// Returns whether Back was pressed.
    fn show_controls(&mut self, ui: &mut Ui) -> bool {
        ui.label("Games in each group");
        for (games, text) in GAME_COUNTS {
            ui::tab(ui, &mut self.games_per_group, games, text);
        }

        ui::from_right(ui, |ui| {
            let can_begin = self.entries.len() >= MIN_PLAYERS;
            let begin_button = ui.add_enabled_ui(can_begin, |ui| ui::default_button(ui, "Begin"));
            // Enter presses even a disabled button.
            if can_begin && begin_button.inner {
                self.begin();
            }
            ui::cancel_button(ui, "Back")
        })
    }

    fn begin(&mut self) {
        if can_confine() || self.entries.iter().all(Entry::is_built_in) {
            self.compile();
        } else {
            self.is_asking_to_run = true;
        }
    }

    fn show_run_question(&mut self, egui: &egui::Context) {
        let warning =
            "This computer cannot confine them, so each can use your files and the network.";
        if self.is_asking_to_run
            && let Some(agrees) = ui::confirm(egui, "Run these strategies?", warning, "Run them")
        {
            self.is_asking_to_run = false;
            if agrees {
                self.compile();
            }
        }
    }

    fn compile(&mut self) {
        let entries = self.entries.clone();
        self.compilation = Compilation::Running(self.game.compile(entries, self.games_per_group));
        self.problem = None;
    }

    fn open_add_dialog(&mut self) {
        let browser = match self.add_dialog.take() {
            Some(dialog) => dialog.browser,
            None => FileBrowser::new(&["java", "py", "txt"]),
        };
        self.add_dialog = Some(AddDialog {
            browser,
            is_open: true,
        });
    }

    fn show_add_dialog(&mut self, egui: &egui::Context) {
        let Some(dialog) = self.add_dialog.as_mut().filter(|dialog| dialog.is_open) else {
            return;
        };
        let folder_button = Some("Add all in this folder");
        let Some(answer) = dialog.browser.show(egui, "Add entries", folder_button) else {
            return;
        };
        dialog.is_open = false;
        if let Answer::Picked(path) = answer {
            self.add(&path);
        }
    }

    /// Adds the entries at `path`, other than the files that are already entered.
    fn add(&mut self, path: &Path) {
        self.problem = None;
        match self.game.entries_at(path) {
            Ok(mut found) => {
                found.retain(|entry| entry.is_built_in() || !self.has_entered(&entry.source));
                self.entries.extend(found);
            }
            Err(error) => self.problem = Some(error.to_string()),
        }
    }

    fn has_entered(&self, source: &Source) -> bool {
        self.entries.iter().any(|entry| entry.source == *source)
    }
}

/// Returns which of the row's buttons was pressed.
fn show_row(ui: &mut Ui, entry: &Entry) -> Option<RowButton> {
    let description = |ui: &mut Ui| show_description(ui, entry);
    ui::split_row(ui, description, |ui| {
        let mut pressed = None;
        if ui::clicked_once(&ui.button("Remove")) {
            pressed = Some(RowButton::Remove);
        }
        let is_java = matches!(entry.source, Source::Java(_));
        if is_java && ui.button("Diagram").clicked() {
            pressed = Some(RowButton::Diagram);
        }
        pressed
    })
}

fn show_description(ui: &mut Ui, entry: &Entry) {
    ui.label(&entry.name);
    if let Source::Unusable(_, reason) = &entry.source {
        ui::error_label(ui, reason);
    } else if let Some(file_name) = entry.path().and_then(Path::file_name) {
        ui::dim_label(ui, file_name.to_string_lossy());
    } else {
        ui::dim_label(ui, "built in");
    }
}
