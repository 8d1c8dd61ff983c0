//! This module reads what one of Tiled's tilesets says about its tiles.

use std::collections::BTreeMap;
use std::path::Path;

use hordehall_shared::map::TerrainId;
use kurbo::{Size, Vec2};

use super::json_object::JsonObject;
use super::node::{List, Node};
use super::outline::{Outline, placing};
use super::terrain_sets;
use crate::maps::error::MapFileError;
use crate::maps::properties::Properties;
use crate::maps::shape::Shape;
use crate::maps::tile_pictures::{Cutout, Grid, PictureFile, parse_colour};
use crate::maps::tileset::{TileInfo, Tileset};
use crate::maps::vocabulary::Words;

pub(super) const OBJECTS: List = List::of(&["object"], "objects");
const TILES: List = List::of(&["tile"], "tiles");

pub(super) fn read(node: &Node<'_>) -> Result<Tileset, MapFileError> {
    let tile_size: [u32; 2] = [
        node.or_default("tilewidth")?,
        node.or_default("tileheight")?,
    ];
    let grid = Grid {
        tile_size,
        margin: node.or_default("margin")?,
        spacing: node.or_default("spacing")?,
    };
    let offset = match node.child("tileoffset")? {
        Some(offset) => offset.pair("x", "y")?,
        None => Vec2::ZERO,
    };
    let mut tileset = Tileset {
        likely_terrain: Words::of(&node.or_default::<String>("name")?).only_terrain(),
        tile_size: in_pixels(tile_size),
        offset,
        anchor: anchor(&node.or_default::<String>("objectalignment")?),
        sheet: read_picture(node)?.map(|picture| (picture.file, grid)),
        ..Tileset::default()
    };

    let mut old_properties = old_properties(node)?;
    let old_terrains = terrain_sets::old_terrains(node)?;
    for (id, tile) in tiles_of(node)? {
        let mut properties = old_properties.remove(&id).unwrap_or_default();
        properties.0.extend(tile.properties()?.0);
        let mut info = read_tile(&tile, &properties)?;
        let corners = tile.any("terrain")?.unwrap_or_default();
        terrain_sets::apply_commonest(&corners, 0, &old_terrains, &mut info);
        tileset.has_shapes |= !info.shapes.is_empty();
        tileset.tiles.insert(id, info);
    }
    for (id, properties) in old_properties {
        tileset.tiles.insert(id, TileInfo::new("", &properties));
    }
    terrain_sets::apply_sets(node, &mut tileset.tiles)?;
    Ok(tileset)
}

fn in_pixels([width, height]: [u32; 2]) -> Size {
    Size::new(width.into(), height.into())
}

/// Takes an alignment such as `topleft`. With none, an object stands on its bottom left corner.
fn anchor(alignment: &str) -> Vec2 {
    let alignment = match alignment.to_lowercase().as_str() {
        "" | "unspecified" => "bottomleft".into(),
        other => other.to_owned(),
    };
    let share = |low: &str, high: &str| match (alignment.contains(low), alignment.contains(high)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    Vec2::new(share("left", "right"), share("bottom", "top"))
}

fn tiles_of<'a>(tileset: &Node<'a>) -> Result<Vec<(u32, Node<'a>)>, MapFileError> {
    if let Some(by_id) = objects_by_id(tileset, "tiles")? {
        return Ok(by_id
            .into_iter()
            .map(|(id, tile)| (id, Node::Json(tile)))
            .collect());
    }
    let tiles = tileset.list(TILES)?.into_iter();
    tiles.map(|tile| Ok((tile.required("id")?, tile))).collect()
}

fn old_properties(tileset: &Node<'_>) -> Result<BTreeMap<u32, Properties>, MapFileError> {
    let by_id = objects_by_id(tileset, "tileproperties")?.unwrap_or_default();
    Ok(by_id
        .into_iter()
        .map(|(id, object)| (id, object.as_properties()))
        .collect())
}

/// Before version 1.2, Tiled's JSON had each tile under its id.
fn objects_by_id<'a>(
    tileset: &Node<'a>,
    key: &str,
) -> Result<Option<BTreeMap<u32, JsonObject<'a>>>, MapFileError> {
    let Node::Json(object) = tileset else {
        return Ok(None);
    };
    let Some(by_id) = object.object(key)? else {
        return Ok(None);
    };
    let mut objects = BTreeMap::new();
    for (id, text) in by_id.values {
        if let Ok(id) = id.parse() {
            objects.insert(id, JsonObject::parse(object.document, text)?);
        }
    }
    Ok(Some(objects))
}

fn read_tile(tile: &Node<'_>, properties: &Properties) -> Result<TileInfo, MapFileError> {
    let mut info = TileInfo::new(&tile.class()?.unwrap_or_default(), properties);
    info.shapes = read_collision_shapes(tile)?;

    if let Some(Picture { file, mut size }) = read_picture(tile)? {
        let mut cutout = Cutout::Whole;
        if let (Some(width), Some(height)) = (tile.optional("width")?, tile.optional("height")?) {
            size = [width, height];
            let corner = [tile.or_default("x")?, tile.or_default("y")?];
            cutout = Cutout::Part { corner, size };
        }
        info.likely_terrain = info.likely_terrain.or(terrain_named_in(&file.path));
        info.size = (!size.contains(&0)).then(|| in_pixels(size));
        info.picture = Some((file, cutout));
    }
    Ok(info)
}

fn terrain_named_in(path: &Path) -> Option<TerrainId> {
    Words::of(&path.file_stem()?.to_string_lossy()).likely_terrain()
}

fn read_collision_shapes(tile: &Node<'_>) -> Result<Vec<Shape>, MapFileError> {
    let Some(group) = tile.child("objectgroup")? else {
        return Ok(Vec::new());
    };
    let mut shapes = Vec::new();
    for object in group.list(OBJECTS)? {
        let name: String = object.or_default("name")?;
        let words = Words::of(&format!("{name} {}", object.class()?.unwrap_or_default()));
        if words.is_passable() || object.properties()?.says_solid() == Some(false) {
            continue;
        }
        let size = object.pair("width", "height")?.to_size();
        let place = placing(object.pair("x", "y")?, object.or_default("rotation")?);
        let shape = Outline::of(&object)?.unwrap_or_default().shape(size);
        shapes.extend(shape.map(|shape| shape.moved(place)));
    }
    Ok(shapes)
}

struct Picture {
    file: PictureFile,
    size: [u32; 2],
}

/// Reads the picture of a tileset or a tile, for which XML has an element and JSON has keys.
fn read_picture(owner: &Node<'_>) -> Result<Option<Picture>, MapFileError> {
    let element = owner.child("image")?;
    let (node, [source, transparent, width, height]) = match &element {
        Some(element) => (element, ["source", "trans", "width", "height"]),
        None => (
            owner,
            ["image", "transparentcolor", "imagewidth", "imageheight"],
        ),
    };
    let Some(source) = node.optional::<String>(source)? else {
        return Ok(None);
    };
    let file = PictureFile {
        path: owner.document().resolve(&source),
        transparent: parse_colour(&node.or_default::<String>(transparent)?),
    };
    let size = [node.or_default(width)?, node.or_default(height)?];
    Ok(Some(Picture { file, size }))
}
