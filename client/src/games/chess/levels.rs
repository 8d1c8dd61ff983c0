//! The ladder: six computer levels, each one click from a game, and which of them we have beaten.

use egui::{Align2, Button, Color32, Ui, vec2};
use hordehall_shared::chess::{Chess, Level};
use hordehall_shared::protocol::{Choices, ClientMessage};
use hordehall_shared::table::{Bot, Table};

use crate::art::palette::{ASH, BONE, GOLD};
use crate::game_screen::{LobbyPage, ServerContext};
use crate::ui::{self, Assets, BODY, LARGE};

const ACROSS: usize = 3;

pub(super) struct Ladder {
    plays_black: bool,
    /// The id of a choice of the `clock` option.
    clock: String,
}

impl Default for Ladder {
    fn default() -> Self {
        Self {
            plays_black: false,
            clock: "off".into(),
        }
    }
}

impl LobbyPage for Ladder {
    fn title(&self) -> &'static str {
        "Chess levels"
    }

    fn open(&self, server: ServerContext<'_>) {
        server.send(ClientMessage::ListRecords);
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        assets: &Assets,
        server: ServerContext<'_>,
        height: f32,
    ) -> Option<Vec<ClientMessage>> {
        let record = server
            .state
            .records
            .iter()
            .find(|record| record.game.id == Chess::GAME.id())
            .cloned();
        let is_beaten = |level: Level| {
            record
                .as_ref()
                .is_some_and(|record| record.beaten.contains(&level.label().id))
        };
        let next = Level::ALL.iter().copied().find(|&level| !is_beaten(level));
        let mut picked = None;
        for row in Level::ALL.chunks(ACROSS) {
            ui.columns(ACROSS, |columns| {
                for (ui, &level) in columns.iter_mut().zip(row) {
                    let size = [ui.available_width(), ((height - 27.0) / 2.0).floor()];
                    let button = ui.add_sized(size, Button::new("").selected(next == Some(level)));
                    draw_level(ui, assets, button.rect, level, is_beaten(level));
                    picked = picked.or(button.clicked().then_some(level));
                }
            });
        }
        ui.horizontal(|ui| {
            ui.label("Play as");
            ui::tab(ui, &mut self.plays_black, false, "White");
            ui::tab(ui, &mut self.plays_black, true, "Black");
            self.pick_clock(ui);
            ui::from_right(ui, |ui| {
                record
                    .as_ref()
                    .map(|record| ui.colored_label(GOLD, format!("Your rating: {}", record.rating)))
            });
        });
        let choose = |option: &str, choice: &str| ClientMessage::Choose {
            option: option.into(),
            choice: choice.into(),
        };
        Some(vec![
            ClientMessage::AddBot {
                kind: picked?.label().id,
            },
            choose("colour", if self.plays_black { "black" } else { "white" }),
            choose("clock", &self.clock),
            ClientMessage::Start,
        ])
    }
}

impl Ladder {
    fn pick_clock(&mut self, ui: &mut Ui) {
        let clocks = Chess::options(Choices::default())
            .into_iter()
            .find(|option| option.label.id == "clock");
        let clocks = clocks.map(|option| option.choices).unwrap_or_default();
        let current = clocks.iter().position(|clock| clock.id == self.clock);
        let texts = clocks.iter().map(|clock| clock.text.as_str());
        let texts: Vec<&str> = texts.collect();
        ui.add_space(8.0);
        ui.label("Clock");
        if let Some(nth) = ui::drop_down(
            &ui.button(current.map_or("", |nth| texts[nth])),
            &texts,
            current,
        ) {
            self.clock.clone_from(&clocks[nth].id);
        }
    }
}

fn draw_level(ui: &Ui, assets: &Assets, place: egui::Rect, level: Level, is_beaten: bool) {
    let painter = ui.painter();
    let left = place.left_center() + vec2(58.0, 0.0);
    let man = assets.art.chessmen[usize::from(!is_beaten)][usize::from(level.number()) - 1];
    let square =
        egui::Rect::from_center_size(place.left_center() + vec2(30.0, 0.0), vec2(44.0, 44.0));
    painter.rect_filled(square, 0, crate::art::palette::TAN);
    assets.paint(painter, man, square.center(), 2.0, Color32::WHITE);
    ui::outlined_text(
        painter,
        left - vec2(0.0, 24.0),
        Align2::LEFT_CENTER,
        &format!("Level {}", level.number()),
        BODY,
        ASH,
    );
    ui::outlined_text(
        painter,
        left - vec2(0.0, 5.0),
        Align2::LEFT_CENTER,
        level.name(),
        LARGE,
        BONE,
    );
    let (text, colour) = if is_beaten {
        ("Beaten", GOLD)
    } else {
        ("Not beaten yet", ASH)
    };
    let told = ui::outlined_text(
        painter,
        left + vec2(0.0, 18.0),
        Align2::LEFT_CENTER,
        text,
        BODY,
        colour,
    );
    if is_beaten {
        assets.paint(
            painter,
            assets.art.figure("crown").frame(0),
            told.right_center() + vec2(10.0, 0.0),
            1.0,
            Color32::WHITE,
        );
    }
}
