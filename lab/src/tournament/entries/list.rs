//! A course's `players.txt`: lines of `Display Name,prefix`, for `prefix_UnoPlayer.java`.

use std::path::Path;

use anyhow::{anyhow, ensure};

use super::{Contest, Entry, find, folder_of, stem};
use crate::files::read_text;

pub(crate) fn read_list<G: Contest>(path: &Path) -> anyhow::Result<Vec<Entry>> {
    let text = read_text(path)?;
    let folder = folder_of(path);
    // Built-ins need no files, and for anything else a line says what is missing.
    let found = find(folder).unwrap_or_default();
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim_matches(is_filler).is_empty());
    let entry = |(number, line): (usize, &str)| {
        let line = line.trim_matches(is_filler);
        let (name, prefix) = line.rsplit_once([',', ';', '\t']).unwrap_or(("", line));
        let entry = resolve::<G>(&unquoted(prefix), folder, &found)
            .map_err(|error| anyhow!("{}, line {number}: {error}", path.display()))?;
        let name = unquoted(name.trim_matches(is_filler));
        Ok(Entry {
            name: if name.is_empty() { entry.name } else { name },
            ..entry
        })
    };
    let entries: Vec<Entry> = lines.map(entry).collect::<anyhow::Result<_>>()?;
    ensure!(
        !entries.is_empty(),
        "{} names nobody; each line is `Display Name,prefix`.",
        path.display()
    );
    Ok(entries)
}

/// Spreadsheets pad their lines with separators.
fn is_filler(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

fn unquoted(cell: &str) -> String {
    let inside = cell
        .trim()
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside.map_or(cell.trim().into(), |inside| inside.replace("\"\"", "\""))
}

/// A file of exactly that name comes first, then a strategy of that name in any case or file.
fn resolve<G: Contest>(prefix: &str, folder: &Path, found: &[Entry]) -> anyhow::Result<Entry> {
    let file = format!("{prefix}_UnoPlayer.java");
    if let Some(exact) = [folder.join(&file), folder.join(prefix)]
        .iter()
        .find(|path| path.is_file())
    {
        return Entry::of_file(exact);
    }
    let is_meant = |entry: &&Entry| {
        let of_file = entry.path().map(stem).unwrap_or_default().to_lowercase();
        entry.name.to_lowercase() == prefix.to_lowercase()
            || of_file == stem(Path::new(&file)).to_lowercase()
    };
    match found.iter().filter(is_meant).collect::<Vec<_>>()[..] {
        [only] => Ok(only.clone()),
        [one, other, ..] => Err(anyhow!(
            "\"{prefix}\" could be {} or {}; give the file's name instead.",
            one.file(),
            other.file()
        )),
        [] if Path::new(&file).is_file() => Entry::of_file(Path::new(&file)),
        [] => Entry::built_ins::<G>()
            .find(|entry| entry.name.eq_ignore_ascii_case(prefix))
            .ok_or_else(|| {
                anyhow!(
                    "there is no {file} in {}; each line is `Display Name,prefix`.",
                    folder.display()
                )
            }),
    }
}
