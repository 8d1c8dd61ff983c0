//! One line on what the viewer can do now. A first match teaches the controls this way, one at a time.

use egui::{Align2, pos2, vec2};
use hordehall_link::survivor::Scene;
use hordehall_shared::protocol::{ClientMessage, Phase};
use hordehall_shared::survivor::Input;
use hordehall_shared::survivor::time::STEPS_PER_SECOND;

use super::Hud;
use crate::art::palette::{BONE, GOLD, LIME};
use crate::frame::Frame;
use crate::game_screen::RoomContext;
use crate::profile::Control;
use crate::ui;

/// No hint goes before it can have been read.
const READING_STEPS: u32 = 4 * STEPS_PER_SECOND;

#[derive(Default)]
pub(crate) struct Coach {
    lesson: Lesson,
    /// The tick at which it began.
    since: Option<u32>,
    is_learnt: bool,
}

#[derive(Default, Clone, Copy)]
enum Lesson {
    #[default]
    Move,
    Storm,
    Gems,
    Menu,
}

impl Coach {
    pub(crate) fn watch(
        &mut self,
        frame: &mut Frame<'_>,
        context: &RoomContext<'_>,
        scene: &Scene,
        input: Input,
    ) {
        if !frame.preferences.hints || context.seat.is_none() {
            return;
        }
        let (has_done, next) = match self.lesson {
            Lesson::Move => ((input.x, input.y) != (0, 0), Some(Lesson::Storm)),
            Lesson::Storm => (input.attack, Some(Lesson::Gems)),
            Lesson::Gems => (true, Some(Lesson::Menu)),
            Lesson::Menu => (true, None),
        };
        let tick = scene.latest.status.tick.0;
        self.is_learnt |= has_done;
        if self.is_learnt && tick.abs_diff(*self.since.get_or_insert(tick)) > READING_STEPS {
            *self = Self {
                lesson: next.unwrap_or_default(),
                ..Self::default()
            };
            frame.preferences.hints = next.is_some();
        }
    }

    pub(crate) fn show(&self, hud: &Hud<'_>, bottom: f32) {
        if hud.context.room.phase != Phase::Playing {
            return;
        }
        if let Some((text, colour)) = self.advice(hud) {
            hud.text(
                pos2(hud.view.center().x, bottom - 12.0),
                Align2::CENTER_CENTER,
                &text,
                colour,
            );
        }
        if hud.context.can_take_seat() {
            let area = egui::Area::new("take a place".into())
                .anchor(Align2::RIGHT_BOTTOM, vec2(-6.0, -24.0));
            if area
                .show(hud.frame.egui, |ui| {
                    ui::primary_button(ui, "Take a place").clicked()
                })
                .inner
            {
                hud.context.send(ClientMessage::TakeSeat);
            }
        }
    }

    fn advice(&self, hud: &Hud<'_>) -> Option<(String, egui::Color32)> {
        let frame = hud.frame;
        let latest = &hud.scene.latest;
        let to_move = frame.prompt_to_move();
        let next = frame.prompt(Control::NextHero);
        let menu = frame.prompt_for_menu();
        let Some(seat) = hud.context.seat else {
            let name = hud.context.name_of(latest.status.camera);
            let text = match latest.status.roaming {
                _ if latest.pulse.waiting => "The game waits while an upgrade is chosen".into(),
                None => {
                    format!(
                        "Watching {name}.  {next}: next hero.  {to_move}: free camera.  {menu}: menu"
                    )
                }
                Some(_) => format!("Free camera.  {next}: back to {name}"),
            };
            return Some((text, BONE));
        };
        if latest.hero(seat)?.health == 0 {
            return Some((
                format!(
                    "You are down. A friend who stands by you revives you.  {next}: watch them"
                ),
                BONE,
            ));
        }
        if !latest.build(seat)?.offer.is_empty() {
            let [first, second, third] = Control::CARDS.map(|card| frame.prompt(card));
            let more = latest
                .status
                .level_ups
                .saturating_sub(latest.build(seat)?.picks)
                .saturating_sub(1);
            let more = if more > 0 {
                format!(".  {more} more to come")
            } else {
                String::new()
            };
            let is_wanted = latest.pulse.waiting || frame.preferences.hints || !more.is_empty();
            return is_wanted.then(|| {
                (
                    format!("Level up! Pick with {first}, {second} or {third}, or click{more}"),
                    GOLD,
                )
            });
        }
        if let Some(fallen) = hud
            .scene
            .heroes
            .iter()
            .find(|hero| hero.view.present && hero.view.health == 0)
        {
            return Some((
                format!(
                    "Stand by {} to revive them",
                    hud.context.name_of(fallen.seat)
                ),
                LIME,
            ));
        }
        let lesson = || match self.lesson {
            Lesson::Move => format!("{to_move}: move. Your weapons fire by themselves"),
            Lesson::Storm => {
                format!(
                    "{}: call the storm on the mightiest enemies",
                    frame.prompt(Control::Storm)
                )
            }
            Lesson::Gems => "Gather gems to level up, and keep out of anything pink".into(),
            Lesson::Menu => format!(
                "{menu}: menu.  {}: save.  {}: chat",
                frame.prompt(Control::Save),
                frame.prompt(Control::Chat)
            ),
        };
        frame.preferences.hints.then(|| (lesson(), BONE))
    }
}
