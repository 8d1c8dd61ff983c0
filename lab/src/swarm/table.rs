//! One swarm client at a table: a bot that moves as soon as it may, or a spectator.

use std::sync::Arc;

use hordehall_link::{Link, LinkError, State, Status};
use hordehall_shared::protocol::{ClientMessage, Phase, Reason};
use hordehall_shared::table::{Bot, Table};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use tokio::time::{Instant, timeout_at};

use super::room::Attendance;

/// Stays until the time is up. If it owns the table, it starts each next game.
pub(super) async fn attend<T: Table>(link: Arc<Link>, until: Instant) -> Attendance {
    let mut attendance = Attendance::default();
    let mut rng = SmallRng::from_rng(&mut rand::rng());
    // The latest update that has been looked at, the game whose end has been, and our last move.
    let mut seen = 0;
    let mut counted = 0;
    let mut answered = None;
    let mut was_online = true;

    while Instant::now() < until {
        let news = link.until(|state: &State| {
            let feed = state.table.as_ref()?;
            let latest = feed.latest();
            let online = state.status == Status::Online;
            let ended = matches!(state.phase()?, Phase::Finished(_)) && feed.began() != counted;
            let is_owner = state.seat().is_some() && state.seat() == state.room.as_ref()?.owner;
            (latest.serial > seen || ended || online != was_online)
                .then(|| (latest.clone(), feed.began(), ended, is_owner, online))
        });
        let (latest, game, ended, is_owner, online) = match timeout_at(until, news).await {
            Err(_) => break,
            Ok(Ok(news)) => news,
            // A move that crosses someone else's on the wire is nobody's fault.
            Ok(Err(LinkError::Refused(refusal))) if refusal.reason == Reason::OUTDATED_ACTION => {
                continue;
            }
            Ok(Err(error)) => {
                attendance.problems.push(error.to_string());
                if matches!(error, LinkError::Closed(_)) {
                    break;
                } else {
                    continue;
                }
            }
        };
        if std::mem::replace(&mut was_online, online) && !online {
            attendance.problems.push("The connection was cut.".into());
        }
        seen = latest.serial;
        if ended {
            counted = game;
            attendance.games_finished += 1;
            if is_owner {
                link.send(ClientMessage::Start);
            }
        }

        let running = link.state().phase() == Some(&Phase::Playing);
        let view = latest.update.view.read().ok().filter(|_| running);
        let action = view.and_then(|view| {
            T::Bot::STAND_IN
                .unwrap_or(T::Bot::ALL[0])
                .choose(&view, &mut rng)
        });
        // An update can come between our move and its effect, and must not prompt it again.
        if let Some(action) =
            action.filter(|&action| answered != Some((game, latest.update.number, action)))
        {
            answered = Some((game, latest.update.number, action));
            link.act::<T>(&latest.update, action);
        }
    }
    attendance
}
