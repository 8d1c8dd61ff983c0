//! This module finds the contents of a map in Tiled's XML.
//!
//! One pass takes out the tile layers and the tilesets, and notes where each part is. The rest is
//! set aside for `loader`, which reads properties, objects and their templates.

use super::cells::{Cells, EMPTY_CELL};
use super::contents::{Contents, Corner, DEFAULT_TILE_PIXELS, Layer, Patch, Pixels, Size, Tileset};
use super::xml::{Element, XmlReader};
use super::{loader, tileset};
use crate::maps::document::{Document, Fetch};
use crate::maps::error::MapFileError;
use crate::maps::legend::Legend;
use crate::maps::painter::Painter;

pub(in crate::maps) fn read<'a>(
    document: Document<'_>,
    legend: &'a Legend,
    fetch: Fetch<'_>,
) -> Result<Painter<'a>, MapFileError> {
    let mut xml = XmlReader::new(document, document.text);
    let root = match xml.next_child()? {
        Some(root) if root.is("map") => root,
        _ => return Err(document.no_map("XML of another kind, such as a tileset")),
    };
    let mut reader = MapReader {
        document,
        fetch,
        xml,
        contents: read_header(&root)?,
        set_aside: String::new(),
    };
    reader.read_children(&Layer::default())?;

    let extras = loader::load_extras(document.path, &reader.set_aside, fetch)
        .map_err(|cause| document.unplayable(cause))?;
    let mut contents = reader.contents;
    contents.properties = extras.properties;
    contents.objects = extras.objects;
    contents.paint(document, legend)
}

fn read_header<'a>(map: &Element<'a>) -> Result<Contents<'a>, MapFileError> {
    let orientation = map.or_default("orientation")?;
    let infinite: String = map.or_default("infinite")?;
    Ok(Contents {
        header: map.text,
        orientation,
        is_infinite: infinite == "1" || infinite == "true",
        size: read_size(map)?,
        tile_size: Pixels {
            x: map.optional("tilewidth")?.unwrap_or(DEFAULT_TILE_PIXELS),
            y: map.optional("tileheight")?.unwrap_or(DEFAULT_TILE_PIXELS),
        },
        ..Contents::default()
    })
}

fn read_size(element: &Element<'_>) -> Result<Size, MapFileError> {
    Ok(Size {
        width: element.required("width")?,
        height: element.required("height")?,
    })
}

fn read_layer_settings(element: &Element<'_>) -> Result<Layer, MapFileError> {
    Ok(Layer {
        offset: Pixels {
            x: element.or_default("offsetx")?,
            y: element.or_default("offsety")?,
        },
        name: element.or_default("name")?,
        is_hidden: element.optional::<u8>("visible")? == Some(0),
    })
}

/// Each method reads on to the end of the element that has just begun.
struct MapReader<'a> {
    document: Document<'a>,
    fetch: Fetch<'a>,
    xml: XmlReader<'a>,
    contents: Contents<'a>,
    /// This is the XML that is left for `loader`.
    set_aside: String,
}

impl<'a> MapReader<'a> {
    /// Reads what is in the map or in a group, whose own settings are `inherited`.
    fn read_children(&mut self, inherited: &Layer) -> Result<(), MapFileError> {
        while let Some(element) = self.xml.next_child()? {
            if element.is("group") {
                self.read_group(&element, inherited)?;
            } else if element.is("layer") {
                self.read_tile_layer(&element, inherited)?;
            } else if element.is("tileset") {
                self.read_tileset(&element)?;
            } else if element.is("objectgroup") || element.is("properties") {
                let whole_element = self.xml.skip(&element)?;
                self.set_aside.push_str(whole_element);
            } else {
                self.xml.skip(&element)?;
            }
        }
        Ok(())
    }

    fn read_group(&mut self, group: &Element<'a>, inherited: &Layer) -> Result<(), MapFileError> {
        let settings = read_layer_settings(group)?;
        // The objects in the group are moved by its offset too.
        let Pixels { x, y } = settings.offset;
        self.set_aside += &format!(r#"<group offsetx="{x}" offsety="{y}">"#);
        self.read_children(&settings.within(inherited))?;
        self.set_aside += "</group>";
        Ok(())
    }

    fn read_tileset(&mut self, element: &Element<'a>) -> Result<(), MapFileError> {
        let whole_element = self.xml.skip(element)?;
        let warnings = &mut self.contents.warnings;
        let tiles = match element.optional::<String>("source")? {
            Some(source) => tileset::read_file(self.document, &source, self.fetch, warnings)?,
            None => tileset::read_xml(self.document, whole_element)?,
        };
        let first_id = element.required("firstgid")?;
        self.contents.tilesets.push(Tileset { first_id, tiles });
        Ok(())
    }

    fn read_tile_layer(
        &mut self,
        layer: &Element<'a>,
        inherited: &Layer,
    ) -> Result<(), MapFileError> {
        let settings = read_layer_settings(layer)?.within(inherited);
        while let Some(child) = self.xml.next_child()? {
            if !child.is("data") {
                self.xml.skip(&child)?;
            } else if self.contents.is_infinite {
                self.read_chunks(&child, &settings)?;
            } else {
                self.read_whole_layer(layer, &child, &settings)?;
            }
        }
        Ok(())
    }

    fn read_chunks(&mut self, data: &Element<'a>, settings: &Layer) -> Result<(), MapFileError> {
        while let Some(chunk) = self.xml.next_child()? {
            let corner = Corner {
                x: chunk.required::<i32>("x")?.into(),
                y: chunk.required::<i32>("y")?.into(),
            };
            let size = read_size(&chunk)?;
            let cells = self.read_cells(data)?;
            self.contents.patches.push(Patch {
                source: chunk.text,
                layer: settings.clone(),
                corner,
                size,
                cells,
            });
        }
        Ok(())
    }

    fn read_whole_layer(
        &mut self,
        layer: &Element<'a>,
        data: &Element<'a>,
        settings: &Layer,
    ) -> Result<(), MapFileError> {
        let map_size = self.contents.size;
        let size = Size {
            width: layer.optional("width")?.unwrap_or(map_size.width),
            height: layer.optional("height")?.unwrap_or(map_size.height),
        };
        let cells = self.read_cells(data)?;
        self.contents.patches.push(Patch {
            source: layer.text,
            layer: settings.clone(),
            corner: Corner::default(),
            size,
            cells,
        });
        Ok(())
    }

    /// Reads the cells of a chunk, or of `data` itself, in the encoding that `data` names.
    fn read_cells(&mut self, data: &Element<'a>) -> Result<Cells<'a>, MapFileError> {
        let start = self.xml.unread();
        let mut ids = Vec::new();
        while let Some(tile) = self.xml.next_child()? {
            ids.push(tile.optional("gid")?.unwrap_or(EMPTY_CELL));
            self.xml.skip(&tile)?;
        }
        let text = text_content(self.xml.read_since(start));

        let encoding: String = data.or_default("encoding")?;
        match encoding.to_lowercase().as_str() {
            "" => Ok(Cells::Parsed(ids)),
            "csv" => Ok(Cells::Listed(text)),
            "base64" => Ok(Cells::Base64 {
                text,
                compression: data.or_default("compression")?,
            }),
            other => {
                let cause = format!("{other:?} is not an encoding; they are csv and base64");
                Err(data.error(cause))
            }
        }
    }
}

/// Takes the closing tag, and any CDATA marks, off what followed an opening tag.
fn text_content(after_opening_tag: &str) -> &str {
    let Some((content, _closing_tag)) = after_opening_tag.rsplit_once("</") else {
        return "";
    };
    content
        .trim()
        .trim_start_matches("<![CDATA[")
        .trim_end_matches("]]>")
}
