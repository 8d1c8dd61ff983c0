//! This module has a sample of each of Uno's payloads.

use hordehall_shared::games::Seat;
use hordehall_shared::uno::{
    Action::*, Card, Clues, Colour, Event::*, HouseRules, Length, Player, RuleSet, Rules, Stage,
    View,
};

use crate::samples::Samples;

pub(crate) fn add_samples(samples: &mut Samples) {
    let seat = Seat(2);
    let by = Seat(3);
    let card = "R5".parse().unwrap();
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

    samples.add_payloads("house_rules.Action", &[Swap(seat), JumpIn]);
    let events = [Swapped { seat, with: by }, HandsPassed, JumpedIn { seat }];
    samples.add_payloads("house_rules.Event", &events);
    let mut swapping = view();
    swapping.rules.house.seven_zero = true;
    swapping.stage = Stage::Swapping;
    samples.add_view_with_extra("house_rules.View", &swapping);

    samples.add_payload("uno.View", &view());
    samples.add(
        "uno.others",
        &(
            Rules::single_hand(RuleSet::Classroom),
            [Stage::Choosing, Stage::Deciding, Stage::Naming],
        ),
    );
}

fn view() -> View {
    let hand = ["R5", "YS", "GR", "B+2", "W", "W4"].map(|card| card.parse::<Card>().unwrap());
    let card = hand[0];
    let seat = Seat(2);
    let colour = Colour::Green;

    View {
        viewer: Some(seat),
        rules: Rules {
            house: HouseRules::default(),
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
        turn: Seat(3),
        stage: Stage::Over {
            winner: Some(seat),
            hands: vec![vec![card]],
        },
        owed: 6,
        exposed: Some(Seat(1)),
    }
}
