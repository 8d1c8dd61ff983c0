//! The shelf is the folder that the window records into. The oldest replays go first, unless they
//! have been moved to `kept` or given a name of their own.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use hordehall_link::replay::{Destination, EXTENSION, Opening, Reel};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use tempfile::TempPath;

const MAX_FILES: usize = 100;
/// So few of those are of games that were only watched, as bots can play all night.
const MAX_WATCHED_FILES: usize = 30;
const MAX_BYTES: u64 = 1_000_000_000;
/// Recording stops while a disk still has this much, so that it never takes the room of a save.
const SPARE_BYTES: u64 = 300_000_000;
/// A file's name begins with its time in this form, which every system allows.
const TIME_IN_NAME: &str = "%Y-%m-%d %H.%M.%S";
const TIME_CHARS: usize = 19;
const WATCHED_ENDING: &str = " watched";

#[derive(Clone)]
pub(crate) struct Shelf {
    folder: PathBuf,
    clips: PathBuf,
}

#[derive(Clone)]
pub(crate) struct ShelvedFile {
    pub path: PathBuf,
    pub bytes: u64,
    pub is_kept: bool,
    modified: SystemTime,
}

impl ShelvedFile {
    /// Such a file is kept wherever it lies.
    pub(crate) fn has_own_name(&self) -> bool {
        !has_our_name(&self.path)
    }
}

impl Shelf {
    pub(crate) fn in_data_folder(data: &Path) -> Self {
        Self {
            folder: data.join("replays"),
            clips: data.join("clips"),
        }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn clips_folder(&self) -> &Path {
        &self.clips
    }

    fn kept_folder(&self) -> PathBuf {
        self.folder.join("kept")
    }

    /// The latest comes first.
    pub(crate) fn files(&self) -> Vec<ShelvedFile> {
        let mut files = replays_in(&self.folder, |path| !has_our_name(path));
        files.extend(replays_in(&self.kept_folder(), |_| true));
        files.sort_by_key(|file| Reverse(file.modified));
        files
    }

    /// Moves a file into `kept` or out of it.
    pub(crate) fn set_kept(&self, file: &mut ShelvedFile, is_kept: bool) -> io::Result<()> {
        let folder = if is_kept {
            self.kept_folder()
        } else {
            self.folder.clone()
        };
        let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
        if file.path.parent() != Some(&folder) {
            let moved = TempPath::try_from_path(claim_name(&folder, &stem, EXTENSION)?)?;
            fs::rename(&file.path, &moved)?;
            file.path = moved.keep()?;
        }
        file.is_kept = is_kept || file.has_own_name();
        Ok(())
    }

    /// Leaves no file behind if the disk fills.
    pub(super) fn save_clip(&self, game: &str, gif: &[u8]) -> io::Result<PathBuf> {
        let path = claim_name(&self.clips, &name_for(Timestamp::now(), game), "gif")?;
        let draft = TempPath::try_from_path(path)?;
        fs::write(&draft, gif)?;
        Ok(draft.keep()?)
    }

    /// Removes the oldest, so that one more fits.
    fn make_room(&self) {
        let loose = || self.files().into_iter().filter(|file| !file.is_kept);
        let watched = loose().filter(|file| is_of_watched_game(&file.path));
        for file in watched.skip(MAX_WATCHED_FILES - 1) {
            remove_unless_renamed(&file.path);
        }

        let mut bytes = 0;
        for (newer, file) in loose().enumerate() {
            bytes += file.bytes;
            if newer + 1 >= MAX_FILES || bytes > MAX_BYTES {
                remove_unless_renamed(&file.path);
            }
        }
    }
}

/// A name can look like ours and yet have another word in the game's place. Only the file tells.
fn remove_unless_renamed(path: &Path) {
    let game = Reel::open(path).map(|reel| word_for(&reel.opening().game.id));
    if game.is_ok_and(|game| !stem_of(path).contains(&game)) {
        return;
    }
    if let Err(error) = fs::remove_file(path) {
        tracing::warn!(%error, "an old replay could not be removed");
    }
}

impl Destination for Shelf {
    fn file_for(&mut self, opening: &Opening, is_played: bool) -> io::Result<Option<PathBuf>> {
        fs::create_dir_all(&self.folder)?;
        self.make_room();
        self.check_space()?;
        let began = Timestamp::from_second(opening.began_at).unwrap_or_default();
        let mut name = name_for(began, &opening.game.id);
        if !is_played {
            name += WATCHED_ENDING;
        }
        claim_name(&self.folder, &name, EXTENSION).map(Some)
    }

    fn check_space(&self) -> io::Result<()> {
        if fs4::available_space(&self.folder)? < SPARE_BYTES {
            return Err(io::Error::new(
                ErrorKind::StorageFull,
                "the disk is nearly full",
            ));
        }
        Ok(())
    }
}

pub(crate) fn is_replay(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case(EXTENSION)
}

fn replays_in(folder: &Path, is_kept: impl Fn(&Path) -> bool) -> Vec<ShelvedFile> {
    let describe = |path: PathBuf| {
        let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
        Some(ShelvedFile {
            bytes: metadata.len(),
            is_kept: is_kept(&path),
            modified: metadata.modified().ok()?,
            path,
        })
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let paths = entries
        .map(|entry| entry.path())
        .filter(|path| is_replay(path));
    paths.filter_map(describe).collect()
}

fn name_for(time: Timestamp, game: &str) -> String {
    let time = time.to_zoned(TimeZone::system()).strftime(TIME_IN_NAME);
    format!("{time} {}", word_for(game))
}

/// A server names its game, so only the letters of that go into a file's name.
fn word_for(game: &str) -> String {
    let letters = game.chars().filter(char::is_ascii_lowercase);
    letters.take(20).collect()
}

/// Returns a file's name without its extension, and without the digit that [`claim_name`] may add.
fn stem_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let before_digit = stem.strip_suffix(|c: char| c.is_ascii_digit());
    let unnumbered = before_digit.and_then(|rest| rest.strip_suffix(' '));
    unnumbered.unwrap_or(&stem).into()
}

fn is_of_watched_game(path: &Path) -> bool {
    stem_of(path).ends_with(WATCHED_ENDING)
}

/// Returns whether a file is called as the shelf calls them.
fn has_our_name(path: &Path) -> bool {
    let stem = stem_of(path);
    let Some((time, rest)) = stem.split_at_checked(TIME_CHARS) else {
        return false;
    };
    let game = rest.strip_suffix(WATCHED_ENDING).unwrap_or(rest).trim();
    DateTime::strptime(TIME_IN_NAME, time).is_ok() && game.chars().all(|c| c.is_ascii_lowercase())
}

/// Makes an empty file, with a number after its name if another window has been quicker.
fn claim_name(folder: &Path, stem: &str, extension: &str) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let mut path = folder.join(format!("{stem}.{extension}"));
    for number in 2_u32.. {
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                path = folder.join(format!("{stem} {number}.{extension}"));
            }
            outcome => return outcome.map(|_| path),
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use hordehall_shared::protocol::Label;

    use super::*;

    /// Records a game that began so many seconds after 1970, and gives its file a size.
    fn record(shelf: &mut Shelf, began_at: i64, bytes: u64) -> PathBuf {
        record_as(shelf, began_at, bytes, true)
    }

    fn record_as(shelf: &mut Shelf, began_at: i64, bytes: u64, is_played: bool) -> PathBuf {
        let opening = Opening {
            game: Label::new("../go", "Go"),
            recorder: "Ada".into(),
            began_at,
        };
        let path = shelf.file_for(&opening, is_played).unwrap().unwrap();
        let file = File::options().write(true).open(&path).unwrap();
        file.set_len(bytes).unwrap();
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(began_at as u64);
        file.set_modified(time).unwrap();
        path
    }

    #[test]
    fn a_night_of_watching_pushes_out_no_game_that_was_played() {
        let data = tempfile::TempDir::new().unwrap();
        let mut shelf = Shelf::in_data_folder(data.path());
        let played = record(&mut shelf, 1, 0);
        for at in 2..200 {
            record_as(&mut shelf, at, 0, false);
        }
        assert!(played.exists());
        assert_eq!(shelf.files().len(), 1 + MAX_WATCHED_FILES);
    }

    #[test]
    fn a_replay_is_spared_however_like_ours_its_new_name_is() {
        let data = tempfile::TempDir::new().unwrap();
        let mut shelf = Shelf::in_data_folder(data.path());
        let replay = include_bytes!("../../../tests/releases/0.2.0/run.hhreplay");
        let renamed = ["best", "survivor 12000"].map(|name| {
            let name = format!("2026-01-01 12.00.00 {name}.hhreplay");
            shelf.folder().join(name)
        });
        fs::create_dir_all(shelf.folder()).unwrap();
        for path in &renamed {
            fs::write(path, replay).unwrap();
            let file = File::options().write(true).open(path).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        }
        record(&mut shelf, 1, MAX_BYTES + 1);
        record(&mut shelf, 2, 0);
        assert!(renamed.iter().all(|path| path.exists()));
    }

    #[test]
    fn the_oldest_go_first_but_never_one_that_is_kept_or_renamed() {
        let data = tempfile::TempDir::new().unwrap();
        let mut shelf = Shelf::in_data_folder(data.path());
        let first = record(&mut shelf, 1, 0);
        assert_eq!(first.parent(), Some(shelf.folder()));
        let renamed = first.with_file_name(format!(
            "{} best win.hhreplay",
            first.file_stem().unwrap().display()
        ));
        fs::rename(first, &renamed).unwrap();
        record(&mut shelf, 2, 0);
        let mut kept = shelf.files().remove(0);
        shelf.set_kept(&mut kept, true).unwrap();

        let loose: Vec<PathBuf> = (3..=103).map(|at| record(&mut shelf, at, 0)).collect();
        assert!(!loose[0].exists() && loose[1].exists());
        assert!(renamed.exists() && kept.path.exists());
        assert_eq!(shelf.files().len(), MAX_FILES + 2);

        let large = record(&mut shelf, 200, MAX_BYTES / 2 + 1);
        let larger = record(&mut shelf, 201, MAX_BYTES / 2 + 1);
        let twins = [record(&mut shelf, 202, 0), record(&mut shelf, 202, 0)];
        assert!(!large.exists() && larger.exists());
        assert_ne!(twins[0], twins[1]);
        assert_eq!(shelf.files().len(), 5);
    }
}
