//! The bytes of a save: a short header, then a CBOR document packed with zstd.
//!
//! CBOR names its fields, so a save still opens after the game's structs change. Maps and tuning
//! are attachments, which the document names by their SHA-256.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;

use hordehall_shared::games::GameKind;
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::Access;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use sha2::{Digest, Sha256};

use super::{Lease, StoreError, find_game};
use crate::settings::Limits;

const ENVELOPE: Envelope = Envelope {
    magic: b"HHSV",
    format: 1,
};

/// What a stored body is wrapped in: four letters, its format's number and a checksum.
pub(crate) struct Envelope {
    pub magic: &'static [u8; 4],
    pub format: u16,
}

impl Envelope {
    pub(crate) fn seal(&self, body: &[u8]) -> Vec<u8> {
        let version = self.format.to_le_bytes();
        [self.magic, &version[..], &checksum(version, body), body].concat()
    }

    pub(crate) fn open<'a>(&self, sealed: &'a [u8]) -> Result<&'a [u8], Damage> {
        let parts = || {
            let (version, rest) = sealed.strip_prefix(self.magic)?.split_first_chunk()?;
            Some((*version, rest.split_first_chunk()?))
        };
        let (version, (sum, body)) = parts().ok_or(Damage::because("its header is missing"))?;
        if checksum(version, body) != *sum {
            return Err(Damage::because("its checksum is wrong"));
        }
        if u16::from_le_bytes(version) > self.format {
            Err(Damage::TooNew)
        } else {
            Ok(body)
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Document {
    game: String,
    room: SavedRoom,
    attachments: Vec<String>,
    /// The game's own CBOR.
    #[serde(with = "serde_bytes")]
    state: Vec<u8>,
}

impl Document {
    fn seal(&self) -> Result<Vec<u8>, StoreError> {
        Ok(ENVELOPE.seal(&compress(&cbor(self)?)?))
    }
}

/// What a save keeps of the room around its game.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedRoom {
    /// `None` for a vacant one.
    pub seats: Vec<Option<SavedSeat>>,
    /// By option, for the next game there.
    pub choices: BTreeMap<String, String>,
    pub round: u32,
    /// Only a room's own autosave can be of no game.
    pub between_games: bool,
    /// Whether anyone has gone back to it. That holds for every slot, and for the room that goes on from one.
    pub from_slot: bool,
    /// A slot has none, as whoever loads it owns its room.
    pub owner: Option<String>,
    pub access: Access,
    pub barred: Vec<Barred>,
    /// Whether it was under way, and not paused by anyone.
    pub was_playing: bool,
}

/// Someone whom a room's owner has kicked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Barred {
    /// Folded.
    pub name: String,
    /// `None` if others in the room played from the same computer.
    pub key: Option<[u8; 32]>,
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
    #[error("unpacks to more than the {0} MB that this server allows")]
    TooLarge(usize),
}

impl Damage {
    pub(crate) fn because(cause: impl ToString) -> Self {
        Self::Corrupt(cause.to_string())
    }
}

/// How far a game has come, for the lists of rooms and slots.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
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
    /// Under which its room is held, in a hall.
    pub lease: Option<Lease>,
    attachments: Vec<Arc<str>>,
    state: WriteState,
}

impl Capture {
    /// The room fills in `room` and `lease`.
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
            lease: None,
            attachments,
            state: Box::new(move || cbor(&state)),
        }
    }
}

/// A save as the database holds it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Packed {
    #[serde(with = "serde_bytes")]
    pub(super) document: Vec<u8>,
    /// By hash.
    pub(super) attachments: BTreeMap<String, ByteBuf>,
}

/// A save that is ready to be written, with what the list of slots shows of it.
#[derive(Clone)]
pub(crate) struct PackedSave {
    pub(super) game: GameKind,
    pub(super) progress: Progress,
    pub(super) players: Vec<String>,
    pub(super) packed: Packed,
    pub(super) lease: Option<Lease>,
}

impl SavedRoom {
    fn players(&self) -> Vec<String> {
        self.seats
            .iter()
            .flatten()
            .map(|seat| seat.name.clone())
            .collect()
    }
}

impl PackedSave {
    pub(crate) fn of_packed(
        packed: Packed,
        game: GameKind,
        progress: Progress,
        room: &SavedRoom,
    ) -> Self {
        Self {
            game,
            progress,
            players: room.players(),
            packed,
            lease: None,
        }
    }

    pub(crate) fn new(capture: Capture) -> Result<Self, StoreError> {
        let Capture {
            game,
            progress,
            room,
            lease,
            attachments,
            state,
        } = capture;
        let players = room.players();
        let hashes: Vec<String> = attachments
            .iter()
            .map(|text| hash(text.as_bytes()))
            .collect();
        let pack_one = |(hash, text): (&String, &Arc<str>)| {
            Ok((hash.clone(), compress(text.as_bytes())?.into()))
        };
        let attachments = hashes
            .iter()
            .zip(&attachments)
            .map(pack_one)
            .collect::<Result<_, StoreError>>()?;

        let document = Document {
            game: game.id().into(),
            room,
            attachments: hashes,
            state: state()?,
        }
        .seal()?;
        Ok(Self {
            game,
            progress,
            players,
            lease,
            packed: Packed {
                document,
                attachments,
            },
        })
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
    /// A save of a game that is not among `games` is taken to be from a later release.
    pub(super) fn unpack(&self, limits: Limits, games: &[GameKind]) -> Result<Save, Damage> {
        let mut left = (limits.save_megabytes.0 as u64) << 20;
        let mut decompress = |packed: &[u8]| {
            let mut bytes = Vec::new();
            zstd::Decoder::new(packed)
                .and_then(|decoder| decoder.take(left + 1).read_to_end(&mut bytes))
                .map_err(Damage::because)?;
            left = left
                .checked_sub(bytes.len() as u64)
                .ok_or(Damage::TooLarge(limits.save_megabytes.0))?;
            Ok(bytes)
        };
        let Document {
            game,
            room,
            attachments,
            state,
        } = from_cbor(&decompress(ENVELOPE.open(&self.document)?)?)?;
        let game = find_game(games, &game).ok_or(Damage::TooNew)?;

        let attachment = |wanted: &String| {
            let changed =
                || Damage::because("a map or the tuning that it needs is missing or changed");
            let bytes = decompress(self.attachments.get(wanted).ok_or_else(changed)?)?;
            String::from_utf8(bytes)
                .ok()
                .filter(|text| hash(text.as_bytes()) == *wanted)
                .map(Arc::from)
                .ok_or_else(changed)
        };
        let attachments = attachments
            .iter()
            .map(attachment)
            .collect::<Result<_, _>>()?;
        Ok(Save {
            game,
            room,
            attachments,
            state,
        })
    }

    /// Gives `to` the seat of `from`, unless they have one already. A table takes no latecomers.
    pub(super) fn hand_over(
        &mut self,
        from: &PlayerName,
        to: &PlayerName,
        limits: Limits,
        games: &[GameKind],
    ) -> Result<(), Damage> {
        let Save {
            game,
            mut room,
            attachments,
            state,
        } = self.unpack(limits, games)?;
        let is_of = |seat: &SavedSeat, name: &PlayerName| {
            seat.bot.is_none() && seat.name.parse().as_ref() == Ok(name)
        };
        if !room.seats.iter().flatten().any(|seat| is_of(seat, to))
            && let Some(seat) = room
                .seats
                .iter_mut()
                .flatten()
                .find(|seat| is_of(seat, from))
        {
            seat.name = to.to_string();
            let attachments = attachments
                .iter()
                .map(|text| hash(text.as_bytes()))
                .collect();
            self.document = Document {
                game: game.id().into(),
                room,
                attachments,
                state,
            }
            .seal()
            .map_err(Damage::because)?;
        }
        Ok(())
    }
}

/// Covers the version too, so that damage there is not taken for a newer format.
fn checksum(version: [u8; 2], body: &[u8]) -> [u8; 32] {
    Sha256::new()
        .chain_update(version)
        .chain_update(body)
        .finalize()
        .into()
}

fn hash(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

pub(crate) fn cbor(value: &impl Serialize) -> Result<Vec<u8>, StoreError> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes)
        .map_err(|error| StoreError::Failed(error.to_string()))?;
    Ok(bytes)
}

pub(crate) fn from_cbor<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Damage> {
    ciborium::from_reader(bytes).map_err(|error| match error {
        ciborium::de::Error::Semantic(_, cause) => Damage::because(cause),
        _ => Damage::because("its contents are cut short or garbled"),
    })
}

fn compress(bytes: &[u8]) -> Result<Vec<u8>, StoreError> {
    zstd::encode_all(bytes, zstd::DEFAULT_COMPRESSION_LEVEL)
        .map_err(|error| StoreError::Failed(error.to_string()))
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub(in crate::store) const GAMES: [GameKind; 2] = [GameKind::Survivor, GameKind::Chess];

    fn room() -> SavedRoom {
        let seats = vec![
            Some(SavedSeat {
                name: "Cog".into(),
                bot: Some("best".into()),
            }),
            None,
        ];
        SavedRoom {
            seats,
            choices: [("timer".into(), "10".into())].into(),
            round: 3,
            ..SavedRoom::default()
        }
    }

    pub(in crate::store) fn sample(state: u32, attachments: &[&str]) -> PackedSave {
        let progress = Progress {
            level: "Level 1".into(),
            tick: state.into(),
            seconds_played: 7,
        };
        let attachments = attachments.iter().map(|&text| text.into()).collect();
        let mut capture = Capture::new(GameKind::Survivor, progress, state, attachments);
        capture.room = room();
        PackedSave::new(capture).unwrap()
    }

    #[test]
    fn a_save_unpacks_to_what_was_captured() {
        let save = sample(42, &["tuning", "map", "map"])
            .packed
            .unpack(Limits::default(), &GAMES)
            .unwrap();
        assert_eq!(save.state::<u32>(), Ok(42));
        assert_eq!(save.room, room());
        assert_eq!(save.attachments, ["tuning", "map", "map"].map(Arc::from));
    }

    #[test]
    fn any_changed_or_missing_byte_is_reported_as_damage() {
        let whole = sample(42, &["map"]).packed;
        for index in 0..whole.document.len() {
            let mut flipped = whole.clone();
            let mut cut = whole.clone();
            flipped.document[index] ^= 0x10;
            cut.document.truncate(index);
            for damaged in [flipped, cut] {
                assert!(
                    matches!(
                        damaged.unpack(Limits::default(), &GAMES),
                        Err(Damage::Corrupt(_))
                    ),
                    "byte {index}"
                );
            }
        }
    }

    #[test]
    fn a_changed_attachment_is_reported_as_damage() {
        let mut packed = sample(42, &["map"]).packed;
        for data in packed.attachments.values_mut() {
            *data = compress(b"another map").unwrap().into();
        }
        assert!(matches!(
            packed.unpack(Limits::default(), &GAMES),
            Err(Damage::Corrupt(_))
        ));
    }

    #[test]
    fn the_limit_is_on_all_that_a_save_unpacks_to() {
        let large = "x".repeat(400_000);
        let limits = Limits {
            save_megabytes: crate::settings::Limit(1),
            ..Limits::default()
        };
        assert!(
            sample(1, &[&large, &large])
                .packed
                .unpack(limits, &GAMES)
                .is_ok()
        );
        assert!(matches!(
            sample(1, &[&large, &large, &large])
                .packed
                .unpack(limits, &GAMES),
            Err(Damage::TooLarge(1))
        ));
    }

    #[test]
    fn a_later_format_is_told_apart_from_damage() {
        let document = Envelope {
            format: ENVELOPE.format + 1,
            ..ENVELOPE
        }
        .seal(b"new");
        let packed = Packed {
            document,
            attachments: BTreeMap::new(),
        };
        assert!(matches!(
            packed.unpack(Limits::default(), &GAMES),
            Err(Damage::TooNew)
        ));
    }
}
