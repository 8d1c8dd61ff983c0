//! These tests check the robots against a plain search of their own, and check the two commands.

use std::collections::{BTreeMap, VecDeque};
use std::f64::consts::SQRT_2;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::compare::{CompareArgs, compare, parse_density};
use super::scenario::{Mismatch, check};
use super::*;

/// These robots always arrive if they can, and always find out if they cannot.
const COMPLETE: [Algorithm; 4] = [
    Algorithm::Bug2,
    Algorithm::Mapper,
    Algorithm::BreadthFirst,
    Algorithm::AStar,
];

fn room(rows: &[&str]) -> Room {
    let height = rows.len();
    let width = rows[0].len();
    let cells = rows.join("\n");
    let text = format!("type octile\nheight {height}\nwidth {width}\nmap\n{cells}");
    Room::parse(&text).unwrap()
}

fn finished(algorithm: Algorithm, room: &Room) -> Run {
    let mut run = Run::new(algorithm, Rc::new(room.clone()), 1);
    run.finish();
    run
}

fn verdict_of(algorithm: Algorithm, room: &Room) -> Verdict {
    finished(algorithm, room).verdict().unwrap()
}

fn is_legal(room: &Room, from: Cell, to: Cell) -> bool {
    let is_neighbour = (from.x - to.x).abs().max((from.y - to.y).abs()) == 1;
    let corners = [to, Cell { x: from.x, y: to.y }, Cell { x: to.x, y: from.y }];
    is_neighbour && corners.iter().all(|&cell| room.is_open(cell))
}

/// Finds the cost by relaxing until nothing changes, which shares no code with the robots.
fn least_cost(room: &Room, diagonal_cost: f64) -> Option<f64> {
    let mut costs = BTreeMap::from([(room.start(), 0.0)]);
    let mut waiting = VecDeque::from([room.start()]);
    while let Some(from) = waiting.pop_front() {
        for y in from.y - 1..=from.y + 1 {
            for x in from.x - 1..=from.x + 1 {
                let to = Cell { x, y };
                let is_straight = from.x == to.x || from.y == to.y;
                let step_cost = if is_straight { 1.0 } else { diagonal_cost };
                let cost = costs[&from] + step_cost;
                let is_cheaper = costs.get(&to).is_none_or(|known| cost < known - 1e-9);
                if is_legal(room, from, to) && is_cheaper {
                    costs.insert(to, cost);
                    waiting.push_back(to);
                }
            }
        }
    }
    costs.get(&room.goal()).copied()
}

fn has_way(room: &Room) -> bool {
    least_cost(room, 1.0).is_some()
}

fn rooms() -> impl Strategy<Value = Room> {
    (1..20_u16, 0.0..0.5, any::<u64>())
        .prop_map(|(side, density, seed)| Room::random(side, density, seed))
}

fn rooms_with_any_ends() -> impl Strategy<Value = Room> {
    (rooms(), any::<[[u8; 2]; 2]>()).prop_map(|(mut room, ends)| {
        let cell_in_room = |[x, y]: [u8; 2]| Cell {
            x: i32::from(x) % room.width(),
            y: i32::from(y) % room.height(),
        };
        let start = cell_in_room(ends[0]);
        let goal = cell_in_room(ends[1]);
        room.paint(start, start, true);
        room.paint(goal, goal, true);
        assert!(room.move_ends(start, goal));
        room
    })
}

fn fixed_cases() -> Config {
    Config {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(fixed_cases())]

    #[test]
    fn no_robot_enters_a_wall_or_gives_a_false_verdict(room in rooms_with_any_ends()) {
        for algorithm in Algorithm::ALL {
            let run = finished(algorithm, &room);
            let verdict = run.verdict().unwrap();
            let mut steps = run.trail().windows(2);
            prop_assert!(steps.all(|pair| is_legal(&room, pair[0], pair[1])), "{algorithm:?}");
            prop_assert_eq!(verdict == Verdict::Arrived, run.at() == room.goal());
            prop_assert!(verdict != Verdict::NoWay || !has_way(&room), "{algorithm:?}");
        }
    }

    #[test]
    fn the_complete_robots_arrive_exactly_when_a_way_exists(room in rooms_with_any_ends()) {
        let expected = if has_way(&room) { Verdict::Arrived } else { Verdict::NoWay };
        for algorithm in COMPLETE {
            prop_assert_eq!(verdict_of(algorithm, &room), expected, "{:?}", algorithm);
        }
    }

    #[test]
    fn a_star_goes_the_shortest_way_and_breadth_first_takes_the_fewest_steps(
        room in rooms_with_any_ends()
    ) {
        prop_assert_eq!(room.shortest().is_some(), has_way(&room));
        if let Some(shortest) = least_cost(&room, SQRT_2) {
            let a_star = finished(Algorithm::AStar, &room);
            prop_assert!((a_star.length() - shortest).abs() < 1e-6);
            prop_assert!((room.shortest().unwrap() - shortest).abs() < 1e-6);

            let breadth_first = finished(Algorithm::BreadthFirst, &room);
            prop_assert_eq!(Some(breadth_first.steps() as f64), least_cost(&room, 1.0));
        }
    }

    #[test]
    fn from_corner_to_corner_a_hand_on_the_wall_is_enough(room in rooms()) {
        let arrived = verdict_of(Algorithm::WallFollower, &room) == Verdict::Arrived;
        prop_assert_eq!(arrived, has_way(&room));
    }
}

#[test]
fn the_simple_robots_fail_in_their_own_ways() {
    let cup = room(&[".....", "...@.", "...@.", ".@@@.", "....."]);
    assert_eq!(verdict_of(Algorithm::Straight, &cup), Verdict::Circles);

    let mut empty = Room::random(9, 0.0, 1);
    assert!(empty.move_ends(empty.start(), Cell { x: 4, y: 4 }));
    let run = finished(Algorithm::WallFollower, &empty);
    assert_eq!(run.verdict(), Some(Verdict::Circles));
    assert_eq!(run.steps(), 33);

    let run = finished(Algorithm::RandomWalk, &room(&["..@.", "..@."]));
    assert_eq!(run.verdict(), Some(Verdict::GaveUp));
    assert_eq!(run.steps(), 160);
    assert_eq!(run.seen(), 6);
}

#[test]
fn a_drawn_wall_has_no_gaps_and_spares_the_ends() {
    let mut drawn = Room::random(9, 0.0, 1);
    drawn.paint(Cell { x: -3, y: 8 }, Cell { x: 12, y: 1 }, false);
    assert_eq!(drawn.shortest(), None);

    drawn.paint(drawn.start(), drawn.goal(), false);
    assert!(drawn.is_open(drawn.start()));
    assert!(drawn.is_open(drawn.goal()));
    assert!(!drawn.move_ends(Cell { x: 1, y: 1 }, drawn.goal()));
}

#[test]
fn each_of_our_maps_can_be_crossed() {
    for (name, text) in hordehall_shared::map::BUILT_IN {
        let room = Room::parse(text).unwrap();
        let half_width = f64::from(room.width()) / 2.0;
        let shortest = room.shortest();
        assert!(shortest.is_some_and(|length| length > half_width), "{name}");
    }
}

#[test]
fn a_comparison_counts_every_room_once() {
    let comparison = compare(CompareArgs {
        rooms: 60,
        density: 0.3,
        size: 12,
        seed: 1,
    });
    assert!((1..60).contains(&comparison.solvable));
    for row in &comparison.algorithms {
        assert_eq!(row.arrived + row.circles + row.gave_up + row.no_way, 60);
    }

    let straight = comparison.algorithms.first().unwrap();
    assert!(straight.success_rate.unwrap() < 1.0);
    let a_star = comparison.algorithms.last().unwrap();
    assert_eq!(a_star.success_rate, Some(1.0));
    assert_eq!(a_star.detour, Some(1.0));

    let all_blocked = compare(CompareArgs {
        rooms: 3,
        density: 1.0,
        size: 5,
        seed: 1,
    });
    assert_eq!(all_blocked.algorithms[0].success_rate, None);
}

#[test]
fn a_density_is_a_share_or_a_percentage() {
    for typed in ["0.25", " 25 %", "0,25"] {
        assert_eq!(parse_density(typed), Ok(0.25));
    }
    for typed in ["25", "-0.1", "NaN", ""] {
        assert!(parse_density(typed).is_err(), "{typed}");
    }
}

#[test]
fn a_scenario_is_checked_line_by_line() {
    let map = || room(&[".T.", "G..", "O.@"]);
    let text = "version 1\n0\tmy room.map\t3\t3\t0\t0\t2\t0\t4.0004\n\n\
        0 m 3 3 0 0 1 1 1.41421\n\
        0 m 3 3 0 0 2 2 3\n";
    let report = check(map(), text).unwrap();
    assert_eq!(report.problems, 3);
    assert_eq!(report.matched, 1);
    assert_eq!(report.mismatches[0].found, Some(2.0));
    assert_eq!(
        report.mismatches[1],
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
        assert_eq!(error.column, column, "{error}");
        assert!(error.cause.contains(cause), "{error}");
    }
}
