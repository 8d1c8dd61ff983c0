//! This module reads an LDtk project as far as the level that is wanted.
//!
//! The crate's types for a whole project insist on the editor's own settings, which differ from one
//! release to the next. So only its types for the parts are used.

use hordehall_shared::map::MapError;
use ldtk_rust::{EnumTagValue, FieldInstance, IntGridValueDefinition, LayerInstance};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::maps::document::{Document, Fetch, fetch_text};
use crate::maps::error::{MapFileError, json_error};
use crate::maps::properties::Properties;
use crate::maps::remarks::{Remarks, list, quoted};

const MAX_LEVELS_SHOWN: usize = 20;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Version {
    json_version: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Project<'a> {
    pub defs: Definitions,
    #[serde(borrow)]
    levels: Vec<&'a RawValue>,
    #[serde(borrow, default)]
    worlds: Vec<World<'a>>,
}

#[derive(Deserialize)]
struct World<'a> {
    #[serde(borrow)]
    levels: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    #[serde(default)]
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub uid: i64,
    #[serde(default)]
    pub int_grid_values: Vec<IntGridValueDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub tile_grid_size: u32,
    pub spacing: u32,
    pub padding: u32,
    #[serde(default)]
    pub enum_tags: Vec<EnumTagValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LevelHeading {
    identifier: String,
    external_rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(default)]
    pub field_instances: Vec<FieldInstance>,
    /// The topmost comes first.
    pub layer_instances: Vec<LayerInstance>,
}

impl<'a> Project<'a> {
    pub(super) fn parse(document: Document<'a>) -> Result<Self, MapFileError> {
        match parse::<Version>(document, document.text)?.json_version {
            None => {
                Err(document.no_map("one level of an LDtk project; open the project's .ldtk file"))
            }
            Some(version) if version.starts_with("0.") => Err(document.unplayable(
                "it was saved by a version of LDtk before 1.0; save it with a later one",
            )),
            Some(_) => parse(document, document.text),
        }
    }

    /// Reads the level of this name, or without one the first.
    pub(super) fn level(
        &self,
        wanted: Option<&str>,
        document: Document<'a>,
        fetch: Fetch<'_>,
        remarks: &mut Remarks,
    ) -> Result<Level, MapFileError> {
        let in_worlds = self.worlds.iter().flat_map(|world| &world.levels);
        let texts: Vec<&str> = self
            .levels
            .iter()
            .chain(in_worlds)
            .map(|level| level.get())
            .collect();
        let headings = texts
            .iter()
            .map(|text| parse::<LevelHeading>(document, text));
        let headings = headings.collect::<Result<Vec<_>, _>>()?;
        let names: Vec<String> = headings
            .iter()
            .map(|level| quoted(&level.identifier))
            .collect();
        let all_names = list(&names, MAX_LEVELS_SHOWN);

        let is_wanted = |level: &LevelHeading| {
            wanted.is_none_or(|name| level.identifier.eq_ignore_ascii_case(name))
        };
        let Some(index) = headings.iter().position(is_wanted) else {
            return Err(document.unplayable(match wanted {
                Some(name) => format!("it has no level {}, but only {all_names}", quoted(name)),
                None => "it has no levels".into(),
            }));
        };
        if wanted.is_none() && names.len() > 1 {
            remarks.warn(format!(
                "only the first of its levels was read: {all_names}. To pick another, give a legend \
                 such as --legend 'level=NAME'"
            ));
        }

        let Some(file) = &headings[index].external_rel_path else {
            return parse(document, texts[index]);
        };
        let path = document.resolve(file);
        let text = fetch_text(fetch, &path)?;
        parse(Document::new(&path, &text), &text)
    }
}

/// Reads `part`, which is the document or a slice of it.
fn parse<'a, T: Deserialize<'a>>(document: Document<'_>, part: &'a str) -> Result<T, MapFileError> {
    serde_json::from_str(part).map_err(|error| {
        let start = MapError::at(document.text, part, "");
        let within = json_error(&error, "this is not as LDtk writes it");
        let indent = if within.line == 1 {
            start.column - 1
        } else {
            0
        };
        document.broken(MapError {
            line: start.line + within.line.saturating_sub(1),
            column: indent + within.column,
            cause: within.cause,
        })
    })
}

/// Returns the fields of a level or an entity, without those that are unset, colours or files.
pub(super) fn properties_of(fields: &[FieldInstance]) -> Properties {
    let mut properties = Properties::default();
    for field in fields {
        let value = match &field.value {
            _ if ["Color", "FilePath"].contains(&field.field_instance_type.as_str()) => continue,
            None | Some(Value::Null) => continue,
            Some(Value::String(text)) => text.clone(),
            Some(other) => other.to_string(),
        };
        properties.0.insert(field.identifier.clone(), value);
    }
    properties
}
