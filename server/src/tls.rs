//! The server's certificate. It is read again when its files change, so a renewal needs no restart.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::TlsAcceptor;

use crate::hall::lock;

#[derive(Debug, thiserror::Error)]
pub enum TlsError {
    #[error("{} cannot be read: {}.", .0.display(), .1)]
    Unreadable(PathBuf, std::io::Error),
    #[error("{} does not hold a {} in PEM form.", .0.display(), .1)]
    NotPem(PathBuf, &'static str),
    #[error("The key {} cannot be used with its certificate: {}.", .0.display(), .1)]
    Unfit(PathBuf, rustls::Error),
}

pub struct Tls {
    /// The certificate's and the key's.
    files: [PathBuf; 2],
    latest: Mutex<([Option<SystemTime>; 2], TlsAcceptor)>,
}

impl Tls {
    pub fn read(certificate: PathBuf, key: PathBuf) -> Result<Self, TlsError> {
        let files = [certificate, key];
        Ok(Self {
            latest: Mutex::new((changed_at(&files), acceptor(&files)?)),
            files,
        })
    }

    pub(crate) fn acceptor(&self) -> TlsAcceptor {
        let mut latest = lock(&self.latest);
        let changed_at = changed_at(&self.files);
        if std::mem::replace(&mut latest.0, changed_at) != changed_at {
            match acceptor(&self.files) {
                Ok(renewed) => latest.1 = renewed,
                Err(error) => tracing::warn!(%error, "keeping the certificate from before"),
            }
        }
        latest.1.clone()
    }
}

fn changed_at(files: &[PathBuf; 2]) -> [Option<SystemTime>; 2] {
    files
        .each_ref()
        .map(|file| file.metadata().and_then(|facts| facts.modified()).ok())
}

fn acceptor([certificate, key]: &[PathBuf; 2]) -> Result<TlsAcceptor, TlsError> {
    // The parser's own errors can quote the file, which must not reach a log.
    let wrong = |path: &Path, what, error| match error {
        pem::Error::Io(error) => TlsError::Unreadable(path.into(), error),
        _ => TlsError::NotPem(path.into(), what),
    };
    let chain =
        CertificateDer::pem_file_iter(certificate).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let chain = chain.and_then(|chain| {
        if chain.is_empty() {
            Err(pem::Error::NoItemsFound)
        } else {
            Ok(chain)
        }
    });
    let chain = chain.map_err(|error| wrong(certificate, "certificate", error))?;
    let secret =
        PrivateKeyDer::from_pem_file(key).map_err(|error| wrong(key, "private key", error))?;
    #[allow(
        deprecated,
        reason = "it has no post-quantum key exchange, but builds with a C compiler alone"
    )]
    let ring = rustls::crypto::ring::default_provider();
    let config = rustls::ServerConfig::builder_with_provider(ring.into())
        .with_safe_default_protocol_versions()
        .and_then(|config| config.with_no_client_auth().with_single_cert(chain, secret));
    Ok(Arc::new(config.map_err(|error| TlsError::Unfit(key.clone(), error))?).into())
}
