//! This module has a sample of each message that a client sends.

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{Access, ClientMessage, Payload};

use crate::samples::Samples;

const ACCESS: Access = Access {
    private: true,
    no_spectators: false,
};

pub(crate) fn add_samples(samples: &mut Samples) {
    use ClientMessage::*;
    let messages = [
        hello(),
        Ping(300),
        CreateRoom {
            game: "survivor".into(),
        },
        JoinRoom {
            code: "KTPW".into(),
            watch: true,
        },
        LeaveRoom,
        TakeSeat,
        Choose {
            option: "map".into(),
            choice: "campaign".into(),
        },
        Start,
        Pause,
        Gather {
            game: "survivor".into(),
        },
        GiveSeat {
            seat: Seat(2),
            to: "Bo".into(),
        },
        Game(Payload {
            tag: 300,
            bytes: vec![1, 2],
        }),
        ListSlots,
        Save {
            slot: "a".into(),
            overwrite: true,
        },
        Load { slot: "a".into() },
        RenameSlot {
            from: "a".into(),
            to: "b".into(),
        },
        DeleteSlot { slot: "a".into() },
        AddBot {
            kind: "best".into(),
        },
        RemoveBot { seat: Seat(2) },
        AskVitals,
        Prefer {
            role: "knight".into(),
        },
        Say { text: "hi".into() },
        ListBoards,
        CreatePrivateRoom { game: "uno".into() },
        SetAccess(ACCESS),
        Kick { name: "Bo".into() },
        WatchMaps,
        ListRecords,
        SentHere,
        PasswordProof([6; 32]),
        JoinParty {
            code: "KTPW".into(),
        },
        Ready(true),
        Suggest {
            game: Some("uno".into()),
        },
        AskPause,
        Restart,
        Continue { game: "uno".into() },
        TakeOver { seat: Seat(2) },
        Nudge,
        React(hordehall_shared::protocol::Reaction::GoodGame),
        AskPicture { slot: "a".into() },
        ListJournals,
        ListRoomsFrom {
            code: "KTPW".into(),
        },
    ];
    samples.add_messages("client", &messages, Unknown);
}

fn hello() -> ClientMessage {
    ClientMessage::Hello {
        revision: 1,
        name: "Zoë".into(),
        public_key: [2; 32],
        signature: [3; 64],
        password: Some([7; 32]),
    }
}
