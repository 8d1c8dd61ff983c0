//! This module has a sample of each of the payloads of chess.

use hordehall_shared::chess::{Action::*, Casual, Clocks, Ending, Event::*, Reason::*, View};
use hordehall_shared::games::Seat;

use crate::samples::Samples;

pub(crate) fn add_samples(samples: &mut Samples) {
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
            san: "a8=Q".into(),
        },
        OfferedDraw { seat },
        DeclinedDraw { seat },
        Ended(ending),
    ];
    samples.add_payloads("chess.Event", &events);

    let view = View {
        casual: None,
        viewer: Some(seat),
        white: Seat(0),
        start: "8/P6k/8/8/8/8/8/K7 w - - 0 1".into(),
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

    let actions = [AskTakeback, AcceptTakeback, DeclineTakeback];
    samples.add_payloads("casual_chess.Action", &actions);
    let events = [
        AskedTakeback { seat },
        DeclinedTakeback { seat },
        TookBack { seat },
    ];
    samples.add_payloads("casual_chess.Event", &events);
    let casual = Some(Casual {
        asked_by: Some(seat),
        is_declined: false,
    });
    samples.add_view_with_extra("casual_chess.View", &View { casual, ..view });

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
