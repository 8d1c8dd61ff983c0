//! This module is the command line of `hordehall-lab robot`.

use std::path::PathBuf;

use anyhow::anyhow;

use super::compare::{CompareArgs, compare};
use super::room::Room;
use super::scenario;
use crate::files::read_text;
use crate::output::{Output, report};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Send every robot through the same random rooms, and report each one's success rate and
    /// detour.
    #[command(after_help = "Example:\n  hordehall-lab robot compare --rooms 1000 --density 0.3")]
    Compare(CompareArgs),
    /// Check A* against the published lengths of a Moving AI scenario.
    #[command(after_help = "Example:\n  hordehall-lab robot scen arena.map arena.map.scen --json")]
    Scen {
        /// A Moving AI .map file.
        map: PathBuf,
        /// A .scen file for that map.
        scen: PathBuf,
    },
}

impl Command {
    pub fn run(self, json: bool) -> anyhow::Result<Output> {
        match self {
            Self::Compare(args) => {
                let comparison = compare(args);
                Ok(Output::success(report(&comparison, json)?))
            }
            Self::Scen { map, scen } => {
                let room = Room::read(&map)?;
                let text = read_text(&scen)?;
                let checked = scenario::check(room, &text)
                    .map_err(|error| anyhow!("{}, {error}", scen.display()))?;
                Ok(Output {
                    text: report(&checked, json)?,
                    succeeded: checked.mismatches.is_empty(),
                })
            }
        }
    }
}
