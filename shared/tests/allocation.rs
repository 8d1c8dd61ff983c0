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

fn steps_that_allocate(seconds: u32, mut step: impl FnMut()) -> usize {
    let steps = 0..seconds * STEPS_PER_SECOND;
    let allocates = |_: &u32| allocation_counter::measure(&mut step).count_total > 0;
    steps.filter(allocates).count()
}

#[test]
fn a_crowd_that_is_past_its_peak_allocates_nothing() {
    let mut bench = BenchMatch::new(Arc::new(Campaign::built_in().unwrap()), HEROES);
    bench.fill(12_000, 700, false);
    let mut broadcast = Broadcast::default();
    let mut step = || {
        bench.step();
        broadcast.follow(bench.game());
    };
    assert!(steps_that_allocate(30, &mut step) > 0);
    assert_eq!(steps_that_allocate(5, &mut step), 0);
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
    steps_that_allocate(40, &mut step);
    let of_3600 = steps_that_allocate(60, &mut step);
    assert!(of_3600 < 36 * 3, "{of_3600} steps in a minute allocate");
    assert_eq!(game.verdict(), None);
}
