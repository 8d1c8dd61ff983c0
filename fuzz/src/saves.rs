//! The `save` target loads its input as a game's saved state, and plays on with whatever loads.
//!
//! It begins behind a save's checksum and packing, which a fuzzer would never get past.

use std::time::Duration;

use hordehall_shared::chess::Chess;
use hordehall_shared::games::{Opening, Seat};
use hordehall_shared::greed::Greed;
use hordehall_shared::protocol::Choices;
use hordehall_shared::survivor::snapshot::Encoder;
use hordehall_shared::survivor::{Campaign, Match, Sources};
use hordehall_shared::table::{Bot, Table};
use hordehall_shared::uno::Uno;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use crate::samples::{CAMPAIGN, busy_match};

// An input's first byte is one of these tags, which says what the rest is.
const MATCH: u8 = 0;
const UNO: u8 = 1;
const GREED: u8 = 2;
const TUNING: u8 = 3;
const CHESS: u8 = 4;

const MATCH_STEPS: usize = 4;
const TABLE_MOVES: usize = 12;
const LONGEST_WAIT: Duration = Duration::from_secs(10);

pub(crate) fn run(bytes: &[u8]) {
    let Some((&tag, rest)) = bytes.split_first() else {
        return;
    };
    match tag {
        MATCH => load_match(rest),
        UNO => load_table::<Uno>(rest),
        GREED => load_table::<Greed>(rest),
        TUNING => load_tuning(rest),
        CHESS => load_table::<Chess>(rest),
        _ => {}
    }
}

fn load_match(state: &[u8]) {
    let Ok(saved) = ciborium::from_reader(state) else {
        return;
    };
    let Ok(mut game) = Match::load(CAMPAIGN.clone(), saved) else {
        return;
    };

    for seat in Seat::all().take(game.hero_count()) {
        game.set_present(seat, true);
    }
    for _ in 0..MATCH_STEPS {
        game.step(&[]);
    }

    let snapshot = game.snapshot(Seat(0), game.events());
    Encoder::new(0, snapshot).keyframe();
    let _ = game.hero_totals();
    let _ = game.save();
}

fn load_tuning(tuning: &[u8]) {
    let _ = Campaign::new(Sources {
        tuning: String::from_utf8_lossy(tuning).into(),
        ..CAMPAIGN.sources().clone()
    });
}

fn load_table<T: Table>(state: &[u8]) {
    let Ok(saved) = ciborium::from_reader(state) else {
        return;
    };
    let Ok(mut game) = T::load(saved) else {
        return;
    };

    play_some_moves(&mut game);

    let _ = game.view(None);
    let _ = game.progress();
    let _ = game.finish();
    let _ = game.save();
}

pub(crate) fn play_some_moves<T: Table>(game: &mut T) {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for _ in 0..TABLE_MOVES {
        let wait = game.deadline().unwrap_or_default().min(LONGEST_WAIT);
        game.elapse(wait, &mut drop);

        let Some(seat) = game.waiting_for() else {
            continue;
        };
        let view = game.view(Some(seat));
        if let Some(action) = T::Bot::ALL[0].choose(&view, &mut rng) {
            let _ = game.act(seat, action, &mut drop);
        }
    }
}

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let tuning = CAMPAIGN.sources().tuning.as_bytes();
    vec![
        tagged(MATCH, busy_match().save()),
        tagged(UNO, saved_table::<Uno>()),
        tagged(GREED, saved_table::<Greed>()),
        [&[TUNING], tuning].concat(),
        tagged(CHESS, saved_table::<Chess>()),
    ]
}

fn tagged(tag: u8, state: impl Serialize) -> Vec<u8> {
    let mut bytes = vec![tag];
    ciborium::into_writer(&state, &mut bytes).expect("a vector takes all that is written");
    bytes
}

fn saved_table<T: Table>() -> T::Saved {
    let opening = Opening {
        seats: 3.min(*T::SEATS.end()),
        round: 0,
        seed: 1,
    };
    let mut game = T::start(Choices::default(), opening, &mut drop);
    play_some_moves(&mut game);
    game.save()
}
