use std::collections::BTreeMap;
use std::f64::consts::SQRT_2;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::compare::{Plan, compare, parse_density};
use super::scenario::{Mismatch, check};
use super::*;

const COMPLETE: [Algorithm; 4] = [
    Algorithm::Bug2,
    Algorithm::Mapper,
    Algorithm::BreadthFirst,
    Algorithm::AStar,
];

fn room(rows: &[&str]) -> Room {
    Room::parse(&format!(
        "type octile\nheight {}\nwidth {}\nmap\n{}",
        rows.len(),
        rows[0].len(),
        rows.join("\n")
    ))
    .unwrap()
}

fn finished(algorithm: Algorithm, room: &Room) -> (Verdict, Run) {
    let mut run = Run::new(algorithm, Rc::new(room.clone()), 1);
    (run.finish(), run)
}

fn is_legal(room: &Room, from: Cell, to: Cell) -> bool {
    let corners = [to, Cell { x: from.x, y: to.y }, Cell { x: to.x, y: from.y }];
    (from.x - to.x).abs().max((from.y - to.y).abs()) == 1
        && corners.iter().all(|&cell| room.is_open(cell))
}

/// By relaxing until nothing changes, which shares no code with the robots.
fn least_cost(room: &Room, diagonal: f64) -> Option<f64> {
    let mut costs = BTreeMap::from([(room.start(), 0.0)]);
    let mut open = std::collections::VecDeque::from([room.start()]);
    while let Some(from) = open.pop_front() {
        for to in (0..9).map(|nth| Cell {
            x: from.x + nth % 3 - 1,
            y: from.y + nth / 3 - 1,
        }) {
            let cost = costs[&from]
                + if from.x == to.x || from.y == to.y {
                    1.0
                } else {
                    diagonal
                };
            if is_legal(room, from, to) && costs.get(&to).is_none_or(|known| cost < known - 1e-9) {
                costs.insert(to, cost);
                open.push_back(to);
            }
        }
    }
    costs.get(&room.goal()).copied()
}

fn rooms() -> impl Strategy<Value = Room> {
    (1..20_u16, 0.0..0.5, any::<u64>())
        .prop_map(|(side, density, seed)| Room::random(side, density, seed))
}

fn rooms_with_any_ends() -> impl Strategy<Value = Room> {
    (rooms(), any::<[[u8; 2]; 2]>()).prop_map(|(mut room, ends)| {
        let [start, goal] = ends.map(|[x, y]| Cell {
            x: i32::from(x) % room.width(),
            y: i32::from(y) % room.height(),
        });
        room.paint(start, start, true);
        room.paint(goal, goal, true);
        assert!(room.move_ends(start, goal));
        room
    })
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_robot_enters_a_wall_or_gives_a_false_verdict(room in rooms_with_any_ends()) {
        for algorithm in Algorithm::ALL {
            let (verdict, run) = finished(algorithm, &room);
            prop_assert!(run.trail().windows(2).all(|pair| is_legal(&room, pair[0], pair[1])), "{algorithm:?}");
            prop_assert_eq!(verdict == Verdict::Arrived, run.at() == room.goal());
            prop_assert!(verdict != Verdict::NoWay || least_cost(&room, 1.0).is_none(), "{algorithm:?}");
        }
    }

    #[test]
    fn the_complete_robots_arrive_exactly_when_a_way_exists(room in rooms_with_any_ends()) {
        let right = if least_cost(&room, 1.0).is_some() { Verdict::Arrived } else { Verdict::NoWay };
        for algorithm in COMPLETE {
            prop_assert_eq!(finished(algorithm, &room).0, right, "{:?}", algorithm);
        }
    }

    #[test]
    fn a_star_goes_the_shortest_way_and_breadth_first_takes_the_fewest_steps(room in rooms_with_any_ends()) {
        prop_assert_eq!(room.shortest().is_some(), least_cost(&room, 1.0).is_some());
        if let Some(shortest) = least_cost(&room, SQRT_2) {
            prop_assert!((finished(Algorithm::AStar, &room).1.length() - shortest).abs() < 1e-6);
            prop_assert!((room.shortest().unwrap() - shortest).abs() < 1e-6);
            prop_assert_eq!(Some(finished(Algorithm::BreadthFirst, &room).1.steps() as f64), least_cost(&room, 1.0));
        }
    }

    #[test]
    fn from_corner_to_corner_a_hand_on_the_wall_is_enough(room in rooms()) {
        prop_assert_eq!(finished(Algorithm::WallFollower, &room).0 == Verdict::Arrived, least_cost(&room, 1.0).is_some());
    }
}

#[test]
fn the_simple_robots_fail_in_their_own_ways() {
    let cup = room(&[".....", "...@.", "...@.", ".@@@.", "....."]);
    assert_eq!(finished(Algorithm::Straight, &cup).0, Verdict::Circles);

    let mut hall = Room::random(9, 0.0, 1);
    assert!(hall.move_ends(hall.start(), Cell { x: 4, y: 4 }));
    let (verdict, run) = finished(Algorithm::WallFollower, &hall);
    assert_eq!((verdict, run.steps()), (Verdict::Circles, 33));

    let (verdict, run) = finished(Algorithm::RandomWalk, &room(&["..@.", "..@."]));
    assert_eq!(
        (verdict, run.steps(), run.seen()),
        (Verdict::GaveUp, 160, 6)
    );
}

#[test]
fn a_drawn_wall_has_no_gaps_and_spares_the_ends() {
    let mut drawn = Room::random(9, 0.0, 1);
    drawn.paint(Cell { x: -3, y: 8 }, Cell { x: 12, y: 1 }, false);
    assert_eq!(drawn.shortest(), None);
    drawn.paint(drawn.start(), drawn.goal(), false);
    assert!(drawn.is_open(drawn.start()) && drawn.is_open(drawn.goal()));
    assert!(!drawn.move_ends(Cell { x: 1, y: 1 }, drawn.goal()));
}

#[test]
fn each_of_our_maps_can_be_crossed() {
    for (name, text) in hordehall_shared::map::BUILT_IN {
        let room = Room::parse(text).unwrap();
        assert!(
            room.shortest()
                .is_some_and(|length| length > f64::from(room.width()) / 2.0),
            "{name}"
        );
    }
}

#[test]
fn a_comparison_counts_every_room_once() {
    let comparison = compare(Plan {
        rooms: 60,
        density: 0.3,
        size: 12,
        seed: 1,
    });
    assert!((1..60).contains(&comparison.solvable));
    assert!(comparison.algorithms.iter().all(|row| row.arrived
        + row.circles
        + row.gave_up
        + row.no_way
        == 60));
    let [straight, .., a_star] = &comparison.algorithms[..] else {
        panic!()
    };
    assert!(straight.success_rate.unwrap() < 1.0);
    assert_eq!((a_star.success_rate, a_star.detour), (Some(1.0), Some(1.0)));
    assert_eq!(
        compare(Plan {
            rooms: 3,
            density: 1.0,
            size: 5,
            seed: 1
        })
        .algorithms[0]
            .success_rate,
        None
    );

    assert_eq!(["0.25", " 25 %", "0,25"].map(parse_density), [Ok(0.25); 3]);
    assert!(
        ["25", "-0.1", "NaN", ""]
            .iter()
            .all(|typed| parse_density(typed).is_err())
    );
}

#[test]
fn a_scenario_is_checked_line_by_line() {
    let map = || room(&[".T.", "G..", "O.@"]);
    let text = "version 1\n0\tmy room.map\t3\t3\t0\t0\t2\t0\t4.0004\n\n0 m 3 3 0 0 1 1 1.41421\n0 m 3 3 0 0 2 2 3\n";
    let outcome = check(map(), text).unwrap();
    assert_eq!((outcome.problems, outcome.matched), (3, 1));
    assert_eq!(outcome.mismatches[0].found, Some(2.0));
    assert_eq!(
        outcome.mismatches[1],
        Mismatch {
            line: 5,
            published: 3.0,
            found: None
        }
    );

    for (line, column, cause) in [
        ("0 m 4 3 0 0 1 1 2", 5, "a map of 4 by 3"),
        ("0 m 3 3 0 0 9 1 2", 13, "outside"),
        ("0 m 3 3 x 0 1 1 2", 9, "whole number"),
        ("0 m 3 3 0 0 1 1 NaN", 17, "not a length"),
        ("0 m 3 3", 1, "nine fields"),
        ("version 1", 1, "no problems"),
    ] {
        let error = check(map(), line).unwrap_err();
        assert!(
            error.column == column && error.cause.contains(cause),
            "{error}"
        );
    }
}
