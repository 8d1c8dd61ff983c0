//! `map`: what is in a map file or wrong with it, and turning it into our format.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use hordehall_server::folder::write_whole;
use hordehall_server::maps::{Legend, MapFile, png};
use serde_json::json;

use super::say;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Read a map in any format and describe it, or name the line that is wrong
    #[command(after_help = "Examples:
  hordehall-server map check island.map
  hordehall-server map check tiles.txt --legend 'water=14-22,dirt=1-13' --png tiles.png")]
    Check {
        #[command(flatten)]
        input: Input,
        /// Also draw the map into this file
        #[arg(long, value_name = "OUT")]
        png: Option<PathBuf>,
    },
    /// Turn a map from Tiled or Pyxel Edit into our own format
    #[command(
        after_help = "Example:\n  hordehall-server map import level.tmx -o level.map --legend 'water=14-22' --wrap"
    )]
    Import {
        #[command(flatten)]
        input: Input,
        /// The file to write
        #[arg(long, short, value_name = "OUT")]
        output: PathBuf,
        /// Replace OUT if it holds something else
        #[arg(long)]
        overwrite: bool,
    },
}

#[derive(clap::Args)]
pub(crate) struct Input {
    /// The map: ours, Tiled's TMX or JSON, or Pyxel Edit's text
    file: PathBuf,
    /// What tile ids mean, such as 'water=14-22,dirt=1-13', or a file that says so
    #[arg(long, value_name = "L")]
    legend: Option<String>,
    /// Repeat the map in every direction
    #[arg(long)]
    wrap: bool,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(command: Command) -> anyhow::Result<()> {
    let (Command::Check { input, .. } | Command::Import { input, .. }) = &command;
    let mut legend = input
        .legend
        .as_deref()
        .map(Legend::typed)
        .transpose()?
        .unwrap_or_default();
    legend.wraps = input.wrap.then_some(true).or(legend.wraps);
    let file = MapFile::read(&input.file, legend)?;
    match &command {
        Command::Check { png: None, .. } => {}
        Command::Check {
            png: Some(path), ..
        } => write(path, &png(&file.map)?, &input.file, true)?,
        Command::Import {
            output, overwrite, ..
        } => write(output, file.source.text.as_bytes(), &input.file, *overwrite)?,
    }
    describe(&file, input.json);
    Ok(())
}

/// Whole or not at all, as a server may be watching the folder.
fn write(path: &Path, bytes: &[u8], input: &Path, overwrite: bool) -> anyhow::Result<()> {
    ensure!(
        path.canonicalize().ok() != input.canonicalize().ok(),
        "{} is the map itself; name another file to write.",
        path.display()
    );
    let differs =
        || path.is_file() && std::fs::read(path).is_ok_and(|old| !old.is_empty() && old != bytes);
    ensure!(
        overwrite || !differs(),
        "{} holds something else already; name another file, or add --overwrite.",
        path.display()
    );
    write_whole(path, bytes)
        .map_err(|error| anyhow!("{} cannot be written: {}.", path.display(), error.kind()))
}

fn describe(MapFile { map, warnings, .. }: &MapFile, json: bool) {
    let terrain: BTreeMap<&str, usize> = map
        .census()
        .map(|(terrain, tiles)| (&*terrain.name, tiles))
        .collect();
    let name = map.name();
    let width = map.width();
    let height = map.height();
    let spawn = map.spawn();
    if json {
        let report = json!({
            "name": name,
            "width": width,
            "height": height,
            "wraps": map.wraps(),
            "spawn": [spawn.x, spawn.y],
            "terrain": terrain,
            "warnings": warnings,
        });
        return say(format_args!("{report:#}"));
    }
    let edges = if map.wraps() {
        "endless"
    } else {
        "with a boundary"
    };
    say(format_args!(
        "{name}: {width} by {height} tiles, {edges}, spawn point at {}, {}",
        spawn.x, spawn.y
    ));
    for (name, tiles) in &terrain {
        say(format_args!("{tiles:>8} {name}"));
    }
    for warning in warnings {
        say(format_args!("Warning: {warning}."));
    }
}
