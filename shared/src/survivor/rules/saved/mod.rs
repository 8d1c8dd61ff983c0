//! A match as a save slot holds it.

mod check;
mod format;

use std::sync::Arc;

use super::{Gem, Hero, Match, Means, Pickup, Shot, Verdict, Zone};
use crate::games::Seat;
use crate::saving::UnsoundSave;
use crate::survivor::horde::Enemy;
use crate::survivor::space::Point;
use crate::survivor::time::Tick;
use crate::survivor::{Campaign, Input};
pub use format::SavedMatch;
use format::*;

fn pair(point: Point) -> Pair {
    [point.x, point.y]
}

fn point([x, y]: Pair) -> Point {
    Point::new(x, y)
}

fn saved_owner((seat, means): (Seat, Means)) -> Owner {
    (
        seat.0,
        if let Means::Weapon(weapon) = means {
            Some(weapon)
        } else {
            None
        },
    )
}

fn loaded_owner((seat, weapon): Owner) -> (Seat, Means) {
    (Seat(seat), weapon.map_or(Means::Shot, Means::Weapon))
}

impl Match {
    /// A plain copy, cheap enough to take between two steps.
    pub fn save(&self) -> SavedMatch {
        let heroes = self.heroes.iter().cloned().map(|hero| {
            let Hero {
                at,
                autopilot,
                present: _,
                kind,
                health,
                mercy,
                revival,
                shot_rank,
                shot_cooldown,
                attack_targets,
                attack_cooldown,
                picks,
                score,
                kills,
                revives,
                ranks,
                cooldowns,
                offer,
                damage,
            } = hero;
            let at = pair(at);
            let autopilot = autopilot.map(|held| [held.x, held.y]);
            SavedHero {
                at,
                autopilot,
                kind,
                health,
                mercy,
                revival,
                shot_rank,
                shot_cooldown,
                attack_targets,
                attack_cooldown,
                picks,
                score,
                kills,
                revives,
                ranks,
                cooldowns,
                offer,
                damage,
            }
        });
        let enemies = self.horde.iter().map(
            |(
                at,
                &Enemy {
                    id,
                    kind,
                    health,
                    max_health,
                    velocity,
                },
            )| {
                SavedEnemy {
                    id,
                    kind,
                    at: pair(at),
                    velocity,
                    health,
                    max_health,
                }
            },
        );
        let shots = self.shots.iter().map(
            |&Shot {
                 owner,
                 at,
                 velocity,
                 radius,
                 damage,
                 steps_left,
                 hits_left,
                 pierced,
             }| {
                let owner = owner.map(saved_owner);
                let at = pair(at);
                let velocity = pair(velocity);
                SavedShot {
                    owner,
                    at,
                    velocity,
                    radius,
                    damage,
                    steps_left,
                    hits_left,
                    pierced,
                }
            },
        );
        let zones = self.zones.iter().map(
            |&Zone {
                 owner,
                 burns,
                 at,
                 from,
                 radius,
                 damage,
                 steps,
                 steps_left,
             }| {
                let owner = owner.map(saved_owner);
                let at = pair(at);
                let from = pair(from);
                SavedZone {
                    owner,
                    burns,
                    at,
                    from,
                    radius,
                    damage,
                    steps,
                    steps_left,
                }
            },
        );
        let pickups = self.pickups.iter().map(
            |&Pickup {
                 kind,
                 at,
                 steps_left,
             }| SavedPickup {
                kind,
                at: pair(at),
                steps_left,
            },
        );
        SavedMatch {
            difficulty: self.difficulty as u8,
            tick: self.tick.0,
            level: self.level as u8,
            level_step: self.level_step,
            won: self.verdict.map(|verdict| verdict == Verdict::Won),
            level_ups: self.level_ups,
            experience: self.experience,
            random: (&self.rng).into(),
            spawn_credit: self.spawn_credit,
            next_id: self.next_id,
            heroes: heroes.collect(),
            enemies: enemies.collect(),
            shots: shots.collect(),
            zones: zones.collect(),
            pickups: pickups.collect(),
            gems: self
                .gems
                .iter()
                .map(|&Gem { at, worth }| SavedGem {
                    at: pair(at),
                    worth,
                })
                .collect(),
        }
    }

    /// The match at the step where it was saved, with every hero sitting out.
    pub fn load(campaign: Arc<Campaign>, saved: SavedMatch) -> Result<Self, UnsoundSave> {
        saved.check(&campaign)?;
        let heroes = saved.heroes.into_iter().map(|hero| {
            let SavedHero {
                at,
                autopilot,
                kind,
                health,
                mercy,
                revival,
                shot_rank,
                shot_cooldown,
                attack_targets,
                attack_cooldown,
                picks,
                score,
                kills,
                revives,
                ranks,
                cooldowns,
                offer,
                damage,
            } = hero;
            let at = point(at);
            let autopilot = autopilot.map(|[x, y]| Input {
                x,
                y,
                ..Input::IDLE
            });
            Hero {
                at,
                autopilot,
                present: false,
                kind,
                health,
                mercy,
                revival,
                shot_rank,
                shot_cooldown,
                attack_targets,
                attack_cooldown,
                picks,
                score,
                kills,
                revives,
                ranks,
                cooldowns,
                offer,
                damage,
            }
        });
        let shots = saved.shots.into_iter().map(
            |SavedShot {
                 owner,
                 at,
                 velocity,
                 radius,
                 damage,
                 steps_left,
                 hits_left,
                 pierced,
             }| {
                let owner = owner.map(loaded_owner);
                let at = point(at);
                let velocity = point(velocity);
                Shot {
                    owner,
                    at,
                    velocity,
                    radius,
                    damage,
                    steps_left,
                    hits_left,
                    pierced,
                }
            },
        );
        let zones = saved.zones.into_iter().map(
            |SavedZone {
                 owner,
                 burns,
                 at,
                 from,
                 radius,
                 damage,
                 steps,
                 steps_left,
             }| {
                let owner = owner.map(loaded_owner);
                let at = point(at);
                let from = point(from);
                Zone {
                    owner,
                    burns,
                    at,
                    from,
                    radius,
                    damage,
                    steps,
                    steps_left,
                }
            },
        );
        let pickups = saved.pickups.into_iter().map(
            |SavedPickup {
                 kind,
                 at,
                 steps_left,
             }| Pickup {
                kind,
                at: point(at),
                steps_left,
            },
        );
        let mut loaded = Self {
            difficulty: saved.difficulty.into(),
            rng: saved.random.into(),
            tick: Tick(saved.tick),
            level: saved.level.into(),
            level_step: saved.level_step,
            verdict: saved
                .won
                .map(|won| if won { Verdict::Won } else { Verdict::Lost }),
            level_ups: saved.level_ups,
            experience: saved.experience,
            heroes: heroes.collect(),
            shots: shots.collect(),
            zones: zones.collect(),
            pickups: pickups.collect(),
            gems: saved
                .gems
                .into_iter()
                .map(|SavedGem { at, worth }| Gem {
                    at: point(at),
                    worth,
                })
                .collect(),
            spawn_credit: saved.spawn_credit,
            next_id: saved.next_id,
            ..Self::new(campaign, 0)
        };

        for SavedEnemy {
            id,
            kind,
            at,
            velocity,
            health,
            max_health,
        } in saved.enemies
        {
            loaded.horde.add(
                point(at),
                Enemy {
                    id,
                    kind,
                    health,
                    max_health,
                    velocity,
                },
            );
        }
        loaded.horde.sort();
        loaded.find_bosses();
        Ok(loaded)
    }
}
