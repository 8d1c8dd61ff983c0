//! Tiled's JSON. Values stay slices of the text until they are needed, so a layer takes no memory
//! of its own and every mistake has a place.

use std::collections::BTreeMap;

use hordehall_shared::map::MapError;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::super::file::{Document, Fetch, MapFileError};
use super::super::legend::Legend;
use super::super::painter::Painter;
use super::{
    Cells, Contents, DEEPEST_NESTING, Inherited, Object, Patch, Properties, Tileset,
    external_tileset,
};

pub(in crate::maps) fn read<'a>(
    document: Document<'_>,
    legend: &'a Legend,
    fetch: Fetch<'_>,
) -> Result<Painter<'a>, MapFileError> {
    let map = Fields::whole(document)?;
    if !map.values.contains_key("layers") {
        return Err(MapFileError::NoMap(
            document.path.into(),
            "JSON with no `layers`, such as a tileset",
        ));
    } else if map.values.contains_key("tileswide") {
        return Err(document.wrong(
            map.text,
            "this is Pyxel Edit's JSON; export the tilemap as plain text instead",
        ));
    }
    let mut contents = Contents {
        header: map.text,
        orientation: map.or_default("orientation")?,
        is_infinite: map.or_default("infinite")?,
        size: map.size()?,
        tile_size: [
            map.optional("tilewidth")?.unwrap_or(32.0),
            map.optional("tileheight")?.unwrap_or(32.0),
        ],
        properties: map.properties()?,
        ..Contents::default()
    };
    for tileset in map.list("tilesets")? {
        let tiles = match tileset.optional::<String>("source")? {
            Some(source) => external_tileset(document, &source, fetch, &mut contents.warnings)?,
            None => tileset.tiles()?,
        };
        contents
            .tilesets
            .push((tileset.required("firstgid")?, tiles));
    }
    map.layers(&Inherited::default(), 0, fetch, &mut contents)?;
    contents.paint(document, legend)
}

pub(super) fn tileset(document: Document<'_>) -> Result<Tileset, MapFileError> {
    Fields::whole(document)?.tiles()
}

/// A JSON object.
struct Fields<'a> {
    document: Document<'a>,
    text: &'a str,
    /// By key in lower case.
    values: BTreeMap<String, &'a str>,
}

impl<'a> Fields<'a> {
    fn whole(document: Document<'a>) -> Result<Self, MapFileError> {
        let raw = serde_json::from_str::<&RawValue>(document.text).map_err(|error| {
            let line = error.line();
            let column = error.column().max(1);
            let told = error.to_string();
            let cause = format!(
                "this is not sound JSON: {}",
                told.split(" at line ").next().unwrap_or_default()
            );
            MapFileError::Broken(
                document.path.into(),
                MapError {
                    line,
                    column,
                    cause,
                },
            )
        })?;
        Self::of(document, raw.get())
    }

    fn of(document: Document<'a>, text: &'a str) -> Result<Self, MapFileError> {
        let values: BTreeMap<String, &RawValue> =
            serde_json::from_str(text).map_err(|_| document.wrong(text, "expected `{`"))?;
        Ok(Self {
            document,
            text,
            values: values
                .into_iter()
                .map(|(key, value)| (key.to_lowercase(), value.get()))
                .collect(),
        })
    }

    fn optional<T: Deserialize<'a>>(&self, key: &str) -> Result<Option<T>, MapFileError> {
        let Some(&value) = self.values.get(key) else {
            return Ok(None);
        };
        let shown = || {
            value
                .chars()
                .take(20)
                .filter(|c| !c.is_control())
                .collect::<String>()
        };
        serde_json::from_str(value).map_err(|_| {
            self.document
                .wrong(value, format!("`{key}` cannot be {}", shown()))
        })
    }

    fn or_default<T: Deserialize<'a> + Default>(&self, key: &str) -> Result<T, MapFileError> {
        Ok(self.optional(key)?.unwrap_or_default())
    }

    fn required<T: Deserialize<'a>>(&self, key: &str) -> Result<T, MapFileError> {
        self.optional(key)?.ok_or_else(|| {
            self.document
                .wrong(self.text, format!("`{key}` is missing here"))
        })
    }

    fn size(&self) -> Result<[i64; 2], MapFileError> {
        Ok([self.required("width")?, self.required("height")?])
    }

    fn list(&self, key: &str) -> Result<Vec<Self>, MapFileError> {
        self.or_default::<Vec<&RawValue>>(key)?
            .into_iter()
            .map(|each| Self::of(self.document, each.get()))
            .collect()
    }

    /// Before version 1.2, Tiled wrote an object by name or id where it now writes a list.
    fn keyed(&self, key: &str) -> Result<Option<BTreeMap<String, &'a str>>, MapFileError> {
        let object = self.values.get(key).filter(|value| value.starts_with('{'));
        object
            .map(|object| Ok(Self::of(self.document, object)?.values))
            .transpose()
    }

    fn properties(&self) -> Result<Properties, MapFileError> {
        let plain = |value: &str| serde_json::from_str(value).unwrap_or_else(|_| value.to_owned());
        if let Some(by_name) = self.keyed("properties")? {
            return Ok(by_name
                .into_iter()
                .map(|(name, value)| (name, plain(value)))
                .collect());
        }
        let property = |each: &Self| {
            Ok((
                each.required::<String>("name")?.to_lowercase(),
                each.values
                    .get("value")
                    .map_or_else(String::new, |value| plain(value)),
            ))
        };
        self.list("properties")?.iter().map(property).collect()
    }

    /// Tiled 1.9 alone called it `class`.
    fn class(&self) -> Result<String, MapFileError> {
        Ok(self
            .optional("class")?
            .filter(|class: &String| !class.is_empty())
            .or(self.optional("type")?)
            .unwrap_or_default())
    }

    fn tiles(&self) -> Result<Tileset, MapFileError> {
        let tile = |id: u32, tile: Self| Ok((id, tile.class()?, tile.properties()?));
        let Some(by_id) = self.keyed("tiles")? else {
            return self
                .list("tiles")?
                .into_iter()
                .map(|each| tile(each.required("id")?, each))
                .collect();
        };
        by_id
            .into_iter()
            .filter_map(|(id, text)| Some((id.parse().ok()?, text)))
            .map(|(id, text)| tile(id, Self::of(self.document, text)?))
            .collect()
    }

    /// Reads what is in the map or in a group.
    fn layers(
        &self,
        around: &Inherited,
        depth: usize,
        fetch: Fetch<'_>,
        contents: &mut Contents<'a>,
    ) -> Result<(), MapFileError> {
        if depth == DEEPEST_NESTING {
            return Err(self.document.wrong(self.text, "this is nested too deeply"));
        }
        for layer in self.list("layers")? {
            let name = layer.or_default::<String>("name")?;
            let offset = [layer.or_default("offsetx")?, layer.or_default("offsety")?];
            let inherited = around.within(&name, layer.optional("visible")? == Some(false), offset);
            layer.layers(&inherited, depth + 1, fetch, contents)?;
            for object in layer.list("objects")? {
                contents.objects.push(object.object(&inherited, fetch)?);
            }
            let chunks = layer.list("chunks")?;
            for part in chunks.iter().chain([&layer]) {
                let Some(&data) = part.values.get("data") else {
                    continue;
                };
                let inside = data.get(1..data.len() - 1).unwrap_or_default();
                let cells = match data.starts_with('"') {
                    true => Cells::Base64 {
                        text: inside,
                        compression: layer.or_default("compression")?,
                    },
                    false => Cells::Listed(inside),
                };
                let corner = [part.or_default::<i32>("x")?, part.or_default("y")?].map(i64::from);
                let [width, height] = contents.size;
                let size = [
                    part.optional("width")?.unwrap_or(width),
                    part.optional("height")?.unwrap_or(height),
                ];
                contents.patches.push(Patch {
                    at: data,
                    layer: inherited.clone(),
                    corner,
                    size,
                    cells,
                });
            }
        }
        Ok(())
    }

    fn object(&self, layer: &Inherited, fetch: Fetch<'_>) -> Result<Object, MapFileError> {
        let mut words = format!("{} {}", self.or_default::<String>("name")?, self.class()?);
        if let Some(source) = self.optional::<String>("template")? {
            let path = self.document.beside(&source);
            let text = fetch(&path).unwrap_or_default();
            let template = Fields::whole(Document {
                path: &path,
                text: &text,
            })
            .ok();
            let object = template.and_then(|template| {
                Fields::of(template.document, template.values.get("object")?).ok()
            });
            let of_template = |object: Fields<'_>| {
                Some(format!(
                    "{} {}",
                    object.or_default::<String>("name").ok()?,
                    object.class().ok()?
                ))
            };
            // Failing that, a template's file is mostly named for what it is.
            words += &object.and_then(of_template).unwrap_or(source);
        }
        let place = [
            self.or_default("x")?,
            self.or_default("y")?,
            self.or_default("width")?,
            self.or_default("height")?,
        ];
        Ok(Object::new(
            words,
            layer,
            place,
            self.values.contains_key("gid"),
        ))
    }
}
