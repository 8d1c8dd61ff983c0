//! This module makes the proofs with which a client logs in: one of its name, and one of the
//! server's password.

use data_encoding::HEXLOWER;
use sha2::{Digest, Sha256};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use crate::address::{Fingerprint, HostKey, Pass};

/// This is the server that a client has found at the other end. The client signs it, so one server
/// cannot use a login at another.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ServerId {
    /// The connection has no TLS, so it has not left the client's computer.
    ThisComputer,
    /// The server has shown this certificate.
    Key(Fingerprint),
    /// An authority has vouched for this name. A reverse proxy may hold its certificate.
    Host(String),
    /// The server has shown that it holds the key of an invite for the internet.
    Internet(HostKey),
}

/// Returns what a client signs to prove that it holds the key of `name`.
pub fn signed_bytes(nonce: &[u8; 32], name: &str, server: &ServerId) -> Vec<u8> {
    let server = match server {
        ServerId::ThisComputer => String::new(),
        ServerId::Key(fingerprint) => format!("\0key {fingerprint}"),
        ServerId::Host(host) => format!("\0host {host}"),
        ServerId::Internet(key) => format!("\0internet {}", HEXLOWER.encode(&key.0)),
    };
    let parts: [&[u8]; 4] = [
        b"hordehall hello\0",
        nonce,
        name.as_bytes(),
        server.as_bytes(),
    ];
    parts.concat()
}

#[derive(Clone, Copy)]
pub enum Side {
    Client,
    Server,
}

/// This is one side of SPAKE2, in which the two ends find out whether they have the same password.
///
/// Someone who listens learns nothing, and someone who plays either side tests a single guess.
pub struct PasswordExchange {
    state: Spake2<Ed25519Group>,
    side: Side,
    /// The other side needs this to finish.
    pub share: [u8; 32],
}

impl PasswordExchange {
    /// `login` is the [`signed_bytes`] of this connection, so the proof is good on no other.
    pub fn begin(side: Side, pass: Pass, login: &[u8], rng: &mut impl rand::CryptoRng) -> Self {
        let password = Password::new(pass.expose());
        let client = Identity::new(login);
        let server = Identity::new(b"hordehall");
        let (state, message) = match side {
            Side::Client => Spake2::start_a_with_rng(&password, &client, &server, rng),
            Side::Server => Spake2::start_b_with_rng(&password, &client, &server, rng),
        };
        // The message's first byte only says whose it is.
        let share = std::array::from_fn(|index| message[index + 1]);
        Self { state, side, share }
    }

    /// Returns the proof, which is the same at both ends if their passwords are. Returns `None` if
    /// `their_share` is no point on the curve.
    pub fn finish(self, their_share: &[u8; 32]) -> Option<[u8; 32]> {
        let their_side: &[u8] = match self.side {
            Side::Client => b"B",
            Side::Server => b"A",
        };
        let message = [their_side, their_share].concat();
        let secret = self.state.finish(&message).ok()?;
        Some(Sha256::digest(secret).into())
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn begin(side: Side, password: &str, login: &[u8], seed: u64) -> PasswordExchange {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        PasswordExchange::begin(side, Pass::of_password(password), login, &mut rng)
    }

    fn agree(client: PasswordExchange, server: PasswordExchange) -> bool {
        let clients_share = client.share;
        client.finish(&server.share).unwrap() == server.finish(&clients_share).unwrap()
    }

    #[test]
    fn the_proofs_agree_only_for_the_same_password_on_the_same_connection() {
        let server = || begin(Side::Server, "sésame", b"one", 1);
        let client = |password, login| begin(Side::Client, password, login, 2);
        assert!(agree(client(" se\u{301}same ", b"one"), server()));
        assert!(!agree(client("sesame", b"one"), server()));
        assert!(!agree(client("sésame", b"two"), server()));
    }

    #[test]
    fn what_a_client_sends_does_not_follow_from_the_password_and_the_challenge() {
        let server = begin(Side::Server, "sésame", b"one", 1);
        let first = begin(Side::Client, "sésame", b"one", 2);
        let second = begin(Side::Client, "sésame", b"one", 3);
        assert_ne!(first.share, second.share);
        assert_ne!(first.finish(&server.share), second.finish(&server.share));
    }
}
