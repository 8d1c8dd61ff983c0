//! A file that is cut off plays up to the cut, and any other fault is refused.

use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::greed::Greed;
use hordehall_shared::protocol::Phase;
use hordehall_shared::table::Table;

use super::live::{Live, showing};
use crate::replay::blocks::{Block, file_start};
use crate::replay::format::{Head, MAX_FILE_BYTES, Opening};
use crate::replay::{Player, Reel, ReplayError};

fn recorded() -> (Live, Vec<u8>) {
    let mut live = Live::new();
    live.enter(Greed::GAME, Phase::Playing);
    live.play_table::<Greed>(12);
    let file = live.files().remove(0);
    (live, file)
}

fn checked(file: &[u8]) -> Result<Reel, ReplayError> {
    let reel = Reel::from_bytes(file.into())?;
    reel.verify().map(|()| reel)
}

#[test]
fn a_file_that_is_cut_off_anywhere_plays_up_to_the_cut() {
    let (live, file) = recorded();
    assert!(checked(&file).unwrap().is_whole());

    let mut lengths = Vec::new();
    for cut in 0..file.len() {
        match checked(&file[..cut]) {
            Err(ReplayError::Empty) => assert!(lengths.is_empty()),
            outcome => {
                let player = Player::new(Arc::new(outcome.unwrap()), Duration::MAX).unwrap();
                let views = player.state().snapshots as usize;
                assert!(showing(player.state()) == live.seen[views - 1]);
                assert!(!player.reel().is_whole());
                lengths.push(views);
            }
        }
    }
    lengths.dedup();
    assert_eq!(lengths, [3, 6, 9, 12, 13]);
}

#[test]
fn zeros_that_a_power_cut_has_left_count_as_the_cut() {
    let (_, file) = recorded();
    for cut in (0..file.len()).filter(|&cut| cut > 6 && file[cut - 1] != 0) {
        let zeroed = [&file[..cut], &[0; 4096]].concat();
        let length_of = |file| checked(file).ok().map(|reel| reel.length());
        assert_eq!(length_of(&zeroed), length_of(&file[..cut]), "{cut}");
    }
}

#[test]
fn a_change_to_any_byte_is_refused() {
    let (_, file) = recorded();
    for place in 0..file.len() {
        let mut changed = file.clone();
        changed[place] ^= 0x10;
        let error = checked(&changed).err();
        let is_right = match place {
            0..4 => matches!(error, Some(ReplayError::OtherKind)),
            4..6 => matches!(error, Some(ReplayError::TooNew(_))),
            _ => matches!(error, Some(ReplayError::Damaged(_))),
        };
        assert!(is_right, "byte {place}: {error:?}");
    }
}

#[test]
fn a_file_that_is_too_large_or_unpacks_to_too_much_is_refused() {
    let opening = Head::Opening(Opening {
        game: Greed::GAME.into(),
        recorder: "Mal".into(),
        began_at: 0,
    });
    let (_, bomb) = Block::pack(0, &opening, &vec![0; 40 << 20]).unwrap();
    assert!(bomb.len() < 10_000);
    let error = checked(&[file_start(), bomb].concat()).err().unwrap();
    assert!(
        error.to_string().contains("unpacks to over 32 MB"),
        "{error}"
    );

    let (live, _) = recorded();
    let path = live.folder.path().join("1");
    let file = std::fs::File::options().write(true).open(&path).unwrap();
    file.set_len(MAX_FILE_BYTES + 1).unwrap();
    assert!(matches!(Reel::open(&path), Err(ReplayError::TooLarge(_))));
}
