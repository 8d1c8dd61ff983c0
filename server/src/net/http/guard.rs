//! These checks come before a route: that the request is encrypted, and that it has the password.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hordehall_shared::address::Pass;
use hordehall_shared::protocol::{Reason, Refusal};
use hordehall_shared::text;

use crate::metrics::METRICS;
use crate::net::access::AccessControl;
use crate::net::connection::UPDATE_YOUR_CLIENT;
use crate::net::guesses::GuessLimiter;
use crate::net::origin::{Origin, Way, asked_at, is_from_web_page};

const ASK_FOR_PASSWORD: &str = "Basic realm=\"Hordehall: any name, and the password\"";

/// Sends a browser on to the encrypted page, and tells a game that it is too old.
pub(super) async fn require_encryption(
    Extension(origin): Extension<Origin>,
    request: Request,
    next: Next,
) -> Response {
    if !origin.is_exposed {
        return next.run(request).await;
    }

    let is_game = request.headers().contains_key(header::UPGRADE);
    let path = request.uri().path();
    match asked_at(request.headers()) {
        Some(address) if !is_game && path != "/ws" => {
            Redirect::temporary(&format!("https://{}{path}", address.host_and_port()))
                .into_response()
        }
        _ => {
            METRICS.count_refusal(&Reason::WRONG_PROTOCOL.because(UPDATE_YOUR_CLIENT));
            (StatusCode::UPGRADE_REQUIRED, UPDATE_YOUR_CLIENT).into_response()
        }
    }
}

/// An invite is for playing, and shows its holder none of the host's pages.
pub(super) async fn refuse_guests(
    Extension(origin): Extension<Origin>,
    request: Request,
    next: Next,
) -> Response {
    if matches!(origin.way, Way::Internet { .. }) {
        return StatusCode::NOT_FOUND.into_response();
    }
    next.run(request).await
}

/// Keeps a site that the host has open in a browser from playing as a program of this computer.
pub(super) async fn refuse_web_pages(
    Extension(origin): Extension<Origin>,
    request: Request,
    next: Next,
) -> Response {
    if origin.way == Way::ThisComputer && is_from_web_page(request.headers()) {
        let text = "A page of another site may not ask as a program of this computer.";
        return (StatusCode::FORBIDDEN, text).into_response();
    }
    next.run(request).await
}

/// This reads the password as HTTP's basic authentication gives it.
#[derive(Clone)]
pub(crate) struct PasswordCheck {
    pub access: Arc<AccessControl>,
    pub guesses: Arc<GuessLimiter>,
}

impl PasswordCheck {
    pub(super) fn is_needed(&self, origin: &Origin) -> bool {
        self.access.requirement(origin).pass().is_some()
    }

    pub(super) fn check(&self, origin: &Origin, headers: &HeaderMap) -> Result<(), Refusal> {
        let Some(expected) = self.access.requirement(origin).pass() else {
            return Ok(());
        };
        let Some(given) = given_password(headers) else {
            return Err(Reason::PASSWORD.because("This server needs a password."));
        };
        // A pass is a hash, so the time taken says nothing about the password.
        let verdict = if Pass::of_password(&given) == expected {
            Ok(())
        } else {
            Err(Reason::PASSWORD.because("That password is wrong."))
        };
        self.guesses.check(origin.address, verdict)
    }
}

fn given_password(headers: &HeaderMap) -> Option<String> {
    let value = headers.get(header::AUTHORIZATION)?.to_str().ok()?;
    let (_scheme, encoded) = value.split_once(' ')?;
    let name_and_password = text::decode(&BASE64_STANDARD.decode(encoded.trim()).ok()?);
    let (_name, password) = name_and_password.split_once(':')?;
    Some(password.into())
}

pub(super) async fn require_password(
    State(password): State<PasswordCheck>,
    Extension(origin): Extension<Origin>,
    request: Request,
    next: Next,
) -> Response {
    let Err(refusal) = password.check(&origin, request.headers()) else {
        return next.run(request).await;
    };
    METRICS.count_refusal(&refusal);
    if refusal.reason == Reason::OVER_LIMIT {
        return (StatusCode::TOO_MANY_REQUESTS, refusal.text).into_response();
    }
    let ask = [(header::WWW_AUTHENTICATE, ASK_FOR_PASSWORD)];
    (StatusCode::UNAUTHORIZED, ask, refusal.text).into_response()
}
