//! These tests check that a save unpacks to what was captured, and that all damage is reported.

use std::collections::BTreeMap;
use std::sync::Arc;

use hordehall_shared::chess::Chess;
use hordehall_shared::envelope::{Envelope, SAVE};
use hordehall_shared::games::GameKind;
use hordehall_shared::survivor;
use hordehall_shared::table::Table;

use super::encoding::compress;
use super::*;
use crate::settings::{Limit, Limits};

pub(in crate::store) const GAMES: [GameKind; 2] = [survivor::GAME, Chess::GAME];

fn room() -> SavedRoom {
    let bot = SavedSeat {
        role: None,
        tenure: Tenure::default(),
        name: "Cog".into(),
        bot: Some("best".into()),
    };
    SavedRoom {
        seats: vec![Some(bot), None],
        choices: [("timer".into(), "10".into())].into(),
        round: 3,
        ..SavedRoom::default()
    }
}

/// Returns a save whose whole state is one number.
pub(in crate::store) fn sample(state: u32, attachments: &[&str]) -> PackedSave {
    let progress = Progress {
        level: "Level 1".into(),
        tick: state.into(),
        seconds_played: 7,
    };
    let attachments = attachments.iter().map(|&text| text.into()).collect();
    let mut capture = Capture::new(survivor::GAME, progress, state, attachments);
    capture.room = room();
    PackedSave::new(capture).unwrap()
}

pub(in crate::store) fn unpack(packed: &Packed) -> Result<Save, Damage> {
    packed.unpack(Limits::default(), &GAMES)
}

fn is_corrupt(packed: &Packed) -> bool {
    matches!(unpack(packed), Err(Damage::Corrupt(_)))
}

#[test]
fn a_save_unpacks_to_what_was_captured() {
    let attachments = ["tuning", "map", "map"];
    let save = unpack(&sample(42, &attachments).packed).unwrap();
    assert_eq!(save.state::<u32>(), Ok(42));
    assert_eq!(save.room, room());
    assert_eq!(save.attachments, attachments.map(Arc::from));
}

#[test]
fn any_changed_or_missing_byte_is_reported_as_damage() {
    let whole = sample(42, &["map"]).packed;
    for index in 0..whole.document.len() {
        let mut flipped = whole.clone();
        flipped.document[index] ^= 0x10;
        assert!(is_corrupt(&flipped), "byte {index}");

        let mut cut = whole.clone();
        cut.document.truncate(index);
        assert!(is_corrupt(&cut), "byte {index}");
    }
}

#[test]
fn a_changed_attachment_is_reported_as_damage() {
    let mut packed = sample(42, &["map"]).packed;
    for data in packed.attachments.values_mut() {
        *data = compress(b"another map").unwrap().into();
    }
    assert!(is_corrupt(&packed));
}

#[test]
fn the_limit_is_on_all_that_a_save_unpacks_to() {
    let large = "x".repeat(400_000);
    let limits = Limits {
        save_megabytes: Limit(1),
        ..Limits::default()
    };

    let within = sample(1, &[&large, &large]).packed;
    assert!(within.unpack(limits, &GAMES).is_ok());

    let beyond = sample(1, &[&large, &large, &large]).packed;
    let outcome = beyond.unpack(limits, &GAMES);
    assert!(matches!(outcome, Err(Damage::TooLarge(1))));
}

#[test]
fn a_later_format_is_told_apart_from_damage() {
    let later = Envelope {
        format: SAVE.format + 1,
        ..SAVE
    };
    let packed = Packed {
        document: later.seal(b"new"),
        attachments: BTreeMap::new(),
    };
    assert!(matches!(unpack(&packed), Err(Damage::TooNew)));
}
