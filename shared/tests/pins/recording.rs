//! This module reads the files of `recorded/`, which hold one JSON value on each line.

use serde::de::DeserializeOwned;

pub(crate) fn read<T: DeserializeOwned>(lines: &str) -> Vec<T> {
    let entry = |line| serde_json::from_str(line).expect("each line of a recording is one entry");
    lines.lines().map(entry).collect()
}
