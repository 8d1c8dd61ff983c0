//! `GET /`: how to join, the public rooms and the leaderboards. maud escapes all that it is given.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{Html, IntoResponse};
use hordehall_shared::protocol::{Board, RoomSummary};
use hordehall_shared::text::count;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::hall::Hall;

pub(super) async fn page(State(hall): State<Arc<Hall>>, headers: HeaderMap) -> impl IntoResponse {
    let address = hall
        .policy
        .public_address
        .as_ref()
        .map_or_else(|| address_asked(&hall, &headers), ToString::to_string);
    let rooms = hall.rooms.list(None);
    let boards = hall.store.boards().await;
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="refresh" content="30";
                title { (hall.name()) }
                style { (PreEscaped(include_str!("status.css"))) }
            }
            body {
                h1 { (hall.name()) }
                p .quiet { (count(hall.online(), "player")) " online" @if hall.node.is_some() { " on this server of the hall" } ". Version " (env!("CARGO_PKG_VERSION")) "." }
                section {
                    h2 { "How to join" }
                    p { "Open Hordehall, paste this address on its title screen, and press Join." }
                    p { code .address { (address) } }
                    @if hall.policy.password.is_some() { p { "You will need the password. Ask the host for it." } }
                }
                section {
                    h2 { "Rooms" }
                    @if rooms.is_empty() { p .quiet { "There are no public rooms just now." } } @else { (room_table(&rooms)) }
                }
                section {
                    h2 { "Leaderboards" }
                    @match &boards {
                        Ok(boards) if boards.is_empty() => p .quiet { "Nobody has finished a game yet." },
                        Ok(boards) => @for board in boards { (board_table(board)) },
                        Err(_) => p .quiet { "They cannot be read just now." },
                    }
                }
            }
        }
    };
    (
        [(
            header::CONTENT_SECURITY_POLICY,
            "default-src 'none'; style-src 'unsafe-inline'",
        )],
        Html(page.into_string()),
    )
}

/// Whoever reached this page can reach the game at the same place.
fn address_asked(hall: &Hall, headers: &HeaderMap) -> String {
    let told = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
    let host = told("host").unwrap_or("localhost");
    let has_port = host
        .rsplit_once(':')
        .is_some_and(|(_, port)| !port.ends_with(']'));
    match (
        hall.policy.tls.is_some() || told("x-forwarded-proto") == Some("https"),
        has_port,
    ) {
        (true, _) => format!("wss://{host}"),
        (false, true) => host.into(),
        (false, false) => format!("{host}:80"),
    }
}

fn room_table(rooms: &[RoomSummary]) -> Markup {
    html! {
        table {
            tr { th { "Code" } th { "Game" } th { "Now" } th { "Players" } th .number { "Watching" } }
            @for room in rooms {
                tr {
                    td { code { (room.code) } }
                    td { (room.game.text) }
                    td { (room.status) }
                    td .names { (names(&room.players)) }
                    td .number { (room.spectators) }
                }
            }
        }
    }
}

fn board_table(board: &Board) -> Markup {
    html! {
        h3 { (board.mode.text) @if board.team_size > 0 { ", " (count(board.team_size.into(), "player")) } }
        table {
            @for (row, place) in board.rows.iter().zip(1..) {
                tr {
                    td .quiet .place { (place) }
                    td .names { (names(&row.names)) }
                    td .quiet .number { (row.note) @if row.loaded { ", from a save" } }
                    td .number .score { (row.score) }
                }
            }
        }
    }
}

/// Each apart, so that one written right to left does not reorder the rest.
fn names(names: &[String]) -> Markup {
    html! { @for (nth, name) in names.iter().enumerate() { @if nth > 0 { ", " } bdi { (name) } } }
}
