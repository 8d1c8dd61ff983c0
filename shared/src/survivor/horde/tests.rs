//! These tests compare the grid's answers with those of a scan of every enemy, and each quick way to
//! step a horde with the plain one.

use std::collections::BTreeMap;
use std::ops::Range;

use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::survivor::Campaign;
use crate::survivor::space::{PIXEL, TILE};
use crate::survivor::time::Tick;

/// A spot is an enemy's cluster, its x and y in pixels within that, and its health.
type Spot = (i32, i32, i32, u32);

fn spot(pixels: Range<i32>, health: Range<u32>) -> impl Strategy<Value = Spot> {
    (-3..=3, pixels.clone(), pixels, health)
}

/// Returns a horde in three clusters that are 20,000 tiles apart.
fn scattered(spots: Vec<Spot>) -> Horde {
    let mut horde = Horde::default();
    for (id, (cluster, x, y, health)) in (0..).zip(spots) {
        let cluster_x = cluster / 2 * 20_000 * TILE;
        let at = Point::from_pixels(x, y) + Point::new(cluster_x + id, 0);
        let enemy = Enemy {
            id: id as u32,
            health,
            ..Enemy::default()
        };
        horde.add(at, Point::ZERO, enemy);
    }
    horde
}

fn push_from_every_other(horde: &Horde, at: Point) -> [f32; 2] {
    let mut push = [0.0; 2];
    for (other, _) in horde.iter() {
        let away = at - other;
        if away == Point::ZERO {
            continue;
        }
        let distance = (away.length_squared() as f32).sqrt();
        let strength = PUSH * (1.0 / distance - 1.0 / PERSONAL_SPACE).max(0.0);
        push[0] += away.x as f32 * strength;
        push[1] += away.y as f32 * strength;
    }
    push
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn a_search_finds_exactly_what_a_full_scan_finds(
        spots in prop::collection::vec(spot(-900..900, 0..4), 0..400),
        (x, y, reach) in (-900..900, -900..900, 0..50_000i32),
    ) {
        let mut horde = scattered(spots);
        // One search in eight may be far wider than the grid's table.
        let reach = if reach % 8 == 0 { reach } else { reach % 600 };
        let area = Rect::around_circle(Point::from_pixels(x, y), reach * PIXEL);
        let mut expected = Vec::new();
        for (at, enemy) in horde.iter() {
            if enemy.health > 0 && area.contains(at) {
                expected.push(enemy.id);
            }
        }

        horde.sort();
        let mut found: Vec<u32> = horde.within(area).map(|index| horde.enemy(index).id).collect();
        found.sort();
        prop_assert_eq!(found, expected);

        let order = horde.columns.enemies.clone();
        horde.sort();
        prop_assert_eq!(horde.columns.enemies, order);
    }

    #[test]
    fn pushes_are_those_of_every_pair_within_reach(
        spots in prop::collection::vec(spot(-90..90, 1..2), 0..250),
    ) {
        let mut horde = scattered(spots);
        horde.sort();
        let pushes = horde.pushes();
        prop_assert_eq!(pushes.len(), horde.len());
        for ((at, _), push) in horde.iter().zip(pushes) {
            let expected = push_from_every_other(&horde, at);
            prop_assert!((push[0] - expected[0]).abs() < 0.01);
            prop_assert!((push[1] - expected[1]).abs() < 0.01);
        }
    }
}

const HEROES: [Point; 3] = [
    Point::ZERO,
    Point::from_pixels(90, 40),
    Point::from_pixels(-60, 70),
];
const VIEW: Rect = Rect {
    min: Point::from_pixels(-480, -270),
    max: Point::from_pixels(480, 270),
};

/// Returns a horde of three kinds, in a square that reaches so far each way.
fn great_horde(count: u32, reach_pixels: i32) -> Horde {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut horde = Horde::default();
    for id in 1..=count {
        let [x, y] = [(); 2].map(|()| rng.random_range(-reach_pixels..reach_pixels));
        let enemy = Enemy {
            id,
            kind: (id % 3) as u8,
            health: 1,
            ..Enemy::default()
        };
        horde.add(Point::from_pixels(x, y), Point::ZERO, enemy);
    }
    horde.sort();
    horde
}

fn speeds() -> Speeds {
    let tuning = Campaign::built_in().unwrap().tuning;
    Speeds::new(&tuning.enemies, &tuning.statuses, 100)
}

fn chase(speeds: &Speeds) -> Chase<'_> {
    let heroes = &HEROES;
    Chase { speeds, heroes }
}

fn motions(horde: &Horde) -> Vec<(u32, Point, Point)> {
    let stored = horde.as_stored();
    stored
        .map(|(at, velocity, enemy)| (enemy.id, at, velocity))
        .collect()
}

fn step(horde: &mut Horde, speeds: &Speeds, tick: u32) {
    horde.advance(chase(speeds), [VIEW].into_iter());
    horde.regroup(Tick(tick), [VIEW].into_iter(), std::iter::empty());
}

#[test]
fn every_width_of_vector_and_any_number_of_threads_give_the_same_horde() {
    let speeds = speeds();
    let mut start = great_horde(20_000, 2500);
    for index in 0..1000 {
        start.relocate(index, Point::from_pixels(100, index as i32 % 7));
    }
    start.sort();

    let after_steps = |processor| {
        let mut horde = start.clone();
        horde.processor = processor;
        for tick in 0..20 {
            horde.despawn(tick as usize * 90);
            step(&mut horde, &speeds, tick);
        }
        motions(&horde)
    };
    let expected = after_steps(Processor::default());
    assert_eq!(expected.len(), 20_000 - 20);

    let threaded = [2, 3, 8].map(|threads| Processor::default().with_threads(threads));
    for processor in Processor::of_each_width().into_iter().chain(threaded) {
        assert!(after_steps(processor) == expected, "{processor:?}");
    }
}

#[test]
fn most_of_a_great_horde_is_put_aside_but_none_that_is_seen_marked_or_aimed_at() {
    let speeds = speeds();
    let target = Rect::around_circle(Point::from_pixels(3000, 0), 200 * PIXEL);
    let mut horde = great_horde(30_000, 4000);
    let far_corner = Rect::around_circle(Point::from_pixels(-3900, -3900), 99 * PIXEL);
    let marked = horde.within(far_corner).next().unwrap();
    horde.set_mark(marked, true);

    horde.regroup(Tick(0), [VIEW].into_iter(), [target].into_iter());
    assert_eq!(horde.total(), 30_000);
    assert!(horde.len() < 3000);
    assert_eq!(horde.aside_within(target).count(), 0);
    assert!(horde.next_marked(0).is_some());

    for tick in 1..40 {
        let mut all_steered = horde.clone();
        all_steered.advance_all(chase(&speeds));
        let mut seen = motions(&all_steered);
        seen.retain(|&(_, at, _)| VIEW.contains(at));
        step(&mut horde, &speeds, tick);

        let ours = motions(&horde);
        assert!(seen.len() > 100 && seen.iter().all(|motion| ours.contains(motion)));
        assert_eq!(horde.aside_within(VIEW.grown(170 * PIXEL)).count(), 0);
    }
}

#[test]
fn an_enemy_in_the_outskirts_is_seen_to_walk_on_without_a_jump() {
    let speeds = speeds();
    let mut horde = great_horde(10_000, 9000);
    let places = |horde: &Horde| -> BTreeMap<u32, Point> {
        let everyone = horde.iter().chain(horde.aside_within(Rect::WORLD));
        everyone.map(|(at, enemy)| (enemy.id, at)).collect()
    };
    for tick in 0..40 {
        let before = places(&horde);
        step(&mut horde, &speeds, tick);
        let after = places(&horde);
        for (id, _, velocity) in motions(&horde) {
            assert_eq!(after[&id] - before[&id], velocity);
        }
    }
}

/// The heroes either mow down all that comes near, or are buried under a pile that outgrows the view.
#[test]
fn a_horde_that_coasts_out_of_sight_fills_the_view_as_one_that_is_always_steered() {
    let speeds = speeds();
    for kill_radius in [200 * PIXEL, 0] {
        let arrivals_and_crowd = |coasts: bool| {
            let mut horde = great_horde(30_000, 2000);
            for tick in 0..900 {
                let near = horde.within(Rect::around_circle(Point::ZERO, kill_radius));
                for index in near.collect::<Vec<_>>() {
                    horde.despawn(index);
                }
                // From a standstill the outskirts take 0.4 s longer to get going. In play that is
                // long past when an enemy arrives, so here all are under way before any coasts.
                if coasts && tick >= 24 {
                    step(&mut horde, &speeds, tick);
                } else {
                    horde.advance_all(chase(&speeds));
                    horde.sort();
                }
            }
            let in_view = horde.within(VIEW).count();
            [30_000 - horde.total() + in_view, in_view]
        };

        let plain = arrivals_and_crowd(false);
        let coasting = arrivals_and_crowd(true);
        for (plain, coasting) in plain.into_iter().zip(coasting) {
            assert!(plain > 2000);
            assert!(
                plain.abs_diff(coasting) < plain / 25,
                "{coasting} for {plain}"
            );
        }
    }
}
