//! A node is a part of one of Tiled's files, such as a layer or a tile, in XML or in JSON.

use std::str::FromStr;

use kurbo::Vec2;
use serde::de::DeserializeOwned;

use super::json_object::{JsonObject, unquoted};
use super::xml::Element;
use crate::maps::document::Document;
use crate::maps::error::MapFileError;
use crate::maps::properties::Properties;

/// No property of these types can matter for play, and Tiled leaves an unset one empty.
const TYPES_PASSED_OVER: [&str; 2] = ["color", "file"];

pub(super) enum Node<'a> {
    Xml(Element<'a>),
    Json(JsonObject<'a>),
}

/// This says where the two formats keep a list of one kind.
#[derive(Clone, Copy)]
pub(super) struct List {
    /// XML may have an element round the whole list.
    pub xml_wrapper: Option<&'static str>,
    pub xml_items: &'static [&'static str],
    pub json_key: &'static str,
}

impl List {
    const PROPERTIES: Self = Self::of(&["property"], "properties").within("properties");

    pub(super) const fn of(xml_items: &'static [&'static str], json_key: &'static str) -> Self {
        Self {
            xml_wrapper: None,
            xml_items,
            json_key,
        }
    }

    pub(super) const fn within(self, xml_wrapper: &'static str) -> Self {
        Self {
            xml_wrapper: Some(xml_wrapper),
            ..self
        }
    }
}

impl<'a> Node<'a> {
    /// Reads a whole document. Its format is told from its text, and not from its name.
    pub(super) fn root(document: Document<'a>) -> Result<Self, MapFileError> {
        if document.text.trim_start().starts_with('{') {
            Ok(Self::Json(JsonObject::root(document)?))
        } else {
            Ok(Self::Xml(Element::root(document)?))
        }
    }

    pub(super) fn document(&self) -> Document<'a> {
        match self {
            Self::Xml(element) => element.document,
            Self::Json(object) => object.document,
        }
    }

    pub(super) fn text(&self) -> &'a str {
        match self {
            Self::Xml(element) => element.text,
            Self::Json(object) => object.text,
        }
    }

    pub(super) fn error(&self, cause: impl Into<String>) -> MapFileError {
        self.document().error_at(self.text(), cause)
    }

    pub(super) fn optional<T: FromStr + DeserializeOwned>(
        &self,
        key: &str,
    ) -> Result<Option<T>, MapFileError> {
        match self {
            Self::Xml(element) => element.optional(key),
            Self::Json(object) => object.optional(key),
        }
    }

    pub(super) fn or_default<T: FromStr + DeserializeOwned + Default>(
        &self,
        key: &str,
    ) -> Result<T, MapFileError> {
        Ok(self.optional(key)?.unwrap_or_default())
    }

    pub(super) fn required<T: FromStr + DeserializeOwned>(
        &self,
        key: &str,
    ) -> Result<T, MapFileError> {
        let value = self.optional(key)?;
        value.ok_or_else(|| self.error(format!("`{key}` is missing here")))
    }

    /// Returns a value of any type as text.
    pub(super) fn any(&self, key: &str) -> Result<Option<String>, MapFileError> {
        match self {
            Self::Xml(element) => element.optional(key),
            Self::Json(object) => Ok(object.raw(key).map(unquoted)),
        }
    }

    pub(super) fn flag(&self, key: &str) -> Result<Option<bool>, MapFileError> {
        Ok(self.any(key)?.map(|value| value != "0" && value != "false"))
    }

    pub(super) fn pair(&self, x_key: &str, y_key: &str) -> Result<Vec2, MapFileError> {
        Ok(Vec2::new(self.or_default(x_key)?, self.or_default(y_key)?))
    }

    /// Returns the class. Tiled 1.9 alone wrote it under `class`, and all others use `type`.
    pub(super) fn class(&self) -> Result<Option<String>, MapFileError> {
        let classes: [Option<String>; 2] = [self.optional("class")?, self.optional("type")?];
        Ok(classes
            .into_iter()
            .flatten()
            .find(|class| !class.is_empty()))
    }

    pub(super) fn child(&self, name: &str) -> Result<Option<Self>, MapFileError> {
        match self {
            Self::Xml(element) => Ok(element.children_named(&[name])?.pop().map(Self::Xml)),
            Self::Json(object) => Ok(object.object(name)?.map(Self::Json)),
        }
    }

    pub(super) fn list(&self, list: List) -> Result<Vec<Self>, MapFileError> {
        match (self, list.xml_wrapper) {
            (Self::Json(object), _) => Ok(object
                .list(list.json_key)?
                .into_iter()
                .map(Self::Json)
                .collect()),
            (Self::Xml(element), None) => {
                let items = element.children_named(list.xml_items)?;
                Ok(items.into_iter().map(Self::Xml).collect())
            }
            (Self::Xml(_), Some(wrapper)) => match self.child(wrapper)? {
                Some(wrapper) => wrapper.list(List::of(list.xml_items, list.json_key)),
                None => Ok(Vec::new()),
            },
        }
    }

    pub(super) fn properties(&self) -> Result<Properties, MapFileError> {
        if let Self::Json(object) = self
            && let Some(by_name) = object.object("properties")?
        {
            return Ok(by_name.as_properties());
        }

        let mut properties = Properties::default();
        for property in self.list(List::PROPERTIES)? {
            let kind: String = property.or_default("type")?;
            let value = match kind.as_str() {
                _ if TYPES_PASSED_OVER.contains(&kind.as_str()) => continue,
                // Its members are not read, so it counts as switched on.
                "class" => "true".into(),
                _ => property.any("value")?.unwrap_or_default(),
            };
            properties.0.insert(property.required("name")?, value);
        }
        Ok(properties)
    }
}
