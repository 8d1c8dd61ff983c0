//! `GET /` is a page that shows how to join, the public rooms and the leaderboards. maud escapes
//! all that it is given.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{Html, IntoResponse};
use hordehall_shared::address::{Fingerprint, Invite, ServerAddress};
use hordehall_shared::names::RoomCode;
use hordehall_shared::protocol::{Board, RoomSummary};
use hordehall_shared::text::count;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::guard::PasswordCheck;
use crate::game::GameCatalog;
use crate::members::OnlineMembers;
use crate::net::origin::{Origin, Way, asked_at};
use crate::rooms::{Directory, Page};
use crate::store::{Store, StoreError};

const MAX_ROOMS_SHOWN: usize = 100;
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

pub(crate) struct StatusPage {
    pub server_name: String,
    /// Without this, the page tells people to join the address that they asked it at.
    pub public_address: Option<ServerAddress>,
    pub password: PasswordCheck,
    /// This is `None` if the host has named a certificate.
    pub own_fingerprint: Option<Fingerprint>,
    pub is_node: bool,
    pub directory: Arc<Directory>,
    pub online: Arc<OnlineMembers>,
    pub store: Arc<Store>,
    pub games: Arc<GameCatalog>,
}

impl StatusPage {
    async fn boards(&self) -> Result<Vec<Board>, StoreError> {
        Ok(self.games.show_boards(self.store.boards().await?))
    }
}

pub(super) async fn page(
    State(status): State<Arc<StatusPage>>,
    Extension(origin): Extension<Origin>,
    headers: HeaderMap,
) -> impl IntoResponse {
    let play = match status.password.check(&origin, &headers) {
        Ok(()) => html! {
            (rooms_section(&status.directory.page(RoomCode::FIRST, MAX_ROOMS_SHOWN, None)))
            (boards_section(status.boards().await))
        },
        Err(_) => html! {
            section { p { a href="login" { "Give the password" } " to see the rooms and leaderboards." } }
        },
    };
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
                (status.how_to_join(&origin, &headers))
                (play)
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

    fn how_to_join(&self, origin: &Origin, headers: &HeaderMap) -> Markup {
        html! {
            section {
                h2 { "How to join" }
                p { "Open Hordehall, paste this address on its title screen, and press Join." }
                p { code .address { (self.invite(origin, headers)) } }
                @if self.password.is_needed(origin) {
                    p { "You will need the password. Ask the host for it." }
                }
            }
        }
    }

    /// Whoever reached this page can reach the game at the same place.
    fn invite(&self, origin: &Origin, headers: &HeaderMap) -> String {
        let is_proxied = matches!(origin.way, Way::TrustedProxy | Way::LocalProxy)
            || headers.contains_key("x-forwarded-proto");
        let Some(address) = self.public_address.clone().or_else(|| asked_at(headers)) else {
            return "localhost".into();
        };
        if self.public_address.is_none() && (is_proxied || self.own_fingerprint.is_none()) {
            // The header is shown as it is, as it has no port if that is the usual one for TLS.
            let host = headers.get("host").and_then(|host| host.to_str().ok());
            return format!("wss://{}", host.unwrap_or(address.host()));
        }

        Invite::to(address.with_own_key(self.own_fingerprint)).to_string()
    }
}

fn rooms_section(page: &Page) -> Markup {
    let rooms = page.summaries(None);
    html! {
        section {
            h2 { "Rooms" }
            @if rooms.is_empty() {
                p .quiet { "There are no public rooms just now." }
            } @else {
                (room_table(&rooms))
            }
            @if let Some(others) = &page.others {
                p .quiet { "These are the first " (rooms.len()) " of " (others.rooms) "." }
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
