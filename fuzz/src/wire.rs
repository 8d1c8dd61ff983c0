//! Messages either way, and a client that believes all that its server says.

use std::time::{Duration, Instant};

use hordehall_link::State;
use hordehall_link::survivor::Play;
use hordehall_shared::games::Seat;
use hordehall_shared::names::{ChatText, PlayerName, RoomCode};
use hordehall_shared::protocol::{
    Access, ClientMessage, Payload, Phase, Reassembly, RoomView, SeatView, ServerMessage, wire,
};
use hordehall_shared::survivor::messages::{Follow, Inputs, Roam, Setup};
use hordehall_shared::survivor::snapshot::Encoder;
use hordehall_shared::survivor::{self, Input, autopilot};
use hordehall_shared::table::messages::{Act, Update};
use hordehall_shared::{chess, greed, uno};

pub(crate) fn message(bytes: &[u8]) {
    let from_server = match Reassembly::default().accept(bytes) {
        Ok(Some(ServerMessage::Game(payload))) => Some(payload),
        _ => None,
    };
    let from_client = match wire::decode(bytes) {
        Ok(ClientMessage::Game(payload)) => Some(payload),
        Ok(
            ClientMessage::Say { text }
            | ClientMessage::Hello { name: text, .. }
            | ClientMessage::JoinRoom { code: text, .. },
        ) => {
            let _ = (
                text.parse::<PlayerName>(),
                text.parse::<ChatText>(),
                text.parse::<RoomCode>(),
            );
            None
        }
        _ => None,
    };
    for payload in from_server.into_iter().chain(from_client) {
        let _ = (
            payload.read::<Inputs>(),
            payload.read::<Follow>(),
            payload.read::<Roam>(),
            payload.read::<Setup>(),
        );
        let inner = [
            payload.read::<Act>().map(|act| act.action),
            payload.read::<Update>().map(|update| update.view),
        ];
        for inner in inner.into_iter().flatten() {
            let _ = (
                inner.read::<chess::Action>(),
                inner.read::<chess::View>().map(|view| view.line()),
                inner.read::<uno::Action>(),
                inner.read::<uno::View>(),
                inner.read::<greed::Action>(),
                inner.read::<greed::View>(),
            );
        }
    }
}

/// Those that the test of the wire's bytes holds, which is every message.
pub(crate) fn message_seeds() -> Vec<Vec<u8>> {
    let lines = include_str!("../../shared/tests/wire_bytes.txt")
        .lines()
        .filter(|line| !line.starts_with('#'));
    let unhex = |hex: &str| {
        (0..hex.len() / 2)
            .filter_map(|nth| u8::from_str_radix(&hex[2 * nth..][..2], 16).ok())
            .collect()
    };
    let bare = lines.filter_map(|line| Some(unhex(line.split_once(' ')?.1)));
    // A game's messages are listed without the envelope of either direction.
    let enveloped = |bytes: Vec<u8>| {
        let payload = wire::decode::<Payload>(&bytes).ok();
        let both = payload.map(|payload| {
            [
                wire::encode(&ClientMessage::Game(payload.clone())),
                wire::encode(&ServerMessage::Game(payload)),
            ]
        });
        both.into_iter().flatten().chain([bytes])
    };
    bare.flat_map(enveloped).collect()
}

/// A run of messages, each after its length in two bytes. After each the client predicts, blends and steers.
pub(crate) fn conversation(mut bytes: &[u8]) {
    let mut state = State::new("Ada".into(), Vec::new());
    let mut play = Play::default();
    let mut now = Instant::now();
    while let Some((length, rest)) = bytes.split_first_chunk() {
        let (message, rest) = rest.split_at(rest.len().min(u16::from_le_bytes(*length).into()));
        bytes = rest;
        now += Duration::from_millis(50);
        if wire::decode(message)
            .and_then(|message| state.apply(message, now))
            .is_err()
        {
            return;
        }
        let latest = state
            .survivor
            .as_ref()
            .and_then(|feed| Some((feed.setup(), feed.latest()?)));
        let input = latest.map_or(Input::IDLE, |(setup, latest)| {
            autopilot::steer(setup, latest, Seat(0))
        });
        play.advance(
            &state,
            now,
            Input {
                x: Input::FULL,
                ..input
            },
        );
        if let Some(scene) = play.scene(&state) {
            let _ = (
                scene.map().is_ground(scene.camera.tile()),
                scene.latest.score(),
            );
        }
    }
}

pub(crate) fn conversation_seeds() -> Vec<Vec<u8>> {
    let mut game = crate::saves::busy_match();
    let room = RoomView {
        code: "KTPW".into(),
        game: survivor::GAME.into(),
        phase: Phase::Playing,
        owner: Some(Seat(0)),
        seats: vec![SeatView {
            holder: Some("Ada".into()),
            present: true,
            bot: None,
            role: None,
        }],
        free_seats: 0,
        spectator_names: Vec::new(),
        spectators: 0,
        options: Vec::new(),
        bots: Vec::new(),
        roles: Vec::new(),
        owner_may_pause: true,
        owner_may_give: true,
        access: Access::default(),
        recovered: false,
        countdown: None,
        unsaved: false,
        stalled: false,
    };
    // Without its words, which would take most of the changes and matter least.
    let mut setup = Setup {
        hero_kinds: Vec::new(),
        enemy_kinds: Vec::new(),
        pickup_kinds: Vec::new(),
        upgrades: Vec::new(),
        ..game.setup()
    };
    setup.levels[0].heralds.clear();
    let mut encoder = Encoder::new(0, game.snapshot(Seat(0), &[]));
    let mut payloads = vec![Payload::of(&setup), Payload::of(&encoder.keyframe())];
    for number in 1..4 {
        for _ in 0..3 {
            game.step(&[]);
        }
        encoder.advance(number, game.snapshot(Seat(0), game.events()));
        payloads.push(Payload::of(&encoder.delta()));
    }
    let messages = [ServerMessage::Room(room.into())]
        .into_iter()
        .chain(payloads.into_iter().map(ServerMessage::Game));
    let framed = |bytes: Vec<u8>| (bytes.len() as u16).to_le_bytes().into_iter().chain(bytes);
    vec![
        messages
            .flat_map(|message| framed(wire::encode(&message)))
            .collect(),
    ]
}
