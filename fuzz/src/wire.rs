//! The `message` target decodes its input as one message from the server, and as one from a client.

use hordehall_shared::names::{ChatText, PlayerName, RoomCode};
use hordehall_shared::protocol::{ClientMessage, Payload, Reassembly, ServerMessage, wire};
use hordehall_shared::survivor::messages::{Follow, Inputs, Moment, Roam, Setup};
use hordehall_shared::table::TableView;
use hordehall_shared::table::messages::{Act, Update};
use hordehall_shared::{chess, greed, uno};

/// The test of the wire's bytes keeps a sample of every message here, as a name and then hex.
const SAMPLES: &str = include_str!("../../shared/tests/wire_bytes.txt");

pub(crate) fn run(bytes: &[u8]) {
    match Reassembly::default().accept(bytes) {
        Ok(Some(ServerMessage::Game(payload))) => read_game_message(&payload),
        Ok(Some(ServerMessage::SlotPicture {
            picture: Some(picture),
            ..
        })) => {
            let _ = picture.read::<Moment>();
            read_action_or_view(&picture);
        }
        _ => {}
    }

    match wire::decode(bytes) {
        Ok(ClientMessage::Game(payload)) => read_game_message(&payload),
        Ok(ClientMessage::Say { text }) => parse_text(&text),
        Ok(ClientMessage::Hello { name, .. }) => parse_text(&name),
        Ok(ClientMessage::JoinRoom { code, .. } | ClientMessage::JoinParty { code }) => {
            parse_text(&code);
        }
        _ => {}
    }
}

fn parse_text(text: &str) {
    let _ = text.parse::<PlayerName>();
    let _ = text.parse::<ChatText>();
    let _ = text.parse::<RoomCode>();
}

fn read_game_message(payload: &Payload) {
    let _ = payload.read::<Inputs>();
    let _ = payload.read::<Follow>();
    let _ = payload.read::<Roam>();
    let _ = payload.read::<Setup>();
    if let Ok(act) = payload.read::<Act>() {
        read_action_or_view(&act.action);
    }
    if let Ok(update) = payload.read::<Update>() {
        read_action_or_view(&update.view);
    }
}

fn read_action_or_view(payload: &Payload) {
    let _ = payload.read::<chess::Action>();
    if let Ok(view) = chess::View::from_payload(payload) {
        let _ = view.line();
    }
    let _ = payload.read::<uno::Action>();
    let _ = uno::View::from_payload(payload);
    let _ = payload.read::<greed::Action>();
    let _ = greed::View::from_payload(payload);
}

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for line in SAMPLES.lines().filter(|line| !line.starts_with('#')) {
        let Some((_name, hex)) = line.split_once(' ') else {
            continue;
        };
        let bytes = from_hex(hex);
        // A game's messages are listed without the envelope of either direction.
        if let Ok(payload) = wire::decode::<Payload>(&bytes) {
            seeds.push(wire::encode(&ClientMessage::Game(payload.clone())));
            seeds.push(wire::encode(&ServerMessage::Game(payload)));
        }
        seeds.push(bytes);
    }
    seeds
}

fn from_hex(hex: &str) -> Vec<u8> {
    let pairs = (0..hex.len() / 2).map(|index| &hex[2 * index..][..2]);
    pairs
        .filter_map(|pair| u8::from_str_radix(pair, 16).ok())
        .collect()
}
