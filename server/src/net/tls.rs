//! This module holds the certificate that the server shows: its own, or one that the host has named.
//!
//! The host's is read again when its files change, so a renewal needs no restart.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use hordehall_shared::address::Fingerprint;
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName};
use rustls::server::{NoServerSessionStorage, ParsedCertificate};
use tokio_rustls::TlsAcceptor;

use super::own_key::OwnKey;
use crate::sync::lock;

#[derive(Debug, thiserror::Error)]
pub enum TlsError {
    #[error("{} cannot be read: {}.", .0.display(), .1)]
    Unreadable(PathBuf, std::io::Error),
    #[error("{} does not hold a {} in PEM form.", .0.display(), .1)]
    NotPem(PathBuf, &'static str),
    #[error("The key {} cannot be used with its certificate: {}.", .0.display(), .1)]
    Unfit(PathBuf, rustls::Error),
}

impl TlsError {
    /// The parser's own errors can quote the file, which must not reach a log.
    fn from_pem(error: pem::Error, path: &Path, expected: &'static str) -> Self {
        match error {
            pem::Error::Io(error) => Self::Unreadable(path.into(), error),
            _ => Self::NotPem(path.into(), expected),
        }
    }
}

/// This is one certificate, ready to be shown.
pub(crate) struct Certificate {
    pub(super) acceptor: TlsAcceptor,
    der: CertificateDer<'static>,
}

impl Certificate {
    fn new(
        chain: Vec<CertificateDer<'static>>,
        key: PrivateKeyDer<'static>,
    ) -> Result<Arc<Self>, rustls::Error> {
        let der = chain.first().cloned();
        let der = der.ok_or(rustls::Error::NoCertificatesPresented)?;
        let mut config = hordehall_transport::tls::showing(chain, key)?;
        // A login names the certificate, so every connection must be shown it.
        config.session_storage = Arc::new(NoServerSessionStorage {});
        Ok(Arc::new(Self {
            acceptor: Arc::new(config).into(),
            der,
        }))
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of_certificate(&self.der)
    }

    pub(super) fn is_for(&self, host: &str) -> bool {
        let Ok(name) = ServerName::try_from(host) else {
            return false;
        };
        ParsedCertificate::try_from(&self.der)
            .and_then(|parsed| rustls::client::verify_server_name(&parsed, &name))
            .is_ok()
    }
}

#[derive(Clone)]
pub(crate) enum Tls {
    Own(Arc<Certificate>),
    Hosts(CertificateFiles),
}

impl Tls {
    pub(crate) fn own(key: &OwnKey) -> Result<Self, rustls::Error> {
        let chain = vec![key.certificate.clone()];
        Ok(Self::Own(Certificate::new(chain, key.secret.clone_key())?))
    }

    pub(super) fn certificate(&self) -> Arc<Certificate> {
        match self {
            Self::Own(certificate) => certificate.clone(),
            Self::Hosts(files) => files.current(),
        }
    }

    /// Returns what an invite carries. The host's certificate needs none, and changes with each
    /// renewal.
    pub(crate) fn own_fingerprint(&self) -> Option<Fingerprint> {
        match self {
            Self::Own(certificate) => Some(certificate.fingerprint()),
            Self::Hosts(_) => None,
        }
    }
}

/// Clones share one certificate.
#[derive(Clone)]
pub struct CertificateFiles {
    certificate: PathBuf,
    key: PathBuf,
    loaded: Arc<Mutex<Loaded>>,
}

struct Loaded {
    certificate: Arc<Certificate>,
    /// The files had these times when they were read.
    modified: ModifiedTimes,
    /// This keeps one renewal that cannot be read from filling the log.
    reported: Option<ModifiedTimes>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct ModifiedTimes {
    certificate: Option<SystemTime>,
    key: Option<SystemTime>,
}

impl ModifiedTimes {
    fn of(certificate: &Path, key: &Path) -> Self {
        Self {
            certificate: modified_at(certificate),
            key: modified_at(key),
        }
    }
}

impl CertificateFiles {
    pub fn read(certificate: PathBuf, key: PathBuf) -> Result<Self, TlsError> {
        let loaded = Loaded {
            modified: ModifiedTimes::of(&certificate, &key),
            certificate: load(&certificate, &key)?,
            reported: None,
        };
        Ok(Self {
            certificate,
            key,
            loaded: Arc::new(Mutex::new(loaded)),
        })
    }

    /// A renewal is tried for each connection until it is read, as mending a file's permissions
    /// does not change its time.
    fn current(&self) -> Arc<Certificate> {
        let mut loaded = lock(&self.loaded);
        let modified = ModifiedTimes::of(&self.certificate, &self.key);
        if loaded.modified == modified {
            return loaded.certificate.clone();
        }

        match load(&self.certificate, &self.key) {
            Ok(renewed) => {
                loaded.certificate = renewed;
                loaded.modified = modified;
            }
            Err(_) if loaded.reported == Some(modified) => {}
            Err(error) => {
                tracing::warn!(%error, "keeping the certificate from before");
                loaded.reported = Some(modified);
            }
        }
        loaded.certificate.clone()
    }
}

fn modified_at(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

fn load(certificate: &Path, key: &Path) -> Result<Arc<Certificate>, TlsError> {
    let chain = read_chain(certificate)
        .map_err(|error| TlsError::from_pem(error, certificate, "certificate"))?;
    let private_key = PrivateKeyDer::from_pem_file(key)
        .map_err(|error| TlsError::from_pem(error, key, "private key"))?;
    Certificate::new(chain, private_key).map_err(|error| TlsError::Unfit(key.into(), error))
}

fn read_chain(file: &Path) -> Result<Vec<CertificateDer<'static>>, pem::Error> {
    let chain: Vec<_> = CertificateDer::pem_file_iter(file)?.collect::<Result<_, _>>()?;
    if chain.is_empty() {
        return Err(pem::Error::NoItemsFound);
    }
    Ok(chain)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_renewal_that_could_not_be_read_is_tried_again_though_its_time_is_the_same() {
        let folder = tempfile::TempDir::new().unwrap();
        let file = folder.path().join("both.pem");
        let write = |text: &str, time: SystemTime| {
            std::fs::write(&file, text).unwrap();
            let written = std::fs::File::options().write(true).open(&file).unwrap();
            written.set_modified(time).unwrap();
        };
        let issue = || {
            let made = rcgen::generate_simple_self_signed(["hall".into()]).unwrap();
            made.cert.pem() + &made.signing_key.serialize_pem()
        };
        write(&issue(), SystemTime::UNIX_EPOCH);
        let files = CertificateFiles::read(file.clone(), file.clone()).unwrap();
        let before = files.current().fingerprint();

        let renewed_at = SystemTime::now();
        write("unreadable", renewed_at);
        assert_eq!(files.current().fingerprint(), before);
        write(&issue(), renewed_at);
        assert_ne!(files.current().fingerprint(), before);
    }
}
