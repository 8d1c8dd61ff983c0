//! The weapons that upgrades give. Each fires by itself, and one that needs a target waits for it.

use rand::RngExt;

use super::shots::Shot;
use super::zones::Zone;
use super::{Blow, Event, Match, Means};
use crate::games::Seat;
use crate::survivor::snapshot::{Blast, Cause};
use crate::survivor::space::{PIXEL, Point, Rect};
use crate::survivor::tuning::{Action, Length, Rank, Stat, Tuning};

const STEPS_PER_ORBIT: u64 = 108;
/// World units a step.
const LANCE_SPEED: i32 = 7 * PIXEL;
/// Lances fan out by one part in this many.
const FAN: i64 = 14;
/// Blades strike centres, so they reach this much further, for the body of a usual enemy.
const BODY: i32 = 7 * PIXEL;

/// Where a blade is from its hero. `sixteenths` is the match's step in sixteenths, so that a window
/// can draw between steps.
pub fn blade_offset(sixteenths: u64, nth: u8, blades: u8, radius: i32) -> Point {
    let turn = 16 * STEPS_PER_ORBIT;
    let blades = u64::from(blades.max(1));
    Point::on_circle(
        radius,
        sixteenths % turn * blades + u64::from(nth) * turn,
        turn * blades,
    )
}

impl super::Hero {
    /// A weapon's figures with this hero's bonus to area; `None` if it does not have it.
    pub(super) fn weapon(&self, weapon: usize, tuning: &Tuning) -> Option<Rank> {
        let kind = &tuning.weapons[weapon];
        let rank = *kind
            .ranks
            .get(usize::from(self.ranks[weapon]).checked_sub(1)?)?;
        let widened = |Length(units)| Length(self.boosted(units, Stat::Area, tuning));
        let range = if kind.action == Action::Orbit {
            widened(rank.range)
        } else {
            rank.range
        };
        Some(Rank {
            size: widened(rank.size),
            range,
            ..rank
        })
    }
}

impl Match {
    pub(super) fn fire_weapons(&mut self) {
        let campaign = self.campaign.clone();
        for seat in Seat::all().take(self.heroes.len()) {
            for (weapon, kind) in campaign.tuning.weapons.iter().enumerate() {
                let hero = &self.heroes[seat.index()];
                let is_ready = hero.is_fighting() && hero.cooldowns[weapon] == 0;
                let Some(rank) = is_ready
                    .then(|| hero.weapon(weapon, &campaign.tuning))
                    .flatten()
                else {
                    continue;
                };
                let at = hero.at;
                let cooldown = hero.hastened(rank.cooldown.0, &campaign.tuning);
                let blow = self.blow(seat, Means::Weapon(weapon as u8), rank.damage);
                let fired = match kind.action {
                    Action::Orbit => self.cut(at, rank, blow),
                    Action::Pierce => self.throw_lances(at, rank, blow),
                    Action::Chain => self.spark(at, rank, blow),
                    Action::Aura => self.scorch(at, rank, blow),
                    Action::Lob => self.lob(at, rank, blow),
                    Action::Trail => self.kindle(at, rank, blow),
                };
                if fired.is_some() {
                    self.heroes[seat.index()].cooldowns[weapon] = cooldown;
                }
            }
        }
    }

    fn cut(&mut self, at: Point, rank: Rank, blow: Blow) -> Option<()> {
        for nth in 0..rank.count {
            let blade =
                at + blade_offset(u64::from(self.tick.0) * 16, nth, rank.count, rank.range.0);
            self.strike_around(blade, rank.size.0 + BODY, blow);
        }
        Some(())
    }

    fn scorch(&mut self, at: Point, rank: Rank, blow: Blow) -> Option<()> {
        self.strike_around(at, rank.size.0, blow);
        Some(())
    }

    fn throw_lances(&mut self, at: Point, rank: Rank, blow: Blow) -> Option<()> {
        let way = (self
            .horde
            .position(self.nearest_enemy(at, rank.range.0, &[])?)
            - at)
            .with_length(LANCE_SPEED);
        for nth in 0..i64::from(rank.count) {
            // The first flies true, and the rest to each side in turn.
            let aside = way.turned().scaled((nth + 1) / 2 * (nth % 2 * 4 - 2), FAN);
            let shot = Shot::new(
                Some((blow.by, blow.with)),
                at,
                (way + aside).with_length(LANCE_SPEED),
                rank.size.0,
                rank.range.0,
                blow.damage,
            );
            self.shots.push(Shot {
                hits_left: rank.hits,
                ..shot
            });
        }
        Some(())
    }

    fn spark(&mut self, at: Point, rank: Rank, blow: Blow) -> Option<()> {
        let mut struck = std::mem::take(&mut self.scratch.targets);
        struck.clear();
        for _ in 0..rank.count {
            let mut from = at;
            let mut reach = rank.range.0;
            for _ in 0..rank.hits {
                let Some(index) = self.nearest_enemy(from, reach, &struck) else {
                    break;
                };
                let to = self.horde.position(index);
                self.events.push(Event::Blast(Blast {
                    cause: Cause::SPARK,
                    at: to.into(),
                    from: from.into(),
                    radius: 0,
                }));
                self.strike(index, blow);
                struck.push(index);
                from = to;
                reach = rank.size.0;
            }
        }
        self.scratch.targets = struck;
        self.scratch.targets.first().map(drop)
    }

    fn lob(&mut self, from: Point, rank: Rank, blow: Blow) -> Option<()> {
        self.scratch.targets.clear();
        self.scratch
            .targets
            .extend(self.horde.within(Rect::at(from).grown(rank.range.0)));
        self.scratch.targets.first()?;
        for _ in 0..rank.count {
            // In 32 bits, so that the draw is the same on every machine.
            let target = self.rng.random_range(0..self.scratch.targets.len() as u32) as usize;
            let at = self.horde.position(self.scratch.targets[target]);
            self.add_zone(Zone {
                from,
                ..Zone::of_hero(blow, at, rank)
            });
        }
        Some(())
    }

    fn kindle(&mut self, at: Point, rank: Rank, blow: Blow) -> Option<()> {
        self.add_zone(Zone {
            burns: true,
            ..Zone::of_hero(blow, at, rank)
        });
        Some(())
    }

    fn nearest_enemy(&self, to: Point, reach: i32, except: &[usize]) -> Option<usize> {
        let distances = self
            .horde
            .within(Rect::at(to).grown(reach))
            .map(|index| ((self.horde.position(index) - to).length_squared(), index));
        let within_reach = distances.filter(|(distance, index)| {
            *distance <= i64::from(reach).pow(2) && !except.contains(index)
        });
        within_reach.min().map(|(_, index)| index)
    }
}
