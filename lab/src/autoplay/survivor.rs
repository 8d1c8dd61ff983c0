//! This module takes one client through a survivor match, as a player on autopilot or a spectator.

use std::sync::Arc;
use std::time::Duration;

use hordehall_link::survivor::Play;
use hordehall_link::{Link, Notice, State, Status};
use hordehall_shared::protocol::Phase;
use hordehall_shared::survivor::time::{STEP, STEPS_PER_SNAPSHOT};
use hordehall_shared::survivor::{Command, Input, autopilot};
use tokio::time::{Instant, Interval, MissedTickBehavior, interval, timeout_at};

use super::{CONNECTION_CUT, ClientReport};

/// A spectator looks for trouble this often. Its link takes snapshots in by itself.
const SPECTATOR_PERIOD: Duration = Duration::from_millis(250);

/// Plays or watches until the time is up or the match is over.
pub(super) async fn play(link: Arc<Link>, until: Instant) -> ClientReport {
    let mut timer = timer_for(&link);
    let mut play = Play::default();
    let mut problems = Vec::new();
    let mut ages = SnapshotAges::default();
    let mut was_online = true;

    while timeout_at(until, timer.tick()).await.is_ok() && Instant::now() < until {
        while let Some(notice) = link.take_notice() {
            if let Notice::Refused(refusal) = notice {
                problems.push(refusal.text);
            }
        }

        let state = link.state();
        ages.note_latest(&state);
        if matches!(state.phase(), None | Some(Phase::Finished(_))) {
            break;
        }
        let status = state.status.clone();
        let input = choose_input(&state).unwrap_or_default();
        let commands = choose_commands(&state);
        // The link cannot take messages in while its state is borrowed.
        drop(state);

        match &status {
            Status::Closed(why) => {
                problems.push(why.clone());
                break;
            }
            Status::Reconnecting if was_online => problems.push(CONNECTION_CUT.into()),
            _ => {}
        }
        was_online = status == Status::Online;
        for command in commands {
            link.send_to_game(&command);
        }
        play.steer(&link, std::time::Instant::now(), input);
    }

    let games_finished = match link.state().phase() {
        Some(Phase::Finished(_)) => 1,
        _ => 0,
    };
    ClientReport {
        problems,
        games_finished,
        snapshot_ages_ms: ages.milliseconds,
    }
}

fn timer_for(link: &Link) -> Interval {
    let period = match link.state().seat() {
        Some(_) => STEP * STEPS_PER_SNAPSHOT,
        None => SPECTATOR_PERIOD,
    };
    let mut timer = interval(period);
    timer.set_missed_tick_behavior(MissedTickBehavior::Skip);
    timer
}

/// Returns the autopilot's input, unless this client has no hero or no snapshot yet.
pub(crate) fn choose_input(state: &State) -> Option<Input> {
    let seat = state.seat()?;
    let feed = state.survivor.as_ref()?;
    Some(autopilot::steer(feed.setup(), feed.latest()?, seat))
}

fn choose_commands(state: &State) -> Vec<Command> {
    let latest = state.survivor.as_ref().and_then(|feed| feed.latest());
    match latest.zip(state.seat()) {
        Some((latest, seat)) => autopilot::commands(latest, seat),
        None => Vec::new(),
    }
}

#[derive(Default)]
struct SnapshotAges {
    milliseconds: Vec<f64>,
    last_noted: Option<u32>,
}

impl SnapshotAges {
    /// Notes the age of the latest snapshot, unless that one has been noted already.
    fn note_latest(&mut self, state: &State) {
        if let Some(feed) = &state.survivor
            && let Some((number, age)) = feed.latest_age()
            && self.last_noted != Some(number)
        {
            self.last_noted = Some(number);
            self.milliseconds.push(age.as_secs_f64() * 1000.0);
        }
    }
}
