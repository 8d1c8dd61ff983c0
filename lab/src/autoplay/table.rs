//! This module keeps one client at a table, as a bot that moves as soon as it may or a spectator.

use std::sync::Arc;

use hordehall_link::table::Arrival;
use hordehall_link::{Link, LinkError, State, Status};
use hordehall_shared::protocol::{ClientMessage, Phase, Reason};
use hordehall_shared::table::messages::Update;
use hordehall_shared::table::{Bot, Table, TableView};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use tokio::time::{Instant, timeout_at};

use super::{CONNECTION_CUT, ClientReport};

/// Plays or watches until the time is up. If this client owns the room, it starts each next game.
pub(super) async fn play<T: Table>(link: Arc<Link>, until: Instant) -> ClientReport {
    let mut report = ClientReport::default();
    let mut player = Player::<T>::new();
    let mut seen = Seen {
        serial: None,
        finished_game: None,
        is_playing: false,
        is_online: true,
    };

    while Instant::now() < until {
        let next_change = link.until(|state| seen.change_in(state));
        let Ok(outcome) = timeout_at(until, next_change).await else {
            break;
        };
        let change = match outcome {
            Ok(change) => change,
            // A move that crosses someone else's on the wire is nobody's fault.
            Err(LinkError::Refused(refusal)) if refusal.reason == Reason::OUTDATED_ACTION => {
                continue;
            }
            Err(error) => {
                report.problems.push(error.to_string());
                if matches!(error, LinkError::Closed(_)) {
                    break;
                }
                continue;
            }
        };

        if seen.is_online && !change.is_online {
            report.problems.push(CONNECTION_CUT.into());
        }
        seen.is_online = change.is_online;
        seen.is_playing = change.is_playing;
        seen.serial = Some(change.latest.serial);

        if change.has_just_finished {
            seen.finished_game = Some(change.game);
            report.games_finished += 1;
            if change.is_owner {
                link.send(ClientMessage::Start);
            }
        }

        if change.is_playing {
            player.respond(&link, change.game, &change.latest.update);
        }
    }
    report
}

/// A game is known by the serial of its first update.
#[derive(Clone, Copy, PartialEq)]
struct GameId(u64);

/// This is what the client has dealt with already.
struct Seen {
    serial: Option<u64>,
    finished_game: Option<GameId>,
    is_playing: bool,
    is_online: bool,
}

/// This is how the table stands, at a moment when there is something new to deal with.
struct Change {
    latest: Arc<Arrival>,
    game: GameId,
    has_just_finished: bool,
    is_owner: bool,
    is_playing: bool,
    is_online: bool,
}

impl Seen {
    fn change_in(&self, state: &State) -> Option<Change> {
        let feed = state.table.as_ref()?;
        let room = state.room.as_ref()?;
        let latest = feed.latest();
        let game = GameId(feed.began());

        let is_new_update = self.serial.is_none_or(|serial| latest.serial > serial);
        // A busy room tells of its new phase only after the next game's first update.
        let is_playing = room.phase == Phase::Playing;
        let is_finished =
            matches!(room.phase, Phase::Finished(_)) && latest.update.waiting_for.is_none();
        let has_just_finished = is_finished && self.finished_game != Some(game);
        let is_online = state.status == Status::Online;
        let is_as_before = is_playing == self.is_playing && is_online == self.is_online;
        if !is_new_update && !has_just_finished && is_as_before {
            return None;
        }

        Some(Change {
            latest: latest.clone(),
            game,
            has_just_finished,
            is_owner: state.seat().is_some_and(|seat| room.owner == Some(seat)),
            is_playing,
            is_online,
        })
    }
}

struct Player<T: Table> {
    rng: SmallRng,
    last_move: Option<SentMove<T::Action>>,
}

#[derive(PartialEq)]
struct SentMove<Action> {
    game: GameId,
    state_number: u32,
    action: Action,
}

impl<T: Table> Player<T> {
    fn new() -> Self {
        Self {
            rng: SmallRng::from_rng(&mut rand::rng()),
            last_move: None,
        }
    }

    /// Sends the bot's move in this state, if it has one.
    fn respond(&mut self, link: &Link, game: GameId, update: &Update) {
        let Ok(view) = T::View::from_payload(&update.view) else {
            return;
        };
        let bot = T::Bot::STAND_IN.unwrap_or(T::Bot::ALL[0]);
        let Some(action) = bot.choose(&view, &mut self.rng) else {
            return;
        };

        let next_move = SentMove {
            game,
            state_number: update.number,
            action,
        };
        // An update can come between our move and its effect, and must not prompt it again.
        if self.last_move.as_ref() == Some(&next_move) {
            return;
        }
        self.last_move = Some(next_move);
        link.act::<T>(update, action);
    }
}
