//! This module has a sample of each of Greed's payloads.

use hordehall_shared::games::Seat;
use hordehall_shared::greed::{Action, Event::*, Rules, Selection, Variant, View};

use crate::samples::Samples;

pub(crate) fn add_samples(samples: &mut Samples) {
    let seat = Seat(2);
    let roll = vec![1, 5, 6].try_into().unwrap();
    samples.add_payloads("greed.Action", &[Action::Roll, Action::Bank]);

    let view = View {
        viewer: Some(seat),
        totals: vec![0, 350],
        first: Seat(1),
        turn: Some(Seat(0)),
        rolls: vec![roll],
        rules: Rules::default(),
        thrown: None,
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

    samples.add_payloads("farkle.Action", &[Action::KeepAndRoll(Selection(5))]);
    let events = [Threw { seat, roll }, Kept { seat, dice: roll }];
    samples.add_payloads("farkle.Event", &events);
    let view = View {
        rules: Rules {
            variant: Variant::Farkle,
            target: 10_000,
        },
        rolls: vec![vec![1, 5].try_into().unwrap()],
        thrown: Some(roll),
        ..view
    };
    samples.add_view_with_extra("farkle.View", &view);
}
