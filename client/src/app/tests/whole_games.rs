//! Whole games go through their screens, so that a state which comes only once is drawn too.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::chess::Chess;
use hordehall_shared::games::{Opening, Seat};
use hordehall_shared::greed::Greed;
use hordehall_shared::protocol::{Choices, Payload, Phase, SeatView};
use hordehall_shared::survivor::snapshot::Encoder;
use hordehall_shared::survivor::{Campaign, Command, Match, Picking};
use hordehall_shared::table::messages::Update;
use hordehall_shared::table::{Bot, Table, TableView};
use hordehall_shared::uno::Uno;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::super::cinema::viewer_of;
use super::super::games::FEATURED;
use super::Visit;
use super::rig::Rig;
use crate::input::KeyCode;

/// Returns a visit to a room of `seats` people, in which we have the first seat.
fn seated(mut visit: Visit, seats: usize) -> Visit {
    let friends = (1..seats).map(|seat| SeatView::of_person(&format!("Friend {seat}")));
    visit.state.room.as_mut().unwrap().seats.extend(friends);
    visit
}

/// Has bots play a game, and draws each event of it. Returns the table as it ends.
fn show_table<T: Table>(seats: usize, chosen: &[(&str, &str)], seed: u64) -> T {
    let mut options = T::options(Choices::default());
    for (id, choice) in chosen {
        let option = options.iter_mut().find(|option| option.label.id == *id);
        option.unwrap().chosen = choice.to_string();
    }
    let opening = Opening {
        seats,
        round: 0,
        seed,
    };
    let mut events = Vec::new();
    let mut table = T::start(Choices(&options), opening, &mut |event| events.push(event));
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut rig = Rig::new();
    let mut visit = seated(Visit::in_room(T::GAME, Phase::Playing), seats);

    for number in 0.. {
        let update = Update {
            number,
            first: number == 0,
            events: events.iter().map(Payload::of).collect(),
            view: table.view(Some(Seat(0))).to_payload(),
            waiting_for: table.waiting_for(),
            timer: None,
            idle: false,
            stood_in: Vec::new(),
            ranked: true,
        };
        visit.receive(&rig, &update);
        visit.frame(&mut rig);
        for event in events.drain(..) {
            rig.now += T::showing_time(&event);
            visit.frame(&mut rig);
        }
        assert!(number == 0 || rig.find("Ada").is_some());

        let mut emit = |event| events.push(event);
        if table.finish().is_some() {
            break;
        } else if let Some(seat) = table.waiting_for() {
            let action = T::Bot::ALL[0].choose(&table.view(Some(seat)), &mut rng);
            table.act(seat, action.unwrap(), &mut emit).unwrap();
        } else {
            table.elapse(table.deadline().unwrap(), &mut emit);
        }
    }
    table
}

#[test]
fn uno_is_drawn_until_our_hand_is_empty() {
    let house_rules = [
        ("length", "200-points"),
        ("stacking", "on"),
        ("draw-until-playable", "on"),
        ("seven-zero", "on"),
    ];
    show_table::<Uno>(10, &house_rules, 1);
    show_table::<Uno>(4, &[("rules", "classroom"), ("length", "3")], 1);

    let mut duels = (1..20).map(|seed| show_table::<Uno>(2, &[("length", "1")], seed));
    assert!(duels.any(|table| table.view(Some(Seat(0))).hand.is_empty()));
}

#[test]
fn greed_and_chess_are_drawn_to_their_ends() {
    show_table::<Greed>(8, &[("rules", "farkle"), ("target", "2000")], 1);
    show_table::<Greed>(2, &[], 1);
    show_table::<Chess>(2, &[], 1);
}

#[test]
fn a_campaign_is_drawn_through_its_camps_to_its_end() {
    let mut game = Match::new(Arc::new(Campaign::built_in().unwrap()), 1);
    for (seat, hero) in Seat::all().zip(["wizard", "knight"]) {
        game.add_hero(hero);
        game.set_autopilot(seat, true);
        game.command(seat, Command::SetPicking(Picking::Auto));
    }
    let mut rig = Rig::new();
    let mut visit = seated(Visit::in_room(FEATURED, Phase::Playing), 2);

    let mut level = None;
    let mut has_seen_camp = false;
    let mut events = Vec::new();
    while game.verdict().is_none() {
        game.step(&[]);
        events.extend_from_slice(game.events());
        if level.replace(game.level()) != Some(game.level()) {
            visit.receive(&rig, &game.setup());
        }
        let tick = game.tick().0;
        if tick.is_multiple_of(30) || game.is_in_camp() || game.verdict().is_some() {
            let keyframe = Encoder::new(tick, game.snapshot(Seat(0), &events)).keyframe();
            events.clear();
            visit.receive(&rig, &keyframe);
            rig.now += Duration::from_millis(500);
            visit.frame(&mut rig);
            has_seen_camp |= rig.find("Ready").is_some();
        }
    }
    assert!(has_seen_camp);
}

#[test]
fn a_replay_of_each_game_says_how_it_ended_beside_its_controls() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/replays/format-1");
    for (file, ending) in [
        ("greed", "Agreed #2 wins!"),
        ("uno", "Auno wins!"),
        ("chess", "Achess wins!"),
        ("team", "The replay ends here"),
    ] {
        let mut viewer = viewer_of(&folder.join(file).with_extension("hhreplay")).unwrap();
        let mut rig = Rig::new();
        rig.frame(|frame| viewer.show(frame).unwrap());
        rig.keyboard.press(KeyCode::End);
        for _ in 0..5 {
            rig.frame(|frame| viewer.show(frame).unwrap());
            rig.now += Duration::from_secs(2);
        }
        let ending = rig.find(ending).unwrap();
        let play = rig.find("Play").unwrap();
        assert!((ending.y - play.y).abs() < 70.0, "{file}");
    }
}
