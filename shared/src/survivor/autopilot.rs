//! A hero that plays itself, knowing no more than a player: the set-up and a snapshot.
//!
//! It imagines a short walk in each direction and takes the one that ends best.

use super::Input;
use super::messages::Setup;
use super::snapshot::Snapshot;
use super::space::{PIXEL, Point};
use crate::games::Seat;

const WAYS: [(i8, i8); 9] = [(0, 0), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
/// How many steps ahead it imagines.
const FORESIGHT: i64 = 14;
/// Threats further off than this, in pixels, are ignored.
const WARY: f32 = 150.0;
const ELBOW_ROOM: f32 = 70.0;
/// The area attack is kept until this many enemies are in view.
const CROWD: usize = 8;

pub fn steer(setup: &Setup, snapshot: &Snapshot, seat: Seat) -> Input {
    let level = setup.levels.get(usize::from(snapshot.status.level));
    let (Some(level), Some(hero)) = (level, snapshot.hero(seat)) else {
        return Input::IDLE;
    };
    let enemies = snapshot.enemies.iter().map(|enemy| enemy.at);
    let shots = snapshot.shots.iter().filter(|shot| shot.hero.is_none());
    let shots_soon = shots.map(|shot| shot.at + shot.velocity.scaled(FORESIGHT, 1));
    let threats: Vec<Point> =
        enemies.chain(shots_soon).filter(|&at| pixels_between(at, hero.at) < WARY).collect();

    // Without a pickup to fetch it drifts back to the start, which keeps it out of corners.
    let pickups = snapshot.pickups.iter().map(|pickup| Point::from(pickup.at));
    let (goal, pull) = match pickups.min_by_key(|&at| (at - hero.at).length_squared()) {
        Some(pickup) => (pickup, 0.012),
        None => (Point::centre_of(level.map.spawn()), 0.002),
    };

    let cost = |input: Input| {
        let end = (0..FORESIGHT).fold(hero.at, |at, _| setup.gait.walk(&level.map, at, input));
        let danger =
            threats.iter().map(|&at| 900.0 / (pixels_between(at, end) * pixels_between(at, end) + 60.0));
        // Without this, heroes who think alike end up on one spot.
        let friends =
            Seat::all().zip(&snapshot.heroes).filter(|&(other, friend)| other < seat && friend.is_fighting());
        let crowding =
            friends.map(|(_, friend)| (1.0 - pixels_between(friend.at, end) / ELBOW_ROOM).max(0.0));
        danger.sum::<f32>() + crowding.sum::<f32>() + pull * pixels_between(goal, end)
    };
    let options = WAYS.map(|(x, y)| Input::towards(x, y)).map(|input| (cost(input), input));
    let best = options.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Input::IDLE, |(_, input)| input);
    Input { attack: hero.attack_cooldown == 0 && snapshot.enemies.len() >= CROWD, ..best }
}

fn pixels_between(a: Point, b: Point) -> f32 {
    ((a - b).length_squared() as f32).sqrt() / PIXEL as f32
}
