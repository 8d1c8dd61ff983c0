//! The running tournament: its bracket above, the group that is playing below, and the controls.

use std::path::PathBuf;

use egui::{Key, Sense, vec2};
use hordehall_lab::tournament::bracket::Bracket;
use hordehall_lab::tournament::show::Lineup;

use super::chart;
use super::race::Race;
use crate::frame::Frame;
use crate::sound::Sound;
use crate::ui::{self, Toasts};
use crate::workshop::FULL_WIDTH as WIDTH;
use crate::workshop::browser::Browser;

/// The seconds that a group's race takes, unless its strategies need longer.
const SPEEDS: [(u8, &str); 4] = [(30, "Slow"), (12, "Normal"), (4, "Fast"), (0, "Instant")];

pub(super) struct Stage {
    lineup: Lineup,
    bracket: Bracket,
    /// The latest, which stays up once it is over.
    race: Option<Race>,
    seconds: u8,
    exporting: Option<Browser>,
    is_asking_to_leave: bool,
    toasts: Toasts,
}

impl Stage {
    pub(super) fn new(lineup: Lineup) -> Self {
        Self {
            bracket: lineup.draw(),
            lineup,
            race: None,
            seconds: SPEEDS[1].0,
            exporting: None,
            is_asking_to_leave: false,
            toasts: Toasts::default(),
        }
    }

    /// Returns whether it has been left.
    pub(super) fn show(&mut self, frame: &mut Frame<'_>) -> bool {
        match self
            .race
            .as_mut()
            .and_then(|race| race.advance(frame.now, self.seconds.into()))
        {
            Some(Ok(report)) => {
                self.bracket.record(report);
                frame.play(if self.bracket.next().is_some() {
                    Sound::Pickup
                } else {
                    Sound::Won
                });
            }
            Some(Err(error)) => {
                self.toasts.warn(error.to_string());
                self.race = None;
            }
            None => {}
        }
        let wants_to_leave = ui::panel(frame.egui, "stage", ui::CENTRE, WIDTH, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            chart::show(ui, &self.bracket, vec2(WIDTH, 222.0));
            let (place, _) = ui.allocate_exact_size(vec2(WIDTH, 88.0), Sense::hover());
            match &self.race {
                Some(race) => race.draw(ui, frame.assets, place, &self.bracket),
                None => Race::announce(ui, place, &self.lineup),
            }
            ui.horizontal(|ui| self.controls(ui, frame)).inner
        });
        self.show_export(frame.egui);
        self.toasts.show(frame.egui, frame.now);

        let question = "Its results are lost, unless you have exported them.";
        let asked = self
            .is_asking_to_leave
            .then(|| ui::confirm(frame.egui, "End the tournament?", question, "End it"));
        self.is_asking_to_leave = wants_to_leave || asked == Some(None);
        asked == Some(Some(true)) || wants_to_leave && self.race.is_none()
    }

    fn controls(&mut self, ui: &mut egui::Ui, frame: &Frame<'_>) -> bool {
        // Presenters' clickers send Page Down.
        let keys = [Key::Space, Key::Enter, Key::PageDown];
        let is_free = ui.memory(|memory| memory.focused().is_none());
        let pressed = is_free && keys.into_iter().any(|key| ui::take_key(ui, key));
        for (seconds, text) in SPEEDS {
            ui::tab(ui, &mut self.seconds, seconds, text);
        }
        ui::from_right(ui, |ui| {
            let is_racing = self.race.as_ref().is_some_and(Race::is_going_on);
            let next = self.bracket.next().filter(|_| !is_racing);
            let button = ui
                .add_enabled_ui(next.is_some(), |ui| {
                    ui::primary_button(ui, "Next group (Space)")
                })
                .inner;
            if let Some(next) = next.filter(|_| button.clicked() || pressed) {
                self.race = Some(Race::begin(&self.lineup, &self.bracket, next, frame.now));
            }
            if ui.button("Export").clicked() {
                self.exporting = Some(Browser::new(&[]));
            }
            ui::cancel_button(ui, "Leave")
        })
    }

    fn show_export(&mut self, egui: &egui::Context) {
        let browser = self.exporting.as_mut();
        let Some(picked) = browser
            .and_then(|browser| browser.show(egui, "Export", Some("Write the CSV and SVG here")))
        else {
            return;
        };
        self.exporting = None;
        let name = |path: PathBuf| {
            path.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        };
        match picked.map(|folder| self.lineup.export(&self.bracket, &folder)) {
            Some(Ok(files)) => self
                .toasts
                .tell(format!("Wrote {}.", files.map(name).join(" and "))),
            Some(Err(error)) => self.toasts.warn(error.to_string()),
            None => {}
        }
    }
}
