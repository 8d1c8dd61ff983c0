//! A login answers a server's challenges. Its proofs name that server, and are good at no other.

use hordehall_shared::address::{Contact, Security};
use hordehall_shared::protocol::{
    ClientMessage, PasswordExchange, REVISION, ServerId, ServerMessage, Side, signed_bytes,
};

use super::error::ConnectError;
use crate::identity::Identity;

pub struct Login<'a> {
    identity: &'a Identity,
    address: &'a Contact,
    /// This is kept from the hello until the server sends its share.
    exchange: Option<PasswordExchange>,
    has_said_hello: bool,
}

impl<'a> Login<'a> {
    /// `address` is the one that [`dial`](super::dial) has returned.
    pub fn new(identity: &'a Identity, address: &'a Contact) -> Self {
        Self {
            identity,
            address,
            exchange: None,
            has_said_hello: false,
        }
    }

    /// Returns the answer that a message calls for, if it calls for any.
    pub fn answer(
        &mut self,
        message: &ServerMessage,
    ) -> Result<Option<ClientMessage>, ConnectError> {
        let stranger = || ConnectError::Stranger(self.address.clone());
        match *message {
            // Each exchange lets the server test one guess at our password, so it gets only one.
            ServerMessage::Challenge { .. } if self.has_said_hello => Err(stranger()),
            ServerMessage::Challenge { revision, nonce } => self.hello(revision, &nonce).map(Some),
            ServerMessage::PasswordChallenge(share) => {
                let exchange = self.exchange.take().ok_or_else(stranger)?;
                let proof = exchange.finish(&share).ok_or_else(stranger)?;
                Ok(Some(ClientMessage::PasswordProof(proof)))
            }
            _ => Ok(None),
        }
    }

    fn hello(&mut self, revision: u32, nonce: &[u8; 32]) -> Result<ClientMessage, ConnectError> {
        if revision < REVISION {
            return Err(ConnectError::OldServer(self.address.clone()));
        }

        let server = self.server_id();
        let pass = self.identity.pass_for(self.address);
        let name = self.identity.name().to_string();
        let login = signed_bytes(nonce, &name, &server);
        let begin = |pass| PasswordExchange::begin(Side::Client, pass, &login, &mut rand::rng());
        self.exchange = pass.map(begin);
        self.has_said_hello = true;
        Ok(ClientMessage::Hello {
            revision: REVISION,
            name,
            public_key: self.identity.public_key(),
            signature: self.identity.sign(&login),
            password: self.exchange.as_ref().map(|exchange| exchange.share),
        })
    }

    fn server_id(&self) -> ServerId {
        let address = match self.address {
            Contact::Port(address) => address,
            Contact::Internet(address) => return ServerId::Internet(address.host),
        };
        match address.security() {
            Security::Plain => ServerId::ThisComputer,
            Security::Key { fingerprint, .. } => ServerId::Key(fingerprint),
            Security::Authority | Security::Remembered => ServerId::Host(address.host().into()),
        }
    }
}
