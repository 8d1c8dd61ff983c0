//! This module decides when the heroes' straight shots and weapons fire. Each fires by itself, and
//! one that needs a target waits for it.

use super::Match;
use super::actions::{FireResult, Volley};
use super::attack::{DamageSource, Side};
use super::shots::{Flight, Shot, ShotSpec};
use crate::games::Seat;
use crate::survivor::ids::AttackId;
use crate::survivor::space::{PIXEL, Point, Rect};
use crate::survivor::stats::Stat;
use crate::survivor::tuning::percent_of;

const CLOSE_BY: i32 = 120 * PIXEL;

impl Match {
    pub(super) fn fire_straight_shots(&mut self) {
        for seat in self.seats() {
            let hero = &self.heroes[seat.index()];
            if hero.is_fighting() && hero.shot_cooldown == 0 {
                self.fire_straight_shot(seat);
            }
        }
    }

    /// Fires at the nearest enemy in view, if there is one.
    fn fire_straight_shot(&mut self, seat: Seat) {
        let tuning = &self.campaign.tuning;
        let hero = &self.heroes[seat.index()];
        let Some(target) = self.nearest_in_view(hero.at) else {
            return;
        };

        let rank = &tuning.shot.ranks[usize::from(hero.shot_rank)];
        let hit = self.hit_by(seat, DamageSource::StraightShot, tuning.shot.damage);
        let spec = ShotSpec {
            side: Side::Hero(hit.attacker),
            flight: Flight::Straight,
            speed: rank.speed.0,
            radius: tuning.shot.radius.0,
            range: tuning.shot.range.0,
            damage: hit.damage,
            hits: 1 + hero.stat(Stat::ShotHits) as u8,
        };
        self.shots.push(Shot::new(spec, hero.at, target - hero.at));

        let cooldown = hero.cooldown_at_fire_rate(rank.cooldown.0);
        self.heroes[seat.index()].shot_cooldown = cooldown;
    }

    /// In a crowd the nearest is close by, so a small search mostly spares that of the whole view.
    fn nearest_in_view(&self, hero: Point) -> Option<Point> {
        let view = self.campaign.tuning.view_from(hero);
        let nearest_in = |area| {
            let enemies = self.horde.within(area);
            hero.nearest(enemies.map(|index| self.horde.position(index)))
        };
        let close_by = view.intersection(Rect::around_circle(hero, CLOSE_BY));
        let found = close_by.and_then(nearest_in);
        found
            .filter(|at| at.is_within(CLOSE_BY, hero))
            .or_else(|| nearest_in(view))
    }

    pub(super) fn fire_weapons(&mut self) {
        for seat in self.seats() {
            for weapon in AttackId::all().take(self.campaign.tuning.weapons.len()) {
                let hero = &self.heroes[seat.index()];
                let index = weapon.index();
                let is_ready = hero.ranks[index] > 0 && hero.weapon_cooldowns[index] == 0;
                if is_ready && hero.is_fighting() {
                    self.fire_weapon(seat, weapon);
                }
            }
        }
    }

    fn fire_weapon(&mut self, seat: Seat, weapon: AttackId) {
        if self.fire(seat, weapon, self.heroes[seat.index()].at, 100) == FireResult::Fired {
            let hero = &mut self.heroes[seat.index()];
            let cooldown = hero.figures(weapon, &self.campaign.tuning).cooldown;
            hero.weapon_cooldowns[weapon.index()] = hero.cooldown_at_fire_rate(cooldown.0);
        }
    }

    /// Fires one of a hero's attacks from a place, with so many percent of its damage.
    pub(super) fn fire(
        &mut self,
        seat: Seat,
        attack: AttackId,
        from: Point,
        percent: u64,
    ) -> FireResult {
        let tuning = &self.campaign.tuning;
        let figures = self.heroes[seat.index()].figures(attack, tuning);
        let damage = percent_of(figures.damage, percent);
        self.fire_volley_of(Volley {
            from,
            style: tuning.style(attack),
            figures,
            hit: self.hit_by(seat, DamageSource::Attack(attack), damage),
        })
    }
}
