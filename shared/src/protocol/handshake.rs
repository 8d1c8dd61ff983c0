//! This module makes the proofs with which a client answers the server's challenge.

use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

/// Returns what a client signs to prove that it holds the key of `name`.
pub fn signed_bytes(nonce: &[u8; 32], name: &str) -> Vec<u8> {
    [b"hordehall hello\0", &nonce[..], name.as_bytes()].concat()
}

/// Shows that a client knows the server's password, without sending it.
///
/// Spaces round the password do not count.
pub fn password_proof(nonce: &[u8; 32], password: &str) -> [u8; 32] {
    let password: String = password.trim().nfc().collect();
    Sha256::new()
        .chain_update(b"hordehall password\0")
        .chain_update(nonce)
        .chain_update(password)
        .finalize()
        .into()
}
