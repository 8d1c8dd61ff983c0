//! This module takes snapshots, which hold what one camera may know of a match. A snapshot is built
//! up field by field, so the random state and far-off enemies have no way into it.

use super::Match;
use super::attack::Side;
use super::event::{Event, show_events};
use super::experience::Gem;
use super::hand::Prizes;
use super::hero::Hero;
use super::pickups::Pickup;
use super::shots::Shot;
use super::zones::Zone;
use crate::games::Seat;
use crate::survivor::action::Action;
use crate::survivor::ids::{AttackId, UpgradeId};
use crate::survivor::snapshot::{
    Build, Effects, EnemyView, GemView, Held, HeroView, MAX_LIST_LENGTH, News, PickupView, Pulse,
    Ring, ShotView, Snapshot, Status, ZoneView,
};
use crate::survivor::space::{PIXEL, Point, Rect, whole_pixels};
use crate::survivor::tuning::Tuning;

/// Snapshots reach this far past the view: half a sprite, and a predicted camera's lead of 0.3 s.
const VIEW_MARGIN: i32 = 48 * PIXEL;
/// The autopilot looks at the enemies within this distance.
const GLANCE: i32 = 200 * PIXEL;
/// Each size of gem is worth this many times the one before.
const GEM_SIZE_RATIO: u32 = 5;

impl Match {
    /// Returns the match as the hero in seat `camera` sees it, with those of `events` that are
    /// near.
    pub fn snapshot(&self, camera: Seat, events: &[Event]) -> Snapshot {
        self.snapshot_from(camera, None, events)
    }

    /// Does the same as [`Self::snapshot`], but looks from `roaming` if that is given.
    pub fn snapshot_from(
        &self,
        camera: Seat,
        roaming: Option<Point>,
        events: &[Event],
    ) -> Snapshot {
        let tuning = &self.campaign.tuning;
        let roaming = roaming.map(|at| Rect::of_map(self.map()).clamp(at));
        let centre = self.camera_centre(camera, roaming);
        let area = tuning.view_from(centre).grown(VIEW_MARGIN);
        let builds = self
            .heroes
            .iter()
            .map(|hero| build_of(hero, self.prizes, tuning));
        let mut enemies = self.enemies_in(area);
        let effects = show_events(events, area, camera, &mut enemies);
        Snapshot {
            builds: builds.collect(),
            enemies,
            effects,
            ..self.field_in(area, self.status(camera, roaming))
        }
    }

    /// Returns as much of a hero's snapshot as the autopilot looks at, which is cheaper to take.
    pub(super) fn glance(&self, seat: Seat) -> Snapshot {
        let tuning = &self.campaign.tuning;
        let hero = &self.heroes[seat.index()];
        let area = tuning.view_from(hero.at).grown(VIEW_MARGIN);
        let near = self.horde.all_within(Rect::around_circle(hero.at, GLANCE));
        let mut builds = vec![Build::default(); self.heroes.len()];
        builds[seat.index()] = build_of(hero, self.prizes, tuning);
        Snapshot {
            builds,
            enemies: near.map(|index| self.enemy_view(index)).collect(),
            ..self.field_in(area, self.status(seat, None))
        }
    }

    /// Returns how many enemies a hero can see.
    pub fn enemies_in_view(&self, seat: Seat) -> usize {
        let view = self
            .campaign
            .tuning
            .view_from(self.camera_centre(seat, None));
        self.horde.all_within(view).count()
    }

    /// Returns a snapshot with no builds, enemies or effects.
    fn field_in(&self, area: Rect, status: Status) -> Snapshot {
        let shots = self.shots.iter().filter(|shot| area.contains(shot.at));
        let pickups = self
            .pickups
            .iter()
            .filter(|pickup| area.contains(pickup.at));
        let gems = self.gems.iter().filter(|gem| area.contains(gem.at));
        let zones = self
            .zones
            .iter()
            .filter(|zone| area.grown(zone.radius).contains(zone.at));

        Snapshot {
            status,
            heroes: self.heroes(),
            builds: Vec::new(),
            receipts: Vec::new(),
            pulse: Pulse::default(),
            enemies: Vec::new(),
            shots: shots.take(MAX_LIST_LENGTH).map(shot_view).collect(),
            pickups: pickups.map(pickup_view).collect(),
            gems: gems.map(gem_view).collect(),
            zones: zones.map(zone_view).collect(),
            bosses: self.notables.bosses.clone(),
            elites: self.notables.elites.clone(),
            news: News {
                herald: self.herald.clone(),
                objective: self.objective_view(),
                camp: self.camp_view(),
                pings: self.pings.clone(),
            },
            effects: Effects::default(),
        }
    }

    /// Returns a view of each seat's hero. Everyone may know all of it, wherever the hero is.
    pub fn heroes(&self) -> Vec<HeroView> {
        let tuning = &self.campaign.tuning;
        self.heroes
            .iter()
            .map(|hero| hero_view(hero, tuning))
            .collect()
    }

    fn camera_centre(&self, camera: Seat, roaming: Option<Point>) -> Point {
        if let Some(at) = roaming {
            return at;
        }
        match self.heroes.get(camera.index()) {
            Some(hero) => hero.at,
            None => self.spawn_point(),
        }
    }

    fn status(&self, camera: Seat, roaming: Option<Point>) -> Status {
        let in_256ths = self.experience.saturating_mul(256) / self.experience_needed();
        Status {
            tick: self.tick,
            level: self.level as u8,
            level_step: self.level_step,
            road: self.road,
            camera,
            roaming,
            level_ups: self.prizes.level_ups,
            experience: u8::try_from(in_256ths).unwrap_or(u8::MAX),
            chests: self.prizes.chests.saturating_add(self.prizes.relics),
        }
    }

    /// Returns the enemies in order of id, as the codec needs them.
    fn enemies_in(&self, area: Rect) -> Vec<EnemyView> {
        /// These are sorted in place of whole views, as they are smaller to move.
        struct SortKey {
            id: u32,
            index: u32,
        }

        let mut keys = Vec::new();
        for index in self.horde.all_within(area) {
            let id = self.horde.enemy(index).id;
            keys.push(SortKey {
                id,
                index: index as u32,
            });
        }
        radsort::sort_by_key(&mut keys, |key| key.id);

        let views = keys.iter().map(|key| self.enemy_view(key.index as usize));
        views.collect()
    }

    fn enemy_view(&self, index: usize) -> EnemyView {
        let enemy = self.horde.enemy(index);
        EnemyView {
            id: enemy.id,
            kind: enemy.kind,
            at: self.horde.position(index),
            stance: enemy.stance,
            statuses: enemy.afflictions.statuses(),
            is_struck: false,
        }
    }
}

fn hero_view(hero: &Hero, tuning: &Tuning) -> HeroView {
    HeroView {
        at: hero.at,
        motion: hero.motion,
        health: hero.health,
        present: hero.present,
        shielded: hero.is_invulnerable(),
        shot_rank: hero.shot_rank,
        attack_targets: hero.storm_targets,
        attack_cooldown: hero.storm_cooldown,
        score: hero.score,
        kills: hero.kills,
        gold: hero.gold,
        revival_percent: hero.revival_percent(tuning),
    }
}

fn build_of(hero: &Hero, won: Prizes, tuning: &Tuning) -> Build {
    let held = hero.held(tuning).map(|(upgrade, _)| Held {
        upgrade,
        rank: hero.ranks[upgrade.index()],
        extra: hero.extras[upgrade.index()],
    });
    let weapons = AttackId::all().take(tuning.weapons.len());
    let rings = weapons.filter_map(|weapon| ring_of(hero, weapon, tuning));

    Build {
        kind: hero.kind,
        max_health: hero.max_health(tuning),
        dash: hero.mover(tuning).dash,
        attack_cooldown: hero.full_storm_cooldown(tuning),
        held: held.collect(),
        stats: hero.sheet.lasting,
        rings: rings.collect(),
        offer: hero.hand.offer.clone(),
        prize: hero.hand.prize,
        owed: hero.hand.owed(won),
        answers: hero.hand.answers,
        picking: hero.hand.picking,
        tokens: hero.hand.tokens,
        camper: hero.camper.clone(),
    }
}

/// Returns `None` unless the hero has this weapon and it is one that surrounds the hero.
fn ring_of(hero: &Hero, attack: AttackId, tuning: &Tuning) -> Option<Ring> {
    if !hero.holds(UpgradeId(attack.0)) {
        return None;
    }
    let figures = hero.figures(attack, tuning);
    match tuning.style(attack).action {
        Action::Orbit => Some(Ring {
            attack,
            blades: figures.count,
            radius: whole_pixels(figures.range.0),
        }),
        Action::Aura => Some(Ring {
            attack,
            blades: 0,
            radius: whole_pixels(figures.size.0),
        }),
        _ => None,
    }
}

fn shot_view(shot: &Shot) -> ShotView {
    let mut view = ShotView {
        hero: None,
        attack: None,
        at: shot.at,
        velocity: shot.velocity,
    };
    if let Side::Hero(attacker) = shot.side {
        view.hero = Some(attacker.seat);
        view.attack = attacker.source.attack();
    }
    view
}

fn pickup_view(pickup: &Pickup) -> PickupView {
    PickupView {
        kind: pickup.kind,
        at: pickup.at.into(),
        steps_left: pickup.steps_left,
    }
}

fn gem_view(gem: &Gem) -> GemView {
    GemView {
        at: gem.at.into(),
        size: gem.worth.max(1).ilog(GEM_SIZE_RATIO) as u8,
    }
}

fn zone_view(zone: &Zone) -> ZoneView {
    ZoneView {
        cause: zone.cause(),
        at: zone.at.into(),
        from: zone.from.into(),
        radius: whole_pixels(zone.radius),
        steps: zone.steps,
        steps_left: zone.steps_left,
    }
}
