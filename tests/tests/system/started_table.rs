//! Many tests of table games begin at this same table.

use hordehall_shared::protocol::ClientMessage;
use hordehall_tests::{Client, TestServer, request};

/// Ada owns the room, Bo has the second seat, and Eve watches. The game makes no pauses.
pub(crate) struct StartedTable {
    pub ada: Client,
    pub bo: Client,
    pub eve: Client,
    pub code: String,
}

impl StartedTable {
    /// Ada sends the requests of `setup` before she starts the game.
    pub(crate) async fn new(server: &TestServer, game: &str, setup: &[ClientMessage]) -> Self {
        let ada = server.connect("Ada").await;
        let bo = server.connect("Bo").await;
        let eve = server.connect("Eve").await;
        let code = ada.create(game).await;
        bo.join(&code).await;
        eve.watch(&code).await;

        for message in setup {
            ada.send(message.clone());
        }
        ada.send(request::choose("pace", "instant"));
        ada.start().await;
        Self { ada, bo, eve, code }
    }
}
