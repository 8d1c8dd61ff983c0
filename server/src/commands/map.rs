//! `map` says what is in a map file or wrong with it, and turns it into our format.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::bail;
use hordehall_server::maps::{self, Legend, MapFile, MapFileError};
use hordehall_server::write_whole;
use hordehall_shared::map::Map;
use hordehall_shared::text;
use serde_json::json;

use super::output::{Reported, print_json, print_line, print_note};

const PNG_SIGNATURE: &[u8] = b"\x89PNG";

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Read a map in any format and describe it, or name the line that is wrong.
    #[command(after_help = "Examples:
  hordehall-server map check island.map
  hordehall-server map check tiles.txt --legend 'water=14-22,dirt=1-13' --png tiles.png")]
    Check {
        #[command(flatten)]
        input: Input,
        /// Also draw the map into this file.
        #[arg(long, value_name = "OUT")]
        png: Option<PathBuf>,
    },
    /// Turn a map from Tiled, LDtk or Pyxel Edit into our own format.
    #[command(after_help = "Examples:
  hordehall-server map import level.tmx -o level.map --legend 'water=14-22' --wrap
  hordehall-server map import level.tmx --write-legend")]
    Import {
        #[command(flatten)]
        input: Input,
        /// The file to write.
        #[arg(
            long,
            short,
            value_name = "OUT",
            required_unless_present = "write_legend"
        )]
        output: Option<PathBuf>,
        /// Add the terrains that were guessed to the legend beside the map, for you to correct.
        #[arg(long, conflicts_with_all = ["legend", "wrap"])]
        write_legend: bool,
        /// Replace OUT if it holds another map.
        #[arg(long)]
        overwrite: bool,
    },
}

#[derive(clap::Args)]
pub(crate) struct Input {
    /// The map: ours, Tiled's TMX or JSON, an LDtk project, or Pyxel Edit's text.
    file: PathBuf,
    /// What tile ids mean, such as 'water=14-22,dirt=1-13', or a file that says so.
    #[arg(long, value_name = "L")]
    legend: Option<String>,
    /// Repeat the map in every direction.
    #[arg(long)]
    wrap: bool,
    /// Print a JSON object.
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Check { input, png } => {
            let file = input.read()?;
            if let Some(png) = png {
                let picture = maps::png(&file.map)?;
                check_is_not_input(&png, &input.file)?;
                check_is_same_kind(&png, "a PNG picture", "png", |old| {
                    old.starts_with(PNG_SIGNATURE)
                })?;
                write(&png, &picture)?;
            }
            input.describe(&file);
        }
        Command::Import {
            input,
            output,
            write_legend,
            overwrite,
        } => {
            let file = input.read()?;
            if let Some(output) = output {
                let text = file.source.text.as_bytes();
                check_is_not_input(&output, &input.file)?;
                check_is_same_kind(
                    &output,
                    "a map in our format",
                    "map",
                    maps::is_in_our_format,
                )?;
                if !overwrite {
                    check_loses_nothing(&output, text)?;
                }
                write(&output, text)?;
            }
            input.describe(&file);
            if write_legend {
                add_to_legend(&input.file, file.guessed_legend.as_deref())?;
            }
        }
    }
    Ok(())
}

/// Only ids that a legend leaves open are guessed, so the lines that it has already stay right.
fn add_to_legend(map: &Path, guesses: Option<&str>) -> anyhow::Result<()> {
    let Some(guesses) = guesses else {
        print_note("No terrain was guessed, so no legend was written.");
        return Ok(());
    };
    let (path, earlier) = match Legend::file_beside(map) {
        Some(path) => {
            let earlier = text::decode(&std::fs::read(&path)?);
            (path, format!("{}\n\n", earlier.trim_end()))
        }
        None => (map.with_added_extension("legend"), String::new()),
    };
    write(&path, (earlier + guesses).as_bytes())?;
    print_note(format_args!(
        "The guesses are in {}, which is read with the map.",
        path.display()
    ));
    Ok(())
}

impl Input {
    fn read(&self) -> anyhow::Result<MapFile> {
        let mut legend = match &self.legend {
            Some(typed) => Legend::typed(typed)?,
            None => Legend::default(),
        };
        if self.wrap {
            legend.wraps = Some(true);
        }
        match MapFile::read(&self.file, legend) {
            Err(MapFileError::BareGrid { path, advice }) => {
                print_note(format_args!(
                    "{} is a grid with no header or legend.",
                    path.display()
                ));
                for line in advice.lines() {
                    print_note(line);
                }
                Err(Reported.into())
            }
            outcome => Ok(outcome?),
        }
    }

    fn describe(&self, file: &MapFile) {
        if self.json {
            print_as_json(file);
        } else {
            print_as_text(file);
        }
    }
}

fn check_is_not_input(output: &Path, input: &Path) -> anyhow::Result<()> {
    if output.canonicalize().ok() == input.canonicalize().ok() {
        let output = output.display();
        bail!("{output} is the map itself; name another file to write.");
    }
    Ok(())
}

/// A slip in a name must not cost a file of another kind, such as the store. An empty file, such as
/// the server's lock, has only its `extension` to tell by.
fn check_is_same_kind(
    output: &Path,
    kind: &str,
    extension: &str,
    is_of_kind: impl FnOnce(&[u8]) -> bool,
) -> anyhow::Result<()> {
    if !output.is_file() {
        return Ok(());
    }
    let is_replaceable = match std::fs::read(output) {
        Ok(old) if old.is_empty() => output
            .extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(extension)),
        Ok(old) => is_of_kind(&old),
        Err(_) => false,
    };
    if !is_replaceable {
        let output = output.display();
        bail!("{output} exists already, and is not {kind}; name another file.");
    }
    Ok(())
}

/// A file that is empty, or that holds these bytes already, may be replaced without asking.
fn check_loses_nothing(output: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    if output.is_file()
        && let Ok(old) = std::fs::read(output)
        && !old.is_empty()
        && old != bytes
    {
        let output = output.display();
        bail!("{output} holds another map already; name another file, or add --overwrite.");
    }
    Ok(())
}

/// Writes the file whole or not at all, as a server may be watching its folder.
fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    if let Err(error) = write_whole(path, bytes) {
        bail!("{} cannot be written: {}.", path.display(), error.kind());
    }
    Ok(())
}

fn tiles_by_terrain(map: &Map) -> BTreeMap<&str, usize> {
    map.census()
        .map(|(terrain, tiles)| (&*terrain.name, tiles))
        .collect()
}

fn print_as_json(file: &MapFile) {
    let map = &file.map;
    let spawn = map.spawn();
    let report = json!({
        "name": map.name(),
        "width": map.width(),
        "height": map.height(),
        "wraps": map.wraps(),
        "spawn": [spawn.x, spawn.y],
        "terrain": tiles_by_terrain(map),
        "warnings": file.warnings,
    });
    print_json(&report);
}

fn print_as_text(file: &MapFile) {
    let map = &file.map;
    let name = map.name();
    let width = map.width();
    let height = map.height();
    let edges = if map.wraps() {
        "endless"
    } else {
        "with a boundary"
    };
    let spawn = map.spawn();
    print_line(format_args!(
        "{name}: {width} by {height} tiles, {edges}, spawn point at {}, {}",
        spawn.x, spawn.y
    ));

    for (terrain, tiles) in tiles_by_terrain(map) {
        print_line(format_args!("{tiles:>8} {terrain}"));
    }
    for warning in &file.warnings {
        print_line(format_args!("Warning: {warning}."));
    }
}
