//! One swarm client in a survivor match: a player on autopilot, or a spectator.

use std::sync::Arc;
use std::time::Duration;

use hordehall_link::survivor::Play;
use hordehall_link::{Link, Notice, State, Status};
use hordehall_shared::protocol::Phase;
use hordehall_shared::survivor::time::{STEP, STEPS_PER_SNAPSHOT};
use hordehall_shared::survivor::{Input, autopilot};
use tokio::time::{Instant, MissedTickBehavior, interval, timeout_at};

use super::room::Attendance;

/// How often a spectator looks for trouble. Its link takes snapshots in by itself.
const SPECTATOR_PACE: Duration = Duration::from_millis(250);

/// Stays until the time is up or the match is over.
pub(super) async fn attend(link: Arc<Link>, until: Instant) -> Attendance {
    let is_player = link.state().seat().is_some();
    let mut ticks = interval(if is_player {
        STEP * STEPS_PER_SNAPSHOT
    } else {
        SPECTATOR_PACE
    });
    ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
    let mut play = Play::default();
    let mut problems = Vec::new();
    let mut was_online = true;

    let mut ages_ms = Vec::new();
    let mut last_frame = None;

    while timeout_at(until, ticks.tick()).await.is_ok() && Instant::now() < until {
        while let Some(notice) = link.take_notice() {
            if let Notice::Refused(refusal) = notice {
                problems.push(refusal.text);
            }
        }
        let (status, input) = {
            let state = link.state();
            let age = state.survivor.as_ref().and_then(|feed| feed.latest_age());
            if let Some((number, age)) = age.filter(|&(number, _)| Some(number) != last_frame) {
                last_frame = Some(number);
                ages_ms.push(age.as_secs_f64() * 1000.0);
            }
            if matches!(state.phase(), None | Some(Phase::Finished(_))) {
                break;
            }
            (state.status.clone(), choose_input(&state))
        };
        match &status {
            Status::Closed(why) => {
                problems.push(why.clone());
                break;
            }
            Status::Reconnecting if was_online => problems.push("The connection was cut.".into()),
            _ => {}
        }
        was_online = status == Status::Online;
        play.steer(&link, std::time::Instant::now(), input.unwrap_or_default());
    }
    let finished = matches!(link.state().phase(), Some(Phase::Finished(_)));
    Attendance {
        problems,
        games_finished: finished.into(),
        ages_ms,
    }
}

pub(crate) fn choose_input(state: &State) -> Option<Input> {
    let seat = state.seat()?;
    let feed = state.survivor.as_ref()?;
    Some(autopilot::steer(feed.setup(), feed.latest()?, seat))
}
