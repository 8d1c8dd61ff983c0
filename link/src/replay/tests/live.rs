//! A live game is a state that is sent a game's messages, with a recorder at its tap.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hordehall_shared::games::{GameKind, Opening as Dealing, Seat};
use hordehall_shared::protocol::{
    Choices, Label, Outcome, Payload, Phase, RoomView, SeatView, ServerMessage, Tagged,
};
use hordehall_shared::survivor::snapshot::Encoder;
use hordehall_shared::survivor::{self, BenchMatch, Campaign};
use hordehall_shared::table::messages::Update;
use hordehall_shared::table::{Bot, Table, TableView};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

use crate::replay::{Destination, Opening, Recorder, Reel, Sight, Tap};
use crate::state::State;

/// Each game goes to a file of its number.
struct Numbered {
    folder: PathBuf,
    games: usize,
}

impl Destination for Numbered {
    fn file_for(&mut self, _: &Opening, _: bool) -> io::Result<Option<PathBuf>> {
        self.games += 1;
        Ok(Some(self.folder.join(self.games.to_string())))
    }
}

pub(super) struct Live {
    pub state: State,
    pub recorder: Recorder,
    pub now: Instant,
    /// These are all the snapshots and updates that the state has shown.
    pub seen: Vec<Sight>,
    pub folder: TempDir,
    tap: Tap,
}

pub(super) fn showing(state: &State) -> Sight {
    match (&state.survivor, &state.table) {
        (Some(feed), _) => Sight::Snapshot(Arc::clone(feed.latest().unwrap())),
        (None, feed) => Sight::Table(feed.as_ref().unwrap().latest().update.clone().into()),
    }
}

pub(super) fn won() -> Phase {
    Phase::Finished(Outcome {
        verdict: Label::new("won", "Won"),
        detail: String::new(),
        team_score: None,
        mode: None,
        standings: Vec::new(),
    })
}

impl Live {
    pub(super) fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let recorder = Recorder::start(Numbered {
            folder: folder.path().into(),
            games: 0,
        });
        Self {
            state: State::new("Ada".into(), Vec::new()),
            tap: recorder.tap(),
            recorder,
            now: Instant::now(),
            seen: Vec::new(),
            folder,
        }
    }

    pub(super) fn receive(&mut self, message: ServerMessage) {
        let views = self.state.snapshots;
        self.state.apply(message, self.now).unwrap();
        self.tap.observe(&self.state, self.now);
        if self.state.snapshots > views {
            self.seen.push(showing(&self.state));
        }
    }

    pub(super) fn receive_payload(&mut self, payload: &impl Tagged) {
        self.receive(ServerMessage::Game(Payload::of(payload)));
    }

    pub(super) fn enter(&mut self, game: GameKind, phase: Phase) {
        let seats = ["Ada", "Bo"].map(SeatView::of_person);
        let room = RoomView {
            code: "KTPW".into(),
            spectator_names: vec!["Eve".into()],
            phase,
            ..RoomView::playing(game.into(), seats.into())
        };
        self.receive(ServerMessage::Room(room.into()));
    }

    /// Sends a crowded match's setup and so many snapshots, which come unevenly.
    pub(super) fn play_match(&mut self, game: &mut BenchMatch, snapshots: u32) {
        self.receive_payload(&game.game().setup());
        let mut encoder = Encoder::new(0, game.game().snapshot(Seat(0), &[]));
        for number in 1..=snapshots {
            game.reinforce(6);
            let mut events = Vec::new();
            for _ in 0..3 {
                events.extend_from_slice(game.step());
            }
            let forces = game.game().forces(&events);
            encoder.advance(number, game.game().snapshot(Seat(0), &events), forces);
            self.now += Duration::from_millis(u64::from(number % 5) * 30);
            let frame = if number == 1 {
                encoder.keyframe()
            } else {
                encoder.delta()
            };
            self.receive_payload(&frame);
        }
    }

    /// Sends a table's first update and up to so many more, at the pace of a slow player.
    pub(super) fn play_table<T: Table>(&mut self, moves: u32) {
        let dealing = Dealing {
            seats: 2,
            round: 0,
            seed: 3,
        };
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut events = Vec::new();
        let mut table = T::start(Choices::default(), dealing, &mut |event| events.push(event));
        for number in 0..=moves {
            self.now += Duration::from_millis(700);
            self.receive_payload(&Update {
                number,
                first: number == 0,
                events: events.drain(..).map(|event| Payload::of(&event)).collect(),
                view: table.view(Some(Seat(0))).to_payload(),
                waiting_for: table.waiting_for(),
                timer: None,
                idle: false,
                stood_in: Vec::new(),
                ranked: true,
            });

            let emit = &mut |event| events.push(event);
            match table.waiting_for() {
                Some(seat) => {
                    let action = T::Bot::ALL[0].choose(&table.view(Some(seat)), &mut rng);
                    table.act(seat, action.unwrap(), emit).unwrap();
                }
                None => table.elapse(table.deadline().unwrap_or_default(), emit),
            }
        }
    }

    /// Ends the recording, and returns each game's file.
    pub(super) fn files(&self) -> Vec<Vec<u8>> {
        self.recorder.finish();
        assert_eq!(self.recorder.take_problem(), None);
        let read = |number: usize| std::fs::read(self.folder.path().join(number.to_string())).ok();
        (1..).map_while(read).collect()
    }

    pub(super) fn reels(&self) -> Vec<Arc<Reel>> {
        let open = |file| Arc::new(Reel::from_bytes(file).unwrap());
        self.files().into_iter().map(open).collect()
    }
}

pub(super) fn crowded_match() -> BenchMatch {
    let mut game = BenchMatch::new(Arc::new(Campaign::built_in().unwrap()), 2);
    game.reinforce(300);
    game
}

/// Returns a match of so many snapshots that has been won. A recorder's queue holds all of them.
pub(super) fn won_match(snapshots: u32) -> Live {
    let mut live = Live::new();
    live.enter(survivor::GAME, Phase::Playing);
    live.play_match(&mut crowded_match(), snapshots);
    live.enter(survivor::GAME, won());
    live
}
