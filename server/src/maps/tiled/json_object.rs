//! This module reads the objects of Tiled's JSON. Values stay slices of the text until they are
//! needed, so a layer takes no memory of its own and every mistake has a place.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::maps::document::Document;
use crate::maps::error::{MapFileError, json_error};
use crate::maps::properties::Properties;
use crate::maps::words::excerpt;

pub(super) struct JsonObject<'a> {
    pub document: Document<'a>,
    pub text: &'a str,
    /// This maps each key, in lower case, to the text of its value.
    pub values: BTreeMap<String, &'a str>,
}

impl<'a> JsonObject<'a> {
    /// Reads the object that is the whole document.
    pub(super) fn root(document: Document<'a>) -> Result<Self, MapFileError> {
        match serde_json::from_str::<&RawValue>(document.text) {
            Ok(root) => Self::parse(document, root.get()),
            Err(error) => Err(document.broken(json_error(&error, "this is not sound JSON"))),
        }
    }

    /// Reads the object in `text`, which is a slice of the document.
    pub(super) fn parse(document: Document<'a>, text: &'a str) -> Result<Self, MapFileError> {
        let raw_values: BTreeMap<String, &RawValue> =
            serde_json::from_str(text).map_err(|_| document.error_at(text, "expected `{`"))?;
        let values = raw_values
            .into_iter()
            .map(|(key, value)| (key.to_lowercase(), value.get()))
            .collect();
        Ok(Self {
            document,
            text,
            values,
        })
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.values.contains_key(key)
    }

    /// Returns a value's text, as the file has it.
    pub(super) fn raw(&self, key: &str) -> Option<&'a str> {
        self.values.get(key).copied()
    }

    pub(super) fn optional<T: Deserialize<'a>>(
        &self,
        key: &str,
    ) -> Result<Option<T>, MapFileError> {
        let Some(value) = self.raw(key) else {
            return Ok(None);
        };
        serde_json::from_str(value).map_err(|_| {
            let shown = excerpt(value).replace(char::is_control, "");
            let cause = format!("`{key}` cannot be {shown}");
            self.document.error_at(value, cause)
        })
    }

    /// Returns the objects in a list, or none if the key is missing.
    pub(super) fn list(&self, key: &str) -> Result<Vec<Self>, MapFileError> {
        let items: Vec<&RawValue> = self.optional(key)?.unwrap_or_default();
        items
            .into_iter()
            .map(|item| Self::parse(self.document, item.get()))
            .collect()
    }

    /// Returns the value if it is an object, and not a list. Before version 1.2, Tiled wrote an object by name or
    /// id where it now writes a list.
    pub(super) fn object(&self, key: &str) -> Result<Option<Self>, MapFileError> {
        match self.raw(key) {
            Some(value) if value.starts_with('{') => Ok(Some(Self::parse(self.document, value)?)),
            _ => Ok(None),
        }
    }

    /// Reads the object as properties by name, as Tiled wrote them before version 1.2.
    pub(super) fn as_properties(&self) -> Properties {
        let values = self.values.iter();
        Properties(
            values
                .map(|(name, value)| (name.clone(), unquoted(value)))
                .collect(),
        )
    }
}

/// Returns what a JSON string says, and any other value as it is written.
pub(super) fn unquoted(value: &str) -> String {
    serde_json::from_str(value).unwrap_or_else(|_| value.to_owned())
}
