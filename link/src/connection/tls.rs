//! This module encrypts a socket, and decides whether the server at its other end is the right one.
//!
//! The handshake proves only that the server holds the key of its certificate. That certificate is
//! judged afterwards, before anything is sent, as three things can vouch for it: an invite, an
//! authority, or our memory.

use std::sync::{Arc, LazyLock};

use hordehall_shared::address::{Fingerprint, Security, ServerAddress};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{Resumption, verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{CryptoProvider, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;

use super::error::ConnectError;
use crate::known_servers::{Credential, KnownServers};

#[allow(
    deprecated,
    reason = "it has no post-quantum key exchange, but builds with a C compiler alone"
)]
static CRYPTO: LazyLock<Arc<CryptoProvider>> =
    LazyLock::new(|| rustls::crypto::ring::default_provider().into());

static AUTHORITIES: LazyLock<RootCertStore> = LazyLock::new(|| {
    let mut authorities = RootCertStore::empty();
    authorities.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    authorities
});

/// Returns the encrypted socket, and what the server has proved itself by.
pub(super) async fn secure(
    socket: TcpStream,
    address: &ServerAddress,
    known: &KnownServers,
) -> Result<(TlsStream<TcpStream>, Credential), ConnectError> {
    let name = ServerName::try_from(address.host().to_owned())
        .map_err(|error| ConnectError::unreachable(address, error))?;
    let connector = connector().map_err(|error| ConnectError::insecure(address, error))?;
    let handshake = connector.connect(name.clone(), socket).await;
    let socket = handshake.map_err(|error| ConnectError::from_io(address, &error))?;

    let (_, session) = socket.get_ref();
    let chain = session.peer_certificates().unwrap_or_default();
    let credential = judge(chain, &name, address, known)?;
    if let Err(error) = known.remember(address, credential) {
        tracing::warn!(%error, "the server's key is not remembered");
    }
    Ok((socket, credential))
}

fn judge(
    chain: &[CertificateDer<'_>],
    name: &ServerName<'_>,
    address: &ServerAddress,
    known: &KnownServers,
) -> Result<Credential, ConnectError> {
    let Some((own, issuers)) = chain.split_first() else {
        return Err(ConnectError::insecure(address, "it shows no certificate"));
    };
    let shown = Fingerprint::of_certificate(own);
    if let Security::Key { fingerprint, .. } = address.security() {
        if shown != fingerprint {
            return Err(ConnectError::WrongKey(address.clone()));
        }
        return Ok(Credential::Key(shown));
    }

    let Err(error) = verify_by_authority(own, issuers, name) else {
        return Ok(Credential::Authority);
    };
    if address.security() == Security::Authority {
        return Err(ConnectError::from_tls(address, &error));
    }

    match known.accepts(address, Credential::Key(shown)) {
        Ok(true) => Ok(Credential::Key(shown)),
        Ok(false) => Err(ConnectError::KeyChanged {
            address: address.clone(),
            shown,
        }),
        Err(error) => {
            let cause = format!("the key that is remembered for it cannot be read ({error})");
            Err(ConnectError::insecure(address, cause))
        }
    }
}

fn verify_by_authority(
    own: &CertificateDer<'_>,
    issuers: &[CertificateDer<'_>],
    name: &ServerName<'_>,
) -> Result<(), Error> {
    let own = ParsedCertificate::try_from(own)?;
    let algorithms = CRYPTO.signature_verification_algorithms.all;
    let now = UnixTime::now();
    verify_server_cert_signed_by_trust_anchor(&own, &AUTHORITIES, issuers, now, algorithms)?;
    verify_server_name(&own, name)
}

fn connector() -> Result<TlsConnector, Error> {
    let mut config = ClientConfig::builder_with_provider(CRYPTO.clone())
        .with_safe_default_protocol_versions()?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(HoldsItsKey))
        .with_no_client_auth();
    config.resumption = Resumption::disabled();
    Ok(Arc::new(config).into())
}

/// This checks the handshake's signature, and leaves the certificate to [`judge`].
#[derive(Debug)]
struct HoldsItsKey;

impl ServerCertVerifier for HoldsItsKey {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let algorithms = &CRYPTO.signature_verification_algorithms;
        verify_tls12_signature(message, certificate, signature, algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let algorithms = &CRYPTO.signature_verification_algorithms;
        verify_tls13_signature(message, certificate, signature, algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        CRYPTO.signature_verification_algorithms.supported_schemes()
    }
}
