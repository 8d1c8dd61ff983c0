//! This module finds the contents of a map in Tiled's JSON.

use super::MAX_NESTING;
use super::cells::Cells;
use super::contents::{
    Contents, Corner, DEFAULT_TILE_PIXELS, Layer, Object, Patch, Pixels, Placement, Size, Tileset,
};
use super::json_object::JsonObject;
use super::tileset;
use crate::maps::document::{Document, Fetch};
use crate::maps::error::MapFileError;
use crate::maps::legend::Legend;
use crate::maps::painter::Painter;

pub(in crate::maps) fn read<'a>(
    document: Document<'_>,
    legend: &'a Legend,
    fetch: Fetch<'_>,
) -> Result<Painter<'a>, MapFileError> {
    let map = JsonObject::root(document)?;
    if !map.has("layers") {
        return Err(document.no_map("JSON with no `layers`, such as a tileset"));
    }
    if map.has("tileswide") {
        let cause = "this is Pyxel Edit's JSON; export the tilemap as plain text instead";
        return Err(map.error(cause));
    }

    let mut contents = read_header(&map)?;
    for entry in map.list("tilesets")? {
        let tiles = match entry.optional::<String>("source")? {
            Some(source) => tileset::read_file(document, &source, fetch, &mut contents.warnings)?,
            None => tileset::read_json(&entry)?,
        };
        let first_id = entry.required("firstgid")?;
        contents.tilesets.push(Tileset { first_id, tiles });
    }
    read_group(&map, &Layer::default(), 0, fetch, &mut contents)?;
    contents.paint(document, legend)
}

fn read_header<'a>(map: &JsonObject<'a>) -> Result<Contents<'a>, MapFileError> {
    Ok(Contents {
        header: map.text,
        orientation: map.or_default("orientation")?,
        is_infinite: map.or_default("infinite")?,
        size: Size {
            width: map.required("width")?,
            height: map.required("height")?,
        },
        tile_size: Pixels {
            x: map.optional("tilewidth")?.unwrap_or(DEFAULT_TILE_PIXELS),
            y: map.optional("tileheight")?.unwrap_or(DEFAULT_TILE_PIXELS),
        },
        properties: map.properties()?,
        ..Contents::default()
    })
}

/// Reads the layers of the map or of a group, whose own settings are `inherited`.
fn read_group<'a>(
    group: &JsonObject<'a>,
    inherited: &Layer,
    depth: usize,
    fetch: Fetch<'_>,
    contents: &mut Contents<'a>,
) -> Result<(), MapFileError> {
    if depth == MAX_NESTING {
        return Err(group.error("this is nested too deeply"));
    }

    // A layer's kind is not asked, as whatever it lacks reads as an empty list.
    for layer in group.list("layers")? {
        let settings = read_layer_settings(&layer)?.within(inherited);
        read_group(&layer, &settings, depth + 1, fetch, contents)?;
        for object in layer.list("objects")? {
            let object = read_object(&object, &settings, fetch)?;
            contents.objects.push(object);
        }
        for chunk in layer.list("chunks")? {
            add_patch(&chunk, &layer, &settings, contents)?;
        }
        add_patch(&layer, &layer, &settings, contents)?;
    }
    Ok(())
}

fn read_layer_settings(layer: &JsonObject<'_>) -> Result<Layer, MapFileError> {
    Ok(Layer {
        name: layer.or_default("name")?,
        offset: Pixels {
            x: layer.or_default("offsetx")?,
            y: layer.or_default("offsety")?,
        },
        is_hidden: layer.optional("visible")? == Some(false),
    })
}

/// Adds the tiles of `part`, if it has any. It is either `layer` itself or a chunk of it.
fn add_patch<'a>(
    part: &JsonObject<'a>,
    layer: &JsonObject<'a>,
    settings: &Layer,
    contents: &mut Contents<'a>,
) -> Result<(), MapFileError> {
    let Some(data) = part.raw("data") else {
        return Ok(());
    };
    // This leaves out the quotes of a string, or the brackets of an array.
    let inside = data.get(1..data.len() - 1).unwrap_or_default();
    let cells = if data.starts_with('"') {
        Cells::Base64 {
            text: inside,
            compression: layer.or_default("compression")?,
        }
    } else {
        Cells::Listed(inside)
    };

    let corner = Corner {
        x: part.or_default::<i32>("x")?.into(),
        y: part.or_default::<i32>("y")?.into(),
    };
    let size = Size {
        width: part.optional("width")?.unwrap_or(contents.size.width),
        height: part.optional("height")?.unwrap_or(contents.size.height),
    };
    contents.patches.push(Patch {
        source: data,
        layer: settings.clone(),
        corner,
        size,
        cells,
    });
    Ok(())
}

fn read_object(
    object: &JsonObject<'_>,
    layer: &Layer,
    fetch: Fetch<'_>,
) -> Result<Object, MapFileError> {
    let mut description = describe(object)?;
    if let Some(source) = object.optional::<String>("template")? {
        let from_template = describe_template(object.document, &source, fetch);
        // A template that cannot be read is mostly in a file that is named for what it is.
        description += &from_template.unwrap_or(source);
    }

    let placement = Placement {
        position: Pixels {
            x: object.or_default("x")?,
            y: object.or_default("y")?,
        },
        size: Pixels {
            x: object.or_default("width")?,
            y: object.or_default("height")?,
        },
        shows_tile: object.has("gid"),
    };
    Ok(Object::new(&description, layer, &placement))
}

fn describe(object: &JsonObject<'_>) -> Result<String, MapFileError> {
    let name: String = object.or_default("name")?;
    let class = object.class()?;
    Ok(format!("{name} {class}"))
}

fn describe_template(map: Document<'_>, source: &str, fetch: Fetch<'_>) -> Option<String> {
    let path = map.resolve(source);
    let text = fetch(&path).ok()?;
    let document = Document::new(&path, &text);

    let template = JsonObject::root(document).ok()?;
    let object = JsonObject::parse(document, template.raw("object")?).ok()?;
    describe(&object).ok()
}
