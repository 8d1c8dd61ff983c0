//! Where strategies cannot be confined, this module asks before other people's are run.

use std::io::{self, IsTerminal};

use anyhow::ensure;

use crate::tournament::can_confine;
use crate::tournament::entries::Entry;
use crate::tournament::program::ProgramOptions;

const WARNING: &str = "This computer cannot confine strategies, so each of these could use your files and the network";

/// Takes the entries of a folder or a list, which the user may never have looked into.
pub(super) fn ask_before_running(entries: &[Entry], options: ProgramOptions) -> anyhow::Result<()> {
    if options.unconfined || entries.iter().all(Entry::is_built_in) || can_confine() {
        return Ok(());
    }
    ensure!(
        io::stdin().is_terminal(),
        "{WARNING}; add --unconfined to run them all the same."
    );

    eprint!("{WARNING}. Run them? [y/N] ");
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    ensure!(
        ["y", "yes"].contains(&answer.trim().to_lowercase().as_str()),
        "Nothing was run."
    );
    Ok(())
}
