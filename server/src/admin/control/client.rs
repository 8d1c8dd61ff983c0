//! This is the end of the control port that gives the orders.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};

use hordehall_shared::map::MapSource;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{ControlRequest, TIMEOUT};
use crate::admin::invites::InviteKeys;
use crate::admin::orders::Order;
use crate::folder::DataFolder;
use crate::net::{JoinAnswer, JoinRequest, Listen, Relays};

#[derive(Debug, thiserror::Error)]
pub enum ControlError {
    #[error("The server on this computer does not answer: {0}.")]
    Unreachable(#[from] io::Error),
    #[error("{0}")]
    Refused(String),
}

/// This gives orders to one running server, which leaves it in its data folder as JSON. Its methods
/// block.
#[derive(Clone, Serialize, Deserialize)]
pub struct ControlClient {
    pub(super) address: SocketAddr,
    pub(super) token: String,
}

/// This keeps ports open. The server closes them when this connection to it ends.
pub struct OpenPorts {
    pub addresses: Vec<SocketAddr>,
    _connection: TcpStream,
}

/// This keeps the server open to the internet, until this connection to it ends.
pub struct OpenDoor {
    _connection: TcpStream,
}

impl DataFolder {
    /// Finds the server that holds this folder, if one does and has finished starting.
    pub fn running_server(&self) -> Option<ControlClient> {
        self.read_server_note()
    }
}

impl ControlClient {
    /// Returns everywhere that the server listens for players.
    pub fn addresses(&self) -> Result<Vec<SocketAddr>, ControlError> {
        self.ask(&ControlRequest::Addresses)
    }

    /// Has the server listen here as well, until the answer is dropped or this process ends.
    ///
    /// Guests then need the `password`, or one of the server's choosing if none is given.
    pub fn listen(
        &self,
        listen: Listen,
        announce: bool,
        password: Option<String>,
    ) -> Result<OpenPorts, ControlError> {
        let connection = self.send(&ControlRequest::Listen {
            listen,
            announce,
            password,
        })?;
        Ok(OpenPorts {
            addresses: read_answer(&connection)?,
            _connection: connection,
        })
    }

    /// Has the server take guests from the internet, until the answer is dropped or this process
    /// ends.
    pub fn open_to_internet(&self, relays: Relays) -> Result<OpenDoor, ControlError> {
        let connection = self.send(&ControlRequest::OpenToInternet(relays))?;
        read_answer::<()>(&connection)?;
        Ok(OpenDoor {
            _connection: connection,
        })
    }

    pub fn invite_keys(&self) -> Result<InviteKeys, ControlError> {
        self.ask(&ControlRequest::InviteKeys)
    }

    /// Returns those who are waiting to be let in, in the order that they came.
    pub fn join_requests(&self) -> Result<Vec<JoinRequest>, ControlError> {
        self.ask(&ControlRequest::JoinRequests)
    }

    pub fn answer(&self, request: JoinRequest, answer: JoinAnswer) -> Result<(), ControlError> {
        self.ask(&ControlRequest::AnswerJoinRequest(request, answer))
    }

    pub fn admin(&self, order: Order) -> Result<Value, ControlError> {
        self.ask(&ControlRequest::Admin(order))
    }

    /// Offers a map to the server's rooms, and returns its id among their choices.
    pub fn add_map(&self, map: &MapSource) -> Result<String, ControlError> {
        self.ask(&ControlRequest::AddMap {
            name: map.name.clone(),
            text: map.text.to_string(),
        })
    }

    fn ask<T: DeserializeOwned>(&self, request: &ControlRequest) -> Result<T, ControlError> {
        let connection = self.send(request)?;
        read_answer(&connection)
    }

    fn send(&self, request: &ControlRequest) -> io::Result<TcpStream> {
        let mut connection = TcpStream::connect_timeout(&self.address, TIMEOUT)?;
        connection.set_read_timeout(Some(TIMEOUT))?;
        let lines = format!("{}\n{}\n", self.token, json!(request));
        connection.write_all(lines.as_bytes())?;
        Ok(connection)
    }
}

fn read_answer<T: DeserializeOwned>(connection: &TcpStream) -> Result<T, ControlError> {
    let mut line = String::new();
    BufReader::new(connection).read_line(&mut line)?;
    let answer: Result<T, String> = serde_json::from_str(&line).map_err(io::Error::from)?;
    answer.map_err(ControlError::Refused)
}
