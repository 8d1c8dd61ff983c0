//! `hordehall-lab uml ...`

use std::path::PathBuf;

use hordehall_shared::text::count;

use super::{Design, Format};

#[derive(clap::Args)]
pub struct Command {
    /// .java files, and folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write the diagram to this file, instead of printing it
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The diagram's format [default: by OUT's extension, or svg]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Leave out fields and methods
    #[arg(long)]
    no_members: bool,
    /// Print the types and their relations as one JSON object
    #[arg(long)]
    json: bool,
}

impl Command {
    /// Returns what to print.
    pub fn run(self) -> anyhow::Result<String> {
        let design = Design::read(&self.paths)?;
        for warning in &design.warnings {
            eprintln!("warning: {}", warning.replace(char::is_control, " "));
        }
        if let Some(out) = &self.output {
            design.write(out, self.format, !self.no_members)?;
        }
        Ok(match self.output {
            _ if self.json => serde_json::to_string_pretty(&design)?,
            Some(out) => format!(
                "Wrote {}, with {} and {}.",
                out.display(),
                count(design.types.len(), "type"),
                count(design.relations.len(), "relation")
            ),
            None => design.render(self.format.unwrap_or(Format::Svg), !self.no_members),
        })
    }
}
