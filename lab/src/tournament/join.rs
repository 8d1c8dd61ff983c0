//! A strategy in a seat at a live table. The server sees only a player like any other.

use anyhow::{Context, bail, ensure};
use hordehall_link::{Link, LinkError, State};
use hordehall_shared::protocol::{ClientMessage, Phase, Reason};
use hordehall_shared::table::Bot;
use hordehall_shared::table::messages::TakeBack;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::Contest;
use super::entries::{Brain, Player};
use super::faults::Faults;
use super::program::{Patience, Program, Stalls};
use crate::online::enter;

#[derive(Default, Serialize)]
pub(super) struct Stay {
    pub matches: u64,
    pub moves: u64,
    pub faults: u64,
}

pub(super) async fn take_seat<G: Contest>(link: &Link, code: String) -> anyhow::Result<()> {
    enter(
        link,
        ClientMessage::JoinRoom {
            code: code.clone(),
            watch: false,
        },
    )
    .await?;
    let state = link.state();
    let game = &state.room.as_ref().context("The room has closed.")?.game;
    ensure!(
        game.id == G::GAME.id(),
        "Room {code} plays {}, not {}.",
        game.text,
        G::GAME.title()
    );
    ensure!(
        state.seat().is_some(),
        "Room {code} has no free seat; join before its game starts."
    );
    eprintln!(
        "{} has a seat in room {code}. Ctrl-C leaves it.",
        state.name
    );
    Ok(())
}

/// Plays until so many `matches` are over, or there is nothing more to play.
pub(super) async fn play<G: Contest>(
    link: &Link,
    player: &Player<G>,
    patience: Patience,
    matches: Option<u64>,
    stay: &mut Stay,
) -> anyhow::Result<()> {
    let (bot, mut program) = match &player.brain {
        Brain::BuiltIn(bot) => (*bot, None),
        Brain::Program(launch) => (
            G::DEPUTY,
            Some(Program::new(launch.clone(), G::GAME, patience, Stalls::default()).unhurried()),
        ),
    };
    let mut rng = ChaCha8Rng::from_rng(&mut rand::rng());
    let mut faults = Faults::default();
    // The latest update looked at, whether a result is showing, the game, and the state last answered.
    let mut seen = 0;
    let mut finished = false;
    let mut game = None;
    let mut answered = None;
    let mut told = 0;
    while matches.is_none_or(|matches| stay.matches < matches) {
        let news = link.until(|state| news::<G>(state, seen, finished)).await;
        if patience.verbose {
            narrate::<G>(&link.state(), &mut told);
        }
        let latest = match news {
            Ok(News::Update(latest)) => latest,
            Ok(News::Finished(now)) => {
                finished = now;
                game = None;
                stay.matches += u64::from(now);
                continue;
            }
            Ok(News::Over(why)) => {
                eprintln!("{why}");
                break;
            }
            // A move that crosses someone else's on the wire is nobody's fault.
            Err(LinkError::Refused(refusal)) if refusal.reason == Reason::OUTDATED_ACTION => {
                continue;
            }
            Err(LinkError::Refused(refusal)) => {
                eprintln!("{refusal}");
                continue;
            }
            Err(LinkError::Closed(why)) => bail!(why),
        };
        let update = &latest.update;
        seen = latest.serial;
        answered.take_if(|_| update.first);
        if link
            .state()
            .seat()
            .is_some_and(|seat| update.stood_in.contains(&seat))
        {
            link.send_to_game(&TakeBack);
            continue;
        }
        let view: G::View = update
            .view
            .read()
            .context("The server sent a table that cannot be read.")?;
        let Some(mut action) = bot.choose(&view, &mut rng) else {
            continue;
        };
        // An update can come between our move and its effect, and must not prompt it again.
        let now = Some((update.number, G::is_aside(action).then_some(action)));
        if std::mem::replace(&mut answered, now) == now {
            continue;
        }
        if let Some(program) = program.as_mut().filter(|_| G::asks(&view, action)) {
            if game.replace(G::game_number(&view)) != game {
                program.new_game(0);
            }
            match program
                .answer::<G>(&view)
                .await
                .and_then(|answer| G::judge(&view, &answer))
            {
                Ok(chosen) => action = chosen,
                Err(fault) => {
                    stay.faults += 1;
                    let kind = fault.kind;
                    faults.note(0, fault, || G::situation(&view));
                    let first = faults
                        .examples()
                        .into_iter()
                        .find(|first| first.fault.kind == kind && first.count == 1);
                    first.inspect(|first| eprintln!("{first}"));
                }
            }
        }
        link.act::<G>(update, action);
        stay.moves += 1;
    }
    Ok(())
}

/// Tells what has happened since the update `told`.
fn narrate<G: Contest>(state: &State, told: &mut u64) {
    let (Some(table), Some(room)) = (&state.table, &state.room) else {
        return;
    };
    let events = table
        .after(*told)
        .flat_map(|arrival| &arrival.update.events);
    for event in events.filter_map(|event| event.read().ok()) {
        eprintln!(
            "{}",
            super::story::<G>(&event, |seat| room.holder(seat).unwrap_or("Nobody"))
        );
    }
    *told = table.latest().serial;
}

enum News {
    Update(std::sync::Arc<hordehall_link::table::Arrival>),
    Finished(bool),
    Over(&'static str),
}

fn news<G: Contest>(state: &State, seen: u64, finished: bool) -> Option<News> {
    let Some(room) = &state.room else {
        return Some(News::Over("The strategy is no longer in the room."));
    };
    let is_idle = matches!(room.phase, Phase::Finished(_) | Phase::Gathering);
    if matches!(room.phase, Phase::Finished(_)) != finished {
        Some(News::Finished(!finished))
    } else if room.game.id != G::GAME.id() {
        Some(News::Over("The room has switched to another game."))
    } else if is_idle && room.owner == state.seat() {
        // It would never start the next game, and so would keep everyone else waiting.
        Some(News::Over(
            "The room's owner has left, so the strategy leaves too.",
        ))
    } else {
        let latest = state.table.as_ref()?.latest();
        (room.phase == Phase::Playing && latest.serial > seen).then(|| News::Update(latest.clone()))
    }
}
