//! The autopilot plays a hero, knowing no more than a player does: the setup and a snapshot.
//!
//! It imagines a short walk or a dash in each direction, puts a cost on where each ends, and takes the
//! cheapest.

use super::command::{Answer, Command, Picking};
use super::messages::Setup;
use super::motion::{Motion, Mover};
use super::movement::Input;
use super::snapshot::{HeroView, Snapshot};
use super::space::{PIXEL, Point};
use super::stance::Stance;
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
/// The storm is kept until this many enemies are near.
const MIN_ENEMIES_FOR_STORM: usize = 8;

/// Threats that are further off than this are ignored.
const THREAT_RANGE_PIXELS: f32 = 190.0;
/// A threat costs nothing at a place that is this far from it.
const THREAT_REACH_PIXELS: f32 = 70.0;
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

/// A dash is made only if it ends somewhere that costs this much less than any walk's end.
const DASH_COST: f32 = 5.0;
/// A dash that goes nowhere is made when the best walk costs this much.
const COST_FOR_STAND: f32 = 9.0;
/// The hero keeps this far from an enemy that it has come to kill.
const QUARRY_DISTANCE_PIXELS: f32 = 45.0;

/// These are what a hero keeps away from. Whoever keeps them between decisions allocates nothing.
#[derive(Debug, Default)]
pub(super) struct Dangers {
    threats: Vec<Point>,
    hazards: Vec<Hazard>,
}

/// A hazard is a circle to keep out of, or a lane that such a circle sweeps.
#[derive(Debug)]
struct Hazard {
    at: Point,
    way: Point,
    radius_pixels: f32,
}

/// A goal is where the hero would like to be.
struct Goal {
    at: Point,
    cost_per_pixel: f32,
}

/// Returns how the hero in `seat` should move next.
pub fn steer(setup: &Setup, snapshot: &Snapshot, seat: Seat) -> Input {
    match setup.levels.get(usize::from(snapshot.status.level)) {
        Some(level) => {
            let dangers = &mut Dangers::default();
            choose_input(&level.map, setup.hero_radius, snapshot, seat, dangers)
        }
        None => Input::IDLE,
    }
}

/// Returns the commands that leave a hero's choices to the game, and that keep nobody waiting.
pub fn commands(snapshot: &Snapshot, seat: Seat) -> Vec<Command> {
    let Some(build) = snapshot.build(seat) else {
        return Vec::new();
    };
    if build.picking != Picking::Auto {
        return vec![Command::SetPicking(Picking::Auto)];
    }
    if snapshot.news.camp.is_none() || build.camper.is_ready || build.owed > 0 {
        return Vec::new();
    }
    let shop = Command::Answer {
        after: build.answers,
        answer: Answer::ShopForMe,
    };
    vec![shop, Command::Ready(true)]
}

/// Does the work of [`steer`], given only the parts of the setup that matter.
pub(super) fn choose_input(
    map: &Map,
    radius: u16,
    snapshot: &Snapshot,
    seat: Seat,
    dangers: &mut Dangers,
) -> Input {
    let Some((hero, build)) = snapshot.hero(seat).zip(snapshot.build(seat)) else {
        return Input::IDLE;
    };
    if snapshot.news.camp.is_some() {
        return Input::IDLE;
    }
    let mover = Mover {
        radius,
        dash: build.dash,
    };

    let Dangers { threats, hazards } = dangers;
    threats.clear();
    hazards.clear();
    // Nothing hurts a ghost.
    if hero.is_fighting() {
        threats.extend(threats_near(snapshot, hero.at));
        find_hazards(snapshot, hazards);
    }
    let goal = choose_goal(map, snapshot, hero);
    let cost_of = |input: Input| {
        let end = imagine(hero.motion, mover, map, hero.at, input);
        let danger = threat_cost(threats, end) + hazard_cost(hazards, end);
        let cost = danger + crowding_cost(snapshot, seat, end) + goal.cost(end);
        Choice {
            input,
            danger,
            cost,
        }
    };

    let mut best = cheapest(WALKS.map(cost_of));
    if hero.motion.can_dash(mover) && best.danger > DASH_COST {
        let dash = cheapest(WALKS.map(|walk| cost_of(Input { dash: true, ..walk })));
        let goes_nowhere = build.dash.is_some_and(|dash| dash.speed == 0);
        if goes_nowhere {
            best.input.dash = best.danger > COST_FOR_STAND;
        } else if dash.cost + DASH_COST < best.cost {
            best = dash;
        }
    }
    Input {
        attack: hero.attack_cooldown == 0 && snapshot.enemies.len() >= MIN_ENEMIES_FOR_STORM,
        ..best.input
    }
}

#[derive(Clone, Copy)]
struct Choice {
    input: Input,
    danger: f32,
    cost: f32,
}

fn cheapest(choices: [Choice; WALKS.len()]) -> Choice {
    let best = choices.into_iter().min_by(|a, b| a.cost.total_cmp(&b.cost));
    best.unwrap_or(choices[0])
}

/// Returns where it leads to hold an input for a moment.
fn imagine(mut motion: Motion, mover: Mover, map: &Map, from: Point, input: Input) -> Point {
    let mut at = from;
    for _ in 0..LOOKAHEAD_STEPS {
        at = motion.advance(mover, map, at, input);
    }
    at
}

/// Returns where the nearby enemies are, and where their shots will be when the walk ends.
fn threats_near(snapshot: &Snapshot, hero: Point) -> impl Iterator<Item = Point> {
    let enemies = snapshot
        .enemies
        .iter()
        .filter(|enemy| enemy.stance != Stance::Buried)
        .map(|enemy| enemy.at);
    let shots = snapshot
        .shots
        .iter()
        .filter(|shot| shot.hero.is_none())
        .map(|shot| shot.at + shot.velocity.times(LOOKAHEAD_STEPS as i32));
    enemies
        .chain(shots)
        .filter(move |&threat| pixels_between(threat, hero) < THREAT_RANGE_PIXELS)
}

fn find_hazards(snapshot: &Snapshot, hazards: &mut Vec<Hazard>) {
    for zone in &snapshot.zones {
        if zone.cause.is_threat() {
            let at = zone.from.into();
            hazards.push(Hazard {
                at,
                way: Point::from(zone.at) - at,
                radius_pixels: zone.radius.into(),
            });
        }
    }
    for boss in &snapshot.bosses {
        hazards.push(Hazard {
            at: boss.at.into(),
            way: Point::ZERO,
            radius_pixels: BOSS_RADIUS_PIXELS,
        });
    }
}

/// Prefers a friend to revive or be revived by, then a leader who is far away, then a pickup, then
/// the objective, and then a gem.
fn choose_goal(map: &Map, snapshot: &Snapshot, view: &HeroView) -> Goal {
    let hero = view.at;
    let fighters = snapshot.heroes.iter().filter(|friend| friend.is_fighting());
    if !view.is_fighting() {
        let friend = hero.nearest(fighters.map(|friend| friend.at));
        return Goal::new(friend.unwrap_or(hero), 0.05);
    }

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

    let spots = snapshot.news.objective.iter().flat_map(|each| &each.spots);
    if let Some(spot) = hero.nearest(spots.map(|&spot| spot.into()))
        && pixels_between(spot, hero) > QUARRY_DISTANCE_PIXELS
    {
        return Goal::new(spot, 0.025);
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
        let square_pixels = threat.distance_squared(at) as f32 / (PIXEL * PIXEL) as f32;
        // A far crowd would otherwise outweigh the one enemy that is about to touch.
        let beyond = THREAT_COST / (THREAT_REACH_PIXELS * THREAT_REACH_PIXELS + THREAT_SOFTENING);
        cost += (THREAT_COST / (square_pixels + THREAT_SOFTENING) - beyond).max(0.0);
    }
    cost
}

fn hazard_cost(hazards: &[Hazard], at: Point) -> f32 {
    let mut cost = 0.0;
    for hazard in hazards {
        let nearest = at.nearest_along(hazard.at, hazard.way);
        let depth = hazard.radius_pixels + HAZARD_MARGIN_PIXELS - pixels_between(nearest, at);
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

fn pixels_between(a: Point, b: Point) -> f32 {
    (a.distance_squared(b) as f32).sqrt() / PIXEL as f32
}
