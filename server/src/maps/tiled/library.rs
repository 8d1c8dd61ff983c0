//! This module reads the tilesets and templates that a map names, each of them once.
//!
//! One that is missing is only a warning, as the map may do without it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::node::{List, Node};
use super::object::Design;
use super::tileset;
use crate::maps::document::{Document, Fetch, fetch_text};
use crate::maps::error::MapFileError;
use crate::maps::remarks::Remarks;
use crate::maps::tileset::{Tileset, Tilesets};

const TILESETS: List = List::of(&["tileset"], "tilesets");
/// A map may name this many other files of each kind.
const MAX_FILES: usize = 1000;

pub(super) struct Library<'a> {
    fetch: Fetch<'a>,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<Design>>,
}

impl<'a> Library<'a> {
    pub(super) fn new(fetch: Fetch<'a>) -> Self {
        Self {
            fetch,
            tilesets: HashMap::new(),
            templates: HashMap::new(),
        }
    }

    pub(super) fn tilesets_of(
        &mut self,
        map: &Node<'_>,
        remarks: &mut Remarks,
    ) -> Result<Tilesets, MapFileError> {
        self.read_entries(&map.list(TILESETS)?, remarks)
    }

    /// Each entry holds a tileset, or names its file.
    fn read_entries(
        &mut self,
        entries: &[Node<'_>],
        remarks: &mut Remarks,
    ) -> Result<Tilesets, MapFileError> {
        let mut tilesets = Tilesets::default();
        for entry in entries {
            let tileset = match entry.optional::<String>("source")? {
                Some(source) => self.tileset_file(entry, &source, remarks)?,
                None => Rc::new(tileset::read(entry)?),
            };
            tilesets.0.insert(entry.required("firstgid")?, tileset);
        }
        Ok(tilesets)
    }

    fn tileset_file(
        &mut self,
        entry: &Node<'_>,
        source: &str,
        remarks: &mut Remarks,
    ) -> Result<Rc<Tileset>, MapFileError> {
        let path = entry.document().resolve(source);
        if let Some(known) = self.tilesets.get(&path) {
            return Ok(known.clone());
        }
        if self.tilesets.len() == MAX_FILES {
            return Err(entry.error(format!("a map may name at most {MAX_FILES} tilesets")));
        }

        let tileset = match fetch_text(self.fetch, &path) {
            Ok(text) => Rc::new(read_tileset(Document::new(&path, &text))?),
            Err(error) => {
                remarks.warn(format!(
                    "the tileset {}, so its classes and walls are unknown",
                    problem(&error)
                ));
                Rc::default()
            }
        };
        self.tilesets.insert(path, tileset.clone());
        Ok(tileset)
    }

    /// Returns what an object takes from its template, which is nothing if it has none.
    pub(super) fn template_of(
        &mut self,
        object: &Node<'_>,
        remarks: &mut Remarks,
    ) -> Result<Rc<Design>, MapFileError> {
        let Some(source) = object.optional::<String>("template")? else {
            return Ok(Rc::default());
        };
        let path = object.document().resolve(&source);
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        if self.templates.len() == MAX_FILES {
            return Err(object.error(format!("a map may name at most {MAX_FILES} templates")));
        }

        let design = self.read_template(&path, remarks).unwrap_or_else(|error| {
            remarks.warn(format!(
                "the template {}, so its objects have no shape",
                problem(&error)
            ));
            // A template's file is mostly named for what it is.
            Design::named(
                path.file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into(),
            )
        });
        Ok(self
            .templates
            .entry(path)
            .or_insert(Rc::new(design))
            .clone())
    }

    fn read_template(
        &mut self,
        path: &Path,
        remarks: &mut Remarks,
    ) -> Result<Design, MapFileError> {
        let text = fetch_text(self.fetch, path)?;
        let template = Node::root(Document::new(path, &text))?;
        let Some(object) = template.child("object")? else {
            return Err(template.error("this is not a template"));
        };
        let tilesets = self.read_entries(template.child("tileset")?.as_slice(), remarks)?;
        Design::default().changed_by(&object, &tilesets)
    }
}

fn read_tileset(document: Document<'_>) -> Result<Tileset, MapFileError> {
    match Node::root(document)? {
        Node::Xml(element) if !element.is("tileset") => {
            Err(document.error_at(document.text, "this is not a tileset"))
        }
        root => tileset::read(&root),
    }
}

fn problem(error: &MapFileError) -> String {
    error.to_string().trim_end_matches('.').into()
}
