//! This module packs a save into the bytes that the database holds, and unpacks and checks them.

use std::collections::BTreeMap;
use std::sync::Arc;

use hordehall_shared::envelope;
use hordehall_shared::games::GameKind;
use hordehall_shared::names::PlayerName;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::attachment::compress_once;
use super::damage::Damage;
use super::encoding::{LimitedDecompressor, cbor, compress, from_cbor, hash};
use super::room::SavedRoom;
use crate::ids::GameId;
use crate::settings::Limits;
use crate::store::error::StoreError;
use crate::store::find_game;

/// This is the stored format of the envelope's body, before it is compressed.
#[derive(Serialize, Deserialize)]
struct Document {
    game: String,
    room: SavedRoom,
    /// These are the attachments' hashes, in the order that the game gave.
    attachments: Vec<String>,
    /// This is the game's own CBOR.
    #[serde(with = "serde_bytes")]
    state: Vec<u8>,
}

/// This is a save in its unpacked form. One that comes from the store has been found whole.
pub(crate) struct Save {
    pub game: GameKind,
    pub room: SavedRoom,
    pub attachments: Vec<Arc<str>>,
    pub(super) state: Vec<u8>,
}

impl Save {
    pub(crate) fn state<T: DeserializeOwned>(&self) -> Result<T, Damage> {
        from_cbor(&self.state)
    }

    /// Returns an id for a game that was saved without one.
    pub(crate) fn id_by_content(&self) -> GameId {
        GameId::of_bytes(&self.state)
    }

    pub(super) fn pack(self) -> Result<Packed, StoreError> {
        let mut attachments = BTreeMap::new();
        for text in &self.attachments {
            let hash = hash(text);
            let compressed = compress_once(&hash, text)?;
            attachments.insert(hash, compressed.into());
        }
        Ok(Packed {
            document: self.into_sealed_document()?,
            attachments,
        })
    }

    fn into_sealed_document(self) -> Result<Vec<u8>, StoreError> {
        let document = Document {
            game: self.game.id().into(),
            room: self.room,
            attachments: self.attachments.iter().map(|text| hash(text)).collect(),
            state: self.state,
        };
        let body = compress(&cbor(&document)?)?;
        Ok(envelope::SAVE.seal(&body))
    }
}

/// This is a save as the database holds it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Packed {
    #[serde(with = "serde_bytes")]
    pub(in crate::store) document: Vec<u8>,
    /// Each attachment is compressed, and is kept under the hash of its text.
    pub(in crate::store) attachments: BTreeMap<String, ByteBuf>,
}

impl Packed {
    /// Takes a save of a game that is not among `games` to be from a later release.
    pub(in crate::store) fn unpack(
        &self,
        limits: Limits,
        games: &[GameKind],
    ) -> Result<Save, Damage> {
        let mut decompressor = LimitedDecompressor::new(limits.save_megabytes.0);
        let body = envelope::SAVE.open(&self.document)?;
        let document: Document = from_cbor(&decompressor.decompress(body)?)?;
        let game = find_game(games, &document.game).ok_or(Damage::TooNew)?;

        let mut attachments = Vec::new();
        for wanted_hash in &document.attachments {
            attachments.push(self.unpack_attachment(wanted_hash, &mut decompressor)?);
        }
        Ok(Save {
            game,
            room: document.room,
            attachments,
            state: document.state,
        })
    }

    fn unpack_attachment(
        &self,
        wanted_hash: &str,
        decompressor: &mut LimitedDecompressor,
    ) -> Result<Arc<str>, Damage> {
        let damage = || Damage::because("a map or the tuning that it needs is missing or changed");
        let compressed = self.attachments.get(wanted_hash).ok_or_else(damage)?;
        let bytes = decompressor.decompress(compressed)?;
        match String::from_utf8(bytes) {
            Ok(text) if hash(&text) == wanted_hash => Ok(text.into()),
            _ => Err(damage()),
        }
    }

    /// Gives `to` the seat of `from`, unless they have one already. A table takes no latecomers.
    pub(in crate::store) fn hand_over(
        &mut self,
        from: &PlayerName,
        to: &PlayerName,
        limits: Limits,
        games: &[GameKind],
    ) -> Result<(), Damage> {
        let mut save = self.unpack(limits, games)?;
        if save.room.seat_of(to).is_some() {
            return Ok(());
        }
        if let Some(seat) = save.room.seat_of(from) {
            seat.name = to.to_string();
            self.document = save.into_sealed_document().map_err(Damage::because)?;
        }
        Ok(())
    }
}
