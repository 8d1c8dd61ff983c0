//! Picking a tournament's game and entries, and seeing which of them compile.

use std::path::{Path, PathBuf};

use hordehall_lab::tournament::entries::{Entry, Source, tell_apart};
use hordehall_lab::tournament::show::{Compiling, Game, Lineup};
use hordehall_shared::text::count;

use crate::frame::Frame;
use crate::ui;
use crate::workshop::browser::{self, Browser};

const GAMES: [(u64, &str); 3] = [(1000, "1,000"), (10_000, "10,000"), (50_000, "50,000")];

pub(super) struct Entries {
    game: Game,
    games: u64,
    entries: Vec<Entry>,
    browser: Option<Browser>,
    is_browsing: bool,
    compiling: Option<Compiling>,
    /// Compiled, and waiting for a word on those that are left out.
    lineup: Option<Lineup>,
    problem: Option<String>,
}

pub(super) enum Choice {
    Begin(Lineup),
    /// Show the class diagram of the entry with this name and these files.
    Inspect(String, Vec<PathBuf>),
    Leave,
}

impl Default for Entries {
    fn default() -> Self {
        Self {
            game: Game::Uno,
            games: 50_000,
            entries: Vec::new(),
            browser: None,
            is_browsing: false,
            compiling: None,
            lineup: None,
            problem: None,
        }
    }
}

impl Entries {
    pub(super) fn show(&mut self, frame: &Frame<'_>) -> Option<Choice> {
        for path in &browser::dropped(frame.egui) {
            self.add(path);
        }
        let choice = ui::panel(frame.egui, "entries", ui::CENTRE, 590.0, |ui| self.form(ui));
        if let Some(browser) = self.browser.as_mut().filter(|_| self.is_browsing)
            && let Some(picked) =
                browser.show(frame.egui, "Add entries", Some("Add all in this folder"))
        {
            self.is_browsing = false;
            picked.inspect(|path| self.add(path));
        }
        self.show_compiling(frame.egui);
        self.show_left_out(frame.egui).map(Choice::Begin).or(choice)
    }

    fn add(&mut self, path: &Path) {
        self.problem = None;
        match self.game.entries_at(path) {
            Ok(mut found) => {
                found.retain(|new| {
                    new.path().is_none() || self.entries.iter().all(|old| old.source != new.source)
                });
                self.entries.extend(found);
            }
            Err(error) => self.problem = Some(error.to_string()),
        }
    }

    fn form(&mut self, ui: &mut egui::Ui) -> Option<Choice> {
        ui::split_row(
            ui,
            |ui| ui::heading(ui, "Tournament"),
            |ui| {
                for game in Game::ALL.into_iter().rev() {
                    if ui::tab(ui, &mut self.game, game, game.title()) {
                        let built_ins = game.built_ins();
                        self.entries
                            .retain(|entry| entry.path().is_some() || built_ins.contains(entry));
                    }
                }
            },
        );
        ui.horizontal(|ui| {
            if ui.button("Add a folder or file").clicked() {
                self.browser
                    .get_or_insert_with(|| Browser::new(&["java", "py", "txt"]));
                self.is_browsing = true;
            }
            ui::dim_label(ui, "or a built-in:");
            for built_in in self.game.built_ins() {
                if ui.button(&built_in.name).clicked() {
                    self.entries.push(built_in);
                }
            }
            ui::from_right(ui, |ui| {
                if ui
                    .add_enabled(!self.entries.is_empty(), egui::Button::new("Clear"))
                    .clicked()
                {
                    self.entries.clear();
                }
                ui::dim_label(ui, format!("{} entered", self.entries.len()));
            });
        });
        let inspected = self.list(ui);
        match &self.problem {
            Some(problem) => ui::error_label(ui, problem),
            None => drop(ui::dim_label(
                ui,
                "Strategies are programs, and run on this computer with your rights.",
            )),
        }
        ui.horizontal(|ui| {
            ui.label("Games in each group");
            for (games, text) in GAMES {
                ui::tab(ui, &mut self.games, games, text);
            }
            ui::from_right(ui, |ui| {
                if ui
                    .add_enabled_ui(self.entries.len() >= 2, |ui| {
                        ui::default_button(ui, "Begin")
                    })
                    .inner
                    && self.entries.len() >= 2
                {
                    self.compiling = Some(self.game.compile(self.entries.clone(), self.games));
                    self.problem = None;
                }
                ui::cancel_button(ui, "Back")
            })
        })
        .inner
        .then_some(Choice::Leave)
        .or(inspected)
    }

    fn list(&mut self, ui: &mut egui::Ui) -> Option<Choice> {
        let mut named = self.entries.clone();
        tell_apart(&mut named);
        let rows = named.into_iter().enumerate().collect::<Vec<_>>();
        let mut removed = None;
        let mut inspected = None;
        let height = if self.problem.is_some() { 190.0 } else { 206.0 };
        ui::list(
            ui,
            height,
            &rows,
            "Add two or more, or drop a folder of strategies here",
            |ui, (nth, entry)| {
                let about = |ui: &mut egui::Ui| {
                    ui.label(&entry.name);
                    match &entry.source {
                        Source::Unusable(_, why) => ui::error_label(ui, why),
                        _ => drop(ui::dim_label(
                            ui,
                            entry
                                .path()
                                .and_then(Path::file_name)
                                .map_or("built in".into(), |name| name.to_string_lossy()),
                        )),
                    }
                };
                ui::split_row(ui, about, |ui| {
                    if ui::clicked_once(&ui.button("Remove")) {
                        removed = Some(*nth);
                    }
                    if matches!(entry.source, Source::Java(_)) && ui.button("Diagram").clicked() {
                        inspected = Some(
                            entry
                                .java_files()
                                .map(|files| Choice::Inspect(entry.name.clone(), files)),
                        );
                    }
                });
            },
        );
        removed.map(|nth| self.entries.remove(nth));
        inspected?
            .map_err(|error| self.problem = Some(error.to_string()))
            .ok()
    }

    fn show_compiling(&mut self, egui: &egui::Context) {
        let Some(compiling) = &self.compiling else {
            return;
        };
        let cancelled = ui::dialog(egui, "Compiling", 240.0, |ui| {
            let (track, _) = ui.allocate_exact_size(egui::vec2(240.0, 8.0), egui::Sense::hover());
            ui::progress_bar(
                ui.painter(),
                track,
                compiling.done() as f32 / self.entries.len() as f32,
                crate::art::palette::GOLD,
            );
            ui::button_row(ui, |ui| ui::cancel_button(ui, "Cancel"))
        });
        match compiling.outcome() {
            Some(Ok(lineup)) => self.lineup = Some(lineup),
            Some(Err(error)) => self.problem = Some(error.to_string()),
            None if cancelled => {}
            None => return,
        }
        self.compiling = None;
    }

    fn show_left_out(&mut self, egui: &egui::Context) -> Option<Lineup> {
        let lineup = self.lineup.as_ref()?;
        if lineup.left_out.is_empty() {
            return self.lineup.take();
        }
        let (goes_on, back) = ui::dialog(egui, "Left out", 560.0, |ui| {
            ui::list(ui, 230.0, &lineup.left_out, "", |ui, (name, why)| {
                ui::error_label(ui, name);
                ui.label(why.lines().take(4).collect::<Vec<_>>().join("\n"));
            });
            let text = format!("Go on with {}", count(lineup.names.len(), "player"));
            ui::button_row(ui, |ui| {
                (
                    lineup.names.len() >= 2 && ui::default_button(ui, &text),
                    ui::cancel_button(ui, "Back"),
                )
            })
        });
        self.lineup.take_if(|_| goes_on || back).filter(|_| goes_on)
    }
}
