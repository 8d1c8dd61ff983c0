//! This module shows a server's maps: all of them in the lobby, and as a room's choices.

mod card;

use egui::{Color32, Rect, Ui, vec2};
use hordehall_link::State;
use hordehall_shared::map::BUILT_IN;
use hordehall_shared::protocol::{Choices, ClientMessage, MapCard, QuestView};
use hordehall_shared::survivor::GAME;

use crate::game_screen::{LobbyPage, ServerContext};
use crate::ui::{self, Assets, Brush, Tile, TileLook};

const CARDS_PER_ROW: usize = 4;
const CARD_HEIGHT: f32 = 84.0;
/// The caption under the gallery takes this much of the page's height.
const CAPTION_HEIGHT: f32 = 26.0;
/// This is the id of the room option that chooses the map.
pub(super) const MAP_OPTION: &str = "map";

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
        assets: &Assets,
        server: ServerContext<'_>,
        height: f32,
    ) -> Option<Vec<ClientMessage>> {
        let picked = show_gallery(ui, assets, server.state, height - CAPTION_HEIGHT);
        ui::dim_label(
            ui,
            "Pick one to open a room for it. The host adds more to the server's maps folder.",
        );
        Some(vec![choose_map(picked?)])
    }
}

/// Returns the id of the map that has just been picked.
fn show_gallery(ui: &mut Ui, assets: &Assets, state: &State, height: f32) -> Option<String> {
    let mut cards: Vec<&MapCard> = state.maps.iter().collect();
    // The host's own maps are what people come here for.
    cards.sort_by_key(|card| !is_hosts_own(&card.label.id));
    let rows: Vec<&[&MapCard]> = cards.chunks(CARDS_PER_ROW).collect();

    let mut picked = None;
    ui::list(ui, height, &rows, "No maps have come yet", |ui, row| {
        let size = vec2(ui::tile_width(ui, CARDS_PER_ROW), CARD_HEIGHT);
        ui.horizontal(|ui| {
            for &map in *row {
                let tile = Tile {
                    caption: map.label.text.lines().next().unwrap_or_default(),
                    size,
                    look: TileLook::Plain,
                };
                let tile = tile.show(ui, assets, |brush, place| {
                    draw_choice(brush, place, state, &map.label.id);
                });
                if tile
                    .on_hover_text(describe_choice(state, &map.label.id))
                    .clicked()
                {
                    picked = Some(map.label.id.clone());
                }
            }
        });
    });
    picked
}

fn is_hosts_own(id: &str) -> bool {
    let is_built_in = |name: &str| BUILT_IN.iter().any(|&(own, _)| own == name);
    id.strip_prefix("map:")
        .is_some_and(|name| !is_built_in(name))
}

fn find_card<'a>(state: &'a State, id: &str) -> Option<&'a MapCard> {
    state.maps.iter().find(|card| card.label.id == id)
}

/// Draws a map that a room offers, if the server has sent its card.
pub(super) fn draw_choice(brush: &Brush<'_>, place: Rect, state: &State, id: &str) {
    if let Some(map) = find_card(state, id) {
        card::draw(brush, place, map);
    }
    if quest_for(state, id).is_some() {
        brush.figure("lock", place.center(), 2.0, Color32::WHITE);
    }
}

/// Returns a quest that would unlock a map, while that is locked.
fn quest_for<'a>(state: &'a State, id: &str) -> Option<&'a QuestView> {
    let room = state.room.as_ref();
    if room.is_some_and(|room| Choices(&room.options).unlocks_everything()) {
        return None;
    }
    let journal = state.journal(GAME.id())?;
    journal
        .quests_for(id)
        .next()
        .filter(|_| journal.is_locked(id))
}

pub(super) fn describe_choice(state: &State, id: &str) -> String {
    if let Some(quest) = quest_for(state, id) {
        return format!(
            "Locked, unless a friend has it or all is unlocked: {}",
            quest.blurb
        );
    }
    let describe = |map: &MapCard| match map.label.text.split_once('\n') {
        Some((_, blurb)) => blurb.into(),
        None => format!("{}: {}", map.label.text, card::describe(map)),
    };
    find_card(state, id).map(describe).unwrap_or_default()
}
