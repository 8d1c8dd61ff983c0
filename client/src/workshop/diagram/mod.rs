//! The class diagram of a Java program: choosing its files, and the controls round the picture.

mod canvas;

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use egui::{Key, vec2};
use hordehall_lab::uml::drawing::Drawing;
use hordehall_lab::uml::{Design, Format};
use hordehall_shared::text::count;

use super::browser::{self, Browser};
use super::{FULL_WIDTH, Tool};
use crate::frame::Frame;
use crate::ui::{self, Toasts};
use canvas::Canvas;

const PICTURE_HEIGHT: f32 = 288.0;

struct Program {
    design: Design,
    /// Without members, and with them.
    drawings: [Drawing; 2],
}

enum State {
    Empty(String),
    Reading(JoinHandle<anyhow::Result<Program>>),
    Shown(Box<Program>),
}

enum Dialog {
    Open(Browser),
    Export(Browser),
    Warnings,
}

pub(super) struct Diagram {
    name: String,
    state: State,
    dialog: Option<Dialog>,
    with_members: bool,
    canvas: Canvas,
    toasts: Toasts,
}

impl Default for Diagram {
    fn default() -> Self {
        Self {
            name: "Class diagram".into(),
            state: State::Empty("Open a folder of Java files, or drop one here.".into()),
            dialog: Some(Dialog::Open(Browser::new(&["java"]))),
            with_members: true,
            canvas: Canvas::default(),
            toasts: Toasts::default(),
        }
    }
}

impl Tool for Diagram {
    fn show(&mut self, frame: &mut Frame<'_>) -> bool {
        self.open(browser::dropped(frame.egui));
        self.state = match std::mem::replace(&mut self.state, State::Empty(String::new())) {
            State::Reading(thread) if thread.is_finished() => match thread.join() {
                Ok(Ok(program)) => State::Shown(program.into()),
                Ok(Err(error)) => State::Empty(error.to_string()),
                Err(_) => State::Empty("That program could not be drawn.".into()),
            },
            state => state,
        };
        let leaves = ui::panel(frame.egui, "diagram", ui::CENTRE, FULL_WIDTH, |ui| {
            self.summary(ui);
            let size = vec2(FULL_WIDTH, PICTURE_HEIGHT);
            match &self.state {
                State::Shown(program) => {
                    self.canvas
                        .show(ui, &program.drawings[usize::from(self.with_members)], size);
                }
                State::Reading(_) => drop(ui.add_sized(size, egui::Label::new("Reading..."))),
                State::Empty(why) => drop(ui.add_sized(size, egui::Label::new(why))),
            }
            ui.horizontal(|ui| self.controls(ui)).inner
        });
        self.show_dialog(frame.egui);
        self.toasts.show(frame.egui, frame.now);
        leaves
    }
}

impl Diagram {
    pub(super) fn of(name: String, paths: Vec<PathBuf>) -> Self {
        let read = move || {
            let design = Design::read(&paths)?;
            Ok(Program {
                drawings: [false, true].map(|with_members| design.draw(with_members)),
                design,
            })
        };
        Self {
            name,
            state: State::Reading(std::thread::spawn(read)),
            dialog: None,
            ..Self::default()
        }
    }

    fn open(&mut self, paths: Vec<PathBuf>) {
        if let Some(first) = paths.first() {
            *self = Self::of(
                first
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into(),
                paths,
            );
        }
    }

    fn summary(&mut self, ui: &mut egui::Ui) {
        let title =
            |ui: &mut egui::Ui| drop(ui.colored_label(crate::art::palette::GOLD, &self.name));
        ui::split_row(ui, title, |ui| {
            let State::Shown(program) = &self.state else {
                return;
            };
            let Design {
                types,
                relations,
                warnings,
            } = &program.design;
            if !warnings.is_empty()
                && ui::primary_button(ui, &count(warnings.len(), "warning")).clicked()
            {
                self.dialog = Some(Dialog::Warnings);
            }
            let [types, relations] = [
                count(types.len(), "type"),
                count(relations.len(), "relation"),
            ];
            ui::dim_label(
                ui,
                format!("{types}, {relations}. Drag to move, scroll to zoom."),
            );
        });
    }

    fn controls(&mut self, ui: &mut egui::Ui) -> bool {
        ui.add_enabled_ui(matches!(self.state, State::Shown(_)), |ui| {
            let switch = ui.add(egui::Button::new("Members (M)").selected(self.with_members));
            if switch.clicked() || ui::take_key(ui, Key::M) {
                self.with_members = !self.with_members;
                self.canvas = Canvas::default();
            }
            self.canvas.controls(ui);
            if ui.button("Export").clicked() {
                self.dialog = Some(Dialog::Export(Browser::new(&[])));
            }
        });
        ui::from_right(ui, |ui| {
            if ui.button("Open").clicked() {
                self.dialog = Some(Dialog::Open(Browser::new(&["java"])));
            }
            ui::cancel_button(ui, "Back")
        })
    }

    fn show_dialog(&mut self, egui: &egui::Context) {
        let Some(mut dialog) = self.dialog.take() else {
            return;
        };
        let is_done = match (&mut dialog, &self.state) {
            (Dialog::Open(browser), _) => {
                let picked = browser.show(egui, "Open Java files", Some("Open this folder"));
                picked
                    .map(|picked| self.open(Vec::from_iter(picked)))
                    .is_some()
            }
            (Dialog::Export(browser), State::Shown(program)) => {
                let picked = browser.show(egui, "Export", Some("Write the SVG here"));
                match picked
                    .as_ref()
                    .and_then(Option::as_ref)
                    .map(|folder| self.export(&program.design, folder))
                {
                    Some(Ok(name)) => self.toasts.tell(format!("Wrote {name}.")),
                    Some(Err(error)) => self.toasts.warn(error.to_string()),
                    None => {}
                }
                picked.is_some()
            }
            (Dialog::Warnings, State::Shown(program)) => {
                ui::dialog(egui, "Warnings", 560.0, |ui| {
                    ui::list(ui, 230.0, &program.design.warnings, "", |ui, warning| {
                        drop(ui.label(warning));
                    });
                    ui::button_row(ui, |ui| ui::cancel_button(ui, "Close"))
                })
            }
            _ => true,
        };
        self.dialog = (!is_done).then_some(dialog);
    }

    /// Under a name that is free, which it returns.
    fn export(&self, design: &Design, folder: &Path) -> anyhow::Result<String> {
        let mut names = (1..).map(|nth| {
            if nth == 1 {
                "diagram.svg".into()
            } else {
                format!("diagram-{nth}.svg")
            }
        });
        let name = names
            .find(|name| !folder.join(name).exists())
            .unwrap_or_default();
        design.write(&folder.join(&name), Some(Format::Svg), self.with_members)?;
        Ok(name)
    }
}
