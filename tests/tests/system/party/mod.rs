//! A room is a party, which stays together from game to game.

mod changing;
mod latecomers;
mod signals;

use hordehall_shared::protocol::{ClientMessage, PartyView, RoomView};
use hordehall_tests::Client;

fn gather(game: &str) -> ClientMessage {
    ClientMessage::Gather { game: game.into() }
}

fn continue_game(game: &str) -> ClientMessage {
    ClientMessage::Continue { game: game.into() }
}

async fn party_where(client: &Client, holds: impl Fn(&PartyView) -> bool) -> PartyView {
    client
        .until(|state| holds(&state.party).then(|| PartyView::clone(&state.party)))
        .await
}

fn holders(room: &RoomView) -> Vec<String> {
    let seats = room.seats.iter();
    seats.filter_map(|seat| seat.holder.clone()).collect()
}
