//! `map`: what is in a map file, or what is wrong with it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use hordehall_server::maps::MapFile;
use serde_json::json;

use super::say;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Read a map and describe it, or name the line that is wrong
    #[command(after_help = "Example:\n  hordehall-server map check maps/meadow.map")]
    Check {
        /// The map file
        file: PathBuf,
        /// Print a JSON object
        #[arg(long)]
        json: bool,
    },
}

pub(crate) fn run(Command::Check { file, json }: Command) -> anyhow::Result<()> {
    let MapFile { map, warnings, .. } = MapFile::read(&file)?;
    let terrain: BTreeMap<&str, usize> =
        map.census().map(|(terrain, tiles)| (&*terrain.name, tiles)).collect();
    let (name, width, height, spawn) = (map.name(), map.width(), map.height(), map.spawn());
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
        say(format_args!("{report:#}"));
        return Ok(());
    }
    let edges = if map.wraps() { "endless" } else { "with a boundary" };
    say(format_args!("{name}: {width} by {height} tiles, {edges}, spawn point at {}, {}", spawn.x, spawn.y));
    terrain.iter().for_each(|(name, tiles)| say(format_args!("{tiles:>8} {name}")));
    warnings.iter().for_each(|warning| say(format_args!("Warning: {warning}.")));
    Ok(())
}
