//! This module is the command line of `hordehall-lab uml`.

use std::path::PathBuf;

use hordehall_shared::text::{count, printable};

use super::format::Format;
use super::model::Design;

#[derive(clap::Args)]
pub struct Command {
    /// .java files, and folders of them.
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write the diagram to this file, instead of printing it.
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The diagram's format [default: by OUT's extension, or svg].
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Leave out fields and methods.
    #[arg(long)]
    no_members: bool,
    /// Print the types and their relations as one JSON object.
    #[arg(long)]
    json: bool,
}

impl Command {
    /// Returns what to print.
    pub fn run(self) -> anyhow::Result<String> {
        let design = Design::read(&self.paths)?;
        for warning in &design.warnings {
            eprintln!("warning: {}", printable(warning));
        }

        let with_members = !self.no_members;
        if let Some(path) = &self.output {
            design.write(path, self.format, with_members)?;
        }

        if self.json {
            Ok(serde_json::to_string_pretty(&design)?)
        } else if let Some(path) = &self.output {
            let shown = path.display();
            let types = count(design.types.len(), "type");
            let relations = count(design.relations.len(), "relation");
            Ok(format!("Wrote {shown}, with {types} and {relations}."))
        } else {
            Ok(design.render(self.format.unwrap_or(Format::Svg), with_members))
        }
    }
}
