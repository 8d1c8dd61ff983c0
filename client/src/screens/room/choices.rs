//! A room shows the choices that matter most for its game: one by pictures, and a few by name.

use egui::{ScrollArea, Ui, vec2};
use hordehall_shared::protocol::{ClientMessage, Label, RoomOption};

use super::option_rows;
use crate::game_screen::{GameEntry, RoomContext};
use crate::ui::{self, Assets, Tile, TileLook};

const TILE_HEIGHT: f32 = 66.0;
/// With more choices than this the row scrolls, and the next one peeps in at its end.
const TILES_IN_VIEW: usize = 4;
const SCROLLING_TILE_WIDTH: f32 = 86.0;

pub(super) fn is_in_view(game: &GameEntry, option: &RoomOption) -> bool {
    let id = option.label.id.as_str();
    id == game.options.pictured || game.options.in_view.contains(&id)
}

pub(super) fn show(ui: &mut Ui, assets: &Assets, context: &RoomContext<'_>, game: &GameEntry) {
    let find = |id: &str| {
        context
            .room
            .options
            .iter()
            .find(|option| option.label.id == id)
    };
    if context.room.roles.is_empty() {
        ui.label(game.blurb);
        ui.add_space(4.0);
    }
    if let Some(option) = find(game.options.pictured) {
        show_pictured(ui, assets, context, game, option);
    }
    for option in game.options.in_view.iter().copied().filter_map(find) {
        option_rows::show(ui, context, option);
    }
}

fn show_pictured(
    ui: &mut Ui,
    assets: &Assets,
    context: &RoomContext<'_>,
    game: &GameEntry,
    option: &RoomOption,
) {
    let state = context.server.state;
    let mut choices: Vec<&Label> = option.choices.iter().collect();
    choices.sort_by_key(|choice| Some(choice.id.as_str()) != game.options.favourite);
    let width = if choices.len() > TILES_IN_VIEW {
        SCROLLING_TILE_WIDTH
    } else {
        ui::tile_width(ui, choices.len())
    };

    let mut described = option.chosen.as_str();
    let show_tile = |ui: &mut Ui, choice: &Label| {
        let tile = Tile {
            caption: &choice.text,
            size: vec2(width, TILE_HEIGHT),
            look: TileLook::among_others(choice.id == option.chosen),
        };
        let tile = tile.show(ui, assets, |brush, place| {
            (game.options.draw_choice)(brush, place, state, &choice.id);
        });
        if tile.clicked() && context.is_owner() {
            context.send(ClientMessage::Choose {
                option: option.label.id.clone(),
                choice: choice.id.clone(),
            });
        }
        tile
    };
    ui.style_mut().always_scroll_the_only_direction = true;
    ScrollArea::horizontal()
        .id_salt(game.kind.id())
        .show(ui, |ui| {
            let is_new = ui::has_changed(ui, "chosen picture", &option.chosen);
            ui.horizontal(|ui| {
                for choice in choices {
                    let tile = show_tile(ui, choice);
                    if is_new && choice.id == option.chosen {
                        tile.scroll_to_me(None);
                    }
                    if tile.hovered() || tile.has_focus() {
                        described = &choice.id;
                    }
                }
            });
        });

    let description = (game.options.describe_choice)(state, described);
    ui::dim_label(ui, ui::shortened(ui, &description, ui.available_width()));
}
