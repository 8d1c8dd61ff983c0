//! This module chooses a diagram's format, and writes a design in it.

use std::path::Path;

use anyhow::{bail, ensure};
use clap::ValueEnum;

use super::model::Design;
use super::notation::{self, Mermaid, PlantUml};
use crate::files::{self, FileKind};
use crate::java::is_java;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Svg,
    Mermaid,
    Plantuml,
}

impl Format {
    fn file_kind(self) -> FileKind {
        match self {
            Self::Svg => FileKind::SVG,
            Self::Mermaid => FileKind {
                name: "a Mermaid diagram",
                extensions: &["mmd", "mermaid"],
                beginning: Some("classDiagram"),
            },
            Self::Plantuml => FileKind {
                name: "a PlantUML diagram",
                extensions: &["puml", "plantuml", "pu"],
                beginning: Some("@startuml"),
            },
        }
    }

    fn from_extension(path: &Path) -> anyhow::Result<Self> {
        let extension = path.extension().unwrap_or_default();
        let extension = extension.to_string_lossy().to_lowercase();
        if extension.is_empty() {
            return Ok(Self::Svg);
        }
        for &format in Self::value_variants() {
            if format.file_kind().extensions.contains(&extension.as_str()) {
                return Ok(format);
            }
        }
        bail!(
            "No format is written as .{extension}. Use .svg, .mmd or .puml, or name one with --format."
        )
    }
}

impl Design {
    pub(super) fn render(&self, format: Format, with_members: bool) -> String {
        match format {
            Format::Svg => self.draw(with_members).to_svg(),
            Format::Mermaid => notation::render::<Mermaid>(self, with_members),
            Format::Plantuml => notation::render::<PlantUml>(self, with_members),
        }
    }

    /// Writes the diagram in the format that the file's extension names, unless another is given.
    pub fn write(
        &self,
        path: &Path,
        format: Option<Format>,
        with_members: bool,
    ) -> anyhow::Result<()> {
        ensure!(
            !is_java(path),
            "{} is the name of a source file, so it is not written.",
            path.display()
        );
        let format = match format {
            Some(format) => format,
            None => Format::from_extension(path)?,
        };
        format.file_kind().check_may_replace(path)?;
        files::write(path, self.render(format, with_members) + "\n")
    }
}
