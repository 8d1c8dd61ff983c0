//! Tiled's XML. One pass takes out the tile layers and tilesets, noting where each part is. The
//! `tiled` crate then reads each tileset, and the rest: properties, objects and their templates.

use std::io::{self, Cursor};
use std::path::Path;
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use tiled::{LayerType, ObjectShape, PropertyValue};

use super::super::file::{Document, Fetch, MapFileError};
use super::super::legend::Legend;
use super::super::painter::Painter;
use super::{
    Cells, Contents, DEEPEST_NESTING, Inherited, Object, Patch, Properties, Tileset,
    external_tileset,
};

/// Stands in for every tileset that the crate meets again in the rest, so that tile objects load.
const BLANK_TILESET: &str = r#"<tileset firstgid="1" name="" tilewidth="1" tileheight="1" tilecount="0" columns="0"></tileset>"#;
const BLANK_TEMPLATE: &str = "<template><object></object></template>";

pub(in crate::maps) fn read<'a>(
    document: Document<'_>,
    legend: &'a Legend,
    fetch: Fetch<'_>,
) -> Result<Painter<'a>, MapFileError> {
    let mut reader = Reader::new(document, document.text);
    let Some(root) = reader.child()?.filter(|root| root.is("map")) else {
        return Err(MapFileError::NoMap(
            document.path.into(),
            "XML of another kind, such as a tileset",
        ));
    };
    let mut contents = Contents {
        header: root.text,
        orientation: root.optional("orientation")?.unwrap_or_default(),
        is_infinite: root
            .optional::<String>("infinite")?
            .is_some_and(|flag| flag == "1" || flag == "true"),
        size: root.size()?,
        tile_size: [
            root.optional("tilewidth")?.unwrap_or(32.0),
            root.optional("tileheight")?.unwrap_or(32.0),
        ],
        ..Contents::default()
    };
    // A header of our own, as the crate insists on attributes that do not matter here.
    let mut rest = format!(
        r#"<map version="1" orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">{BLANK_TILESET}"#
    );
    reader.layers(&Inherited::default(), fetch, &mut contents, &mut rest)?;
    rest.push_str("</map>");

    let serve = |path: &Path| {
        let text = match path
            .extension()
            .filter(|ending| ending.eq_ignore_ascii_case("tx"))
        {
            _ if path == document.path => rest.clone(),
            Some(_) => fetch(path)
                .ok()
                .filter(|text| is_shallow(text))
                .unwrap_or(BLANK_TEMPLATE.into()),
            None if path.to_string_lossy().ends_with(".tj") => BLANK_TEMPLATE.into(),
            None => BLANK_TILESET.into(),
        };
        io::Result::Ok(Cursor::new(text))
    };
    let map = tiled::Loader::with_reader(serve).load_tmx_map(document.path);
    let map = map.map_err(|error| MapFileError::Unplayable(document.path.into(), cause(&error)))?;
    contents.properties = properties(&map.properties);
    objects(
        map.layers().collect(),
        &Inherited::default(),
        &mut contents.objects,
    );
    contents.paint(document, legend)
}

/// `text` is the whole of a tileset's element, within the document.
pub(super) fn tileset(document: Document<'_>, text: &str) -> Result<Tileset, MapFileError> {
    let mut reader = Reader::new(document, text);
    reader
        .child()?
        .filter(|root| root.is("tileset"))
        .ok_or_else(|| document.wrong(text, "this is not a tileset"))?;
    // Only its tiles, so that nothing else that it has or lacks, such as its image, matters.
    let mut tiles = BLANK_TILESET.replace("</tileset>", "");
    while let Some(child) = reader.child()? {
        let whole = reader.skip(&child)?;
        tiles.push_str(if child.is("tile") { whole } else { "" });
    }
    tiles.push_str("</tileset>");
    let serve = |path: &Path| {
        io::Result::Ok(Cursor::new(if path == document.path {
            tiles.clone()
        } else {
            BLANK_TEMPLATE.into()
        }))
    };
    let tileset = tiled::Loader::with_reader(serve).load_tsx_tileset(document.path);
    let tileset = tileset.map_err(|error| document.wrong(text, cause(&error)))?;
    let mut tiles: Tileset = tileset
        .tiles()
        .map(|(id, tile)| (id, tile.user_type.clone(), properties(&tile.properties)))
        .collect();
    tiles.sort();
    Ok(tiles)
}

fn cause(error: &tiled::Error) -> String {
    error
        .to_string()
        .trim_end_matches('.')
        .replace(char::is_control, " ")
}

/// The crate goes into nested elements by recursion, and a template may not name another.
fn is_shallow(template: &str) -> bool {
    let mut reader = Reader::new(
        Document {
            path: Path::new(""),
            text: template,
        },
        template,
    );
    !template.contains("template=")
        && reader
            .child()
            .ok()
            .flatten()
            .is_some_and(|root| reader.skip(&root).is_ok())
}

fn properties(all: &tiled::Properties) -> Properties {
    let text = |value: &PropertyValue| match value {
        PropertyValue::StringValue(text) => Some(text.clone()),
        PropertyValue::BoolValue(flag) => Some(flag.to_string()),
        _ => None,
    };
    all.iter()
        .filter_map(|(name, value)| Some((name.to_lowercase(), text(value)?)))
        .collect()
}

fn objects(layers: Vec<tiled::Layer<'_>>, around: &Inherited, found: &mut Vec<Object>) {
    for layer in layers {
        let inherited = around.within(
            &layer.name,
            false,
            [layer.offset_x.into(), layer.offset_y.into()],
        );
        match layer.layer_type() {
            LayerType::Group(group) => objects(group.layers().collect(), &inherited, found),
            LayerType::Objects(layer) => found.extend(layer.objects().map(|object| {
                let (width, height) = match object.shape {
                    ObjectShape::Rect { width, height }
                    | ObjectShape::Ellipse { width, height } => (width, height),
                    _ => (0.0, 0.0),
                };
                let place = [object.x, object.y, width, height].map(f64::from);
                Object::new(
                    format!("{} {}", object.name, object.user_type),
                    &inherited,
                    place,
                    object.tile_data().is_some(),
                )
            })),
            _ => {}
        }
    }
}

struct Element<'a> {
    document: Document<'a>,
    tag: BytesStart<'a>,
    /// From its `<` on, to the end of the text.
    text: &'a str,
}

impl Element<'_> {
    fn is(&self, name: &str) -> bool {
        self.tag
            .name()
            .as_ref()
            .eq_ignore_ascii_case(name.as_bytes())
    }

    fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>, MapFileError> {
        for attribute in self.tag.attributes() {
            let attribute = attribute.map_err(|_| {
                self.document
                    .wrong(self.text, "an attribute here is not well formed")
            })?;
            if attribute.key.as_ref().eq_ignore_ascii_case(name.as_bytes()) {
                let value = String::from_utf8_lossy(&attribute.value);
                let parsed = quick_xml::escape::unescape(&value)
                    .ok()
                    .and_then(|value| value.trim().parse().ok());
                return parsed.map(Some).ok_or_else(|| {
                    self.document
                        .wrong(self.text, format!("`{name}` cannot be {value:?}"))
                });
            }
        }
        Ok(None)
    }

    fn required<T: FromStr>(&self, name: &str) -> Result<T, MapFileError> {
        self.optional(name)?.ok_or_else(|| {
            self.document
                .wrong(self.text, format!("`{name}` is missing here"))
        })
    }

    fn size(&self) -> Result<[i64; 2], MapFileError> {
        Ok([self.required("width")?, self.required("height")?])
    }
}

struct Reader<'a> {
    document: Document<'a>,
    text: &'a str,
    xml: quick_xml::Reader<&'a [u8]>,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn new(document: Document<'a>, text: &'a str) -> Self {
        let mut xml = quick_xml::Reader::from_str(text);
        xml.config_mut().expand_empty_elements = true;
        Self {
            document,
            text,
            xml,
            depth: 0,
        }
    }

    fn from(&self, offset: u64) -> &'a str {
        &self.text[self.text.floor_char_boundary(offset as usize)..]
    }

    /// What has been read since `start`.
    fn since(&self, start: &'a str) -> &'a str {
        &start[..start.len() - self.from(self.xml.buffer_position()).len()]
    }

    /// Goes into the next element. `None` once it has come out of the one that it was in.
    fn child(&mut self) -> Result<Option<Element<'a>>, MapFileError> {
        loop {
            let text = self.from(self.xml.buffer_position());
            match self.xml.read_event() {
                Ok(Event::Start(_)) if self.depth == DEEPEST_NESTING => {
                    return Err(self.document.wrong(text, "this is nested too deeply"));
                }
                Ok(Event::Start(tag)) => {
                    self.depth += 1;
                    return Ok(Some(Element {
                        document: self.document,
                        tag,
                        text,
                    }));
                }
                Ok(Event::End(_)) => {
                    self.depth = self.depth.saturating_sub(1);
                    return Ok(None);
                }
                Ok(Event::Eof) => {
                    return Err(self
                        .document
                        .wrong(text, "the file ends in the middle of its XML"));
                }
                Ok(_) => {}
                Err(error) => {
                    return Err(self
                        .document
                        .wrong(self.from(self.xml.error_position()), error.to_string()));
                }
            }
        }
    }

    /// Goes past the end of the element that has just begun, and returns all of it.
    fn skip(&mut self, element: &Element<'a>) -> Result<&'a str, MapFileError> {
        while let Some(child) = self.child()? {
            self.skip(&child)?;
        }
        Ok(self.since(element.text))
    }

    /// Reads what is in the map or in a group. What is not ours to read goes into `rest`.
    fn layers(
        &mut self,
        around: &Inherited,
        fetch: Fetch<'_>,
        contents: &mut Contents<'a>,
        rest: &mut String,
    ) -> Result<(), MapFileError> {
        while let Some(element) = self.child()? {
            if element.is("group") || element.is("layer") {
                let offset = [
                    element.optional("offsetx")?.unwrap_or(0.0),
                    element.optional("offsety")?.unwrap_or(0.0),
                ];
                let name = element.optional::<String>("name")?;
                let visible = element.optional::<u8>("visible")?;
                let inherited =
                    around.within(&name.unwrap_or_default(), visible == Some(0), offset);
                if element.is("layer") {
                    self.layer(&element, &inherited, contents)?;
                } else {
                    rest.push_str(&format!(
                        r#"<group offsetx="{}" offsety="{}">"#,
                        offset[0], offset[1]
                    ));
                    self.layers(&inherited, fetch, contents, rest)?;
                    rest.push_str("</group>");
                }
                continue;
            }
            let whole = self.skip(&element)?;
            if element.is("tileset") {
                let tiles = match element.optional::<String>("source")? {
                    Some(source) => {
                        external_tileset(self.document, &source, fetch, &mut contents.warnings)?
                    }
                    None => tileset(self.document, whole)?,
                };
                contents
                    .tilesets
                    .push((element.required("firstgid")?, tiles));
            } else if element.is("objectgroup") || element.is("properties") {
                rest.push_str(whole);
            }
        }
        Ok(())
    }

    fn layer(
        &mut self,
        layer: &Element<'a>,
        inherited: &Inherited,
        contents: &mut Contents<'a>,
    ) -> Result<(), MapFileError> {
        while let Some(data) = self.child()? {
            if !data.is("data") {
                self.skip(&data)?;
            } else if contents.is_infinite {
                while let Some(chunk) = self.child()? {
                    let corner = [chunk.required::<i32>("x")?, chunk.required("y")?].map(i64::from);
                    let size = chunk.size()?;
                    let cells = self.cells(&data)?;
                    contents.patches.push(Patch {
                        at: chunk.text,
                        layer: inherited.clone(),
                        corner,
                        size,
                        cells,
                    });
                }
            } else {
                let [width, height] = contents.size;
                let size = [
                    layer.optional("width")?.unwrap_or(width),
                    layer.optional("height")?.unwrap_or(height),
                ];
                let cells = self.cells(&data)?;
                contents.patches.push(Patch {
                    at: layer.text,
                    layer: inherited.clone(),
                    corner: [0, 0],
                    size,
                    cells,
                });
            }
        }
        Ok(())
    }

    /// Those of the element that has just begun, in the encoding that `data` names.
    fn cells(&mut self, data: &Element<'a>) -> Result<Cells<'a>, MapFileError> {
        let start = self.from(self.xml.buffer_position());
        let mut ids = Vec::new();
        while let Some(tile) = self.child()? {
            ids.push(tile.optional("gid")?.unwrap_or(0));
            self.skip(&tile)?;
        }
        let text = self
            .since(start)
            .rsplit_once("</")
            .map_or("", |(text, _)| text.trim());
        let text = text.trim_start_matches("<![CDATA[").trim_end_matches("]]>");
        match data
            .optional::<String>("encoding")?
            .unwrap_or_default()
            .to_lowercase()
            .as_str()
        {
            "" => Ok(Cells::Read(ids)),
            "csv" => Ok(Cells::Listed(text)),
            "base64" => Ok(Cells::Base64 {
                text,
                compression: data.optional("compression")?.unwrap_or_default(),
            }),
            other => Err(self.document.wrong(
                data.text,
                format!("{other:?} is not an encoding; they are csv and base64"),
            )),
        }
    }
}
