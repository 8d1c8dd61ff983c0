//! A bearing is a velocity as a speed and a direction, with nothing lost. The speed is mostly that of
//! the shot before, which leaves one large number to send in place of two.

use crate::survivor::space::Point;

/// Returns the speed, the quarter turns to the nearest axis, the part across that axis, and what the
/// part along it has beyond what those three imply.
pub(super) fn of(velocity: Point) -> [i32; 4] {
    let speed = root_of(velocity.length_squared());
    let mut turned = velocity;
    let mut quarters = 0;
    while quarters < 3 && i64::from(turned.x) < i64::from(turned.y).abs() {
        turned = turned.perpendicular();
        quarters += 1;
    }
    let excess = turned.x.wrapping_sub(implied_along(speed, turned.y));
    [speed, quarters, turned.y, excess]
}

pub(super) fn velocity([speed, quarters, across, excess]: [i32; 4]) -> Point {
    let mut velocity = Point::new(implied_along(speed, across).wrapping_add(excess), across);
    // The rest of a whole turn brings it back.
    for _ in (quarters & 3)..4 {
        velocity = velocity.perpendicular();
    }
    velocity
}

fn implied_along(speed: i32, across: i32) -> i32 {
    let squared = i64::from(speed).pow(2) - i64::from(across).pow(2);
    root_of(squared)
}

/// This is quicker than `isqrt`, and as alike on every machine.
fn root_of(squared: i64) -> i32 {
    (squared.max(0) as f64).sqrt() as i32
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn any_velocity_comes_back_exactly(x: i32, y: i32, shift in 0..32) {
            let sent = Point::new(x >> shift, y >> shift);
            prop_assert_eq!(velocity(of(sent)), sent);
        }

        #[test]
        fn a_shots_excess_is_small(x in -4000..4000, y in -4000..4000) {
            let [.., excess] = of(Point::new(x, y));
            prop_assert!((0..=2).contains(&excess));
        }
    }
}
