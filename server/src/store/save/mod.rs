//! This module turns a game into the bytes of a save, and back. Those are a short header, and then
//! a CBOR document packed with zstd.
//!
//! CBOR names its fields, so a save still opens after the game's structs change. Maps and tuning
//! are attachments, which the document names by their SHA-256.
//!
//! A room takes a [`Capture`], which is packed into a [`PackedSave`] and written. The store reads
//! it back as a [`Packed`], which unpacks to a [`Save`].

mod attachment;
mod capture;
mod damage;
mod encoding;
mod packed;
mod room;

pub(crate) use capture::{Capture, PackedSave, Progress};
pub(crate) use damage::Damage;
pub(crate) use encoding::{cbor, from_cbor};
pub(crate) use packed::{Packed, Save};
pub(crate) use room::{
    Attendance, Barred, SavedParty, SavedRoom, SavedSeat, SavedSetup, Seniority, Tally, Tenure,
};

#[cfg(test)]
pub(super) mod tests;
