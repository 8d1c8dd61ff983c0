//! What one camera may know of a match. It is built up field by field, so the random state and
//! far-off enemies have no way into it.

use super::{Event, Match};
use crate::games::Seat;
use crate::protocol::Label;
use crate::survivor::messages::{LevelSetup, Setup};
use crate::survivor::snapshot::{
    Blast, Collection, Death, Effects, EnemyView, HeroView, PickupView, Pixel, Pulse, ShotView, Snapshot,
    Status,
};
use crate::survivor::space::{PIXEL, Point, Rect};

/// Snapshots reach this far past the view: half a sprite, and a predicted camera's lead of 0.3 s.
const MARGIN: i32 = 48 * PIXEL;

impl Match {
    /// What a client needs once, in order to draw and predict this match.
    pub fn setup(&self) -> Setup {
        let tuning = &self.campaign.tuning;
        let pixels = |units: i32| (units / PIXEL) as u16;
        let levels = self.campaign.maps.iter().zip(&tuning.levels);
        Setup {
            view: [pixels(tuning.view.width.0), pixels(tuning.view.height.0)],
            gait: tuning.gait(),
            hero_health: tuning.hero.health,
            attack_cooldown: tuning.area_attack.cooldown.0,
            blast_radius: pixels(tuning.area_attack.radius.0),
            enemy_kinds: tuning.enemies.iter().map(|kind| Label::new(&kind.id, &kind.name)).collect(),
            pickup_kinds: tuning.pickups.iter().map(|kind| Label::new(&kind.id, &kind.name)).collect(),
            levels: levels
                .map(|(map, level)| LevelSetup { map: map.clone(), steps: level.length.0 })
                .collect(),
        }
    }

    /// The match as seen from the hero in seat `camera`, with those of `events` that are near it.
    pub fn snapshot(&self, camera: Seat, events: &[Event]) -> Snapshot {
        let centre =
            self.heroes.get(camera.index()).map_or(Point::centre_of(self.map().spawn()), |hero| hero.at);
        let near = self.campaign.tuning.view_from(centre).grown(MARGIN);

        let shots = self.shots.iter().filter(|shot| near.contains(shot.at)).map(|shot| ShotView {
            hero: shot.hero,
            at: shot.at,
            velocity: shot.velocity,
        });
        let pickups = self.pickups.iter().filter(|pickup| near.contains(pickup.at)).map(|pickup| {
            PickupView { kind: pickup.kind, at: pickup.at.into(), steps_left: pickup.steps_left }
        });

        let mut effects = Effects::default();
        for &event in events {
            match event {
                Event::Death { at, kind } if near.contains(at) => {
                    effects.deaths.push(Death { at: at.into(), kind })
                }
                Event::Blast { at } if near.contains(at) => effects.blasts.push(Blast { at: at.into() }),
                Event::Collected { at, kind, by } if near.contains(at) => {
                    effects.collections.push(Collection { at: Pixel::from(at), kind, by });
                }
                _ => {}
            }
        }

        Snapshot {
            status: Status { tick: self.tick, level: self.level as u8, level_step: self.level_step, camera },
            heroes: self.heroes(),
            receipts: Vec::new(),
            pulse: Pulse::default(),
            enemies: self.enemies_in(near),
            shots: shots.collect(),
            pickups: pickups.collect(),
            effects,
        }
    }

    /// In order of id.
    fn enemies_in(&self, area: Rect) -> Vec<EnemyView> {
        let mut found = Vec::new();
        self.horde.within(area).for_each(|index| found.push((self.horde.enemy(index).id, index as u32)));
        radsort::sort_by_key(&mut found, |&(id, _)| id);
        let view = |(id, index): (u32, u32)| {
            let (at, enemy) = (self.horde.position(index as usize), self.horde.enemy(index as usize));
            EnemyView { id, kind: enemy.kind, at, health: enemy.health }
        };
        found.into_iter().map(view).collect()
    }

    /// By seat. Everyone may know all of this, wherever the hero is.
    pub fn heroes(&self) -> Vec<HeroView> {
        let view = |hero: &super::Hero| HeroView {
            at: hero.at,
            health: hero.health,
            present: hero.present,
            shielded: hero.mercy > 0,
            shot_rank: hero.shot_rank,
            attack_targets: hero.attack_targets,
            attack_cooldown: hero.attack_cooldown,
            score: hero.score,
            kills: hero.kills,
        };
        self.heroes.iter().map(view).collect()
    }
}
