//! What one camera may know of a match. It is built up field by field, so the random state and
//! far-off enemies have no way into it.

use super::{Event, Hero, Match, Means};
use crate::games::Seat;
use crate::protocol::Label;
use crate::survivor::cards;
use crate::survivor::messages::{EnemySetup, LevelSetup, Setup};
use crate::survivor::snapshot::{
    Build, Effects, EnemyView, GemView, HeroView, MAX_THINGS, PickupView, Pulse, Ring, ShotView,
    Snapshot, Status, ZoneView,
};
use crate::survivor::space::{PIXEL, Point, Rect};
use crate::survivor::tuning::Action;

/// Snapshots reach this far past the view: half a sprite, and a predicted camera's lead of 0.3 s.
const MARGIN: i32 = 48 * PIXEL;

fn pixels(units: i32) -> u16 {
    (units / PIXEL) as u16
}

impl Match {
    /// What a client needs once, in order to draw and predict this match.
    pub fn setup(&self) -> Setup {
        let tuning = &self.campaign.tuning;
        let levels = self.campaign.maps.iter().enumerate().map(|(index, map)| {
            let level = self.campaign.level(index);
            let heralds = level
                .set_pieces
                .iter()
                .map(|piece| (piece.step(), piece.herald(tuning)))
                .collect();
            LevelSetup {
                map: map.clone(),
                steps: level.length.0,
                endless: level.endless.is_some(),
                heralds,
            }
        });
        let enemies = tuning.enemies.iter().map(|kind| EnemySetup {
            label: Label::new(&kind.id, &kind.name),
            elite: kind.elite,
        });
        Setup {
            view: [pixels(tuning.view.width.0), pixels(tuning.view.height.0)],
            hero_radius: tuning.body.radius.0 as u16,
            revival_reach: (tuning.revival.reach.0 / PIXEL) as u16,
            hero_kinds: self
                .campaign
                .heroes()
                .into_iter()
                .map(|role| role.label)
                .collect(),
            enemy_kinds: enemies.collect(),
            pickup_kinds: tuning
                .pickups
                .iter()
                .map(|kind| Label::new(&kind.id, &kind.name))
                .collect(),
            upgrades: cards::upgrades(tuning),
            levels: levels.collect(),
        }
    }

    /// The match as seen from the hero in seat `camera`, with those of `events` that are near it.
    pub fn snapshot(&self, camera: Seat, events: &[Event]) -> Snapshot {
        self.snapshot_from(camera, None, events)
    }

    /// The same, or with `roaming` from that place instead.
    pub fn snapshot_from(
        &self,
        camera: Seat,
        roaming: Option<Point>,
        events: &[Event],
    ) -> Snapshot {
        let roaming = roaming.map(|at| Rect::of_map(self.map()).clamp(at));
        let centre = roaming.or_else(|| Some(self.heroes.get(camera.index())?.at));
        let near = self
            .campaign
            .tuning
            .view_from(centre.unwrap_or(Point::centre_of(self.map().spawn())))
            .grown(MARGIN);

        let shots = self
            .shots
            .iter()
            .filter(|shot| near.contains(shot.at))
            .map(|shot| ShotView {
                hero: shot.owner.map(|(seat, _)| seat),
                weapon: match shot.owner {
                    Some((_, Means::Weapon(weapon))) => Some(weapon),
                    _ => None,
                },
                at: shot.at,
                velocity: shot.velocity,
            });
        let pickups = self
            .pickups
            .iter()
            .filter(|pickup| near.contains(pickup.at))
            .map(|pickup| PickupView {
                kind: pickup.kind,
                at: pickup.at.into(),
                steps_left: pickup.steps_left,
            });
        let gems = self
            .gems
            .iter()
            .filter(|gem| near.contains(gem.at))
            .map(|gem| GemView {
                at: gem.at.into(),
                size: gem.worth.max(1).ilog(5) as u8,
            });
        let zones = self
            .zones
            .iter()
            .filter(|zone| near.grown(zone.radius).contains(zone.at))
            .map(|zone| ZoneView {
                cause: zone.cause(),
                at: zone.at.into(),
                from: zone.from.into(),
                radius: pixels(zone.radius),
                steps: zone.steps,
                steps_left: zone.steps_left,
            });

        let mut effects = Effects::default();
        for &event in events {
            match event {
                Event::Death(death) if near.contains(death.at.into()) => effects.deaths.push(death),
                Event::Blast(blast) if near.contains(blast.at.into()) => effects.blasts.push(blast),
                Event::Collected(got) if near.contains(got.at.into()) => {
                    effects.collections.push(got);
                }
                _ => {}
            }
        }

        effects.deaths.truncate(MAX_THINGS);
        effects.blasts.truncate(MAX_THINGS);

        let experience =
            (u64::from(self.experience) * 256 / u64::from(self.experience_needed())).min(255) as u8;
        Snapshot {
            status: Status {
                tick: self.tick,
                level: self.level as u8,
                level_step: self.level_step,
                camera,
                roaming,
                level_ups: self.level_ups,
                experience,
            },
            heroes: self.heroes(),
            builds: self.heroes.iter().map(|hero| self.build_of(hero)).collect(),
            receipts: Vec::new(),
            pulse: Pulse::default(),
            enemies: self.enemies_in(near),
            shots: shots.take(MAX_THINGS).collect(),
            pickups: pickups.collect(),
            gems: gems.collect(),
            zones: zones.collect(),
            bosses: self.bosses.clone(),
            effects,
        }
    }

    /// In order of id.
    fn enemies_in(&self, area: Rect) -> Vec<EnemyView> {
        let mut found = Vec::new();
        for index in self.horde.within(area) {
            found.push((self.horde.enemy(index).id, index as u32));
        }
        radsort::sort_by_key(&mut found, |&(id, _)| id);
        let view = |(id, index): (u32, u32)| {
            let at = self.horde.position(index as usize);
            let enemy = self.horde.enemy(index as usize);
            EnemyView {
                id,
                kind: enemy.kind,
                at,
                health: enemy.health,
            }
        };
        found.into_iter().map(view).collect()
    }

    /// By seat. Everyone may know all of this, wherever the hero is.
    pub fn heroes(&self) -> Vec<HeroView> {
        let view = |hero: &Hero| HeroView {
            at: hero.at,
            health: hero.health,
            present: hero.present,
            shielded: hero.mercy > 0,
            shot_rank: hero.shot_rank,
            attack_targets: hero.attack_targets,
            attack_cooldown: hero.attack_cooldown,
            score: hero.score,
            kills: hero.kills,
            revival_percent: (hero.revival / self.campaign.tuning.revival.time.0).min(100) as u8,
        };
        self.heroes.iter().map(view).collect()
    }

    fn build_of(&self, hero: &Hero) -> Build {
        let tuning = &self.campaign.tuning;
        let rings = tuning
            .weapons
            .iter()
            .enumerate()
            .filter_map(|(weapon, kind)| {
                let rank = hero.weapon(weapon, tuning)?;
                let (blades, radius) = match kind.action {
                    Action::Orbit => (rank.count, rank.range),
                    Action::Aura => (0, rank.size),
                    _ => return None,
                };
                Some(Ring {
                    weapon: weapon as u8,
                    blades,
                    radius: pixels(radius.0),
                })
            });
        Build {
            kind: hero.kind,
            max_health: hero.max_health(tuning),
            speed: hero.gait(tuning).speed,
            attack_cooldown: hero.storm_cooldown(tuning),
            ranks: hero.ranks.clone(),
            offer: hero.offer.clone(),
            picks: hero.picks,
            rings: rings.collect(),
        }
    }
}
