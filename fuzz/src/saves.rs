//! What a save holds, behind its checksum and packing, which a fuzzer would never get past.

use std::sync::{Arc, LazyLock};

use hordehall_shared::chess::Chess;
use hordehall_shared::games::{Opening, Seat};
use hordehall_shared::greed::Greed;
use hordehall_shared::map::MapSource;
use hordehall_shared::protocol::Choices;
use hordehall_shared::survivor::snapshot::Encoder;
use hordehall_shared::survivor::{Campaign, Match, Sources};
use hordehall_shared::table::{Bot, Table};
use hordehall_shared::uno::Uno;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

static CAMPAIGN: LazyLock<Arc<Campaign>> = LazyLock::new(|| {
    let sources = Sources::one_level(MapSource {
        name: "Pond".into(),
        text: crate::SMALL_MAP.into(),
    });
    Arc::new(Campaign::new(sources).expect("the map is sound"))
});

/// The first byte says what the rest is. Whatever loads is played on.
pub(crate) fn load(bytes: &[u8]) {
    match bytes.split_first() {
        Some((0, state)) => {
            let game = ciborium::from_reader(state)
                .ok()
                .and_then(|saved| Match::load(CAMPAIGN.clone(), saved).ok());
            game.into_iter().for_each(play_match);
        }
        Some((1, state)) => play_table::<Uno>(state),
        Some((2, state)) => play_table::<Greed>(state),
        Some((3, tuning)) => drop(Campaign::new(Sources {
            tuning: String::from_utf8_lossy(tuning).into(),
            ..CAMPAIGN.sources().clone()
        })),
        Some((4, state)) => play_table::<Chess>(state),
        _ => {}
    }
}

fn play_match(mut game: Match) {
    for seat in Seat::all().take(game.hero_count()) {
        game.set_present(seat, true);
    }
    for _ in 0..4 {
        game.step(&[]);
    }
    Encoder::new(0, game.snapshot(Seat(0), game.events())).keyframe();
    let _ = (game.hero_totals(), game.save());
}

fn play_table<T: Table>(state: &[u8]) {
    if let Some(mut game) = ciborium::from_reader(state)
        .ok()
        .and_then(|saved| T::load(saved).ok())
    {
        play_on(&mut game);
        let _ = (game.view(None), game.progress(), game.finish(), game.save());
    }
}

fn play_on<T: Table>(game: &mut T) {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for _ in 0..12 {
        game.elapse(
            game.deadline()
                .unwrap_or_default()
                .min(std::time::Duration::from_secs(10)),
            &mut drop,
        );
        if let Some(seat) = game.waiting_for()
            && let Some(action) = T::Bot::ALL[0].choose(&game.view(Some(seat)), &mut rng)
        {
            let _ = game.act(seat, action, &mut drop);
        }
    }
}

/// Two heroes, with enemies, shots and gems about.
pub(crate) fn busy_match() -> Match {
    let mut game = Match::new(CAMPAIGN.clone(), 1);
    for (seat, kind) in Seat::all().zip(["wizard", "knight"]) {
        game.add_hero(kind);
        game.set_autopilot(seat, true);
    }
    for _ in 0..1000 {
        game.step(&[]);
    }
    game
}

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    fn tagged(tag: u8, state: impl Serialize) -> Vec<u8> {
        let mut bytes = vec![tag];
        ciborium::into_writer(&state, &mut bytes).expect("a vector takes all that is written");
        bytes
    }
    fn table<T: Table>() -> T::Saved {
        let mut game = T::start(
            Choices::default(),
            Opening {
                seats: 3.min(*T::SEATS.end()),
                round: 0,
                seed: 1,
            },
            &mut drop,
        );
        play_on(&mut game);
        game.save()
    }
    let tuning = [&[3], CAMPAIGN.sources().tuning.as_bytes()].concat();
    vec![
        tagged(0, busy_match().save()),
        tagged(1, table::<Uno>()),
        tagged(2, table::<Greed>()),
        tuning,
        tagged(4, table::<Chess>()),
    ]
}
