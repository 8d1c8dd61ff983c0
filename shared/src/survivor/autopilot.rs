//! A hero that plays itself, knowing no more than a player: the set-up and a snapshot.
//!
//! It imagines a short walk in each direction and takes the one that ends best.

use super::messages::Setup;
use super::snapshot::{Cause, Snapshot};
use super::space::{PIXEL, Point};
use super::{Gait, Input, Pick};
use crate::games::Seat;
use crate::map::Map;

const WAYS: [(i8, i8); 9] = [
    (0, 0),
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
    (-1, 0),
    (-1, -1),
    (0, -1),
    (1, -1),
];
/// How many steps ahead it imagines.
const FORESIGHT: i64 = 14;
/// Threats further off than this, in pixels, are ignored.
const WARY: f32 = 130.0;
const ELBOW_ROOM: f32 = 60.0;
/// It turns back to the first of the team from further off than this.
const LEASH: f32 = 260.0;
/// The area attack is kept until this many enemies are in view.
const CROWD: usize = 8;

pub fn steer(setup: &Setup, snapshot: &Snapshot, seat: Seat) -> Input {
    let (Some(level), Some(build)) = (
        setup.levels.get(usize::from(snapshot.status.level)),
        snapshot.build(seat),
    ) else {
        return Input::IDLE;
    };
    let weapons = setup
        .upgrades
        .iter()
        .filter(|upgrade| upgrade.is_weapon)
        .count();
    steer_on(&level.map, setup.gait(build), weapons, snapshot, seat)
}

pub(super) fn steer_on(
    map: &Map,
    gait: Gait,
    weapons: usize,
    snapshot: &Snapshot,
    seat: Seat,
) -> Input {
    let (Some(hero), Some(build)) = (snapshot.hero(seat), snapshot.build(seat)) else {
        return Input::IDLE;
    };
    let enemies = snapshot.enemies.iter().map(|enemy| enemy.at);
    let shots = snapshot.shots.iter().filter(|shot| shot.hero.is_none());
    let shots_soon = shots.map(|shot| shot.at + shot.velocity.scaled(FORESIGHT, 1));
    let threats: Vec<Point> = enemies
        .chain(shots_soon)
        .filter(|&at| pixels_between(at, hero.at) < WARY)
        .collect();
    let marks = snapshot
        .zones
        .iter()
        .filter(|zone| zone.cause == Cause::ENEMY)
        .map(|zone| (zone.at.into(), f32::from(zone.radius)));
    let marks: Vec<(Point, f32)> = marks
        .chain(snapshot.bosses.iter().map(|boss| (boss.at.into(), 44.0)))
        .collect();
    let (goal, pull) = goal(map, snapshot, hero.at);

    let cost = |input: Input| {
        let end = (0..FORESIGHT).fold(hero.at, |at, _| gait.walk(map, at, input));
        let danger = threats
            .iter()
            .map(|&at| 900.0 / (pixels_between(at, end) * pixels_between(at, end) + 60.0));
        let marked = marks
            .iter()
            .map(|&(at, radius)| (radius + 10.0 - pixels_between(at, end)).max(0.0) * 0.25);
        // Without this, heroes who think alike end up on one spot.
        let friends = Seat::all()
            .zip(&snapshot.heroes)
            .filter(|&(other, friend)| other < seat && friend.is_fighting());
        let crowding =
            friends.map(|(_, friend)| (1.0 - pixels_between(friend.at, end) / ELBOW_ROOM).max(0.0));
        danger.sum::<f32>()
            + marked.sum::<f32>()
            + crowding.sum::<f32>()
            + pull * pixels_between(goal, end)
    };
    let options = WAYS
        .map(|(x, y)| Input::towards(x, y))
        .map(|input| (cost(input), input));
    let best = options
        .into_iter()
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(Input::IDLE, |(_, input)| input);
    let pick = build.offer.first().map(|_| Pick {
        after: build.picks,
        card: best_card(&build.offer, &build.ranks, weapons),
    });
    Input {
        attack: hero.attack_cooldown == 0 && snapshot.enemies.len() >= CROWD,
        pick,
        ..best
    }
}

/// Where it would like to be, and how much each pixel nearer is worth.
fn goal(map: &Map, snapshot: &Snapshot, at: Point) -> (Point, f32) {
    let nearest = |places: &mut dyn Iterator<Item = Point>, pull| {
        Some((
            places.min_by_key(|&place| (place - at).length_squared())?,
            pull,
        ))
    };
    let team = snapshot.heroes.iter().filter(|hero| hero.present);
    let leader = team
        .clone()
        .find(|hero| hero.health > 0)
        .map(|hero| hero.at);
    nearest(
        &mut team.filter(|hero| hero.health == 0).map(|hero| hero.at),
        0.05,
    )
    .or_else(|| {
        nearest(
            &mut leader
                .into_iter()
                .filter(|&leader| pixels_between(leader, at) > LEASH),
            0.02,
        )
    })
    .or_else(|| {
        nearest(
            &mut snapshot.pickups.iter().map(|pickup| pickup.at.into()),
            0.025,
        )
    })
    .or_else(|| nearest(&mut snapshot.gems.iter().map(|gem| gem.at.into()), 0.02))
    // With nothing to fetch it drifts back to the start, which keeps it out of corners.
    .unwrap_or((Point::centre_of(map.spawn()), 0.002))
}

/// A weapon before a passive, and more of what it has before something new.
pub(super) fn best_card(offer: &[u8], ranks: &[u8], weapons: usize) -> u8 {
    let worth = |upgrade: usize| {
        3 * u32::from(upgrade < weapons)
            + ranks.get(upgrade).map_or(0, |&rank| u32::from(rank.min(5)))
    };
    (0..offer.len())
        .max_by_key(|&card| worth(offer[card].into()))
        .unwrap_or(0) as u8
}

fn pixels_between(a: Point, b: Point) -> f32 {
    ((a - b).length_squared() as f32).sqrt() / PIXEL as f32
}
