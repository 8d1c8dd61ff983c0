//! These tests compare the grid's answers with those of a scan of every enemy.

use std::ops::Range;

use proptest::prelude::*;

use super::*;
use crate::survivor::space::{PIXEL, TILE};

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
        horde.add(at, enemy);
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
        separation::compute_pushes(&horde.columns, &horde.grid, &mut horde.pushes);
        for ((at, _), push) in horde.iter().zip(horde.pushes()) {
            let expected = push_from_every_other(&horde, at);
            prop_assert!((push[0] - expected[0]).abs() < 0.01);
            prop_assert!((push[1] - expected[1]).abs() < 0.01);
        }
    }
}
