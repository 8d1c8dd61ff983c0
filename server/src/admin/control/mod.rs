//! The control port takes orders for a running server from its own host, such as from `admin` or a
//! second window.
//!
//! It is a loopback port of its own. The client sends a token and then a request, and gets an
//! answer; each is one line, and the last two are JSON. The token is in a file that only the host's
//! account can read.

mod client;
mod port;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::orders::Order;
use crate::net::{JoinAnswer, JoinRequest, Listen, Relays};
pub use client::{ControlClient, ControlError, OpenDoor, OpenPorts};
pub(crate) use port::ControlPort;

/// Each side waits this long for the other.
const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Serialize, Deserialize)]
enum ControlRequest {
    Addresses,
    Listen {
        listen: Listen,
        announce: bool,
        password: Option<String>,
    },
    OpenToInternet(Relays),
    InviteKeys,
    JoinRequests,
    AnswerJoinRequest(JoinRequest, JoinAnswer),
    Admin(Order),
    AddMap {
        name: String,
        text: String,
    },
}
