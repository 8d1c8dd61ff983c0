//! This module reads the server's certificate. It does so again when the files change, so a renewal
//! needs no restart.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use rustls::ServerConfig;
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::TlsAcceptor;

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

/// Clones share one certificate.
#[derive(Clone)]
pub struct Tls {
    certificate: PathBuf,
    key: PathBuf,
    loaded: Arc<Mutex<Loaded>>,
}

struct Loaded {
    acceptor: TlsAcceptor,
    /// The files had these times when they were last tried.
    modified: ModifiedTimes,
}

#[derive(PartialEq, Eq)]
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

impl Tls {
    pub fn read(certificate: PathBuf, key: PathBuf) -> Result<Self, TlsError> {
        let modified = ModifiedTimes::of(&certificate, &key);
        let acceptor = load_acceptor(&certificate, &key)?;
        Ok(Self {
            certificate,
            key,
            loaded: Arc::new(Mutex::new(Loaded { acceptor, modified })),
        })
    }

    pub(super) fn acceptor(&self) -> TlsAcceptor {
        let mut loaded = lock(&self.loaded);
        let modified = ModifiedTimes::of(&self.certificate, &self.key);
        if loaded.modified != modified {
            loaded.modified = modified;
            match load_acceptor(&self.certificate, &self.key) {
                Ok(renewed) => loaded.acceptor = renewed,
                Err(error) => tracing::warn!(%error, "keeping the certificate from before"),
            }
        }
        loaded.acceptor.clone()
    }
}

fn modified_at(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

fn load_acceptor(certificate: &Path, key: &Path) -> Result<TlsAcceptor, TlsError> {
    let chain = read_chain(certificate)
        .map_err(|error| TlsError::from_pem(error, certificate, "certificate"))?;
    let private_key = PrivateKeyDer::from_pem_file(key)
        .map_err(|error| TlsError::from_pem(error, key, "private key"))?;
    let config =
        server_config(chain, private_key).map_err(|error| TlsError::Unfit(key.into(), error))?;
    Ok(TlsAcceptor::from(Arc::new(config)))
}

fn read_chain(file: &Path) -> Result<Vec<CertificateDer<'static>>, pem::Error> {
    let chain: Vec<_> = CertificateDer::pem_file_iter(file)?.collect::<Result<_, _>>()?;
    if chain.is_empty() {
        return Err(pem::Error::NoItemsFound);
    }
    Ok(chain)
}

fn server_config(
    chain: Vec<CertificateDer<'static>>,
    key: PrivateKeyDer<'static>,
) -> Result<ServerConfig, rustls::Error> {
    #[allow(
        deprecated,
        reason = "it has no post-quantum key exchange, but builds with a C compiler alone"
    )]
    let ring = rustls::crypto::ring::default_provider();
    ServerConfig::builder_with_provider(ring.into())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, key)
}
