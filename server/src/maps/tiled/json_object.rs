//! This module reads the objects of Tiled's JSON. Values stay slices of the text until they are
//! needed, so a layer takes no memory of its own and every mistake has a place.

use std::collections::BTreeMap;

use hordehall_shared::map::MapError;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::contents::Properties;
use crate::maps::document::Document;
use crate::maps::error::MapFileError;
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
            Err(error) => Err(document.broken(syntax_error(&error))),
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

    pub(super) fn error(&self, cause: impl Into<String>) -> MapFileError {
        self.document.error_at(self.text, cause)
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

    pub(super) fn or_default<T: Deserialize<'a> + Default>(
        &self,
        key: &str,
    ) -> Result<T, MapFileError> {
        Ok(self.optional(key)?.unwrap_or_default())
    }

    pub(super) fn required<T: Deserialize<'a>>(&self, key: &str) -> Result<T, MapFileError> {
        let value = self.optional(key)?;
        value.ok_or_else(|| self.error(format!("`{key}` is missing here")))
    }

    /// Returns the objects in a list, or none if the key is missing.
    pub(super) fn list(&self, key: &str) -> Result<Vec<Self>, MapFileError> {
        let items: Vec<&RawValue> = self.or_default(key)?;
        items
            .into_iter()
            .map(|item| Self::parse(self.document, item.get()))
            .collect()
    }

    /// Returns the value if it is an object. Before version 1.2, Tiled wrote an object by name or
    /// id where it now writes a list.
    pub(super) fn old_style_list(&self, key: &str) -> Result<Option<Self>, MapFileError> {
        match self.raw(key) {
            Some(value) if value.starts_with('{') => Ok(Some(Self::parse(self.document, value)?)),
            _ => Ok(None),
        }
    }

    pub(super) fn properties(&self) -> Result<Properties, MapFileError> {
        let mut properties = Properties::new();
        if let Some(by_name) = self.old_style_list("properties")? {
            for (name, value) in by_name.values {
                properties.insert(name, unquoted(value));
            }
            return Ok(properties);
        }

        for property in self.list("properties")? {
            let name: String = property.required("name")?;
            let value = property.raw("value").unwrap_or_default();
            properties.insert(name.to_lowercase(), unquoted(value));
        }
        Ok(properties)
    }

    /// Returns the class. Tiled 1.9 alone wrote it under `class`, and all others use `type`.
    pub(super) fn class(&self) -> Result<String, MapFileError> {
        let under_class: String = self.or_default("class")?;
        let under_type: String = self.or_default("type")?;
        if under_class.is_empty() {
            Ok(under_type)
        } else {
            Ok(under_class)
        }
    }
}

/// Returns what a JSON string says, and any other value as it is written.
fn unquoted(value: &str) -> String {
    serde_json::from_str(value).unwrap_or_else(|_| value.to_owned())
}

fn syntax_error(error: &serde_json::Error) -> MapError {
    let message = error.to_string();
    let without_place = message.split(" at line ").next().unwrap_or_default();
    MapError {
        line: error.line(),
        column: error.column().max(1),
        cause: format!("this is not sound JSON: {without_place}"),
    }
}
