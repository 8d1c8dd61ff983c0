//! A client watches a survivor match, and plays one step by step on a lockstep server.

use std::sync::Arc;

use hordehall_shared::map::Map;
use hordehall_shared::protocol::Phase;
use hordehall_shared::survivor::messages::{Inputs, MAX_QUEUED_INPUTS};
use hordehall_shared::survivor::snapshot::Snapshot;
use hordehall_shared::survivor::{Command, Input, autopilot};

use super::Client;

impl Client {
    pub async fn snapshot(&self) -> Arc<Snapshot> {
        self.snapshot_where(|_| true).await
    }

    pub async fn snapshot_where(&self, holds: impl Fn(&Snapshot) -> bool) -> Arc<Snapshot> {
        self.until(|state| {
            let latest = state.survivor.as_ref()?.latest()?;
            holds(latest).then(|| latest.clone())
        })
        .await
    }

    /// Returns the tick of the latest snapshot.
    pub async fn tick(&self) -> u32 {
        self.snapshot().await.status.tick.0
    }

    pub async fn snapshot_after(&self, tick: u32) -> Arc<Snapshot> {
        self.snapshot_where(|snapshot| snapshot.status.tick.0 > tick)
            .await
    }

    /// Returns the map of the match's first level.
    pub async fn first_map(&self) -> Map {
        self.until(|state| {
            let setup = state.survivor.as_ref()?.setup();
            Some(setup.levels[0].map.clone())
        })
        .await
    }

    pub fn send_inputs(&self, inputs: &[Input]) {
        let sent_before = self.inputs_sent.get();
        self.inputs_sent.set(sent_before + inputs.len() as u32);
        self.link.send_to_game(&Inputs {
            first: sent_before + 1,
            inputs: inputs.into(),
        });
    }

    /// Gives the commands that the autopilot would give now, and returns them.
    pub async fn command_as_autopilot(&self) -> Vec<Command> {
        let commands = autopilot::commands(&*self.snapshot().await, self.seat());
        for command in &commands {
            self.link.send_to_game(command);
        }
        commands
    }

    /// Returns how the autopilot would move now.
    pub async fn autopilot(&self) -> Input {
        self.until(|state| {
            let feed = state.survivor.as_ref()?;
            let latest = feed.latest()?;
            let seat = state.seat()?;
            Some(autopilot::steer(feed.setup(), latest, seat))
        })
        .await
    }

    /// Plays a lockstep match on, and returns whether it is still going.
    ///
    /// The script has a row for each step, and a column for each player.
    pub async fn play(players: &[&Self], script: &[Vec<Input>]) -> bool {
        let mut tick = players[0].tick().await;
        for rows in script.chunks(MAX_QUEUED_INPUTS) {
            tick += rows.len() as u32;
            for (column, player) in players.iter().enumerate() {
                let inputs: Vec<Input> = rows.iter().map(|row| row[column]).collect();
                player.send_inputs(&inputs);
            }
            for player in players {
                let still_going = player.reaches_tick(tick).await;
                if !still_going {
                    return false;
                }
            }
        }
        true
    }

    /// Plays as [`Self::play`] does, with every player holding one input for all the steps.
    pub async fn hold_input(players: &[&Self], input: Input, steps: usize) -> bool {
        let row = vec![input; players.len()];
        Self::play(players, &vec![row; steps]).await
    }

    /// Waits for this tick, and returns false if the match ends first.
    async fn reaches_tick(&self, tick: u32) -> bool {
        self.until(|state| {
            if matches!(state.phase()?, Phase::Finished(_)) {
                return Some(false);
            }
            let latest = state.survivor.as_ref()?.latest()?;
            (latest.status.tick.0 == tick).then_some(true)
        })
        .await
    }
}
