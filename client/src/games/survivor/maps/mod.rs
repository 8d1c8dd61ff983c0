//! This module shows a server's maps: all of them in the lobby, and the chosen one in a room.

mod card;

use egui::{Button, Sense, Ui, vec2};
use hordehall_shared::protocol::{Choices, ClientMessage, MapCard};

use crate::game_screen::{LobbyPage, RoomContext, ServerContext};
use crate::ui::{self, Assets};
use card::{THUMBNAIL_SIDE, draw_card};

const CARDS_PER_ROW: usize = 3;
const CARD_GAP: f32 = 5.0;
/// A card lies this far inside the edges of its button.
const CARD_MARGIN: f32 = 3.0;
/// The caption under the gallery takes this much of the page's height.
const CAPTION_HEIGHT: f32 = 26.0;
/// This is the id of the room option that chooses the map.
const MAP_OPTION: &str = "map";

/// Returns the message by which a room's owner chooses a map.
pub(crate) fn choose_map(id: String) -> ClientMessage {
    ClientMessage::Choose {
        option: MAP_OPTION.into(),
        choice: id,
    }
}

/// This page of the lobby shows every map, and opens a room for the one that is picked.
pub(super) struct MapsPage;

impl LobbyPage for MapsPage {
    fn title(&self) -> &'static str {
        "Maps"
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        _: &Assets,
        server: ServerContext<'_>,
        height: f32,
    ) -> Option<Vec<ClientMessage>> {
        let picked = show_gallery(ui, &server.state.maps, height - CAPTION_HEIGHT);
        ui::dim_label(
            ui,
            "Pick one to open a room for it. The host adds more to the server's maps folder.",
        );
        Some(vec![choose_map(picked?)])
    }
}

/// Returns the id of the map that has just been picked.
fn show_gallery(ui: &mut Ui, cards: &[MapCard], height: f32) -> Option<String> {
    // The server's own come last in its list, and are what people come here for.
    let cards: Vec<&MapCard> = cards.iter().rev().collect();
    let rows: Vec<&[&MapCard]> = cards.chunks(CARDS_PER_ROW).collect();

    let mut picked = None;
    ui::list(ui, height, &rows, "No maps have come yet", |ui, row| {
        let pitch = (ui.available_width() + CARD_GAP) / CARDS_PER_ROW as f32;
        let width = (pitch - CARD_GAP).floor();
        ui.horizontal(|ui| {
            for card in *row {
                let size = vec2(width, THUMBNAIL_SIDE + 2.0 * CARD_MARGIN);
                let button = ui.add_sized(size, Button::new(""));
                draw_card(ui, button.rect.shrink(CARD_MARGIN), card);
                if button.clicked() && picked.is_none() {
                    picked = Some(card.label.id.clone());
                }
            }
        });
    });
    picked
}

/// Shows the map that a gathering room has chosen, if the server has sent its card.
pub(super) fn preview_chosen(ui: &mut Ui, context: &RoomContext<'_>) {
    let Some(id) = Choices(&context.room.options).get(MAP_OPTION) else {
        return;
    };
    let cards = &context.server.state.maps;
    if let Some(card) = cards.iter().find(|card| card.label.id == id) {
        let size = vec2(ui.available_width(), THUMBNAIL_SIDE);
        let (place, _) = ui.allocate_exact_size(size, Sense::hover());
        draw_card(ui, place, card);
    }
}
