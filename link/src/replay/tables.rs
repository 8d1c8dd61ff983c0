//! A table's view and events travel as bare bytes, so a replay reads them to store them by name.

use hordehall_shared::chess::{self, Chess};
use hordehall_shared::games::Seat;
use hordehall_shared::greed::{self, Greed};
use hordehall_shared::protocol::Payload;
use hordehall_shared::table::messages::{SeatEvent, Timer, Update};
use hordehall_shared::table::{Table, TableView};
use hordehall_shared::uno::{self, Uno};
use serde::{Deserialize, Serialize};

use super::format::MarkKind;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StoredUpdate {
    Greed(Named<Greed>),
    Uno(Named<Uno>),
    Chess(Named<Chess>),
}

impl StoredUpdate {
    /// Returns `None` for a game that this release does not know.
    pub(super) fn of(update: &Update) -> Option<Self> {
        let greed = Named::of(update).map(Self::Greed);
        greed
            .or_else(|| Named::of(update).map(Self::Uno))
            .or_else(|| Named::of(update).map(Self::Chess))
    }

    pub(super) fn into_update(self) -> Update {
        match self {
            Self::Greed(named) => named.into_update(),
            Self::Uno(named) => named.into_update(),
            Self::Chess(named) => named.into_update(),
        }
    }
}

/// Returns the mark that an event of any table earns, if it earns one.
pub(super) fn mark_of<'a>(
    event: &Payload,
    name_of: impl Fn(Seat) -> &'a str + Copy,
) -> Option<(MarkKind, String)> {
    let greed = describe::<Greed>(event, name_of, |event| match event {
        greed::Event::Banked { .. } => Some(MarkKind::Highlight),
        greed::Event::LastRound { .. } => Some(MarkKind::Chapter),
        _ => None,
    });
    let uno = describe::<Uno>(event, name_of, |event| match event {
        uno::Event::Dealt { .. } => Some(MarkKind::Chapter),
        uno::Event::CalledUno { .. } => Some(MarkKind::Highlight),
        _ => None,
    });
    let chess = describe::<Chess>(event, name_of, |event| match event {
        chess::Event::Moved { san, .. } if san.ends_with(['+', '#']) => Some(MarkKind::Highlight),
        _ => None,
    });
    greed.or(uno).or(chess)
}

fn describe<'a, T: Table>(
    event: &Payload,
    name_of: impl Fn(Seat) -> &'a str + Copy,
    kind_of: fn(&T::Event) -> Option<MarkKind>,
) -> Option<(MarkKind, String)> {
    let event = event.read().ok()?;
    let kind = kind_of(&event)?;
    let (subject, rest) = T::describe(&event, name_of);
    let line = format!("{} {}", subject.map_or("", name_of), rest.trim());
    Some((kind, line.trim().into()))
}

/// This has the fields of an [`Update`].
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Named<T: Table> {
    number: u32,
    first: bool,
    events: Vec<NamedEvent<T>>,
    view: T::View,
    extra: <T::View as TableView>::Extra,
    waiting_for: Option<Seat>,
    timer: Option<Timer>,
    idle: bool,
    stood_in: Vec<Seat>,
    ranked: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "", rename_all = "snake_case")]
enum NamedEvent<T: Table> {
    Game(T::Event),
    Seat(SeatEvent),
}

impl<T: Table> Named<T> {
    /// An event of a later release is left out, as it was not shown either.
    fn of(update: &Update) -> Option<Self> {
        let view = T::View::from_payload(&update.view).ok()?;
        let name_event = |event: &Payload| match event.read() {
            Ok(event) => Some(NamedEvent::Game(event)),
            Err(_) => event.read().ok().map(NamedEvent::Seat),
        };
        Some(Self {
            number: update.number,
            first: update.first,
            events: update.events.iter().filter_map(name_event).collect(),
            extra: view.extra(),
            view,
            waiting_for: update.waiting_for,
            timer: update.timer,
            idle: update.idle,
            stood_in: update.stood_in.clone(),
            ranked: update.ranked,
        })
    }

    fn into_update(mut self) -> Update {
        self.view.set_extra(self.extra);
        let payload_of = |event: &NamedEvent<T>| match event {
            NamedEvent::Game(event) => Payload::of(event),
            NamedEvent::Seat(event) => Payload::of(event),
        };
        Update {
            number: self.number,
            first: self.first,
            events: self.events.iter().map(payload_of).collect(),
            view: self.view.to_payload(),
            waiting_for: self.waiting_for,
            timer: self.timer,
            idle: self.idle,
            stood_in: self.stood_in,
            ranked: self.ranked,
        }
    }
}
