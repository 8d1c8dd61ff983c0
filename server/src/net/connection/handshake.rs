//! The handshake finds out who a client is. The client signs a fresh challenge and this server's
//! identity, with the key that its name is tied to.

use std::sync::Arc;

use ed25519_dalek::{Signature, VerifyingKey};
use hordehall_shared::address::Pass;
use hordehall_shared::games::GameKind;
use hordehall_shared::names::{NameError, PlayerName};
use hordehall_shared::protocol::{
    ClientMessage, Label, PasswordExchange, REVISION, Reason, Refusal, ServerMessage, Side,
    signed_bytes,
};
use hordehall_shared::text;
use sha2::{Digest, Sha256};

use super::inbox::{Disconnect, Inbox};
use crate::members::{Member, Outbox};
use crate::net::access::{AccessControl, Requirement};
use crate::net::guesses::GuessLimiter;
use crate::net::join_requests::JoinRequests;
use crate::net::origin::{Origin, Way};
use crate::store::{Claimant, Store};

pub(in crate::net) const UPDATE_YOUR_CLIENT: &str = "This server needs a newer Hordehall, with encrypted and safer logins; update yours to join it.";

pub(crate) struct Handshake {
    pub store: Arc<Store>,
    pub guesses: Arc<GuessLimiter>,
    pub access: Arc<AccessControl>,
    pub join_requests: Arc<JoinRequests>,
    pub max_name_chars: usize,
    /// A client is told of these games when it is welcomed.
    pub games: Vec<GameKind>,
}

/// This is a hello whose signature is good.
struct Hello {
    revision: u32,
    name: PlayerName,
    public_key: [u8; 32],
    /// This is what was signed.
    login: Vec<u8>,
    password_share: Option<[u8; 32]>,
}

impl Handshake {
    pub(super) async fn run(
        &self,
        inbox: &mut Inbox,
        origin: &Origin,
        outbox: Outbox,
    ) -> Result<Member, Disconnect> {
        let nonce = rand::random();
        outbox.send(ServerMessage::Challenge {
            revision: REVISION,
            nonce,
        });
        let hello = read_hello(inbox.next().await?, &nonce, origin)?;

        if let Some(pass) = self.pass_to_prove(&hello, origin)? {
            let verdict = exchange_password(&hello, pass, inbox, &outbox).await?;
            self.guesses.check(origin.address, verdict)?;
        }
        let name = self.claim_name(&hello, origin).await?;
        let counts = self.store.counts(&name).await.map_err(Refusal::from)?;

        outbox.send(ServerMessage::Welcome {
            name: name.to_string(),
            games: self.games.iter().copied().map(Label::from).collect(),
        });
        let mut member = Member::new(name, hello.public_key, origin.address, outbox);
        member.revision = hello.revision;
        member.progress.replace(counts);
        Ok(member)
    }

    fn pass_to_prove(&self, hello: &Hello, origin: &Origin) -> Result<Option<Pass>, Refusal> {
        let key = hello.public_key;
        match self.access.requirement(origin) {
            Requirement::PasswordOrHostsWord(_) if self.join_requests.is_let_in(key) => Ok(None),
            Requirement::PasswordOrHostsWord(_) if hello.password_share.is_none() => {
                Err(self.join_requests.ask(&hello.name, key, origin.address))
            }
            requirement => Ok(requirement.pass()),
        }
    }

    /// Returns the name as it was first spelled on this server.
    async fn claim_name(&self, hello: &Hello, origin: &Origin) -> Result<PlayerName, Refusal> {
        let address = origin.address;
        let wanted = &hello.name;
        let key = hello.public_key;
        if text::is_longer_than(wanted.as_str(), self.max_name_chars) {
            return Err(NameError::TooLong(self.max_name_chars).into());
        }
        if let Some(reason) = self.store.ban_on(wanted, key, address).await? {
            return Err(Reason::UNWELCOME.because(ban_message(&reason)));
        }

        if let Way::Internet { invited_at } = origin.way {
            self.check_invite(wanted, invited_at).await?;
        }

        let claimant = Claimant::Player(address);
        match self.store.claim_name(wanted, key, claimant).await? {
            Some(name) => Ok(name),
            None => Err(Reason::NAME_TAKEN.because(format!(
                "The name {wanted} belongs to someone else on this server; pick another."
            ))),
        }
    }

    /// Someone who is banned could come back by the same invite with a new key and a new name. So
    /// from the first ban on, an invite admits only the names that the server knows.
    async fn check_invite(&self, name: &PlayerName, invited_at: i64) -> Result<(), Refusal> {
        let latest_ban = self.store.latest_ban().await?;
        if latest_ban.is_none_or(|at| at < invited_at) || self.store.knows(name).await? {
            return Ok(());
        }
        let text = "Since its host banned someone, this invite admits only those who have been here. Ask the host for a new one.";
        Err(Reason::UNWELCOME.because(text))
    }
}

fn read_hello(message: ClientMessage, nonce: &[u8; 32], origin: &Origin) -> Result<Hello, Refusal> {
    let ClientMessage::Hello {
        revision,
        name,
        public_key,
        signature,
        password,
    } = message
    else {
        return Err(Reason::BAD_MESSAGE.because("A client must say hello first."));
    };

    let server_ids = origin.server_ids.iter();
    let mut logins = server_ids.map(|server| signed_bytes(nonce, &name, server));
    let Some(login) = logins.find(|login| is_signed(&public_key, login, &signature)) else {
        check_revision(revision)?;
        let text = "Your client's signature is not for this server. If the server is behind a \
                    proxy, join it by its public_address, which its host may have to set.";
        return Err(Reason::BAD_MESSAGE.because(text));
    };
    Ok(Hello {
        revision,
        name: name.parse()?,
        public_key,
        login,
        password_share: password,
    })
}

fn is_signed(public_key: &[u8; 32], message: &[u8], signature: &[u8; 64]) -> bool {
    VerifyingKey::from_bytes(public_key)
        .and_then(|key| key.verify_strict(message, &Signature::from_bytes(signature)))
        .is_ok()
}

fn check_revision(revision: u32) -> Result<(), Refusal> {
    if revision < REVISION {
        return Err(Reason::WRONG_PROTOCOL.because(UPDATE_YOUR_CLIENT));
    }
    Ok(())
}

/// Returns the verdict on the client's password, or else why it never came to one.
async fn exchange_password(
    hello: &Hello,
    pass: Pass,
    inbox: &mut Inbox,
    outbox: &Outbox,
) -> Result<Result<(), Refusal>, Disconnect> {
    check_revision(hello.revision)?;
    let Some(clients_share) = hello.password_share else {
        let text = "This server needs a password.";
        return Err(Reason::PASSWORD.because(text).into());
    };

    let exchange = PasswordExchange::begin(Side::Server, pass, &hello.login, &mut rand::rng());
    outbox.send(ServerMessage::PasswordChallenge(exchange.share));
    let expected = exchange.finish(&clients_share);
    let proof = loop {
        match inbox.next().await? {
            ClientMessage::PasswordProof(proof) => break proof,
            ClientMessage::Ping(_) => {}
            _ => {
                let text = "A client must prove its password first.";
                return Err(Reason::BAD_MESSAGE.because(text).into());
            }
        }
    };

    // Hashes are compared, so that the time taken says nothing about the proof.
    if expected.map(Sha256::digest) == Some(Sha256::digest(proof)) {
        Ok(Ok(()))
    } else {
        Ok(Err(Reason::PASSWORD.because("That password is wrong.")))
    }
}

/// Returns what a banned player is told. The store keeps an empty reason where the host gave none.
pub(crate) fn ban_message(reason: &str) -> String {
    if reason.is_empty() {
        "You are banned from this server.".into()
    } else {
        format!("You are banned from this server: {reason}")
    }
}
