//! This module has a sample of each message that the server sends.

use hordehall_shared::games::Seat;
use hordehall_shared::map::Map;
use hordehall_shared::protocol::*;

use crate::samples::Samples;

const ACCESS: Access = Access {
    private: true,
    no_spectators: false,
};

pub(crate) fn add_samples(samples: &mut Samples) {
    use ServerMessage::*;

    let messages = [
        Challenge {
            revision: 1,
            nonce: [4; 32],
        },
        Welcome {
            name: "Zoë".into(),
            games: vec![hordehall_shared::survivor::GAME.into()],
        },
        Pong(300),
        Refused(Reason::SLOT_EXISTS.because("r")),
        Farewell(Reason::NAME_TAKEN.because("f")),
        Piece {
            last: true,
            bytes: vec![5, 6],
        },
        Rooms(vec![room_summary()]),
        Room(room_view().into()),
        LeftRoom,
        Game(Payload {
            tag: 300,
            bytes: vec![1, 2],
        }),
        Slots(vec![slot_summary()]),
        Saved {
            slot: "a".into(),
            tick: 7200,
        },
        Vitals(hordehall_shared::protocol::Vitals {
            cpu_ms: 1,
            resident_bytes: 300,
            connections: 2,
            rooms: 3,
        }),
        Said(ChatLine {
            name: "Bo".into(),
            seat: Some(Seat(1)),
            text: "hi".into(),
        }),
        Boards(vec![board()]),
        Announcement("hi".into()),
        Maps(vec![map_card()]),
        Records(vec![Record {
            game: Label::new("chess", "Chess"),
            rating: 1216,
            change: -3,
            beaten: vec!["level1".into()],
        }]),
        Nodes(vec!["a:1".into()]),
        GoTo {
            address: Some("a:1".into()),
            handled: 2,
        },
        PasswordChallenge([7; 32]),
        Party(Box::new(party())),
        Signal(hordehall_shared::protocol::Signal {
            name: "Bo".into(),
            seat: Some(Seat(1)),
            kind: SignalKind::Nudge(Seat(2)),
        }),
        SlotPicture {
            slot: "a".into(),
            picture: Some(picture()),
        },
        Journals(vec![journal()]),
        Gains(gains()),
        RoomPages(Some(hordehall_shared::protocol::RoomPages {
            rooms: 300,
            previous: None,
            next: Some("KTPW".into()),
        })),
        InviteWithdrawn,
    ];
    samples.add_messages("server", &messages, Unknown);
    samples.add(
        "server.phases",
        &[Phase::Gathering, Phase::Playing, Phase::Paused],
    );
}

fn party() -> PartyView {
    PartyView {
        ready: vec!["Bo".into()],
        suggestions: vec![Suggestion {
            name: "Bo".into(),
            game: "uno".into(),
        }],
        waiting: vec!["Eve".into()],
        may_take_over: vec![Seat(2)],
        set_aside: vec![SetAside {
            game: Label::new("chess", "Chess"),
            level: "l".into(),
            is_ranked: true,
        }],
        games_played: 3,
        tally: vec![TallyRow {
            name: "Bo".into(),
            wins: vec![("uno".into(), 2)],
        }],
        reports: vec![Report {
            seat: Seat(1),
            has_won: true,
            build: vec![(Label::new("w", "W"), 4)],
            felled_by: Some(Label::new("e", "E")),
        }],
    }
}

fn outcome() -> Outcome {
    Outcome {
        verdict: Label::new("won", "Yes"),
        detail: "d".into(),
        team_score: Some(500),
        mode: Some(Label::new("m", "M")),
        standings: vec![Standing {
            seat: Seat(1),
            name: "Bo".into(),
            score: 400,
            note: "n".into(),
            role: Some(Label::new("r", "R")),
            figures: vec![(Label::new("f", "F"), 300)],
        }],
    }
}

fn room_view() -> RoomView {
    RoomView {
        code: "KTPW".into(),
        game: hordehall_shared::survivor::GAME.into(),
        phase: Phase::Finished(outcome()),
        owner: Some(Seat(1)),
        seats: vec![
            SeatView {
                holder: None,
                present: false,
                bot: Some(Label::new("b", "B")),
                role: None,
            },
            SeatView {
                holder: Some("Bo".into()),
                present: true,
                bot: None,
                role: Some("r".into()),
            },
        ],
        free_seats: 15,
        spectator_names: vec!["Eve".into()],
        spectators: 300,
        bots: vec![Label::new("b", "B")],
        roles: vec![Role {
            label: Label::new("r", "R"),
            blurb: "b".into(),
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
            chosen: "c".into(),
        }],
    }
}

fn room_summary() -> RoomSummary {
    RoomSummary {
        code: "KTPW".into(),
        game: hordehall_shared::survivor::GAME.into(),
        status: "s".into(),
        players: vec!["Bo".into()],
        free_seats: 15,
        spectators: 3,
        kept_for_you: true,
        access: ACCESS,
    }
}

fn slot_summary() -> SlotSummary {
    SlotSummary {
        name: "a".into(),
        game: hordehall_shared::survivor::GAME.into(),
        level: "l".into(),
        seconds_played: 61,
        players: vec!["Bo".into()],
        saved_at: 1 << 31,
        automatic: true,
    }
}

fn board() -> Board {
    Board {
        game: hordehall_shared::survivor::GAME.into(),
        mode: Label::new("m", "M"),
        team_size: 1,
        rows: vec![BoardRow {
            names: vec!["Bo".into()],
            score: 400,
            note: "n".into(),
            loaded: true,
        }],
    }
}

fn map_card() -> MapCard {
    let text = "wrap = no\nspawn = 0, 0\n[legend]\n. = grass\n~ = water\n[grid]\n.~";
    MapCard {
        label: Label::new("map:pond", "Pond"),
        levels: 1,
        size: [200, 100],
        thumbnail: Map::parse(text, "Pond").unwrap().map,
    }
}

fn picture() -> Payload {
    Payload {
        tag: 106,
        bytes: vec![1, 2],
    }
}

fn journal() -> Journal {
    let entry = |finding| ShelfEntry {
        label: Label::new("e", "E"),
        blurb: "b".into(),
        finding,
    };
    let findings = [Finding::Locked, Finding::Unseen, Finding::Found];
    Journal {
        game: Label::new("g", "G"),
        quests: gains().quests,
        shelves: vec![Shelf {
            title: "s".into(),
            entries: findings.map(entry).into(),
        }],
        locked: vec!["r".into()],
    }
}

fn gains() -> Gains {
    Gains {
        quests: vec![QuestView {
            label: Label::new("q", "Q"),
            blurb: "b".into(),
            have: 2,
            need: 300,
            reward: Label::new("r", "R"),
        }],
        unlocked: vec!["r".into()],
        found: vec![Label::new("f", "F")],
    }
}
