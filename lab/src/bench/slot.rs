//! This module finds the match in an exported slot. It reads only the fields that lead there, which
//! are a stored format and so keep their names.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};
use hordehall_shared::envelope::{SAVE, SLOT_FILE};
use hordehall_shared::map::MapSource;
use hordehall_shared::survivor::{self, Campaign, Match, SavedMatch, Sources};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_bytes::ByteBuf;

/// No more than this is read of the file, or unpacked from any part of it.
const MAX_BYTES: u64 = 256 << 20;

#[derive(Deserialize)]
struct SlotFile {
    save: Packed,
}

#[derive(Deserialize)]
struct Packed {
    document: ByteBuf,
    attachments: BTreeMap<String, ByteBuf>,
}

#[derive(Deserialize)]
struct Document {
    game: String,
    /// These are the hashes of the tuning, and then of each map.
    attachments: Vec<String>,
    state: ByteBuf,
}

#[derive(Deserialize)]
struct Run {
    map_names: Vec<String>,
    first_level: u8,
    state: SavedMatch,
}

pub(super) fn read_match(path: &Path) -> anyhow::Result<Match> {
    let file = std::fs::File::open(path).map_err(anyhow::Error::from);
    let found = file.and_then(read_all).and_then(|bytes| match_in(&bytes));
    found.map_err(|cause| {
        anyhow!(
            "Cannot play {}: {cause}. Give a saved game of Survivor that `hordehall-server saves export` wrote.",
            path.display()
        )
    })
}

fn match_in(file: &[u8]) -> anyhow::Result<Match> {
    let SlotFile { save } = from_cbor(SLOT_FILE.open(file)?)?;
    let document: Document = from_cbor(&unpack(SAVE.open(&save.document)?)?)?;
    ensure!(
        document.game == survivor::GAME.id(),
        "it holds a game of {}",
        document.game
    );
    let run: Run = from_cbor(&document.state)?;

    let mut texts = Vec::new();
    for hash in &document.attachments {
        let packed = save.attachments.get(hash).context("a map is missing")?;
        texts.push(Arc::<str>::from(String::from_utf8(unpack(packed)?)?));
    }
    let mut texts = texts.into_iter();
    let tuning = texts.next().context("it has no tuning")?;
    let maps = run.map_names.into_iter().zip(texts);
    let campaign = Campaign::new(Sources {
        tuning,
        maps: maps.map(|(name, text)| MapSource { name, text }).collect(),
        first_level: run.first_level,
    })?;
    Ok(Match::load(Arc::new(campaign), run.state)?)
}

fn from_cbor<T: DeserializeOwned>(bytes: &[u8]) -> anyhow::Result<T> {
    ciborium::from_reader(bytes).context("its contents are garbled")
}

fn unpack(packed: &[u8]) -> anyhow::Result<Vec<u8>> {
    read_all(zstd::Decoder::new(packed)?)
}

fn read_all(source: impl Read) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES).read_to_end(&mut bytes)?;
    ensure!((bytes.len() as u64) < MAX_BYTES, "it is too large");
    Ok(bytes)
}
