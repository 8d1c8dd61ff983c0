//! A running tournament shows its bracket, the group that is playing below it, and the controls.

use std::path::Path;
use std::time::Instant;

use egui::{Key, Sense, Ui, Vec2, vec2};
use hordehall_lab::tournament::bracket::Bracket;
use hordehall_lab::tournament::show::Lineup;

use super::race::{Race, Speed};
use super::{chart, scoreboard};
use crate::frame::Frame;
use crate::sound::Sound;
use crate::ui::{self, Toasts};
use crate::workshop::file_browser::{Answer, FileBrowser, file_name};
use crate::workshop::tool::FULL_WIDTH;

const CHART_SIZE: Vec2 = vec2(FULL_WIDTH, 222.0);
const SCOREBOARD_SIZE: Vec2 = vec2(FULL_WIDTH, 88.0);

const SPEEDS: [(Speed, &str); 4] = [
    (Speed::Slow, "Slow"),
    (Speed::Normal, "Normal"),
    (Speed::Fast, "Fast"),
    (Speed::Instant, "Instant"),
];

/// Page Down is what a presenter's clicker sends.
const NEXT_GROUP_KEYS: [Key; 3] = [Key::Space, Key::Enter, Key::PageDown];

pub(super) struct RunningTournament {
    lineup: Lineup,
    bracket: Bracket,
    /// A race stays on the screen once it is over.
    latest_race: Option<Race>,
    speed: Speed,
    export_browser: Option<FileBrowser>,
    is_asking_to_leave: bool,
    toasts: Toasts,
}

impl RunningTournament {
    pub(super) fn new(lineup: Lineup) -> Self {
        Self {
            bracket: lineup.draw(),
            lineup,
            latest_race: None,
            speed: Speed::Normal,
            export_browser: None,
            is_asking_to_leave: false,
            toasts: Toasts::default(),
        }
    }

    /// Returns whether the user has left the tournament.
    pub(super) fn show(&mut self, frame: &mut Frame<'_>) -> bool {
        self.advance_race(frame);

        let wants_to_leave = ui::panel(frame.egui, "stage", ui::CENTRE, FULL_WIDTH, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            chart::show(ui, &self.bracket, CHART_SIZE);
            let (place, _) = ui.allocate_exact_size(SCOREBOARD_SIZE, Sense::hover());
            match &self.latest_race {
                Some(race) => scoreboard::draw(ui, frame.assets, place, race, &self.bracket),
                None => scoreboard::draw_title_card(ui.painter(), place, &self.lineup),
            }
            ui.horizontal(|ui| self.show_controls(ui, frame.now)).inner
        });
        self.show_export_browser(frame.egui);
        self.toasts.show(frame.egui, frame.now);

        let has_confirmed = self.show_leave_question(frame.egui);
        if wants_to_leave {
            self.is_asking_to_leave = true;
        }
        let has_nothing_to_lose = self.latest_race.is_none();
        has_confirmed || (wants_to_leave && has_nothing_to_lose)
    }

    fn advance_race(&mut self, frame: &mut Frame<'_>) {
        let Some(race) = &mut self.latest_race else {
            return;
        };
        match race.advance(frame.now, self.speed) {
            Some(Ok(report)) => {
                self.bracket.record(report);
                match self.bracket.next() {
                    Some(_) => frame.play(Sound::Pickup),
                    None => frame.play(Sound::Won),
                }
            }
            Some(Err(error)) => {
                self.toasts.warn(error.to_string());
                self.latest_race = None;
            }
            None => {}
        }
    }

    /// Returns whether Leave was pressed.
    fn show_controls(&mut self, ui: &mut Ui, now: Instant) -> bool {
        let is_key_pressed = take_next_group_key(ui);
        for (speed, text) in SPEEDS {
            ui::tab(ui, &mut self.speed, speed, text);
        }

        ui::from_right(ui, |ui| {
            let next_button = ui.add_enabled_ui(self.can_begin_race(), |ui| {
                ui::primary_button(ui, "Next group (Space)")
            });
            if next_button.inner.clicked() || is_key_pressed {
                self.begin_race(now);
            }
            if ui.button("Export").clicked() {
                self.export_browser = Some(FileBrowser::for_folders());
            }
            ui::cancel_button(ui, "Leave")
        })
    }

    fn is_racing(&self) -> bool {
        self.latest_race.as_ref().is_some_and(Race::is_going_on)
    }

    fn can_begin_race(&self) -> bool {
        !self.is_racing() && self.bracket.next().is_some()
    }

    fn begin_race(&mut self, now: Instant) {
        if !self.is_racing()
            && let Some((round, group)) = self.bracket.next()
        {
            self.latest_race = Some(Race::begin(&self.lineup, &self.bracket, round, group, now));
        }
    }

    /// Returns whether the user has agreed to end the tournament.
    fn show_leave_question(&mut self, egui: &egui::Context) -> bool {
        if !self.is_asking_to_leave {
            return false;
        }
        let warning = "Its results are lost, unless you have exported them.";
        let Some(agrees) = ui::confirm(egui, "End the tournament?", warning, "End it") else {
            return false;
        };
        self.is_asking_to_leave = false;
        agrees
    }

    fn show_export_browser(&mut self, egui: &egui::Context) {
        let Some(browser) = &mut self.export_browser else {
            return;
        };
        let Some(answer) = browser.show(egui, "Export", Some("Write the CSV and SVG here")) else {
            return;
        };
        self.export_browser = None;
        if let Answer::Picked(folder) = answer {
            self.export(&folder);
        }
    }

    fn export(&mut self, folder: &Path) {
        match self.lineup.export(&self.bracket, folder) {
            Ok(paths) => {
                let names = paths.map(|path| file_name(&path));
                self.toasts.tell(format!("Wrote {}.", names.join(" and ")));
            }
            Err(error) => self.toasts.warn(error.to_string()),
        }
    }
}

fn take_next_group_key(ui: &Ui) -> bool {
    ui::nothing_has_focus(ui) && NEXT_GROUP_KEYS.iter().any(|&key| ui::take_key(ui, key))
}
