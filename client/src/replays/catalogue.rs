//! The catalogue reads from each replay what its row in the list shows.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use hordehall_link::replay::{MarkKind, Opening, Player, Reel, ReplayError, Summary};
use hordehall_shared::protocol::Payload;

use super::shelf::{Shelf, ShelvedFile};
use crate::game_screen::GameEntry;

/// By now a boss has come into the picture.
const INTO_THE_FIGHT: Duration = Duration::from_secs(8);

pub(crate) struct Listed {
    pub file: ShelvedFile,
    /// The error is a sentence on why it cannot be watched.
    pub contents: Result<Contents, String>,
}

pub(crate) struct Contents {
    pub opening: Opening,
    pub length: Duration,
    pub summary: Summary,
    pub picture: Option<Payload>,
}

/// Reads the shelf on a thread, which ends with the receiver. The latest comes first.
pub(crate) fn list_in_background(shelf: Shelf, games: &'static [GameEntry]) -> Receiver<Listed> {
    let (sender, listed) = mpsc::channel();
    std::thread::spawn(move || {
        for file in shelf.files() {
            let contents = read(&file, games).map_err(|error| format!("This file {error}"));
            if sender.send(Listed { file, contents }).is_err() {
                break;
            }
        }
    });
    listed
}

fn read(file: &ShelvedFile, games: &[GameEntry]) -> Result<Contents, ReplayError> {
    let reel = Arc::new(Reel::open(&file.path)?);
    let length = reel.length();
    let mut player = Player::new(Arc::clone(&reel), length)?;
    let summary = Summary::of(&player);

    player.seek(liveliest_moment(&reel))?;
    let game = GameEntry::find(games, &reel.opening().game.id);
    Ok(Contents {
        opening: reel.opening().clone(),
        length,
        summary,
        picture: game.and_then(|game| (game.take_moment)(player.state())),
    })
}

fn liveliest_moment(reel: &Reel) -> Duration {
    let marks = reel.marks();
    match marks.iter().rfind(|mark| mark.kind == MarkKind::Boss) {
        Some(boss) => boss.at() + INTO_THE_FIGHT,
        None => reel.length() * 3 / 4,
    }
}
