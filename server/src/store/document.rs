//! The bytes of a save: a short header, then a CBOR document packed with zstd.
//!
//! CBOR names its fields, so a save still opens after the game's structs change. Maps and tuning
//! are attachments, which the document names by their SHA-256.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;

use hordehall_shared::games::GameKind;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::StoreError;

const MAGIC: &[u8; 4] = b"HHSV";
const FORMAT: u16 = 1;
const MAX_UNPACKED_BYTES: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
struct Document {
    game: String,
    room: SavedRoom,
    attachments: Vec<String>,
    /// The game's own CBOR.
    #[serde(with = "serde_bytes")]
    state: Vec<u8>,
}

/// What a save keeps of the room around its game.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedRoom {
    /// `None` for a vacant one.
    pub seats: Vec<Option<SavedSeat>>,
    /// By option, for the next game there.
    pub choices: BTreeMap<String, String>,
    pub round: u32,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedSeat {
    pub name: String,
    /// Its kind, if it is a bot's.
    pub bot: Option<String>,
}

/// Why a save cannot be opened. Reads on from "The slot".
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Damage {
    #[error("is damaged and cannot be loaded: {0}")]
    Corrupt(String),
    #[error("was saved by a newer Hordehall, so this server must be updated to load it")]
    TooNew,
}

impl Damage {
    pub(crate) fn because(cause: impl ToString) -> Self {
        Self::Corrupt(cause.to_string())
    }
}

/// How far a game has come, for the lists of rooms and slots.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Progress {
    pub level: String,
    pub tick: u64,
    pub seconds_played: u64,
}

type WriteState = Box<dyn FnOnce() -> Result<Vec<u8>, StoreError> + Send>;

/// A game as it stood at one moment. Taking one is a copy; the slow packing happens elsewhere.
pub(crate) struct Capture {
    pub game: GameKind,
    pub progress: Progress,
    pub room: SavedRoom,
    attachments: Vec<Arc<str>>,
    state: WriteState,
}

impl Capture {
    /// The room fills in `room`.
    pub(crate) fn new(
        game: GameKind,
        progress: Progress,
        state: impl Serialize + Send + 'static,
        attachments: Vec<Arc<str>>,
    ) -> Self {
        Self {
            game,
            progress,
            room: SavedRoom::default(),
            attachments,
            state: Box::new(move || cbor(&state)),
        }
    }
}

/// A save as the database holds it.
#[derive(Debug, Clone)]
pub(crate) struct Packed {
    pub(super) document: Vec<u8>,
    /// By hash.
    pub(super) attachments: BTreeMap<String, Vec<u8>>,
}

/// A save that is ready to be written, with what the list of slots shows of it.
pub(crate) struct PackedSave {
    pub(super) game: GameKind,
    pub(super) progress: Progress,
    pub(super) players: Vec<String>,
    pub(super) packed: Packed,
}

impl PackedSave {
    pub(crate) fn new(capture: Capture) -> Result<Self, StoreError> {
        let Capture { game, progress, room, attachments, state } = capture;
        let players = room.seats.iter().flatten().map(|seat| seat.name.clone()).collect();
        let hashes: Vec<String> = attachments.iter().map(|text| hash(text.as_bytes())).collect();
        let pack_one = |(hash, text): (&String, &Arc<str>)| Ok((hash.clone(), compress(text.as_bytes())?));
        let attachments = hashes.iter().zip(&attachments).map(pack_one).collect::<Result<_, StoreError>>()?;

        let document = Document { game: game.id().into(), room, attachments: hashes, state: state()? };
        let body = compress(&cbor(&document)?)?;
        let version = FORMAT.to_le_bytes();
        let document = [MAGIC, &version[..], &checksum(version, &body), &body].concat();
        Ok(Self { game, progress, players, packed: Packed { document, attachments } })
    }
}

/// A save that has been opened and found whole.
pub(crate) struct Save {
    pub game: GameKind,
    pub room: SavedRoom,
    pub attachments: Vec<Arc<str>>,
    state: Vec<u8>,
}

impl Save {
    pub(crate) fn state<T: DeserializeOwned>(&self) -> Result<T, Damage> {
        from_cbor(&self.state)
    }
}

impl Packed {
    pub(crate) fn unpack(&self) -> Result<Save, Damage> {
        let (version, sum, body) = self.header().ok_or(Damage::because("its header is missing"))?;
        if checksum(version, body) != *sum {
            return Err(Damage::because("its checksum is wrong"));
        }
        if u16::from_le_bytes(version) > FORMAT {
            return Err(Damage::TooNew);
        }
        let Document { game, room, attachments, state } = from_cbor(&decompress(body)?)?;
        let game = GameKind::from_id(&game).ok_or(Damage::TooNew)?;
        let attachments = attachments.iter().map(|hash| self.attachment(hash)).collect::<Result<_, _>>()?;
        Ok(Save { game, room, attachments, state })
    }

    fn header(&self) -> Option<([u8; 2], &[u8; 32], &[u8])> {
        let (version, rest) = self.document.strip_prefix(MAGIC)?.split_first_chunk()?;
        let (sum, body) = rest.split_first_chunk()?;
        Some((*version, sum, body))
    }

    fn attachment(&self, wanted: &str) -> Result<Arc<str>, Damage> {
        let bytes = self.attachments.get(wanted).and_then(|data| decompress(data).ok());
        let text =
            bytes.filter(|bytes| hash(bytes) == wanted).and_then(|bytes| String::from_utf8(bytes).ok());
        text.map(Arc::from).ok_or(Damage::because("a map or the tuning that it needs is missing or changed"))
    }
}

/// Covers the version too, so that damage there is not taken for a newer format.
fn checksum(version: [u8; 2], body: &[u8]) -> [u8; 32] {
    Sha256::new().chain_update(version).chain_update(body).finalize().into()
}

fn hash(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

fn cbor(value: &impl Serialize) -> Result<Vec<u8>, StoreError> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).map_err(|error| StoreError::Failed(error.to_string()))?;
    Ok(bytes)
}

fn from_cbor<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Damage> {
    ciborium::from_reader(bytes).map_err(|error| match error {
        ciborium::de::Error::Semantic(_, cause) => Damage::because(cause),
        _ => Damage::because("its contents are cut short or garbled"),
    })
}

fn compress(bytes: &[u8]) -> Result<Vec<u8>, StoreError> {
    zstd::encode_all(bytes, zstd::DEFAULT_COMPRESSION_LEVEL)
        .map_err(|error| StoreError::Failed(error.to_string()))
}

fn decompress(packed: &[u8]) -> Result<Vec<u8>, Damage> {
    let mut bytes = Vec::new();
    zstd::Decoder::new(packed)
        .and_then(|decoder| decoder.take(MAX_UNPACKED_BYTES + 1).read_to_end(&mut bytes))
        .map_err(Damage::because)?;
    if bytes.len() as u64 > MAX_UNPACKED_BYTES {
        return Err(Damage::because("it unpacks to more than any save needs"));
    }
    Ok(bytes)
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    fn room() -> SavedRoom {
        let seats = vec![Some(SavedSeat { name: "Cog".into(), bot: Some("best".into()) }), None];
        SavedRoom { seats, choices: [("timer".into(), "10".into())].into(), round: 3 }
    }

    pub(in crate::store) fn sample(state: u32, attachments: &[&str]) -> PackedSave {
        let progress = Progress { level: "Level 1".into(), tick: state.into(), seconds_played: 7 };
        let attachments = attachments.iter().map(|&text| text.into()).collect();
        let mut capture = Capture::new(GameKind::Survivor, progress, state, attachments);
        capture.room = room();
        PackedSave::new(capture).unwrap()
    }

    #[test]
    fn a_save_unpacks_to_what_was_captured() {
        let save = sample(42, &["tuning", "map", "map"]).packed.unpack().unwrap();
        assert_eq!(save.state::<u32>(), Ok(42));
        assert_eq!(save.room, room());
        assert_eq!(save.attachments, ["tuning", "map", "map"].map(Arc::from));
    }

    #[test]
    fn any_changed_or_missing_byte_is_reported_as_damage() {
        let whole = sample(42, &["map"]).packed;
        for index in 0..whole.document.len() {
            let (mut flipped, mut cut) = (whole.clone(), whole.clone());
            flipped.document[index] ^= 0x10;
            cut.document.truncate(index);
            for damaged in [flipped, cut] {
                assert!(matches!(damaged.unpack(), Err(Damage::Corrupt(_))), "byte {index}");
            }
        }
    }

    #[test]
    fn a_changed_attachment_is_reported_as_damage() {
        let mut packed = sample(42, &["map"]).packed;
        packed.attachments.values_mut().for_each(|data| *data = compress(b"another map").unwrap());
        assert!(matches!(packed.unpack(), Err(Damage::Corrupt(_))));
    }

    #[test]
    fn a_later_format_is_told_apart_from_damage() {
        let version = (FORMAT + 1).to_le_bytes();
        let document = [MAGIC, &version[..], &checksum(version, b"new"), b"new"].concat();
        let packed = Packed { document, attachments: BTreeMap::new() };
        assert!(matches!(packed.unpack(), Err(Damage::TooNew)));
    }
}
