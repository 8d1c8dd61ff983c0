//! Which node has a room, or should get a new one. For a lone server the answer is always itself.

use std::time::Duration;

use hordehall_shared::names::RoomCode;
use tokio::time::{Instant, timeout_at};

use crate::hall::Hall;
use crate::node::Whereabouts;
use crate::rooms::GameId;
use crate::store::{Holding, StoreError};

/// How long to wait for a room that is moving. Well short of when a client gives a silent server up.
const PATIENCE: Duration = Duration::from_secs(2);

/// A room that is nowhere is `Here`, for this node to say so.
pub(super) async fn room(hall: &Hall, code: RoomCode) -> Result<Whereabouts, StoreError> {
    // What this node has is found without the database.
    if hall.rooms.find(code).is_some() {
        return Ok(Whereabouts::Here);
    }
    Ok(settled(hall, || hall.store.holder_of_room(code))
        .await?
        .unwrap_or(Whereabouts::Here))
}

/// A slot of a game that is being played goes to that game's node, which knows whether it may be ended.
pub(super) async fn place(
    hall: &Hall,
    game: Option<GameId>,
    was_sent_here: bool,
) -> Result<Whereabouts, StoreError> {
    if let Some(game) = game
        && let Some(playing) = settled(hall, || hall.store.holder_of_game(game)).await?
    {
        return Ok(playing);
    }
    let node = hall
        .node
        .as_ref()
        .filter(|node| !was_sent_here && !*node.is_away.borrow());
    Ok(node
        .and_then(|node| node.place(hall.rooms.load(hall.policy.limits)))
        .map_or(Whereabouts::Here, Whereabouts::At))
}

async fn settled<F: Future<Output = Result<Option<Holding>, StoreError>>>(
    hall: &Hall,
    look: impl Fn() -> F,
) -> Result<Option<Whereabouts>, StoreError> {
    let Some(node) = &hall.node else {
        return Ok(None);
    };
    let until = Instant::now() + PATIENCE;
    loop {
        let news = node.news.notified();
        let found = look().await?.map(|held| node.whereabouts(&held));
        if found != Some(Whereabouts::Moving) || timeout_at(until, news).await.is_err() {
            return Ok(found);
        }
    }
}
