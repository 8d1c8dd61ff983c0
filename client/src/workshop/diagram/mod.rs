//! This tool shows the class diagram of a Java program, with controls to open and export one.

mod canvas;
mod painter;

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use egui::{Button, Key, Label, Ui, Vec2, vec2};
use hordehall_lab::uml::drawing::Drawing;
use hordehall_lab::uml::{Design, Format};
use hordehall_shared::text::count;

use super::file_browser::{Answer, FileBrowser};
use super::tool::{FULL_WIDTH, Tool};
use crate::art::palette::GOLD;
use crate::frame::Frame;
use crate::ui::{self, Toasts};
use canvas::Canvas;

const PICTURE_SIZE: Vec2 = vec2(FULL_WIDTH, 288.0);
const WARNINGS_WIDTH: f32 = 560.0;
const WARNINGS_LIST_HEIGHT: f32 = 230.0;

pub(super) struct Diagram {
    title: String,
    state: State,
    dialog: Option<Dialog>,
    shows_members: bool,
    canvas: Canvas,
    toasts: Toasts,
}

enum State {
    Empty,
    Reading(JoinHandle<anyhow::Result<Program>>),
    Failed(String),
    Shown(Box<Program>),
}

/// A program is laid out both ways when it is read, so that switching between them is instant.
struct Program {
    design: Design,
    without_members: Drawing,
    with_members: Drawing,
}

impl Program {
    fn read(paths: &[PathBuf]) -> anyhow::Result<Self> {
        let design = Design::read(paths)?;
        Ok(Self {
            without_members: design.draw(false),
            with_members: design.draw(true),
            design,
        })
    }
}

enum Dialog {
    Open(FileBrowser),
    Export(FileBrowser),
    Warnings,
}

impl Dialog {
    fn open() -> Self {
        Self::Open(FileBrowser::new(&["java"]))
    }
}

impl Default for Diagram {
    fn default() -> Self {
        Self {
            dialog: Some(Dialog::open()),
            ..Self::new("Class diagram".into(), State::Empty)
        }
    }
}

impl Tool for Diagram {
    fn show(&mut self, frame: &mut Frame<'_>) -> bool {
        self.open(ui::dropped_paths(frame.egui));
        self.finish_reading();

        let has_left = ui::panel(frame.egui, "diagram", ui::CENTRE, FULL_WIDTH, |ui| {
            self.show_heading(ui);
            self.show_picture(ui);
            ui.horizontal(|ui| self.show_controls(ui)).inner
        });
        self.show_dialog(frame.egui);
        self.toasts.show(frame.egui, frame.now);
        has_left
    }
}

impl Diagram {
    fn new(title: String, state: State) -> Self {
        Self {
            title,
            state,
            dialog: None,
            shows_members: true,
            canvas: Canvas::default(),
            toasts: Toasts::default(),
        }
    }

    /// Returns a diagram that reads the program at `paths` in the background.
    pub(super) fn read(title: String, paths: Vec<PathBuf>) -> Self {
        let thread = std::thread::spawn(move || Program::read(&paths));
        Self::new(title, State::Reading(thread))
    }

    /// Starts afresh with the program at `paths`, if there are any, and names it after the first.
    fn open(&mut self, paths: Vec<PathBuf>) {
        let Some(first) = paths.first() else {
            return;
        };
        let stem = first.file_stem().unwrap_or_default();
        let title = stem.to_string_lossy().into_owned();
        *self = Self::read(title, paths);
    }

    fn finish_reading(&mut self) {
        // Joining a thread needs it by value.
        let state = std::mem::replace(&mut self.state, State::Empty);
        self.state = match state {
            State::Reading(thread) if thread.is_finished() => match thread.join() {
                Ok(Ok(program)) => State::Shown(Box::new(program)),
                Ok(Err(error)) => State::Failed(error.to_string()),
                Err(_panic) => State::Failed("That program could not be drawn.".into()),
            },
            unchanged => unchanged,
        };
    }

    fn show_heading(&mut self, ui: &mut Ui) {
        let title = |ui: &mut Ui| ui.colored_label(GOLD, &self.title);
        let wants_warnings = ui::split_row(ui, title, |ui| match &self.state {
            State::Shown(program) => show_summary(ui, &program.design),
            _ => false,
        });
        if wants_warnings {
            self.dialog = Some(Dialog::Warnings);
        }
    }

    fn show_picture(&mut self, ui: &mut Ui) {
        let message = match &self.state {
            State::Empty => "Open a folder of Java files, or drop one here.",
            State::Reading(_) => "Reading...",
            State::Failed(reason) => reason,
            State::Shown(program) => {
                let drawing = if self.shows_members {
                    &program.with_members
                } else {
                    &program.without_members
                };
                self.canvas.show(ui, drawing, PICTURE_SIZE);
                return;
            }
        };
        ui.add_sized(PICTURE_SIZE, Label::new(message));
    }

    /// Returns whether Back was pressed.
    fn show_controls(&mut self, ui: &mut Ui) -> bool {
        let has_picture = matches!(self.state, State::Shown(_));
        ui.add_enabled_ui(has_picture, |ui| self.show_picture_controls(ui));

        ui::from_right(ui, |ui| {
            if ui.button("Open").clicked() {
                self.dialog = Some(Dialog::open());
            }
            ui::cancel_button(ui, "Back")
        })
    }

    fn show_picture_controls(&mut self, ui: &mut Ui) {
        let switch = ui.add(Button::new("Members (M)").selected(self.shows_members));
        let toggles_members = switch.clicked() || ui::take_key(ui, Key::M);
        if toggles_members {
            self.shows_members = !self.shows_members;
            self.canvas = Canvas::default();
        }

        self.canvas.show_controls(ui);
        if ui.button("Export").clicked() {
            self.dialog = Some(Dialog::Export(FileBrowser::for_folders()));
        }
    }

    fn show_dialog(&mut self, egui: &egui::Context) {
        let Some(mut dialog) = self.dialog.take() else {
            return;
        };
        let is_closed = match &mut dialog {
            Dialog::Open(browser) => self.show_open_dialog(egui, browser),
            Dialog::Export(browser) => self.show_export_dialog(egui, browser),
            Dialog::Warnings => self.show_warnings(egui),
        };
        if !is_closed {
            self.dialog = Some(dialog);
        }
    }

    /// Returns whether the dialog has closed.
    fn show_open_dialog(&mut self, egui: &egui::Context, browser: &mut FileBrowser) -> bool {
        let Some(answer) = browser.show(egui, "Open Java files", Some("Open this folder")) else {
            return false;
        };
        if let Answer::Picked(path) = answer {
            self.open(vec![path]);
        }
        true
    }

    /// Returns whether the dialog has closed.
    fn show_export_dialog(&mut self, egui: &egui::Context, browser: &mut FileBrowser) -> bool {
        let State::Shown(program) = &self.state else {
            return true;
        };
        let Some(answer) = browser.show(egui, "Export", Some("Write the SVG here")) else {
            return false;
        };

        if let Answer::Picked(folder) = answer {
            let name = free_file_name(&folder);
            let path = folder.join(&name);
            let design = &program.design;
            match design.write(&path, Some(Format::Svg), self.shows_members) {
                Ok(()) => self.toasts.tell(format!("Wrote {name}.")),
                Err(error) => self.toasts.warn(error.to_string()),
            }
        }
        true
    }

    /// Returns whether the dialog has closed.
    fn show_warnings(&self, egui: &egui::Context) -> bool {
        let State::Shown(program) = &self.state else {
            return true;
        };
        let warnings = &program.design.warnings;
        ui::dialog(egui, "Warnings", WARNINGS_WIDTH, |ui| {
            ui::list(ui, WARNINGS_LIST_HEIGHT, warnings, "", |ui, warning| {
                ui.label(warning);
            });
            ui::button_row(ui, |ui| ui::cancel_button(ui, "Close"))
        })
    }
}

/// Shows what a design holds, and returns whether the button for its warnings was clicked.
fn show_summary(ui: &mut Ui, design: &Design) -> bool {
    let mut wants_warnings = false;
    if !design.warnings.is_empty() {
        let text = count(design.warnings.len(), "warning");
        wants_warnings = ui::primary_button(ui, &text).clicked();
    }

    let types = count(design.types.len(), "type");
    let relations = count(design.relations.len(), "relation");
    let summary = format!("{types}, {relations}. Drag to move, scroll to zoom.");
    ui::dim_label(ui, summary);
    wants_warnings
}

/// Returns a name for the SVG that nothing in `folder` has yet.
fn free_file_name(folder: &Path) -> String {
    let mut name = String::from("diagram.svg");
    let mut number = 1;
    while folder.join(&name).exists() {
        number += 1;
        name = format!("diagram-{number}.svg");
    }
    name
}
