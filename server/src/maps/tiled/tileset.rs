//! This module reads what a tileset says about its tiles, from JSON or XML, in a map or in a file
//! of its own.

use super::contents::TileInfo;
use super::json_object::JsonObject;
use super::loader;
use super::xml::XmlReader;
use crate::maps::document::{Document, Fetch};
use crate::maps::error::MapFileError;

/// Reads the tileset that `map` names. One that is missing is only a warning, as a legend can do.
pub(super) fn read_file(
    map: Document<'_>,
    source: &str,
    fetch: Fetch<'_>,
    warnings: &mut Vec<String>,
) -> Result<Vec<TileInfo>, MapFileError> {
    let path = map.resolve(source);
    let text = match fetch(&path) {
        Ok(text) => text,
        Err(error) => {
            let message = error.to_string();
            let problem = message.trim_end_matches('.');
            warnings.push(format!("the tileset {problem}, so its classes are unknown"));
            return Ok(Vec::new());
        }
    };

    let document = Document::new(&path, &text);
    if text.trim_start().starts_with('{') {
        read_json(&JsonObject::root(document)?)
    } else {
        read_xml(document, &text)
    }
}

pub(super) fn read_json(tileset: &JsonObject<'_>) -> Result<Vec<TileInfo>, MapFileError> {
    let mut tiles = Vec::new();
    if let Some(by_id) = tileset.old_style_list("tiles")? {
        for (key, text) in by_id.values {
            if let Ok(id) = key.parse() {
                let tile = JsonObject::parse(tileset.document, text)?;
                tiles.push(read_json_tile(id, &tile)?);
            }
        }
        return Ok(tiles);
    }

    for tile in tileset.list("tiles")? {
        let id = tile.required("id")?;
        tiles.push(read_json_tile(id, &tile)?);
    }
    Ok(tiles)
}

fn read_json_tile(local_id: u32, tile: &JsonObject<'_>) -> Result<TileInfo, MapFileError> {
    Ok(TileInfo {
        local_id,
        class: tile.class()?,
        properties: tile.properties()?,
    })
}

/// Reads the tileset whose whole element is `text`, which is a slice of the document.
pub(super) fn read_xml(document: Document<'_>, text: &str) -> Result<Vec<TileInfo>, MapFileError> {
    let mut reader = XmlReader::new(document, text);
    let root = reader.next_child()?;
    if !root.is_some_and(|root| root.is("tileset")) {
        return Err(document.error_at(text, "this is not a tileset"));
    }

    // Only the tiles are kept, so that nothing else that it has or lacks, such as its image,
    // matters.
    let mut tile_elements = String::new();
    while let Some(child) = reader.next_child()? {
        let whole_element = reader.skip(&child)?;
        if child.is("tile") {
            tile_elements.push_str(whole_element);
        }
    }
    loader::load_tiles(document.path, &tile_elements)
        .map_err(|cause| document.error_at(text, cause))
}
