//! The handshake finds out who a client is. The client signs a fresh challenge with the key that
//! its name is tied to.

use std::sync::Arc;

use ed25519_dalek::{Signature, SignatureError, VerifyingKey};
use hordehall_shared::games::GameKind;
use hordehall_shared::names::{NameError, PlayerName};
use hordehall_shared::protocol::{
    ClientMessage, Label, REVISION, Reason, Refusal, ServerMessage, password_proof, signed_bytes,
};
use sha2::{Digest, Sha256};

use super::inbox::{Disconnect, Inbox};
use crate::address::ClientAddress;
use crate::members::{Member, Outbox};
use crate::net::guesses::GuessLimiter;
use crate::settings::Password;
use crate::store::Store;

pub(crate) struct Handshake {
    pub store: Arc<Store>,
    pub guesses: Arc<GuessLimiter>,
    pub password: Option<Password>,
    pub max_name_chars: usize,
    /// A client is told of these games when it is welcomed.
    pub games: Vec<GameKind>,
}

impl Handshake {
    pub(super) async fn run(
        &self,
        inbox: &mut Inbox,
        address: ClientAddress,
        outbox: Outbox,
    ) -> Result<Member, Disconnect> {
        let nonce = rand::random();
        outbox.send(ServerMessage::Challenge {
            revision: REVISION,
            nonce,
        });

        let ClientMessage::Hello {
            name,
            public_key,
            signature,
            password,
            ..
        } = inbox.next().await?
        else {
            let text = "A client must say hello first.";
            return Err(Reason::BAD_MESSAGE.because(text).into());
        };
        if verify(&public_key, &signed_bytes(&nonce, &name), &signature).is_err() {
            let text = "Your client's signature does not match its key.";
            return Err(Reason::BAD_MESSAGE.because(text).into());
        }
        self.check_password(password, &nonce, address)?;
        let name = self.claim_name(&name, public_key, address).await?;

        outbox.send(ServerMessage::Welcome {
            name: name.to_string(),
            games: self.games.iter().copied().map(Label::from).collect(),
        });
        Ok(Member::new(name, public_key, address, outbox))
    }

    fn check_password(
        &self,
        proof: Option<[u8; 32]>,
        nonce: &[u8; 32],
        address: ClientAddress,
    ) -> Result<(), Refusal> {
        let Some(password) = &self.password else {
            return Ok(());
        };
        let Some(proof) = proof else {
            return Err(Reason::PASSWORD.because("This server needs a password."));
        };

        // Hashes are compared, so that the time taken says nothing about the proof.
        let expected = password_proof(nonce, password.expose());
        let verdict = if Sha256::digest(proof) == Sha256::digest(expected) {
            Ok(())
        } else {
            Err(Reason::PASSWORD.because("That password is wrong."))
        };
        self.guesses.check(address, verdict)
    }

    /// Returns the name as it was first spelled on this server.
    async fn claim_name(
        &self,
        typed: &str,
        public_key: [u8; 32],
        address: ClientAddress,
    ) -> Result<PlayerName, Refusal> {
        let wanted: PlayerName = typed.parse()?;
        if wanted.as_str().chars().count() > self.max_name_chars {
            return Err(NameError::TooLong(self.max_name_chars).into());
        }
        if let Some(reason) = self.store.ban_on(&wanted, public_key, address).await? {
            return Err(Reason::UNWELCOME.because(ban_message(&reason)));
        }

        match self.store.claim_name(&wanted, public_key).await? {
            Some(name) => Ok(name),
            None => Err(Reason::NAME_TAKEN.because(format!(
                "The name {wanted} belongs to someone else on this server; pick another."
            ))),
        }
    }
}

fn verify(
    public_key: &[u8; 32],
    message: &[u8],
    signature: &[u8; 64],
) -> Result<(), SignatureError> {
    let key = VerifyingKey::from_bytes(public_key)?;
    key.verify_strict(message, &Signature::from_bytes(signature))
}

/// Returns what a banned player is told. The store keeps an empty reason where the host gave none.
pub(crate) fn ban_message(reason: &str) -> String {
    if reason.is_empty() {
        "You are banned from this server.".into()
    } else {
        format!("You are banned from this server: {reason}")
    }
}
