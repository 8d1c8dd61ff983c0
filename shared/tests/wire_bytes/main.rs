//! The bytes of every message. A released line of `wire_bytes.txt` never changes: if this test
//! fails on one, old clients would misread the message. A new message adds a line.

#![cfg(test)]

use std::collections::BTreeMap;
use std::fmt::Debug;

use hordehall_shared::games::{GameKind, Seat};
use hordehall_shared::map::Map;
use hordehall_shared::protocol::*;
use hordehall_shared::survivor::messages::*;
use hordehall_shared::survivor::snapshot::*;
use hordehall_shared::survivor::space::Point;
use hordehall_shared::survivor::time::Tick;
use hordehall_shared::survivor::{Input, Pick};
use hordehall_shared::table::messages::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Default)]
struct Samples(BTreeMap<String, String>);

impl Samples {
    fn add<T: Serialize + DeserializeOwned + PartialEq + Debug>(&mut self, name: &str, value: &T) {
        let bytes = wire::encode(value);
        assert_eq!(&wire::decode::<T>(&bytes).unwrap(), value);
        assert!(
            self.0.insert(name.into(), hex::encode(bytes)).is_none(),
            "two samples are called {name}"
        );
    }

    /// Also checks that `messages` has every variant in order, up to the one for unknown messages.
    fn add_all<T: Serialize + DeserializeOwned + PartialEq + Debug>(
        &mut self,
        side: &str,
        messages: &[T],
        unknown: T,
    ) {
        for (message, variant) in messages.iter().chain([&unknown]).zip(0..) {
            assert_eq!(
                wire::encode(message)[0],
                variant,
                "a sample is missing before {message:?}"
            );
        }
        assert_eq!(wire::decode::<T>(&[200, 1, 2]).unwrap(), unknown);
        for message in messages {
            let name: String = format!("{message:?}")
                .chars()
                .take_while(char::is_ascii_alphabetic)
                .collect();
            self.add(&format!("{side}.{name}"), message);
        }
    }

    /// Every variant of an enum, in one line.
    fn add_payloads(&mut self, name: &str, values: &[impl Tagged]) {
        self.add(name, &values.iter().map(Payload::of).collect::<Vec<_>>());
    }

    fn add_payload(&mut self, name: &str, value: &impl Tagged) {
        self.add(name, &Payload::of(value));
    }
}

fn text(text: &str) -> String {
    text.into()
}

const ACCESS: hordehall_shared::protocol::Access = hordehall_shared::protocol::Access {
    private: true,
    no_spectators: false,
};

fn client_messages(samples: &mut Samples) {
    use ClientMessage::*;
    let messages = [
        Hello {
            revision: 1,
            name: text("Zoë"),
            public_key: [2; 32],
            signature: [3; 64],
            password: Some([7; 32]),
        },
        Ping(300),
        CreateRoom {
            game: text("survivor"),
        },
        JoinRoom {
            code: text("KTPW"),
            watch: true,
        },
        LeaveRoom,
        TakeSeat,
        Choose {
            option: text("map"),
            choice: text("campaign"),
        },
        Start,
        Pause,
        Gather {
            game: text("survivor"),
        },
        GiveSeat {
            seat: Seat(2),
            to: text("Bo"),
        },
        Game(Payload {
            tag: 300,
            bytes: vec![1, 2],
        }),
        ListSlots,
        Save {
            slot: text("a"),
            overwrite: true,
        },
        Load { slot: text("a") },
        RenameSlot {
            from: text("a"),
            to: text("b"),
        },
        DeleteSlot { slot: text("a") },
        AddBot { kind: text("best") },
        RemoveBot { seat: Seat(2) },
        AskVitals,
        Prefer {
            role: text("knight"),
        },
        Say { text: text("hi") },
        ListBoards,
        CreatePrivateRoom { game: text("uno") },
        SetAccess(ACCESS),
        Kick { name: text("Bo") },
        WatchMaps,
        ListRecords,
        SentHere,
    ];
    samples.add_all("client", &messages, Unknown);
}

fn server_messages(samples: &mut Samples) {
    use ServerMessage::*;
    let game = Label::from(GameKind::Survivor);
    let outcome = Outcome {
        verdict: Label::new("won", "Yes"),
        detail: text("d"),
        team_score: Some(500),
        mode: Some(Label::new("m", "M")),
        standings: vec![Standing {
            seat: Seat(1),
            name: text("Bo"),
            score: 400,
            note: text("n"),
            role: Some(Label::new("r", "R")),
            figures: vec![(Label::new("f", "F"), 300)],
        }],
    };
    let room = RoomView {
        code: text("KTPW"),
        game: game.clone(),
        phase: Phase::Finished(outcome),
        owner: Some(Seat(1)),
        seats: vec![
            SeatView {
                holder: None,
                present: false,
                bot: Some(Label::new("b", "B")),
                role: None,
            },
            SeatView {
                holder: Some(text("Bo")),
                present: true,
                bot: None,
                role: Some(text("r")),
            },
        ],
        free_seats: 15,
        spectator_names: vec![text("Eve")],
        spectators: 300,
        bots: vec![Label::new("b", "B")],
        roles: vec![Role {
            label: Label::new("r", "R"),
            blurb: text("b"),
        }],
        owner_may_pause: true,
        owner_may_give: false,
        access: ACCESS,
        recovered: true,
        countdown: Some(3),
        unsaved: false,
        stalled: false,
        options: vec![RoomOption {
            takes_text: true,
            label: Label::new("o", "O"),
            choices: vec![Label::new("c", "C")],
            chosen: text("c"),
        }],
    };
    let code = text("KTPW");
    let players = vec![text("Bo")];
    let summary = RoomSummary {
        code,
        game: game.clone(),
        status: text("s"),
        players: players.clone(),
        free_seats: 15,
        spectators: 3,
        kept_for_you: true,
        access: ACCESS,
    };
    let slot = SlotSummary {
        name: text("a"),
        game: game.clone(),
        level: text("l"),
        seconds_played: 61,
        players,
        saved_at: 1 << 31,
        automatic: true,
    };
    let messages = [
        Challenge {
            revision: 1,
            nonce: [4; 32],
        },
        Welcome {
            name: text("Zoë"),
            games: vec![game.clone()],
        },
        Pong(300),
        Refused(Reason::SLOT_EXISTS.because("r")),
        Farewell(Reason::NAME_TAKEN.because("f")),
        Piece {
            last: true,
            bytes: vec![5, 6],
        },
        Rooms(vec![summary]),
        Room(room.into()),
        LeftRoom,
        Game(Payload {
            tag: 300,
            bytes: vec![1, 2],
        }),
        Slots(vec![slot]),
        Saved {
            slot: text("a"),
            tick: 7200,
        },
        Vitals(hordehall_shared::protocol::Vitals {
            cpu_ms: 1,
            resident_bytes: 300,
            connections: 2,
            rooms: 3,
        }),
        Said(ChatLine {
            name: text("Bo"),
            seat: Some(Seat(1)),
            text: text("hi"),
        }),
        Boards(vec![Board {
            game,
            mode: Label::new("m", "M"),
            team_size: 1,
            rows: vec![BoardRow {
                names: vec![text("Bo")],
                score: 400,
                note: text("n"),
                loaded: true,
            }],
        }]),
        Announcement(text("hi")),
        Maps(vec![MapCard {
            label: Label::new("map:pond", "Pond"),
            levels: 1,
            size: [200, 100],
            thumbnail: Map::parse(
                "wrap = no\nspawn = 0, 0\n[legend]\n. = grass\n~ = water\n[grid]\n.~",
                "Pond",
            )
            .unwrap()
            .map,
        }]),
        Records(vec![Record {
            game: Label::new("chess", "Chess"),
            rating: 1216,
            change: -3,
            beaten: vec![text("level1")],
        }]),
        Nodes(vec![text("a:1")]),
        GoTo {
            address: Some(text("a:1")),
            handled: 2,
        },
    ];
    samples.add_all("server", &messages, Unknown);
    samples.add(
        "server.phases",
        &[Phase::Gathering, Phase::Playing, Phase::Paused],
    );
}

fn survivor_payloads(samples: &mut Samples) {
    let map = Map::parse(
        "wrap=yes\nspawn=1,0\n[legend]\n~=water\n.=grass\n[grid]\n~..",
        "m",
    )
    .unwrap()
    .map;
    let setup = Setup {
        view: [960, 540],
        hero_radius: 1792,
        revival_reach: 40,
        hero_kinds: vec![Label::new("knight", "Knight")],
        enemy_kinds: vec![EnemySetup {
            label: Label::new("bat", "Bat"),
            elite: true,
        }],
        pickup_kinds: vec![Label::new("heart", "Health")],
        upgrades: vec![Upgrade {
            label: Label::new("u", "U"),
            is_weapon: true,
            cards: vec![Card {
                name: text("c"),
                note: text("n"),
                changes: vec![text("1")],
            }],
        }],
        levels: vec![LevelSetup {
            map,
            steps: 7200,
            endless: false,
            heralds: vec![(60, text("h"))],
        }],
    };
    samples.add_payload("survivor.Setup", &setup);
    samples.add_payload(
        "survivor.Inputs",
        &Inputs {
            first: 9,
            inputs: vec![Input {
                x: -127,
                y: 5,
                attack: true,
                pick: Some(Pick {
                    after: 300,
                    card: 2,
                }),
            }],
        },
    );
    samples.add_payload("survivor.Ack", &Ack(300));
    samples.add_payload("survivor.Follow", &Follow(Seat(3)));

    samples.add_payload("survivor.Roam", &Roam(Point::new(-1, 300)));

    let at = Pixel { x: -7, y: 300 };
    let from = Pixel { x: 20, y: 280 };
    let enemy = |id, x, health| EnemyView {
        id,
        kind: 1,
        at: Point::from_pixels(x, 8),
        health,
    };
    let hero = HeroView {
        at: Point::new(-1000, 2000),
        health: 90,
        present: true,
        shielded: false,
        shot_rank: 2,
        attack_targets: 3,
        attack_cooldown: 44,
        score: 500,
        kills: 6,
        revival_percent: 7,
    };
    let snapshot = Snapshot {
        status: Status {
            tick: Tick(7203),
            level: 1,
            level_step: 3,
            camera: Seat(0),
            roaming: Some(Point::new(9, -9)),
            level_ups: 4,
            experience: 200,
        },
        heroes: vec![hero],
        builds: vec![Build {
            kind: 1,
            max_health: 130,
            speed: 512,
            attack_cooldown: 600,
            ranks: vec![0, 2],
            offer: vec![1],
            picks: 3,
            rings: vec![Ring {
                weapon: 1,
                blades: 2,
                radius: 52,
            }],
        }],
        gems: vec![GemView { at, size: 2 }],
        zones: vec![ZoneView {
            cause: Cause::BOMB,
            at,
            from,
            radius: 44,
            steps: 30,
            steps_left: 20,
        }],
        bosses: vec![BossView {
            kind: 9,
            at,
            health: 300,
            max_health: 400,
        }],
        receipts: vec![Receipt {
            applied: 9,
            queued: 2,
        }],
        pulse: Pulse {
            steps: 300,
            late_steps: 2,
            slowed: true,
            waiting: false,
            enemies: 9,
            taken_at_ms: 70_000,
        },
        enemies: vec![enemy(1, 10, 30), enemy(2, 20, 30)],
        shots: vec![ShotView {
            hero: Some(Seat(0)),
            weapon: Some(1),
            at: at.into(),
            velocity: Point::new(5, -6),
        }],
        pickups: vec![PickupView {
            kind: 2,
            at,
            steps_left: 77,
        }],
        effects: Effects {
            deaths: vec![Death {
                at,
                kind: 1,
                damage: 12,
            }],
            blasts: vec![Blast {
                cause: Cause::SPARK,
                at,
                from,
                radius: 5,
            }],
            collections: vec![Collection {
                at,
                kind: 2,
                by: Seat(0),
            }],
        },
    };
    let mut encoder = Encoder::new(5, snapshot.clone());
    samples.add_payload("survivor.Frame.key", &encoder.keyframe());
    encoder.advance(
        6,
        Snapshot {
            enemies: vec![enemy(2, 18, 20), enemy(3, 40, 30)],
            ..snapshot
        },
    );
    samples.add_payload("survivor.Frame.delta", &encoder.delta());
}

fn table_payloads(samples: &mut Samples) {
    let seat = Seat(2);
    let inner = Payload {
        tag: 7,
        bytes: vec![8],
    };
    let update = Update {
        number: 300,
        first: true,
        events: vec![inner.clone()],
        view: inner.clone(),
        waiting_for: Some(seat),
        timer: Some(Timer {
            left: 900,
            allowed: 10_000,
        }),
        idle: false,
        stood_in: vec![Seat(1)],
        ranked: true,
    };
    samples.add_payload("table.Update", &update);
    samples.add_payload(
        "table.Act",
        &Act {
            answers: 300,
            action: inner,
        },
    );
    samples.add_payload("table.StandIn", &StandIn(seat));
    samples.add_payload("table.TakeBack", &TakeBack);
    let events = [
        SeatEvent::BotTookOver(seat),
        SeatEvent::CameBack(seat),
        SeatEvent::RanOutOfTime(seat),
    ];
    samples.add_payloads("table.SeatEvent", &events);
}

fn greed_payloads(samples: &mut Samples) {
    use hordehall_shared::greed::{Action, Event::*, View};
    let seat = Seat(2);
    let roll = vec![1, 5, 6].try_into().unwrap();
    samples.add_payloads("greed.Action", &[Action::Roll, Action::Bank]);
    let view = View {
        viewer: Some(seat),
        totals: vec![0, 350],
        first: Seat(1),
        turn: Some(Seat(0)),
        rolls: vec![roll],
    };
    samples.add_payload("greed.View", &view);
    let events = [
        Rolled { seat, roll },
        Bust {
            seat,
            lost: 50,
            too_low: true,
        },
        Banked {
            seat,
            points: 100,
            total: 400,
        },
        LastRound { seat },
    ];
    samples.add_payloads("greed.Event", &events);
}

fn uno_payloads(samples: &mut Samples) {
    use hordehall_shared::uno::{
        Action::*, Card, Clues, Colour, Event::*, Length, Player, RuleSet, Rules, Stage, View,
    };
    let hand = ["R5", "YS", "GR", "B+2", "W", "W4"].map(|card| card.parse::<Card>().unwrap());
    let seat = Seat(2);
    let by = Seat(3);
    let card = hand[0];
    let colour = Colour::Green;
    samples.add_payloads(
        "uno.Action",
        &[
            Play(card),
            Name(colour),
            Draw,
            Keep,
            Challenge,
            CallUno,
            Catch,
            PlayAt(3),
        ],
    );
    let events = [
        Dealt { hand: 1, top: card },
        Played { seat, card },
        Named { seat, colour },
        Drew { seat, count: 4 },
        Kept { seat },
        Skipped { seat },
        Reversed,
        Reshuffled,
        Challenged {
            by,
            accused: seat,
            guilty: true,
        },
        CalledUno { seat },
        Caught { by, seat },
        WentOut { seat, points: 77 },
        RanOutOfCards,
    ];
    samples.add_payloads("uno.Event", &events);
    let view = View {
        viewer: Some(seat),
        rules: Rules {
            set: RuleSet::Standard,
            length: Length::ToPoints(500),
            stacking: true,
            draw_until_playable: false,
        },
        hand_number: 4,
        hand: hand.into(),
        legal: vec![Draw],
        players: vec![Player {
            cards: 7,
            total: 90,
            called_uno: true,
            clues: Clues {
                named: Some(colour),
                ruled_out: [0, 1, 2, 3],
            },
        }],
        top: card,
        discards: vec![Card::WILD],
        cards_to_draw: 60,
        colour: Some(colour),
        clockwise: false,
        turn: by,
        stage: Stage::Over {
            winner: Some(seat),
            hands: vec![vec![card]],
        },
        owed: 6,
        exposed: Some(Seat(1)),
    };
    samples.add_payload("uno.View", &view);
    samples.add(
        "uno.others",
        &(
            Rules::single_hand(RuleSet::Classroom),
            [Stage::Choosing, Stage::Deciding, Stage::Naming],
        ),
    );
}

fn chess_payloads(samples: &mut Samples) {
    use hordehall_shared::chess::{Action::*, Clocks, Ending, Event::*, Reason::*, View};
    let seat = Seat(1);
    let played = "a7a8q".parse().unwrap();
    let ending = Ending {
        reason: Time,
        for_white: true,
    };
    samples.add_payloads(
        "chess.Action",
        &[Move(played), Resign, OfferDraw, AcceptDraw, DeclineDraw],
    );
    let events = [
        Moved {
            seat,
            san: text("a8=Q"),
        },
        OfferedDraw { seat },
        DeclinedDraw { seat },
        Ended(ending),
    ];
    samples.add_payloads("chess.Event", &events);
    let view = View {
        viewer: Some(seat),
        white: Seat(0),
        start: text("8/P6k/8/8/8/8/8/K7 w - - 0 1"),
        moves: vec![played],
        clocks: Some(Clocks {
            at_first: 60_000,
            increment: 1000,
            left: [0, 500],
        }),
        offer: Some(seat),
        may_offer: true,
        ending: Some(ending),
    };
    samples.add_payload("chess.View", &view);
    let reasons = [
        Checkmate,
        Stalemate,
        Repetition,
        FiftyMoves,
        InsufficientMaterial,
        Resignation,
        Agreement,
        TimeWithoutMate,
    ];
    samples.add("chess.others", &reasons);
}

#[test]
fn every_message_has_the_bytes_that_it_was_released_with() {
    let mut samples = Samples::default();
    client_messages(&mut samples);
    server_messages(&mut samples);
    survivor_payloads(&mut samples);
    table_payloads(&mut samples);
    greed_payloads(&mut samples);
    uno_payloads(&mut samples);
    chess_payloads(&mut samples);

    let now: Vec<String> = samples
        .0
        .iter()
        .map(|(name, bytes)| format!("{name} {bytes}"))
        .collect();
    let recorded: Vec<&str> = include_str!("wire_bytes.txt").lines().collect();
    let unrecorded: Vec<&str> = now
        .iter()
        .map(String::as_str)
        .filter(|line| !recorded.contains(line))
        .collect();
    assert!(
        unrecorded.is_empty(),
        "these are not in wire_bytes.txt:\n{}\n",
        unrecorded.join("\n")
    );
    assert_eq!(
        now.len(),
        recorded.len(),
        "a recorded message has no sample any more"
    );
}

#[test]
fn a_length_prefix_cannot_claim_more_than_was_sent() {
    let load_of_an_endless_name = [14, 253, 255, 255, 255, 255, 255, 255, 255, 127];
    assert!(wire::decode::<ClientMessage>(&load_of_an_endless_name).is_err());
}
