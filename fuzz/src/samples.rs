//! Several targets start from this small map, and from a match that is played on it.

use std::sync::{Arc, LazyLock};

use hordehall_shared::games::Seat;
use hordehall_shared::map::MapSource;
use hordehall_shared::survivor::{Campaign, Match, Sources};

pub(crate) const SMALL_MAP: &str = "name = Pond\nwrap = no\nspawn = 0, 1\n[legend]\n. = grass\n~ = water\n% = mud\n[grid]\n..~%\n..~.\n";

pub(crate) static CAMPAIGN: LazyLock<Arc<Campaign>> = LazyLock::new(|| {
    let sources = Sources::one_level(MapSource {
        name: "Pond".into(),
        text: SMALL_MAP.into(),
    });
    Arc::new(Campaign::new(sources).expect("the map is sound"))
});

/// Returns a match of two heroes, with enemies, shots and gems about.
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
