//! This module keeps a computer's key, and knows which names are in use on it.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use ed25519_dalek::SigningKey;
use hordehall_shared::names::PlayerName;
use hordehall_shared::text;
use sha2::{Digest, Sha256};

use crate::identity::Identity;
use crate::known_servers::KnownServers;

const KEY_FILE: &str = "player.key";
/// This folder has a file for each name, which is locked while the name is in use.
const NAMES_FOLDER: &str = "names";

const NICKNAME_ADJECTIVES: &str = "Bold Brave Brisk Calm Cosy Eager Fair Fleet Glad Grim Hardy \
    Jolly Keen Lucky Merry Mossy Nimble Plucky Proud Quiet Rusty Sly Spry Stout Swift Wild Wise \
    Witty Zesty";
const NICKNAME_ANIMALS: &str = "Badger Bear Boar Crane Crow Deer Elk Finch Fox Frog Goat Hare \
    Hawk Heron Lark Lynx Marten Mole Moth Newt Otter Owl Pike Raven Robin Seal Stoat Swan Toad \
    Wolf Wren";

#[derive(Debug, thiserror::Error)]
pub enum KeyError {
    #[error("The data folder {} cannot be used ({}); name another with --data.", .0.display(), .1)]
    Folder(PathBuf, io::Error),
    #[error("The key {} is damaged; restore it from a backup, or move it away and play under a new name.", .0.display())]
    Damaged(PathBuf),
    #[error("{0} is already playing on this computer; pick another name.")]
    InUse(PlayerName),
}

/// This holds a data folder's key. Every name that is played from the folder is tied to it.
pub struct Keys {
    folder: PathBuf,
    key: SigningKey,
}

impl Keys {
    /// Reads the folder's key, making one the first time.
    pub fn open(folder: &Path) -> Result<Self, KeyError> {
        let path = folder.join(KEY_FILE);
        let bytes = read_or_create_key(folder, &path)
            .map_err(|error| KeyError::Folder(folder.into(), error))?;
        let text = text::decode(&bytes);

        let mut secret = [0; 32];
        hex::decode_to_slice(text.trim(), &mut secret).map_err(|_| KeyError::Damaged(path))?;
        Ok(Self {
            folder: folder.into(),
            key: SigningKey::from_bytes(&secret),
        })
    }

    /// Returns four hex digits that tell this key from others.
    pub fn fingerprint(&self) -> String {
        hex::encode(&self.key.verifying_key().as_bytes()[..2])
    }

    /// Returns a name to start with. It comes from the key, so two computers seldom offer the same.
    pub fn nickname(&self) -> String {
        let public_key = self.key.verifying_key().to_bytes();
        let adjective = pick_word(NICKNAME_ADJECTIVES, public_key[0]);
        let animal = pick_word(NICKNAME_ANIMALS, public_key[1]);
        format!("{adjective} {animal}")
    }

    /// Marks a name as in use on this computer, until the last copy of the identity is dropped.
    ///
    /// A server lets a player's newer connection replace the older, so without this two windows
    /// under one name would throw each other out.
    pub fn claim(&self, name: &PlayerName) -> Result<Identity, KeyError> {
        let unusable = |error| KeyError::Folder(self.folder.clone(), error);
        // A hash fits any file system, however long the name is.
        let file_name = hex::encode(Sha256::digest(name.folded()));
        let path = self.folder.join(NAMES_FOLDER).join(file_name);

        // Another window may have it locked, and Windows lets nobody change a locked file.
        let mut options = File::options();
        options.write(true).create(true).truncate(false);
        let lock = options.open(path).map_err(unusable)?;
        match lock.try_lock() {
            Ok(()) => {
                let known_servers = KnownServers::in_data_folder(&self.folder);
                Ok(Identity::new(
                    name.clone(),
                    self.key.clone(),
                    known_servers,
                    lock,
                ))
            }
            Err(TryLockError::WouldBlock) => Err(KeyError::InUse(name.clone())),
            Err(TryLockError::Error(error)) => Err(unusable(error)),
        }
    }

    /// Claims `name`, or else the first of "name 2", "name 3" and so on that is not in use.
    pub fn claim_like(&self, name: &PlayerName) -> Result<Identity, KeyError> {
        let mut outcome = self.claim(name);
        let mut number = 1;
        while let Err(KeyError::InUse(_)) = outcome {
            number += 1;
            outcome = self.claim(&name.with_suffix(&format!(" {number}")));
        }
        outcome
    }
}

fn read_or_create_key(folder: &Path, path: &Path) -> io::Result<Vec<u8>> {
    fs::create_dir_all(folder.join(NAMES_FOLDER))?;
    if !path.try_exists()? {
        create_key(folder, path)?;
    }
    fs::read(path)
}

/// Writes a key aside and moves it into place, so that windows opened together get one whole key.
fn create_key(folder: &Path, path: &Path) -> io::Result<()> {
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(draft, "{}", hex::encode(rand::random::<[u8; 32]>()))?;
    draft.as_file().sync_all()?;
    match draft.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error),
        _ => Ok(()),
    }
}

fn pick_word(words: &str, byte: u8) -> &str {
    let words: Vec<&str> = words.split(' ').collect();
    words[usize::from(byte) % words.len()]
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    #[test]
    fn later_windows_are_offered_a_name_that_is_not_in_use() {
        let folder = TempDir::new().unwrap();
        let ada = "Ada".parse().unwrap();
        let open_window = || Keys::open(folder.path()).unwrap().claim_like(&ada).unwrap();
        let first = open_window();
        let second = open_window();
        let third = open_window();
        assert_eq!(first.name().as_str(), "Ada");
        assert_eq!(second.name().as_str(), "Ada 2");
        assert_eq!(third.name().as_str(), "Ada 3");
        assert_eq!(first.public_key(), third.public_key());

        let keys = Keys::open(folder.path()).unwrap();
        assert!(matches!(
            keys.claim(&"ADA".parse().unwrap()),
            Err(KeyError::InUse(_))
        ));
        drop(first);
        assert_eq!(keys.claim_like(&ada).unwrap().name().as_str(), "Ada");
    }

    #[test]
    fn a_long_name_is_not_taken_for_another_that_begins_like_it() {
        let folder = TempDir::new().unwrap();
        let keys = Keys::open(folder.path()).unwrap();
        let long = "👍🏽".repeat(13);
        let first = keys.claim_like(&long.parse().unwrap()).unwrap();
        let second = keys.claim_like(first.name()).unwrap();
        assert_eq!(second.name().as_str(), format!("{long} 2"));
    }

    #[test]
    fn a_damaged_key_is_reported_and_left_alone() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("player.key");
        fs::write(&path, "abc").unwrap();
        assert!(matches!(
            Keys::open(folder.path()),
            Err(KeyError::Damaged(_))
        ));
        assert_eq!(fs::read(path).unwrap(), b"abc");
    }
}
