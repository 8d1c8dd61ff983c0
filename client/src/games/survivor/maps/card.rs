//! A map's card is a picture of its ground from high above, and a line about its shape.

use egui::{Color32, Mesh, Rect, Vec2, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::map::{Map, Tile};
use hordehall_shared::protocol::MapCard;
use hordehall_shared::survivor::{DAILY_MODE, ENDLESS_MODE};

use crate::art::Layer;
use crate::art::palette::INK;
use crate::games::survivor::cast::CAST;
use crate::ui::Brush;

/// A picture shows no more than this many tiles each way.
const MAX_TILES: u32 = 96;

pub(super) fn describe(card: &MapCard) -> String {
    let [width, height] = card.size;
    if card.label.id == ENDLESS_MODE {
        "The horde grows until you fall".into()
    } else if card.levels > 1 {
        format!("{} levels, one after another", card.levels)
    } else if card.thumbnail.wraps() {
        "Endless map".into()
    } else {
        format!("{width} by {height} tiles, with a boundary")
    }
}

/// A mode looks like the map that it begins on, so a figure tells it apart.
pub(super) fn draw(brush: &Brush<'_>, place: Rect, card: &MapCard) {
    draw_ground(brush, place, &card.thumbnail);
    if card.label.id == ENDLESS_MODE {
        for (column, number) in (-2..=2).zip(0..) {
            let offset = vec2(column as f32 * 15.0, (column % 2) as f32 * 6.0);
            brush.figure(
                CAST.enemy(number),
                place.center() + offset,
                1.0,
                Color32::WHITE,
            );
        }
    } else if card.label.id == DAILY_MODE {
        brush.figure("sun", place.center(), 2.0, Color32::WHITE);
    } else if card.levels > 1 {
        let hero = brush.assets.art.player(Seat(0), None).frame(0);
        brush.sprite(hero, place.center() + vec2(-22.0, 6.0), 1.0, Color32::WHITE);
        brush.figure(
            "keep",
            place.center() + vec2(14.0, 0.0),
            2.0,
            Color32::WHITE,
        );
    }
}

/// The map fills the picture, with a whole number of points to a tile.
fn draw_ground(brush: &Brush<'_>, place: Rect, map: &Map) {
    let columns = map.width().min(MAX_TILES);
    let rows = map.height().min(MAX_TILES);
    let tiles = vec2(columns as f32, rows as f32);
    let tile_side = (place.size() / tiles).max_elem().ceil();
    let whole = brush.to_window(Rect::from_center_size(place.center(), tiles * tile_side));
    let colours: Vec<Color32> = map
        .terrains()
        .iter()
        .map(|terrain| lightened(Layer::of(terrain).minimap_colour()))
        .collect();

    let mut mesh = Mesh::default();
    for y in 0..rows as i32 {
        for x in 0..columns as i32 {
            let colour = map
                .terrain_index(Tile { x, y })
                .map_or(INK, |index| colours[index]);
            let corner = whole.min + vec2(x as f32, y as f32) * tile_side;
            mesh.add_colored_rect(Rect::from_min_size(corner, Vec2::splat(tile_side)), colour);
        }
    }
    brush.painter.add(mesh);
}

/// The ground is dark so that a horde stands out on it, and a picture needs more light.
fn lightened(colour: Color32) -> Color32 {
    let lighten = |channel: u8| channel.saturating_add(channel / 2);
    Color32::from_rgb(
        lighten(colour.r()),
        lighten(colour.g()),
        lighten(colour.b()),
    )
}
