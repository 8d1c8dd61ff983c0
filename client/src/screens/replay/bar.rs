//! The bar has a replay's controls. It makes way for the game while the pointer is still.

use egui::{Align2, Area, Button, Id, LayerId, Order, Pos2, Rect, RichText, Ui, Vec2, pos2, vec2};
use hordehall_link::replay::Player;

use super::transport::{Command, Transport};
use super::{keys, timeline};
use crate::art::palette::{BONE, GOLD};
use crate::frame::Frame;
use crate::ui::{self, Anchor};

const WIDTH: f32 = 612.0;
/// A table's own cards lie along its foot, so its bar covers the oldest lines of the log instead.
const CORNER_BY_TABLE: Pos2 = pos2(486.0, 2.0);
const WIDTH_BY_TABLE: f32 = 135.0;
const GAP: f32 = 6.0;
const PLAY_WIDTH: f32 = 48.0;
const SPEED_WIDTH: f32 = 30.0;

pub(super) struct Bar<'a> {
    pub frame: &'a Frame<'a>,
    pub player: &'a Player,
    pub transport: &'a Transport,
    /// The result is told here, where it covers none of the last position.
    pub ending: Option<String>,
    /// This is the text of the button that leads out.
    pub way_out: &'a str,
}

impl Bar<'_> {
    /// Returns what has been asked for, and whether the pointer is on the bar.
    pub(super) fn show(&self) -> (Vec<Command>, bool) {
        let egui = self.frame.egui;
        let is_match = self.player.state().has_match();
        let area = Area::new(Id::unique(("replay bar", is_match)))
            .order(Order::Foreground)
            .fade_in(false);
        let (area, width) = if is_match {
            (area.anchor(Align2::CENTER_BOTTOM, vec2(0.0, -2.0)), WIDTH)
        } else {
            let corner = ui::on_stage(egui, Rect::from_pos(CORNER_BY_TABLE)).min;
            (area.fixed_pos(corner), WIDTH_BY_TABLE)
        };

        let mut commands = Vec::new();
        let shown = area.show(egui, |ui| {
            ui::framed(ui, width, |ui| {
                commands.extend(timeline::show(ui, self.player, self.transport).map(Command::Seek));
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.spacing_mut().button_padding.x = 5.0;
                if is_match {
                    self.show_in_one_row(ui, &mut commands);
                } else {
                    self.show_in_three_rows(ui, &mut commands);
                }
            });
        });
        (commands, shown.response.contains_pointer())
    }

    fn show_in_one_row(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        ui.horizontal(|ui| {
            self.show_playing(ui, commands);
            ui.add_space(GAP);
            self.show_speed(ui, commands);
            ui.add_space(GAP);
            let length = timeline::clock(self.player.reel().length());
            ui.colored_label(BONE, format!("{} / {length}", self.position()));
            ui::from_right(ui, |ui| {
                commands.extend(self.show_way_out(ui));
                ui.add_space(GAP);
                self.show_clip_from_right(ui, commands);
                ui.centered_and_justified(|ui| self.show_ending(ui));
            });
        });
    }

    fn show_in_three_rows(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        ui.horizontal(|ui| {
            self.show_playing(ui, commands);
            ui::from_right(ui, |ui| ui.colored_label(BONE, self.position()));
        });
        ui.horizontal(|ui| {
            self.show_speed(ui, commands);
            commands.extend(ui::from_right(ui, |ui| self.show_way_out(ui)));
        });
        ui.horizontal(|ui| ui::from_right(ui, |ui| self.show_clip_from_right(ui, commands)));
        if self.ending.is_some() {
            ui.vertical_centered(|ui| self.show_ending(ui));
        }
    }

    /// This comes last, so that no control moves from under the pointer.
    fn show_ending(&self, ui: &mut Ui) {
        if let Some(ending) = &self.ending {
            ui.colored_label(GOLD, ending);
        }
    }

    fn show_playing(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let play = if self.transport.is_paused {
            "Play"
        } else {
            "Pause"
        };
        commands.extend(self.button(ui, "<", "One step back", Command::StepBack));
        let button = Button::new(play).min_size(vec2(PLAY_WIDTH, 0.0));
        commands.extend(self.add(ui, button, play, Command::TogglePause));
        commands.extend(self.button(ui, ">", "One step on", Command::StepOn));
    }

    fn show_speed(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        commands.extend(self.button(ui, "-", "Slower", Command::Slower));
        ui.add_sized(
            vec2(SPEED_WIDTH, ui.available_height()),
            egui::Label::new(self.transport.speed_name()),
        );
        commands.extend(self.button(ui, "+", "Faster", Command::Faster));
    }

    fn show_way_out(&self, ui: &mut Ui) -> Option<Command> {
        self.button(ui, self.way_out, self.way_out, Command::Close)
    }

    fn show_clip_from_right(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let (text, hint) = match &self.transport.clip {
            Some(clip) => {
                let seconds = (clip.end - clip.start).as_secs_f32().ceil();
                (format!("Save {seconds} s"), "Save the marked clip as a GIF")
            }
            None => ("Save clip".into(), "Save the last 15 seconds as a GIF"),
        };
        commands.extend(self.button(ui, &text, hint, Command::SaveClip));
        commands.extend(self.button(ui, "To", "End the clip here", Command::MarkEnd));
        commands.extend(self.button(ui, "From", "Start a clip here", Command::MarkStart));
    }

    fn button(&self, ui: &mut Ui, text: &str, hint: &str, command: Command) -> Option<Command> {
        self.add(ui, Button::new(text), hint, command)
    }

    /// No button takes the focus, as the keys that would press it are the replay's.
    fn add(
        &self,
        ui: &mut Ui,
        button: Button<'_>,
        hint: &str,
        command: Command,
    ) -> Option<Command> {
        let hint = format!("{hint} ({})", keys::prompt(self.frame, command));
        let button = ui.add(button.sense(egui::Sense::CLICK));
        button.on_hover_text(hint).clicked().then_some(command)
    }

    fn position(&self) -> String {
        timeline::clock(self.player.position())
    }

    /// Leaves no doubt that this is not the live game, and takes next to no room.
    pub(super) fn show_folded(&self) {
        let egui = self.frame.egui;
        let painter =
            egui.layer_painter(LayerId::new(Order::Foreground, Id::unique("replay line")));
        timeline::draw_slim(&painter, egui.content_rect(), self.player);

        let state = if self.transport.is_paused {
            "paused"
        } else {
            self.transport.speed_name()
        };
        let text = format!("Replay {}, {state}", self.position());
        let corner = Anchor::new(Align2::RIGHT_BOTTOM, Vec2::new(0.0, -2.0));
        ui::overlay_text(
            egui,
            "replay state",
            corner,
            RichText::new(text).color(GOLD),
        );
    }
}
