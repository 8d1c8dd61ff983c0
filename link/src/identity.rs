//! The key that a player's names are tied to, and which names are in use on this computer.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ed25519_dalek::{Signer, SigningKey};
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::{ClientMessage, REVISION, password_proof, signed_bytes};
use hordehall_shared::text;

#[derive(Debug, thiserror::Error)]
pub enum KeyError {
    #[error("The data folder {} cannot be used ({}); name another with --data.", .0.display(), .1)]
    Folder(PathBuf, io::Error),
    #[error("The key {} is damaged; restore it from a backup, or move it away and play under a new name.", .0.display())]
    Damaged(PathBuf),
    #[error("{0} is already playing on this computer; pick another name.")]
    InUse(PlayerName),
}

/// A data folder's key. Every name that is played from the folder is tied to it.
pub struct Keys {
    folder: PathBuf,
    key: SigningKey,
}

impl Keys {
    /// Reads the folder's key, making one the first time.
    pub fn open(folder: &Path) -> Result<Self, KeyError> {
        let path = folder.join("player.key");
        let read = || {
            fs::create_dir_all(folder.join("names"))?;
            if !path.try_exists()? {
                create_key(folder, &path)?;
            }
            fs::read(&path)
        };
        let text = text::decode(&read().map_err(|error| KeyError::Folder(folder.into(), error))?);
        let mut secret = [0; 32];
        hex::decode_to_slice(text.trim(), &mut secret).map_err(|_| KeyError::Damaged(path))?;
        Ok(Self {
            folder: folder.into(),
            key: SigningKey::from_bytes(&secret),
        })
    }

    /// Four hex digits that tell this key from others.
    pub fn fingerprint(&self) -> String {
        hex::encode(&self.key.verifying_key().as_bytes()[..2])
    }

    /// A name to start with. It comes from the key, so two computers seldom offer the same one.
    pub fn nickname(&self) -> String {
        const MANNERS: &str = "Bold Brave Brisk Calm Cosy Eager Fair Fleet Glad Grim Hardy Jolly Keen Lucky Merry \
                               Mossy Nimble Plucky Proud Quiet Rusty Sly Spry Stout Swift Wild Wise Witty Zesty";
        const BEASTS: &str = "Badger Bear Boar Crane Crow Deer Elk Finch Fox Frog Goat Hare Hawk Heron Lark Lynx \
                              Marten Mole Moth Newt Otter Owl Pike Raven Robin Seal Stoat Swan Toad Wolf Wren";
        let words = [MANNERS, BEASTS]
            .into_iter()
            .zip(self.key.verifying_key().to_bytes());
        let words = words.filter_map(|(list, byte)| list.split(' ').cycle().nth(byte.into()));
        words.collect::<Vec<_>>().join(" ")
    }

    /// Marks a name as in use on this computer, until the last copy of the identity is dropped.
    ///
    /// A server lets a player's newer connection replace the older, so without this two windows
    /// under one name would throw each other out.
    pub fn claim(&self, name: &PlayerName) -> Result<Identity, KeyError> {
        let unusable = |error| KeyError::Folder(self.folder.clone(), error);
        let spelled = name.folded().as_bytes();
        let file_name = hex::encode(&spelled[..spelled.len().min(100)]);
        let lock = File::create(self.folder.join("names").join(file_name)).map_err(unusable)?;
        match lock.try_lock() {
            Ok(()) => Ok(Identity {
                name: name.clone(),
                key: self.key.clone(),
                password: None,
                _lock: Arc::new(lock),
            }),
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

/// Written aside and moved into place, so that windows opened together all get one whole key.
fn create_key(folder: &Path, path: &Path) -> io::Result<()> {
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(draft, "{}", hex::encode(rand::random::<[u8; 32]>()))?;
    draft.as_file().sync_all()?;
    match draft.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error),
        _ => Ok(()),
    }
}

/// A name, and the means to prove it.
#[derive(Clone)]
pub struct Identity {
    name: PlayerName,
    key: SigningKey,
    password: Option<Arc<str>>,
    _lock: Arc<File>,
}

impl Identity {
    pub fn name(&self) -> &PlayerName {
        &self.name
    }

    /// The same key under another name, which counts as in use only through this one.
    /// For a program that plays a crowd, and derives the crowd's names from its own.
    pub fn alias(&self, name: PlayerName) -> Self {
        Self {
            name,
            ..self.clone()
        }
    }

    /// For a server that asks for one. With none given, `HORDEHALL_PASSWORD` is used if it is set.
    pub fn with_password(self, given: Option<&str>) -> Self {
        let given = given.filter(|given| !given.is_empty()).map(Arc::from);
        Self {
            password: given.or_else(|| Some(std::env::var("HORDEHALL_PASSWORD").ok()?.into())),
            ..self
        }
    }

    /// The answer to a server's challenge.
    pub fn hello(&self, nonce: &[u8; 32]) -> ClientMessage {
        ClientMessage::Hello {
            revision: REVISION,
            name: self.name.to_string(),
            public_key: self.key.verifying_key().to_bytes(),
            signature: self
                .key
                .sign(&signed_bytes(nonce, self.name.as_str()))
                .to_bytes(),
            password: self
                .password
                .as_ref()
                .map(|password| password_proof(nonce, password)),
        }
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    #[test]
    fn later_windows_are_offered_a_name_that_is_not_in_use() {
        let folder = TempDir::new().unwrap();
        let ada = "Ada".parse().unwrap();
        let [first, second, third] =
            [(); 3].map(|()| Keys::open(folder.path()).unwrap().claim_like(&ada).unwrap());
        assert_eq!(
            [&first, &second, &third].map(|window| window.name().as_str()),
            ["Ada", "Ada 2", "Ada 3"]
        );
        assert_eq!(first.key, third.key);

        let keys = Keys::open(folder.path()).unwrap();
        assert!(matches!(
            keys.claim(&"ADA".parse().unwrap()),
            Err(KeyError::InUse(_))
        ));
        drop(first);
        assert_eq!(keys.claim_like(&ada).unwrap().name().as_str(), "Ada");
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
