//! `hordehall-lab robot ...`

use std::path::PathBuf;

use anyhow::anyhow;

use super::{Room, compare, scenario};
use crate::files::read_text;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Send every robot through the same random rooms, and report each one's success rate and detour
    #[command(after_help = "Example:\n  hordehall-lab robot compare --rooms 1000 --density 0.3")]
    Compare(compare::Plan),
    /// Check A* against the published lengths of a Moving AI scenario
    #[command(after_help = "Example:\n  hordehall-lab robot scen arena.map arena.map.scen --json")]
    Scen {
        /// A Moving AI .map file
        map: PathBuf,
        /// A .scen file for that map
        scen: PathBuf,
    },
}

impl Command {
    /// Returns what to print, and whether all was as it should be.
    pub fn run(self, json: bool) -> anyhow::Result<(String, bool)> {
        Ok(match self {
            Self::Compare(plan) => (crate::report(&compare::compare(plan), json)?, true),
            Self::Scen { map, scen } => {
                let outcome = scenario::check(Room::read(&map)?, &read_text(&scen)?)
                    .map_err(|error| anyhow!("{}, {error}", scen.display()))?;
                (
                    crate::report(&outcome, json)?,
                    outcome.mismatches.is_empty(),
                )
            }
        })
    }
}
