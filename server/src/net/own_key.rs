//! A server makes its own key once, and keeps it with a certificate in its data folder.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use hordehall_shared::text;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use sha2::{Digest, Sha256};

const FILE: &str = "server.key";
const REPLACED_FILE: &str = "server.key.old";
/// None of these is easily taken for another, aloud or on screen.
const PASSWORD_LETTERS: &[u8; 16] = b"bcdfghjkmpqrstwx";

#[derive(Debug, thiserror::Error)]
pub enum OwnKeyError {
    #[error("The server's key {} cannot be used ({}); see that this account may read and write it, and that its disk has space.", .0.display(), .1)]
    Unusable(PathBuf, io::Error),
    #[error("The server's key {} is damaged; restore it, or remove it to get a new one, for which your players will need a new invite.", .0.display())]
    Damaged(PathBuf),
}

/// This is a certificate and its secret key, in PEM form.
pub(crate) struct OwnKey {
    pem: String,
    pub(super) certificate: CertificateDer<'static>,
    pub(super) secret: PrivateKeyDer<'static>,
}

impl OwnKey {
    pub(crate) fn read_or_make(folder: &Path) -> Result<Self, OwnKeyError> {
        let path = folder.join(FILE);
        let read = match std::fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => make(folder, &path),
            other => other,
        };
        let bytes = read.map_err(|error| OwnKeyError::Unusable(path.clone(), error))?;
        Self::from_pem(text::decode(&bytes)).ok_or(OwnKeyError::Damaged(path))
    }

    /// Makes this the folder's key. One that the folder had before is kept beside it.
    pub(crate) fn put_into(&self, folder: &Path) -> Result<(), OwnKeyError> {
        let path = folder.join(FILE);
        let unusable = |error| OwnKeyError::Unusable(path.clone(), error);
        if path.exists() {
            std::fs::rename(&path, folder.join(REPLACED_FILE)).map_err(unusable)?;
        }
        write_new(folder, &path, &self.pem).map_err(unusable)
    }

    pub(crate) fn from_pem(pem: String) -> Option<Self> {
        let certificate = CertificateDer::from_pem_slice(pem.as_bytes()).ok()?;
        let secret = PrivateKeyDer::from_pem_slice(pem.as_bytes()).ok()?;
        Some(Self {
            pem,
            certificate,
            secret,
        })
    }

    pub(crate) fn pem(&self) -> &str {
        &self.pem
    }

    /// Returns a password such as `kfmq-tbpw`. It follows from the key, so that an invite stays
    /// good from one evening to the next.
    pub(crate) fn guest_password(&self) -> String {
        let hash = Sha256::new()
            .chain_update(b"hordehall guests\0")
            .chain_update(self.secret.secret_der())
            .finalize();
        spell_password(std::array::from_fn(|index| hash[index]))
    }
}

pub(super) fn spell_password(bytes: [u8; 8]) -> String {
    let letter = |byte: u8| PASSWORD_LETTERS[usize::from(byte) % PASSWORD_LETTERS.len()];
    let letters: String = bytes.into_iter().map(letter).map(char::from).collect();
    format!("{}-{}", &letters[..4], &letters[4..])
}

/// Returns what it has written.
fn make(folder: &Path, path: &Path) -> io::Result<Vec<u8>> {
    let made = rcgen::generate_simple_self_signed(["hordehall.invalid".into()]);
    let made = made.map_err(io::Error::other)?;
    let pem = made.cert.pem() + &made.signing_key.serialize_pem();
    write_new(folder, path, &pem)?;
    Ok(pem.into())
}

/// A temporary file is one that only this account can read.
fn write_new(folder: &Path, path: &Path, pem: &str) -> io::Result<()> {
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(pem.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist_noclobber(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_made_once_and_a_damaged_one_is_reported_and_left_alone() {
        let folder = tempfile::TempDir::new().unwrap();
        let made = OwnKey::read_or_make(folder.path()).unwrap();
        let path = folder.path().join(FILE);
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0);
        }

        let as_notepad_saves_it = format!("\u{feff}{}", made.pem.replace('\n', "\r\n"));
        std::fs::write(&path, as_notepad_saves_it).unwrap();
        let read = OwnKey::read_or_make(folder.path()).unwrap();
        assert_eq!(read.certificate, made.certificate);
        assert_eq!(read.guest_password(), made.guest_password());

        let cut_short = &made.pem[..made.pem.len() - 60];
        std::fs::write(&path, cut_short).unwrap();
        let outcome = OwnKey::read_or_make(folder.path());
        assert!(matches!(outcome, Err(OwnKeyError::Damaged(_))));
        assert_eq!(std::fs::read_to_string(path).unwrap(), cut_short);
    }
}
