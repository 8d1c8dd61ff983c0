//! The autopilot plays a hero, knowing no more than a player does: the setup and a snapshot.
//!
//! It imagines a short walk in each direction, puts a cost on where each ends, and takes the
//! cheapest.

use super::messages::Setup;
use super::movement::{Input, Pick, Walker};
use super::snapshot::{Cause, Snapshot};
use super::space::{PIXEL, Point};
use crate::games::Seat;
use crate::map::Map;

/// Of two walks that cost the same, the earlier in this list is taken.
const WALKS: [Input; 9] = [
    Input::IDLE,
    Input::towards(1, 0),
    Input::towards(1, 1),
    Input::towards(0, 1),
    Input::towards(-1, 1),
    Input::towards(-1, 0),
    Input::towards(-1, -1),
    Input::towards(0, -1),
    Input::towards(1, -1),
];
const LOOKAHEAD_STEPS: usize = 14;
/// The storm is kept until this many enemies are in view.
const MIN_ENEMIES_FOR_STORM: usize = 8;

/// Threats that are further off than this are ignored.
const THREAT_RANGE_PIXELS: f32 = 130.0;
/// A threat costs this much, divided by the square of its distance in pixels.
const THREAT_COST: f32 = 900.0;
/// This is added to that square, so that a threat at no distance has a finite cost.
const THREAT_SOFTENING: f32 = 60.0;

/// A boss is avoided as if it were a marked circle of this radius.
const BOSS_RADIUS_PIXELS: f32 = 44.0;
const HAZARD_MARGIN_PIXELS: f32 = 10.0;
const HAZARD_COST_PER_PIXEL: f32 = 0.25;

const TEAMMATE_SPACING_PIXELS: f32 = 60.0;
/// The hero turns back to the team's leader from further off than this.
const MAX_PIXELS_FROM_LEADER: f32 = 260.0;

/// When cards are compared, being a weapon counts for as much as this many ranks.
const WEAPON_WORTH: u8 = 3;
/// Ranks beyond this make a card no more attractive.
const MAX_RANK_WORTH: u8 = 5;

/// A hazard is a circle to keep out of.
struct Hazard {
    at: Point,
    radius_pixels: f32,
}

/// A goal is where the hero would like to be.
struct Goal {
    at: Point,
    cost_per_pixel: f32,
}

/// Returns what the hero in `seat` should do next.
pub fn steer(setup: &Setup, snapshot: &Snapshot, seat: Seat) -> Input {
    let Some(level) = setup.levels.get(usize::from(snapshot.status.level)) else {
        return Input::IDLE;
    };
    let Some(build) = snapshot.build(seat) else {
        return Input::IDLE;
    };
    let weapon_count = setup
        .upgrades
        .iter()
        .filter(|upgrade| upgrade.is_weapon)
        .count();
    choose_input(
        &level.map,
        setup.walker(build),
        weapon_count,
        snapshot,
        seat,
    )
}

/// Does the work of [`steer`], given only the parts of the setup that matter.
pub(super) fn choose_input(
    map: &Map,
    walker: Walker,
    weapon_count: usize,
    snapshot: &Snapshot,
    seat: Seat,
) -> Input {
    let Some(hero) = snapshot.hero(seat) else {
        return Input::IDLE;
    };
    let Some(build) = snapshot.build(seat) else {
        return Input::IDLE;
    };

    let threats = threats_near(snapshot, hero.at);
    let hazards = hazards(snapshot);
    let goal = choose_goal(map, snapshot, hero.at);

    let mut input = Input::IDLE;
    let mut least_cost = f32::INFINITY;
    for walk in WALKS {
        let end = walker.walk_for(LOOKAHEAD_STEPS, map, hero.at, walk);
        let cost = threat_cost(&threats, end)
            + hazard_cost(&hazards, end)
            + crowding_cost(snapshot, seat, end)
            + goal.cost(end);
        if cost < least_cost {
            least_cost = cost;
            input = walk;
        }
    }

    input.attack = hero.attack_cooldown == 0 && snapshot.enemies.len() >= MIN_ENEMIES_FOR_STORM;
    if !build.offer.is_empty() {
        input.pick = Some(Pick {
            after: build.picks,
            card: best_card(&build.offer, &build.ranks, weapon_count),
        });
    }
    input
}

/// Returns where the nearby enemies are, and where their shots will be when the walk ends.
fn threats_near(snapshot: &Snapshot, hero: Point) -> Vec<Point> {
    let enemies = snapshot.enemies.iter().map(|enemy| enemy.at);
    let shots = snapshot
        .shots
        .iter()
        .filter(|shot| shot.hero.is_none())
        .map(|shot| shot.at + shot.velocity.times(LOOKAHEAD_STEPS as i32));
    enemies
        .chain(shots)
        .filter(|&threat| pixels_between(threat, hero) < THREAT_RANGE_PIXELS)
        .collect()
}

fn hazards(snapshot: &Snapshot) -> Vec<Hazard> {
    let mut hazards = Vec::new();
    for zone in &snapshot.zones {
        if zone.cause == Cause::ENEMY {
            hazards.push(Hazard {
                at: zone.at.into(),
                radius_pixels: zone.radius.into(),
            });
        }
    }
    for boss in &snapshot.bosses {
        hazards.push(Hazard {
            at: boss.at.into(),
            radius_pixels: BOSS_RADIUS_PIXELS,
        });
    }
    hazards
}

/// Prefers a fallen friend, then a leader who is far away, then a pickup, and then a gem.
fn choose_goal(map: &Map, snapshot: &Snapshot, hero: Point) -> Goal {
    let fallen = snapshot
        .heroes
        .iter()
        .filter(|friend| friend.present && friend.health == 0);
    if let Some(friend) = hero.nearest(fallen.map(|friend| friend.at)) {
        return Goal::new(friend, 0.05);
    }

    if let Some(leader) = snapshot.heroes.iter().find(|friend| friend.is_fighting())
        && pixels_between(leader.at, hero) > MAX_PIXELS_FROM_LEADER
    {
        return Goal::new(leader.at, 0.02);
    }

    let pickups = snapshot.pickups.iter().map(|pickup| pickup.at.into());
    if let Some(pickup) = hero.nearest(pickups) {
        return Goal::new(pickup, 0.025);
    }

    let gems = snapshot.gems.iter().map(|gem| gem.at.into());
    if let Some(gem) = hero.nearest(gems) {
        return Goal::new(gem, 0.02);
    }

    // With nothing to fetch it drifts back to the start, which keeps it out of corners.
    Goal::new(Point::centre_of(map.spawn()), 0.002)
}

impl Goal {
    fn new(at: Point, cost_per_pixel: f32) -> Self {
        Self { at, cost_per_pixel }
    }

    fn cost(&self, at: Point) -> f32 {
        self.cost_per_pixel * pixels_between(self.at, at)
    }
}

fn threat_cost(threats: &[Point], at: Point) -> f32 {
    let mut cost = 0.0;
    for &threat in threats {
        let distance = pixels_between(threat, at);
        cost += THREAT_COST / (distance * distance + THREAT_SOFTENING);
    }
    cost
}

fn hazard_cost(hazards: &[Hazard], at: Point) -> f32 {
    let mut cost = 0.0;
    for hazard in hazards {
        let depth = hazard.radius_pixels + HAZARD_MARGIN_PIXELS - pixels_between(hazard.at, at);
        cost += depth.max(0.0) * HAZARD_COST_PER_PIXEL;
    }
    cost
}

/// Makes a hero give way to those in earlier seats, or heroes who think alike would share one spot.
fn crowding_cost(snapshot: &Snapshot, seat: Seat, at: Point) -> f32 {
    let mut cost = 0.0;
    for friend in snapshot.heroes.iter().take(seat.index()) {
        if friend.is_fighting() {
            let closeness = 1.0 - pixels_between(friend.at, at) / TEAMMATE_SPACING_PIXELS;
            cost += closeness.max(0.0);
        }
    }
    cost
}

/// Prefers a weapon to a passive, and more of what the hero has to something new.
pub(super) fn best_card(offer: &[u8], ranks: &[u8], weapon_count: usize) -> u8 {
    let cards = 0..offer.len();
    let best = cards.max_by_key(|&card| upgrade_worth(offer[card].into(), ranks, weapon_count));
    best.unwrap_or(0) as u8
}

fn upgrade_worth(upgrade: usize, ranks: &[u8], weapon_count: usize) -> u8 {
    let rank = ranks.get(upgrade).copied().unwrap_or(0);
    let mut worth = rank.min(MAX_RANK_WORTH);
    if upgrade < weapon_count {
        worth += WEAPON_WORTH;
    }
    worth
}

fn pixels_between(a: Point, b: Point) -> f32 {
    (a.distance_squared(b) as f32).sqrt() / PIXEL as f32
}
