//! This module finds the contents of one of Tiled's maps.

use std::rc::Rc;

use super::MAX_NESTING;
use super::cells::{Cells, EMPTY_CELL};
use super::contents::{Contents, Corner, Patch, Size, TileLayer};
use super::json_object::JsonObject;
use super::library::Library;
use super::node::{List, Node};
use super::tileset::OBJECTS;
use super::xml::Element;
use crate::maps::document::{Document, Fetch};
use crate::maps::error::MapFileError;
use crate::maps::layer::Layer;
use crate::maps::legend::Legend;
use crate::maps::painter::Painter;
use crate::maps::remarks::LeftOut;

/// A map that does not say has tiles of this many pixels a side.
const DEFAULT_TILE_PIXELS: f64 = 32.0;
/// The shapes of all of a map's objects may have this many points, which templates multiply.
const MAX_POINTS: usize = 4_000_000;

const LAYERS: List = List::of(&["layer", "objectgroup", "imagelayer", "group"], "layers");
const CHUNKS: List = List::of(&["chunk"], "chunks").within("data");

pub(in crate::maps) fn read<'a>(
    document: Document<'_>,
    legend: &'a Legend,
    fetch: Fetch<'a>,
) -> Result<Painter<'a>, MapFileError> {
    let map = Node::root(document)?;
    check_is_playable_map(&map)?;

    let mut reader = MapReader {
        library: Library::new(fetch),
        contents: read_header(&map)?,
        points: 0,
    };
    reader.contents.tilesets = reader
        .library
        .tilesets_of(&map, &mut reader.contents.remarks)?;
    reader.read_group(&map, &Layer::default(), 0)?;
    reader.contents.paint(document, legend, fetch)
}

fn check_is_playable_map(map: &Node<'_>) -> Result<(), MapFileError> {
    match map {
        Node::Xml(element) if !element.is("map") => {
            return Err(map
                .document()
                .no_map("XML of another kind, such as a tileset"));
        }
        Node::Json(object) if !object.has("layers") => {
            return Err(map
                .document()
                .no_map("JSON with no `layers`, such as a tileset"));
        }
        Node::Json(object) if object.has("tileswide") => {
            let cause = "this is Pyxel Edit's JSON; export the tilemap as plain text instead";
            return Err(map.error(cause));
        }
        _ => {}
    }

    let orientation: String = map.or_default("orientation")?;
    let kind = match orientation.to_lowercase().as_str() {
        "orthogonal" | "" => return Ok(()),
        "staggered" => "isometric (staggered)".to_owned(),
        other => other.escape_debug().to_string(),
    };
    Err(map.error(format!(
        "this map is {kind}, and only orthogonal maps can be played"
    )))
}

fn read_header<'a>(map: &Node<'a>) -> Result<Contents<'a>, MapFileError> {
    let side = |key| {
        let pixels = map.optional::<f64>(key)?.filter(|&pixels| pixels > 0.0);
        Ok::<_, MapFileError>(pixels.unwrap_or(DEFAULT_TILE_PIXELS))
    };
    Ok(Contents {
        header: map.text(),
        is_infinite: map.flag("infinite")? == Some(true),
        size: Size {
            width: map.required("width")?,
            height: map.required("height")?,
        },
        tile_size: kurbo::Size::new(side("tilewidth")?, side("tileheight")?),
        properties: map.properties()?,
        ..Contents::default()
    })
}

struct MapReader<'text, 'fetch> {
    library: Library<'fetch>,
    contents: Contents<'text>,
    points: usize,
}

impl<'a> MapReader<'a, '_> {
    /// Reads the layers of the map or of a group, whose own settings are `inherited`.
    fn read_group(
        &mut self,
        group: &Node<'a>,
        inherited: &Layer,
        depth: usize,
    ) -> Result<(), MapFileError> {
        if depth == MAX_NESTING {
            return Err(group.error("this is nested too deeply"));
        }

        // A layer's kind is not asked, as whatever it lacks reads as an empty list.
        for layer in group.list(LAYERS)? {
            let settings = self.read_settings(&layer)?.within(inherited);
            self.read_group(&layer, &settings, depth + 1)?;
            self.read_objects(&layer, &Rc::new(settings.clone()))?;

            if layer.child("image")?.is_some()
                || layer.any("image")?.is_some_and(|name| !name.is_empty())
            {
                self.contents
                    .remarks
                    .leave_out(LeftOut::PictureLayer, &settings.name);
            }
            let patches = self.read_patches(&layer, &settings)?;
            if !patches.is_empty() {
                self.contents
                    .tile_layers
                    .push(TileLayer { settings, patches });
            }
        }
        Ok(())
    }

    fn read_settings(&mut self, layer: &Node<'_>) -> Result<Layer, MapFileError> {
        let properties = layer.properties()?;
        for name in properties.not_understood() {
            self.contents.remarks.leave_out(LeftOut::Property, &name);
        }
        let name: String = layer.or_default("name")?;
        let mut settings = Layer::new(&name, &layer.or_default::<String>("class")?, &properties);
        settings.is_hidden = layer.flag("visible")? == Some(false);
        settings.offset = layer.pair("offsetx", "offsety")?;
        Ok(settings)
    }

    fn read_objects(&mut self, layer: &Node<'_>, settings: &Rc<Layer>) -> Result<(), MapFileError> {
        for node in layer.list(OBJECTS)? {
            let template = self
                .library
                .template_of(&node, &mut self.contents.remarks)?;
            let design = template.changed_by(&node, &self.contents.tilesets)?;
            let Some(object) = design.placed(node.pair("x", "y")?, settings) else {
                continue;
            };
            self.points += object
                .shapes
                .iter()
                .map(|shape| shape.points.len())
                .sum::<usize>();
            if self.points > MAX_POINTS {
                return Err(node.document().too_many_shapes());
            }
            self.contents.objects.push(object);
        }
        Ok(())
    }

    fn read_patches(
        &self,
        layer: &Node<'a>,
        settings: &Layer,
    ) -> Result<Vec<Patch<'a>>, MapFileError> {
        // XML has the encoding, and the cells of a whole layer, in an element of their own.
        let data = layer.child("data")?;
        let encoded = data.as_ref().unwrap_or(layer);
        let chunks = layer.list(CHUNKS)?;

        let mut patches = Vec::new();
        for chunk in &chunks {
            let corner = Corner {
                x: chunk.required::<i32>("x")?.into(),
                y: chunk.required::<i32>("y")?.into(),
            };
            if let Some(cells) = read_cells(chunk, encoded)? {
                patches.push(self.patch(chunk, corner, cells, settings)?);
            }
        }
        let is_whole = chunks.is_empty() && !self.contents.is_infinite;
        let has_cells = data.is_some() || matches!(layer, Node::Json(_));
        if is_whole
            && has_cells
            && let Some(cells) = read_cells(encoded, encoded)?
        {
            patches.push(self.patch(layer, Corner::default(), cells, settings)?);
        }
        Ok(patches)
    }

    fn patch(
        &self,
        node: &Node<'a>,
        corner: Corner,
        cells: Cells<'a>,
        settings: &Layer,
    ) -> Result<Patch<'a>, MapFileError> {
        let Contents {
            size, tile_size, ..
        } = self.contents;
        let whole_tiles =
            |pixels: f64, per_tile: f64| i64::from((pixels / per_tile).round() as i32);
        Ok(Patch {
            source: node.text(),
            corner: Corner {
                x: corner.x + whole_tiles(settings.offset.x, tile_size.width),
                y: corner.y + whole_tiles(settings.offset.y, tile_size.height),
            },
            size: Size {
                width: node.optional("width")?.unwrap_or(size.width),
                height: node.optional("height")?.unwrap_or(size.height),
            },
            cells,
        })
    }
}

/// Reads the cells that `holder` has, if any, in the way that `encoded` names.
fn read_cells<'a>(
    holder: &Node<'a>,
    encoded: &Node<'a>,
) -> Result<Option<Cells<'a>>, MapFileError> {
    let compression = encoded.or_default("compression")?;
    let element = match holder {
        Node::Xml(element) => element,
        Node::Json(object) => return Ok(json_cells(object, compression)),
    };

    let text = element.content();
    let encoding: String = encoded.or_default("encoding")?;
    match encoding.to_lowercase().as_str() {
        "" => Ok(Some(Cells::Parsed(ids_of_elements(element)?))),
        "csv" => Ok(Some(Cells::Listed(text))),
        "base64" => Ok(Some(Cells::Base64 { text, compression })),
        other => Err(encoded.error(format!(
            "{other:?} is not an encoding; they are csv and base64"
        ))),
    }
}

fn json_cells<'a>(holder: &JsonObject<'a>, compression: String) -> Option<Cells<'a>> {
    let data = holder.raw("data")?;
    // This leaves out the quotes of a string, or the brackets of an array.
    let text = data.get(1..data.len() - 1).unwrap_or_default();
    if data.starts_with('"') {
        Some(Cells::Base64 { text, compression })
    } else {
        Some(Cells::Listed(text))
    }
}

fn ids_of_elements(holder: &Element<'_>) -> Result<Vec<u32>, MapFileError> {
    let tiles = holder.children();
    tiles
        .map(|tile| Ok(tile?.optional("gid")?.unwrap_or(EMPTY_CELL)))
        .collect()
}
