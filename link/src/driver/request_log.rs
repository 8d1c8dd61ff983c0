//! The log remembers what we have asked of the server, so that the next connection can ask again.
//!
//! A server that sends us to another node says how many of our requests it has handled. We repeat
//! the rest there, so that none is lost and none is carried out twice.

use std::collections::VecDeque;
use std::mem::discriminant;

use hordehall_shared::protocol::ClientMessage;

/// This is far more than anyone sends without waiting for an answer.
const MAX_KEPT: usize = 64;

#[derive(Default)]
pub(super) struct RequestLog {
    sent_on_connection: u32,
    /// These are this connection's latest requests, oldest first.
    latest: VecDeque<ClientMessage>,
    /// These hold for as long as a connection lasts. Only the latest of each kind is kept.
    standing: Vec<ClientMessage>,
}

impl RequestLog {
    pub(super) fn record(&mut self, message: &ClientMessage) {
        if !message.is_request() {
            return;
        }

        self.sent_on_connection = self.sent_on_connection.wrapping_add(1);
        if self.latest.len() == MAX_KEPT {
            self.latest.pop_front();
        }
        self.latest.push_back(message.clone());

        if is_standing(message) {
            self.standing
                .retain(|older| discriminant(older) != discriminant(message));
            self.standing.push(message.clone());
        }
    }

    /// Returns this connection's requests, but for the first `handled` of them.
    pub(super) fn unhandled(&self, handled: u32) -> Vec<ClientMessage> {
        let unhandled = self.sent_on_connection.wrapping_sub(handled) as usize;
        let first = self.latest.len().saturating_sub(unhandled);
        self.latest.range(first..).cloned().collect()
    }

    /// Begins to count afresh, and returns what to send first on the new connection.
    pub(super) fn begin_connection(
        &mut self,
        to_repeat: Vec<ClientMessage>,
    ) -> VecDeque<ClientMessage> {
        self.sent_on_connection = 0;
        self.latest.clear();

        let mut opening = VecDeque::from(self.standing.clone());
        if !to_repeat.is_empty() {
            // This asks the node to open a new room itself, rather than send us on again.
            opening.push_back(ClientMessage::SentHere);
            opening.extend(to_repeat);
        }
        opening
    }
}

fn is_standing(message: &ClientMessage) -> bool {
    matches!(
        message,
        ClientMessage::Prefer { .. } | ClientMessage::WatchMaps
    )
}

#[cfg(test)]
mod tests {
    use ClientMessage::*;

    use super::*;

    #[test]
    fn a_new_connection_gets_what_still_holds_and_what_was_not_handled() {
        let mut log = RequestLog::default();
        let prefer = |role: &str| Prefer { role: role.into() };
        let create = CreateRoom { game: "uno".into() };
        for sent in [
            prefer("a"),
            Ping(1),
            WatchMaps,
            prefer("b"),
            ListSlots,
            create.clone(),
            Ping(2),
            Start,
        ] {
            log.record(&sent);
        }

        let to_repeat = log.unhandled(4);
        assert_eq!(
            log.begin_connection(to_repeat),
            [WatchMaps, prefer("b"), SentHere, create, Start]
        );
        assert_eq!(log.unhandled(0), []);
    }
}
