//! `GET /` is a page that shows how to join, the public rooms and the leaderboards. maud escapes
//! all that it is given.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{Html, IntoResponse};
use hordehall_shared::address::ServerAddress;
use hordehall_shared::protocol::{Board, RoomSummary};
use hordehall_shared::text::count;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::members::OnlineMembers;
use crate::rooms::Directory;
use crate::store::{Store, StoreError};

const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

pub(crate) struct StatusPage {
    pub server_name: String,
    /// Without this, the page tells people to join the address that they asked it at.
    pub public_address: Option<ServerAddress>,
    pub has_password: bool,
    pub has_tls: bool,
    pub is_node: bool,
    pub directory: Arc<Directory>,
    pub online: Arc<OnlineMembers>,
    pub store: Arc<Store>,
}

pub(super) async fn page(
    State(status): State<Arc<StatusPage>>,
    headers: HeaderMap,
) -> impl IntoResponse {
    let rooms = status.directory.list(None);
    let boards = status.store.boards().await;
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="refresh" content="30";
                title { (status.server_name) }
                style { (PreEscaped(include_str!("status.css"))) }
            }
            body {
                (status.heading())
                (status.how_to_join(&headers))
                (rooms_section(&rooms))
                (boards_section(boards))
            }
        }
    };
    let policy = [(header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY)];
    (policy, Html(page.into_string()))
}

impl StatusPage {
    fn heading(&self) -> Markup {
        html! {
            h1 { (self.server_name) }
            p .quiet {
                (count(self.online.count(), "player")) " online"
                @if self.is_node {
                    " on this server of the hall"
                }
                ". Version " (env!("CARGO_PKG_VERSION")) "."
            }
        }
    }

    fn how_to_join(&self, headers: &HeaderMap) -> Markup {
        html! {
            section {
                h2 { "How to join" }
                p { "Open Hordehall, paste this address on its title screen, and press Join." }
                p { code .address { (self.address_to_join(headers)) } }
                @if self.has_password {
                    p { "You will need the password. Ask the host for it." }
                }
            }
        }
    }

    fn address_to_join(&self, headers: &HeaderMap) -> String {
        if let Some(address) = &self.public_address {
            return address.to_string();
        }

        // Whoever reached this page can reach the game at the same place.
        let host = header_text(headers, "host").unwrap_or("localhost");
        if self.has_tls || header_text(headers, "x-forwarded-proto") == Some("https") {
            format!("wss://{host}")
        } else if has_port(host) {
            host.into()
        } else {
            format!("{host}:80")
        }
    }
}

fn header_text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

/// An IPv6 address has colons of its own, inside its brackets.
fn has_port(host: &str) -> bool {
    host.contains(':') && !host.ends_with(']')
}

fn rooms_section(rooms: &[RoomSummary]) -> Markup {
    html! {
        section {
            h2 { "Rooms" }
            @if rooms.is_empty() {
                p .quiet { "There are no public rooms just now." }
            } @else {
                (room_table(rooms))
            }
        }
    }
}

fn room_table(rooms: &[RoomSummary]) -> Markup {
    html! {
        table {
            tr {
                th { "Code" }
                th { "Game" }
                th { "Now" }
                th { "Players" }
                th .number { "Watching" }
            }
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

fn boards_section(boards: Result<Vec<Board>, StoreError>) -> Markup {
    html! {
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

fn board_table(board: &Board) -> Markup {
    html! {
        h3 {
            (board.mode.text)
            @if board.team_size > 0 {
                ", " (count(board.team_size.into(), "player"))
            }
        }
        table {
            @for (row, place) in board.rows.iter().zip(1..) {
                tr {
                    td .quiet .place { (place) }
                    td .names { (names(&row.names)) }
                    td .quiet .number {
                        (row.note)
                        @if row.loaded { ", from a save" }
                    }
                    td .number .score { (row.score) }
                }
            }
        }
    }
}

/// Each name is isolated, so that one written right to left does not reorder the rest.
fn names(names: &[String]) -> Markup {
    html! {
        @for (index, name) in names.iter().enumerate() {
            @if index > 0 { ", " }
            bdi { (name) }
        }
    }
}
