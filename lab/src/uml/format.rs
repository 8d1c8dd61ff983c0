//! This module chooses a diagram's format, and writes a design in it.

use std::path::Path;

use anyhow::{bail, ensure};

use super::model::Design;
use super::notation::{self, Mermaid, PlantUml};
use crate::files;
use crate::java::is_java;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Svg,
    Mermaid,
    Plantuml,
}

impl Format {
    fn from_extension(path: &Path) -> anyhow::Result<Self> {
        let extension = path.extension().unwrap_or_default();
        match extension.to_string_lossy().to_lowercase().as_str() {
            "svg" | "" => Ok(Self::Svg),
            "mmd" | "mermaid" => Ok(Self::Mermaid),
            "puml" | "plantuml" | "pu" => Ok(Self::Plantuml),
            other => bail!(
                "No format is written as .{other}. Use .svg, .mmd or .puml, or name one with --format."
            ),
        }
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
        files::write(path, self.render(format, with_members) + "\n")
    }
}
