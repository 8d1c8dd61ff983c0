//! The binary's commands, one a file.

pub(crate) mod map;
pub(crate) mod saves;
pub(crate) mod serve;

use std::io::Write;

/// Like `println!`, but a reader that has gone, such as `head`, is no reason to panic.
fn say(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}
