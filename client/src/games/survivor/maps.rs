//! A server's maps, each with its thumbnail.

use egui::{Align2, Color32, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use hordehall_shared::map::Tile;
use hordehall_shared::protocol::{Choices, ClientMessage, MapCard};

use crate::art::Layer;
use crate::art::palette::{ASH, BONE, GOLD, INK};
use crate::game_screen::{LobbyPage, RoomContext, ServerContext};
use crate::ui::{self, Assets, BODY};

const THUMBNAIL: f32 = 48.0;
const ACROSS: usize = 3;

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
        let picked = gallery(ui, &server.state.maps, height - CAPTION_HEIGHT);
        ui::dim_label(
            ui,
            "Pick one to open a room for it. The host adds more to the server's maps folder.",
        );
        Some(vec![choose_map(picked?)])
    }
}

/// Returns the id of the map that has just been picked.
fn gallery(ui: &mut Ui, cards: &[MapCard], height: f32) -> Option<String> {
    let mut picked = None;
    // The server's own come last in its list, and are what people come here for.
    let cards: Vec<&MapCard> = cards.iter().rev().collect();
    ui::list(
        ui,
        height,
        &cards.chunks(ACROSS).collect::<Vec<_>>(),
        "No maps have come yet",
        |ui, row| {
            let width = ((ui.available_width() + 5.0) / ACROSS as f32 - 5.0).floor();
            ui.horizontal(|ui| {
                for card in *row {
                    let button = ui.add_sized([width, THUMBNAIL + 6.0], egui::Button::new(""));
                    draw(ui, button.rect.shrink(3.0), card);
                    picked = picked
                        .take()
                        .or(button.clicked().then(|| card.label.id.clone()));
                }
            });
        },
    );
    picked
}

/// In a gathering room, if the server has a picture of this choice.
pub(super) fn preview_chosen(ui: &mut Ui, context: &RoomContext<'_>) {
    let id = Choices(&context.room.options).get(MAP_OPTION);
    let cards = &context.server.state.maps;
    if let Some(card) = cards.iter().find(|card| card.label.id == id) {
        let (place, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), THUMBNAIL), Sense::hover());
        draw(ui, place, card);
    }
}

fn draw(
    ui: &Ui,
    place: Rect,
    MapCard {
        label,
        levels,
        size: [width, height],
        thumbnail: map,
    }: &MapCard,
) {
    if !ui.is_rect_visible(place) {
        return;
    }
    let frame = Rect::from_min_size(place.min, Vec2::splat(THUMBNAIL));
    let tiles = vec2(map.width() as f32, map.height() as f32);
    // Whole pixels of the screen, so that every tile is as large as the next.
    let fit = THUMBNAIL / tiles.max_elem();
    let side = Some((fit * ui.pixels_per_point()).floor() / ui.pixels_per_point())
        .filter(|&side| side > 0.0)
        .unwrap_or(fit);
    let corner = (frame.center() - tiles * side / 2.0).round();
    let place_of = |tile: Tile| {
        Rect::from_min_size(
            corner + vec2(tile.x as f32, tile.y as f32) * side,
            Vec2::splat(side),
        )
    };

    // Lighter than the ground itself, which is dark so that a horde stands out.
    let lit = |colour: Color32| {
        Color32::from_rgb(
            colour.r().saturating_add(colour.r() / 2),
            colour.g().saturating_add(colour.g() / 2),
            colour.b().saturating_add(colour.b() / 2),
        )
    };
    let colours: Vec<Color32> = map
        .terrains()
        .iter()
        .map(|terrain| lit(Layer::of(terrain).map_colour()))
        .collect();
    let mut mesh = egui::Mesh::default();
    mesh.add_colored_rect(frame, INK);
    let shown = |side: u32| 0..side.min(THUMBNAIL as u32) as i32;
    for tile in shown(map.height()).flat_map(|y| shown(map.width()).map(move |x| Tile { x, y })) {
        mesh.add_colored_rect(
            place_of(tile),
            map.terrain_index(tile)
                .map_or(INK, |terrain| colours[terrain]),
        );
    }
    ui.painter().add(mesh);
    let spawn = Rect::from_center_size(place_of(map.spawn()).center().round(), Vec2::splat(2.0));
    ui.painter()
        .rect(spawn, 0, GOLD, Stroke::new(1.0, INK), StrokeKind::Outside);

    let kind = match (levels, map.wraps()) {
        (2.., _) => format!("{levels} levels"),
        (_, true) => "Without an edge".into(),
        (_, false) => "With a boundary".into(),
    };
    let size = if *levels > 1 {
        String::new()
    } else {
        format!("{width} by {height}")
    };
    for (row, (text, colour)) in (0_u8..).zip([(&label.text, BONE), (&kind, ASH), (&size, ASH)]) {
        let at = frame.right_top() + vec2(5.0, 10.0 + 14.0 * f32::from(row));
        let text = ui::shortened(ui, text, place.width() - THUMBNAIL - 5.0);
        ui::outlined_text(ui.painter(), at, Align2::LEFT_CENTER, &text, BODY, colour);
    }
}
