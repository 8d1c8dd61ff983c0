//! Picking a file or a folder, in the game's own look.

use std::path::{Path, PathBuf};

use crate::art::palette::{BONE, GOLD};
use crate::ui;

/// Laying out more rows than this in every frame would slow the window.
const MOST_ROWS: usize = 500;

pub(super) struct Browser {
    folder: PathBuf,
    typed: String,
    /// Folders first. Each says whether it is one.
    rows: Vec<(bool, PathBuf)>,
    extensions: &'static [&'static str],
    problem: Option<String>,
}

impl Browser {
    /// It lists only files with one of the `extensions`, but any path can be typed.
    pub(super) fn new(extensions: &'static [&'static str]) -> Self {
        let mut browser = Self {
            folder: PathBuf::new(),
            typed: String::new(),
            rows: Vec::new(),
            extensions,
            problem: None,
        };
        browser.open(&std::env::current_dir().unwrap_or_default());
        browser
    }

    fn open(&mut self, folder: &Path) {
        let listing = match std::fs::read_dir(folder) {
            Ok(listing) => listing,
            Err(error) => {
                return self.problem =
                    Some(format!("{} cannot be opened: {error}.", folder.display()));
            }
        };
        let is_listed = |(is_folder, path): &(bool, PathBuf)| {
            let extension = path.extension().unwrap_or_default();
            !name_of(path).starts_with('.')
                && (*is_folder
                    || self
                        .extensions
                        .iter()
                        .any(|wanted| extension.eq_ignore_ascii_case(wanted)))
        };
        self.rows = listing
            .flatten()
            .map(|found| (found.path().is_dir(), found.path()))
            .filter(is_listed)
            .collect();
        self.rows
            .sort_by_cached_key(|(is_folder, path)| (!is_folder, name_of(path).to_lowercase()));
        self.rows.truncate(MOST_ROWS);
        self.folder = std::path::absolute(folder).unwrap_or(folder.into());
        self.typed = self.folder.display().to_string();
        self.problem = None;
    }

    /// `Some` once it is done, with what was picked if anything was. `whole` names the button that
    /// picks the open folder, where one may be picked.
    pub(super) fn show(
        &mut self,
        egui: &egui::Context,
        title: &str,
        whole: Option<&str>,
    ) -> Option<Option<PathBuf>> {
        ui::dialog(egui, title, 460.0, |ui| {
            let mut chosen = ui::button_row(ui, |ui| {
                let up = ui
                    .button("Up")
                    .clicked()
                    .then(|| self.folder.parent().map(Path::to_owned))
                    .flatten();
                let field = ui::text_field(ui, &mut self.typed, "a path", f32::INFINITY, 1000);
                up.or(ui::submitted(ui, &field).then(|| self.typed_path()))
            });
            ui::list(
                ui,
                200.0,
                &self.rows,
                "Nothing to pick here",
                |ui, (is_folder, path)| {
                    let (mark, colour) = if *is_folder { ("/", GOLD) } else { ("", BONE) };
                    let text = egui::RichText::new(name_of(path) + mark).color(colour);
                    if ui::clicked_once(
                        &ui.add(
                            egui::Button::new(text)
                                .frame_when_inactive(false)
                                .truncate(),
                        ),
                    ) {
                        chosen = Some(path.clone());
                    }
                },
            );
            for problem in &self.problem {
                ui::error_label(ui, problem);
            }
            let (takes_folder, cancelled) = ui::button_row(ui, |ui| {
                (
                    whole.is_some_and(|whole| ui::primary_button(ui, whole).clicked()),
                    ui::cancel_button(ui, "Cancel"),
                )
            });
            match chosen {
                Some(path) if path.is_file() => return Some(Some(path)),
                Some(path) => self.open(&path),
                None => {}
            }
            (takes_folder || cancelled).then(|| takes_folder.then(|| self.typed_path()))
        })
    }

    /// File managers put quotes round the paths that they copy.
    fn typed_path(&self) -> PathBuf {
        let typed = self.typed.trim().trim_matches(['"', '\'']);
        let at_home = || {
            Some(
                std::env::home_dir()?
                    .join(typed.strip_prefix('~')?.trim_start_matches(['/', '\\'])),
            )
        };
        at_home().unwrap_or_else(|| self.folder.join(typed))
    }
}

fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

/// What has been dropped on the window in this frame.
pub(super) fn dropped(egui: &egui::Context) -> Vec<PathBuf> {
    egui.input(|input| {
        input
            .raw
            .dropped_files
            .iter()
            .filter_map(|file| file.path.clone())
            .collect()
    })
}
