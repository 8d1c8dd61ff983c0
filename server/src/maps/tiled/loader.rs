//! This module has the `tiled` crate read the parts of TMX that it is good at: tiles, properties,
//! objects and their templates.
//!
//! The crate insists on attributes that do not matter here, so it is given those parts inside
//! elements of our own. It never opens a file itself.

use std::io::{self, Cursor};
use std::path::Path;

use tiled::{LayerType, Loader, ObjectShape, PropertyValue};

use super::contents::{Layer, Object, Pixels, Placement, Properties, TileInfo};
use super::xml::XmlReader;
use crate::maps::document::{Document, Fetch};

const MAP_TAG: &str = r#"<map version="1" orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">"#;
const TILESET_TAG: &str =
    r#"<tileset firstgid="1" name="" tilewidth="1" tileheight="1" tilecount="0" columns="0">"#;
const BLANK_TEMPLATE: &str = "<template><object></object></template>";

/// This is what a map holds besides its tile layers and tilesets.
pub(super) struct Extras {
    pub properties: Properties,
    pub objects: Vec<Object>,
}

/// Reads a tileset's `<tile>` elements, in order of their ids. The error is a cause, with no place.
pub(super) fn load_tiles(path: &Path, elements: &str) -> Result<Vec<TileInfo>, String> {
    let serve = |wanted: &Path| {
        let text = if wanted == path {
            tileset_of(elements)
        } else {
            BLANK_TEMPLATE.into()
        };
        io::Result::Ok(Cursor::new(text))
    };
    let tileset = Loader::with_reader(serve)
        .load_tsx_tileset(path)
        .map_err(|error| cause(&error))?;

    let mut tiles = Vec::new();
    for (local_id, tile) in tileset.tiles() {
        tiles.push(TileInfo {
            local_id,
            class: tile.user_type.clone(),
            properties: convert_properties(&tile.properties),
        });
    }
    tiles.sort_by_key(|tile| tile.local_id);
    Ok(tiles)
}

/// Reads a map's `<properties>`, `<objectgroup>` and `<group>` elements.
pub(super) fn load_extras(path: &Path, elements: &str, fetch: Fetch<'_>) -> Result<Extras, String> {
    let serve = |wanted: &Path| {
        let text = if wanted == path {
            format!("{MAP_TAG}{}{elements}</map>", blank_tileset())
        } else {
            text_of_named_file(wanted, fetch)
        };
        io::Result::Ok(Cursor::new(text))
    };
    let map = Loader::with_reader(serve)
        .load_tmx_map(path)
        .map_err(|error| cause(&error))?;

    let mut objects = Vec::new();
    for layer in map.layers() {
        collect_objects(layer, &Layer::default(), &mut objects);
    }
    Ok(Extras {
        properties: convert_properties(&map.properties),
        objects,
    })
}

fn tileset_of(tile_elements: &str) -> String {
    format!("{TILESET_TAG}{tile_elements}</tileset>")
}

/// Returns the stand-in for every tileset that the crate meets in a map, so that tile objects load.
fn blank_tileset() -> String {
    tileset_of("")
}

/// Gives the crate a real file only if that is a sound XML template, and a stand-in otherwise.
fn text_of_named_file(path: &Path, fetch: Fetch<'_>) -> String {
    let extension = path.extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("tx") {
        return match fetch(path) {
            Ok(template) if is_shallow(&template) => template,
            _ => BLANK_TEMPLATE.into(),
        };
    }
    if path.to_string_lossy().ends_with(".tj") {
        return BLANK_TEMPLATE.into();
    }
    blank_tileset()
}

/// The crate goes into nested elements by recursion, so a template must not be deep or name
/// another.
fn is_shallow(template: &str) -> bool {
    if template.contains("template=") {
        return false;
    }
    let document = Document::new(Path::new(""), template);
    let mut reader = XmlReader::new(document, template);
    match reader.next_child() {
        Ok(Some(root)) => reader.skip(&root).is_ok(),
        _ => false,
    }
}

fn cause(error: &tiled::Error) -> String {
    let message = error.to_string();
    message.trim_end_matches('.').replace(char::is_control, " ")
}

/// Keeps only texts and flags.
fn convert_properties(all: &tiled::Properties) -> Properties {
    let mut properties = Properties::new();
    for (name, value) in all {
        let text = match value {
            PropertyValue::StringValue(text) => text.clone(),
            PropertyValue::BoolValue(flag) => flag.to_string(),
            _ => continue,
        };
        properties.insert(name.to_lowercase(), text);
    }
    properties
}

fn collect_objects(layer: tiled::Layer<'_>, group: &Layer, found: &mut Vec<Object>) {
    let own_settings = Layer {
        name: layer.name.clone(),
        is_hidden: false,
        offset: pixels(layer.offset_x, layer.offset_y),
    };
    let settings = own_settings.within(group);

    match layer.layer_type() {
        LayerType::Group(inner) => {
            for child in inner.layers() {
                collect_objects(child, &settings, found);
            }
        }
        LayerType::Objects(objects) => {
            for object in objects.objects() {
                found.push(convert_object(&object, &settings));
            }
        }
        _ => {}
    }
}

fn convert_object(object: &tiled::Object<'_>, layer: &Layer) -> Object {
    let size = match object.shape {
        ObjectShape::Rect { width, height } | ObjectShape::Ellipse { width, height } => {
            pixels(width, height)
        }
        _ => Pixels::default(),
    };
    let placement = Placement {
        position: pixels(object.x, object.y),
        size,
        shows_tile: object.tile_data().is_some(),
    };
    let description = format!("{} {}", object.name, object.user_type);
    Object::new(&description, layer, &placement)
}

fn pixels(x: f32, y: f32) -> Pixels {
    Pixels {
        x: x.into(),
        y: y.into(),
    }
}
