//! What has been asked of the server, so that it can be asked again on the next connection.

use std::collections::VecDeque;

use hordehall_shared::protocol::ClientMessage;

/// Far more than anyone sends without waiting for an answer.
const KEPT: usize = 64;

#[derive(Default)]
pub(crate) struct Requests {
    /// On this connection.
    count: u32,
    latest: VecDeque<ClientMessage>,
    /// Those that hold for as long as a connection lasts, the latest of each kind.
    standing: Vec<ClientMessage>,
}

impl Requests {
    pub(crate) fn note(&mut self, message: &ClientMessage) {
        if !message.is_request() {
            return;
        }
        self.count = self.count.wrapping_add(1);
        self.latest
            .drain(..self.latest.len().saturating_sub(KEPT - 1));
        self.latest.push_back(message.clone());
        if matches!(
            message,
            ClientMessage::Prefer { .. } | ClientMessage::WatchMaps
        ) {
            self.standing
                .retain(|older| std::mem::discriminant(older) != std::mem::discriminant(message));
            self.standing.push(message.clone());
        }
    }

    /// Those of this connection that the server has not handled.
    pub(crate) fn after(&self, handled: u32) -> Vec<ClientMessage> {
        let handled_here = self
            .latest
            .len()
            .saturating_sub(self.count.wrapping_sub(handled) as usize);
        self.latest.range(handled_here..).cloned().collect()
    }

    /// Begins a connection, and returns what to send first on it.
    pub(crate) fn begin(&mut self, again: Vec<ClientMessage>) -> VecDeque<ClientMessage> {
        self.count = 0;
        self.latest = VecDeque::new();
        let marker = (!again.is_empty()).then_some(ClientMessage::SentHere);
        self.standing
            .iter()
            .cloned()
            .chain(marker)
            .chain(again)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use ClientMessage::*;

    use super::*;

    #[test]
    fn a_new_connection_gets_what_still_holds_and_what_was_not_handled() {
        let mut requests = Requests::default();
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
            requests.note(&sent);
        }
        let again = requests.after(4);
        assert_eq!(
            requests.begin(again),
            [WatchMaps, prefer("b"), SentHere, create, Start]
        );
        assert_eq!(requests.after(0), []);
    }
}
