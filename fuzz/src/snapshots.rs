//! The `snapshot` target is a client that believes all that its server says.
//!
//! Its input is a run of messages, each after its length in two bytes. After each message the
//! client steers, predicts and interpolates, as it would for a frame.

use std::time::{Duration, Instant};

use hordehall_link::State;
use hordehall_link::survivor::Play;
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{Payload, RoomView, SeatView, ServerMessage, wire};
use hordehall_shared::survivor::messages::Setup;
use hordehall_shared::survivor::snapshot::Encoder;
use hordehall_shared::survivor::time::STEPS_PER_SNAPSHOT;
use hordehall_shared::survivor::{self, Input, Match, autopilot};

use crate::samples::busy_match;

const TIME_BETWEEN_MESSAGES: Duration = Duration::from_millis(50);

pub(crate) fn run(mut bytes: &[u8]) {
    let mut state = State::new("Ada".into(), Vec::new());
    let mut play = Play::default();
    let mut now = Instant::now();
    while let Some((encoded, rest)) = split_message(bytes) {
        bytes = rest;
        now += TIME_BETWEEN_MESSAGES;
        let applied = wire::decode(encoded).and_then(|message| state.apply(message, now));
        if applied.is_err() {
            return;
        }
        play_frame(&mut play, &state, now);
    }
}

/// Returns the first message and what follows it. The last message may be cut short.
fn split_message(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    let length = usize::from(u16::from_le_bytes(*length));
    Some(rest.split_at(length.min(rest.len())))
}

pub(crate) fn play_frame(play: &mut Play, state: &State, now: Instant) {
    let mut input = Input::IDLE;
    if let Some(feed) = &state.survivor
        && let Some(latest) = feed.latest()
    {
        input = autopilot::steer(feed.setup(), latest, Seat(0));
    }
    // The hero always walks, so that there is a move to predict.
    input.x = Input::FULL;
    play.advance(state, now, input);

    if let Some(scene) = play.scene(state) {
        let _ = scene.map().is_ground(scene.camera.tile());
        let _ = scene.latest.score();
    }
}

/// The one seed is a room, its setup, a keyframe and three deltas.
pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let mut game = busy_match();
    let setup = setup_without_text(&game);
    let mut encoder = Encoder::new(0, game.snapshot(Seat(0), &[]));
    let mut messages = vec![
        ServerMessage::Room(playing_room().into()),
        ServerMessage::Game(Payload::of(&setup)),
        ServerMessage::Game(Payload::of(&encoder.keyframe())),
    ];
    for number in 1..=3 {
        for _ in 0..STEPS_PER_SNAPSHOT {
            game.step(&[]);
        }
        let snapshot = game.snapshot(Seat(0), game.events());
        encoder.advance(number, snapshot, game.forces(game.events()));
        messages.push(ServerMessage::Game(Payload::of(&encoder.delta())));
    }

    let mut seed = Vec::new();
    for message in &messages {
        let encoded = wire::encode(message);
        seed.extend((encoded.len() as u16).to_le_bytes());
        seed.extend(encoded);
    }
    vec![seed]
}

/// The text is left out because it would take most of the fuzzer's changes, and matters least.
pub(crate) fn setup_without_text(game: &Match) -> Setup {
    let mut setup = game.setup();
    setup.hero_kinds.clear();
    setup.enemy_kinds.clear();
    setup.pickup_kinds.clear();
    setup.upgrades.clear();
    setup.attacks.clear();
    setup.objectives.clear();
    setup.twists.clear();
    setup
}

pub(crate) fn playing_room() -> RoomView {
    RoomView::playing(survivor::GAME.into(), vec![SeatView::of_person("Ada")])
}
