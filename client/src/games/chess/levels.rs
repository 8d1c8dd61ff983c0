//! This page of the lobby starts a game against any computer level, and shows which we have beaten.

use egui::{Align2, Button, Color32, Pos2, Rect, Ui, Vec2, vec2};
use hordehall_shared::chess::{
    CASUAL, CLOCK_OPTION, COLOUR_OPTION, Chess, Colour, Level, STAKES_OPTION,
};
use hordehall_shared::protocol::{Choices, ClientMessage, Label, Record};
use hordehall_shared::table::{Bot, Table};

use crate::art::palette::{ASH, BONE, GOLD, TAN};
use crate::game_screen::{LobbyPage, ServerContext};
use crate::ui::{self, Assets, BODY, LARGE};

const COLUMNS: usize = 3;
const ROWS: f32 = 2.0;
/// The levels leave this much of the page's height for the row of options.
const OPTIONS_HEIGHT: f32 = 27.0;

pub(super) struct LevelsPage {
    own_colour: Colour,
    /// This is the id of one of the choices of the clock option.
    clock: String,
    is_casual: bool,
}

impl Default for LevelsPage {
    fn default() -> Self {
        Self {
            own_colour: Colour::White,
            clock: "off".into(),
            is_casual: false,
        }
    }
}

impl LobbyPage for LevelsPage {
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
        let records = &server.state.records;
        let record = records
            .iter()
            .find(|record| record.game.id == Chess::GAME.id());

        let row_height = ((height - OPTIONS_HEIGHT) / ROWS).floor();
        let picked = show_levels(ui, assets, record, row_height);
        ui.horizontal(|ui| self.show_options(ui, record));
        picked.map(|level| self.messages_to_start(level))
    }
}

impl LevelsPage {
    fn show_options(&mut self, ui: &mut Ui, record: Option<&Record>) {
        ui.label("Play as");
        ui::tab(ui, &mut self.own_colour, Colour::White, "White");
        ui::tab(ui, &mut self.own_colour, Colour::Black, "Black");

        ui.add_space(8.0);
        ui.label("Clock");
        self.show_clock_choice(ui);

        ui.add_space(8.0);
        self.is_casual ^= ui::switch(ui, "Casual, with hints", self.is_casual);

        ui::from_right(ui, |ui| {
            if let Some(record) = record {
                ui.colored_label(GOLD, format!("Your rating: {}", record.rating));
            }
        });
    }

    fn show_clock_choice(&mut self, ui: &mut Ui) {
        let clocks = clock_choices();
        let texts: Vec<&str> = clocks.iter().map(|clock| clock.text.as_str()).collect();
        let current = clocks.iter().position(|clock| clock.id == self.clock);

        let button = ui.button(current.map_or("", |index| texts[index]));
        if let Some(index) = ui::drop_down(&button, &texts, current) {
            self.clock.clone_from(&clocks[index].id);
        }
    }

    /// Returns the messages that set a new room up for a game against a level, and start it.
    fn messages_to_start(&self, level: Level) -> Vec<ClientMessage> {
        let choose = |option: &str, choice: &str| ClientMessage::Choose {
            option: option.into(),
            choice: choice.into(),
        };
        let colour = match self.own_colour {
            Colour::White => "white",
            Colour::Black => "black",
        };
        let mut messages = vec![
            ClientMessage::AddBot {
                kind: level.label().id,
            },
            choose(COLOUR_OPTION, colour),
            choose(CLOCK_OPTION, &self.clock),
        ];
        if self.is_casual {
            messages.push(choose(STAKES_OPTION, CASUAL));
        }
        messages.push(ClientMessage::Start);
        messages
    }
}

fn clock_choices() -> Vec<Label> {
    let options = Chess::options(Choices::default());
    let clock = options
        .into_iter()
        .find(|option| option.label.id == CLOCK_OPTION);
    clock.map(|option| option.choices).unwrap_or_default()
}

/// Shows a button for each level, with the lowest unbeaten one lit. It returns the one clicked.
fn show_levels(
    ui: &mut Ui,
    assets: &Assets,
    record: Option<&Record>,
    row_height: f32,
) -> Option<Level> {
    let is_beaten =
        |level: Level| record.is_some_and(|record| record.beaten.contains(&level.label().id));
    let next = Level::ALL.iter().copied().find(|&level| !is_beaten(level));

    let mut picked = None;
    for row in Level::ALL.chunks(COLUMNS) {
        ui.columns(COLUMNS, |columns| {
            for (ui, &level) in columns.iter_mut().zip(row) {
                let size = vec2(ui.available_width(), row_height);
                let button = ui.add_sized(size, Button::new("").selected(next == Some(level)));
                draw_level(ui, assets, button.rect, level, is_beaten(level));
                if button.clicked() && picked.is_none() {
                    picked = Some(level);
                }
            }
        });
    }
    picked
}

fn draw_level(ui: &Ui, assets: &Assets, button: Rect, level: Level, is_beaten: bool) {
    let emblem_centre = button.left_center() + vec2(30.0, 0.0);
    draw_emblem(ui, assets, emblem_centre, level, is_beaten);

    let painter = ui.painter();
    let draw_line = |y: f32, text: &str, font, colour| {
        let start = button.left_center() + vec2(58.0, y);
        ui::outlined_text(painter, start, Align2::LEFT_CENTER, text, font, colour)
    };
    draw_line(-24.0, &format!("Level {}", level.number()), BODY, ASH);
    draw_line(-5.0, level.name(), LARGE, BONE);

    if is_beaten {
        let text_rect = draw_line(18.0, "Beaten", BODY, GOLD);
        let crown = assets.art.figure("crown").frame(0);
        let after_text = text_rect.right_center() + vec2(10.0, 0.0);
        assets.paint(painter, crown, after_text, 1.0, Color32::WHITE);
    } else {
        draw_line(18.0, "Not beaten yet", BODY, ASH);
    }
}

/// Each level has a piece, from the pawn up to the king, which turns white once it is beaten.
fn draw_emblem(ui: &Ui, assets: &Assets, centre: Pos2, level: Level, is_beaten: bool) {
    let colour = if is_beaten {
        Colour::White
    } else {
        Colour::Black
    };
    let piece_index = usize::from(level.number()) - 1;
    let sprite = assets.art.chessmen[colour as usize][piece_index];

    let square = Rect::from_center_size(centre, Vec2::splat(44.0));
    ui.painter().rect_filled(square, 0, TAN);
    assets.paint(ui.painter(), sprite, square.center(), 2.0, Color32::WHITE);
}
