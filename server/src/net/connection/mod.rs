//! A client's connection has a reader that handles its requests, and a writer that empties its
//! outbox. The reader first does the [`Handshake`], and then runs the member's session.

mod handshake;
mod inbox;
mod lobby;
mod routing;
mod session;
mod slots;
mod writer;

use std::time::Duration;

use axum::extract::ws::WebSocket;
use futures_util::StreamExt;
use hordehall_shared::protocol::Reason;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::origin::Origin;
use crate::members::Outbox;
pub(super) use handshake::UPDATE_YOUR_CLIENT;
pub(crate) use handshake::{Handshake, ban_message};
use inbox::{Disconnect, Inbox};
pub(crate) use lobby::Lobby;
pub(crate) use routing::RoomRouter;
use session::Session;
pub(crate) use session::SessionContext;
pub(crate) use slots::SlotService;

/// A last message may take this long to leave before the socket is dropped anyway.
const FAREWELL_TIMEOUT: Duration = Duration::from_secs(5);

/// This serves every player's WebSocket.
pub(crate) struct Connections {
    pub handshake: Handshake,
    pub hello_timeout: Duration,
    /// Without this, a client may send as fast as it likes.
    pub messages_per_second: Option<u32>,
    pub sessions: SessionContext,
    /// When the server stops, this ends the connections that no room has seen off.
    pub rooms_closed: CancellationToken,
}

impl Connections {
    pub(super) async fn serve(&self, socket: WebSocket, origin: Origin) {
        let (sink, stream) = socket.split();
        let (outbox, outgoing) = Outbox::new();
        let mut writer = tokio::spawn(writer::write_all(outgoing, sink));
        let inbox = Inbox::new(stream, self.messages_per_second);

        // Each wake-up asks the token, so a child spares all connections one lock.
        let rooms_closed = self.rooms_closed.child_token();
        let disconnect = tokio::select! {
            disconnect = self.read(inbox, &origin, outbox.clone()) => disconnect,
            () = rooms_closed.cancelled() => {
                Reason::SERVER_STOPPING.because("The server has stopped.").into()
            }
            () = outbox.closed() => Disconnect::Silent,
        };

        match disconnect {
            Disconnect::Silent => outbox.hang_up(),
            Disconnect::Farewell(refusal) => outbox.close(refusal),
        }
        if timeout(FAREWELL_TIMEOUT, &mut writer).await.is_err() {
            writer.abort();
        }
    }

    async fn read(&self, mut inbox: Inbox, origin: &Origin, outbox: Outbox) -> Disconnect {
        // The handshake is boxed, so that a connection does not carry the space for it afterwards.
        let handshake = Box::pin(self.handshake.run(&mut inbox, origin, outbox));
        match timeout(self.hello_timeout, handshake).await {
            Ok(Ok(member)) => Session::new(&self.sessions, member).run(inbox).await,
            Ok(Err(disconnect)) => disconnect,
            Err(_) => {
                let text = "Your client took too long to say hello.";
                Reason::TOO_SLOW.because(text).into()
            }
        }
    }
}
