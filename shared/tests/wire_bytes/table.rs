//! This module has a sample of each payload that all tables share.

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::Payload;
use hordehall_shared::table::messages::{Act, SeatEvent, StandIn, TakeBack, Timer, Update};

use crate::samples::Samples;

pub(crate) fn add_samples(samples: &mut Samples) {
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
