//! This module tells of a failure. Someone who started the game by a click has no terminal, and
//! gets a dialog and a line in a log file.

use std::any::Any;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const LOG_FILE: &str = "hordehall.log";
/// A log that has grown past this begins again.
const MAX_LOG_BYTES: u64 = 64 << 10;

/// A Windows program that opens no console must ask for the one that it was typed in, if any.
///
/// Only a run that is about to end does so, or closing that console would end a hosted game.
pub(crate) fn find_terminal() {
    #[cfg(windows)]
    if std::os::windows::io::AsRawHandle::as_raw_handle(&io::stdout()).is_null() {
        // This fails after a click, which leaves the program with no output.
        let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
    }
}

#[cfg(windows)]
fn is_heard() -> bool {
    !std::os::windows::io::AsRawHandle::as_raw_handle(&io::stderr()).is_null()
}

/// Options come from a terminal or a script, and a dialog would hold a script up.
#[cfg(not(windows))]
fn is_heard() -> bool {
    let mut arguments = std::env::args_os().skip(1);
    let has_options = arguments.any(|argument| argument.as_encoded_bytes().starts_with(b"-"));
    has_options || io::IsTerminal::is_terminal(&io::stderr())
}

pub(crate) fn report(sentence: &str, data_folder: Option<&Path>) {
    find_terminal();
    eprintln!("{sentence}");
    show_if_unheard(sentence, data_folder);
}

pub(crate) fn show_if_unheard(text: &str, data_folder: Option<&Path>) {
    show_dialog_if_unheard(rfd::MessageLevel::Error, text, data_folder);
}

pub(crate) fn warn(text: &str, data_folder: &Path) {
    eprintln!("{text}");
    show_dialog_if_unheard(rfd::MessageLevel::Warning, text, Some(data_folder));
}

fn show_dialog_if_unheard(level: rfd::MessageLevel, text: &str, data_folder: Option<&Path>) {
    if is_heard() {
        return;
    }
    let text = match data_folder.map(|folder| log(text, folder)) {
        Some(Ok(file)) => format!("{text}\n\nThis is also written in {}", file.display()),
        Some(Err(_)) | None => text.into(),
    };
    rfd::MessageDialog::new()
        .set_level(level)
        .set_title("Hordehall")
        .set_description(text)
        .show();
}

fn log(text: &str, folder: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let path = folder.join(LOG_FILE);
    if path.metadata().is_ok_and(|old| old.len() > MAX_LOG_BYTES) {
        fs::remove_file(&path)?;
    }
    let mut file = File::options().append(true).create(true).open(&path)?;
    let now = jiff::Timestamp::now();
    writeln!(file, "{now:.0} {} {text}", env!("CARGO_PKG_VERSION"))?;
    Ok(path)
}

/// Returns the first line of a panic's message.
pub(crate) fn cause_of(panic: &dyn Any) -> &str {
    let message = match panic.downcast_ref::<String>() {
        Some(message) => Some(message.as_str()),
        None => panic.downcast_ref::<&str>().copied(),
    };
    let first_line = message.and_then(|message| message.lines().next());
    first_line.unwrap_or("no reason was given")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_keeps_earlier_failures_until_it_is_full() {
        let folder = tempfile::TempDir::new().unwrap();
        let data = folder.path().join("not yet made");
        log("The first.", &data).unwrap();
        let file = log(&"x".repeat(MAX_LOG_BYTES as usize), &data).unwrap();
        assert!(fs::read_to_string(&file).unwrap().contains(" The first.\n"));

        log("The third.", &data).unwrap();
        let text = fs::read_to_string(&file).unwrap();
        assert_eq!(text.lines().count(), 1);
        assert!(text.ends_with(" The third.\n"));
    }
}
