//! A steady step, and the snapshots that follow it, take no memory from the allocator.
//!
//! A list may still grow past its longest, and a card or a herald is an event. So these tests play a
//! while first, and then count the steps that allocate at all.

#![cfg(test)]

use std::sync::Arc;

use hordehall_shared::games::Seat;
use hordehall_shared::survivor::snapshot::{Pulse, Receipt};
use hordehall_shared::survivor::time::{STEPS_PER_SECOND, STEPS_PER_SNAPSHOT};
use hordehall_shared::survivor::{Aim, BenchMatch, Camera, Campaign, Match, Studio};

const HEROES: usize = 4;

#[derive(Default)]
struct Broadcast {
    studio: Studio,
    cameras: [Camera; HEROES],
}

impl Broadcast {
    fn follow(&mut self, game: &Match) {
        self.studio.note(game.events());
        if game.tick().0.is_multiple_of(STEPS_PER_SNAPSHOT) {
            let receipts = [Receipt::default(); HEROES];
            self.studio.begin_frame(game, receipts, Pulse::default());
            for (hero, camera) in Seat::all().zip(&mut self.cameras) {
                let roaming = None;
                self.studio.aim(camera, Aim { hero, roaming });
            }
            self.studio.film(game, self.cameras.iter_mut());
            for camera in &self.cameras {
                self.studio.delta(camera);
            }
        }
    }
}

/// Returns what each step that allocated at all added to the memory that is held.
fn allocating_steps(seconds: u32, mut step: impl FnMut()) -> Vec<i64> {
    let steps = (0..seconds * STEPS_PER_SECOND).map(|_| allocation_counter::measure(&mut step));
    let allocating = steps.filter(|counts| counts.count_total > 0);
    allocating.map(|counts| counts.bytes_current).collect()
}

#[test]
fn a_great_crowd_allocates_only_when_a_list_outgrows_its_longest() {
    let mut bench = BenchMatch::new(Arc::new(Campaign::built_in().unwrap()), HEROES);
    bench.fill(12_000, 700, false);
    let mut broadcast = Broadcast::default();
    let mut step = || {
        bench.step();
        broadcast.follow(bench.game());
    };
    assert!(!allocating_steps(30, &mut step).is_empty());
    let of_300 = allocating_steps(5, &mut step);
    assert!(of_300.len() <= 3, "{of_300:?}");
    assert!(of_300.iter().all(|&growth| growth > 0), "{of_300:?}");
}

#[test]
fn in_a_real_match_of_bots_few_steps_allocate() {
    let mut game = Match::new(Arc::new(Campaign::built_in().unwrap()), 1);
    for seat in Seat::all().take(HEROES) {
        game.add_any_hero();
        game.set_autopilot(seat, true);
    }
    let mut broadcast = Broadcast::default();
    let mut step = || {
        game.step(&[]);
        broadcast.follow(&game);
    };
    allocating_steps(40, &mut step);
    let of_3600 = allocating_steps(60, &mut step).len();
    assert!(of_3600 < 36 * 3, "{of_3600} steps in a minute allocate");
    assert_eq!(game.verdict(), None);
}
