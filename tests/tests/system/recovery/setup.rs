//! Most tests of recovery begin with a match that has been played a little.

use hordehall_shared::survivor::Input;
use hordehall_tests::{Client, TestServer};

/// Plays a lockstep match on, with every hero walking to the right.
pub(super) async fn walk(players: &[&Client], steps: usize) {
    Client::hold_input(players, Input::towards(1, 0), steps).await;
}

/// Returns Ada, whose match is at tick 30.
pub(super) async fn alone_in_a_match(server: &TestServer) -> Client {
    let ada = server.connect("Ada").await;
    ada.create("survivor").await;
    ada.start().await;
    walk(&[&ada], 30).await;
    ada
}
