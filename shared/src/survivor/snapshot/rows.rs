//! This module lays out each thing in a snapshot as a row of numbers. A released row never changes.

use super::Receipt;
use super::lists::{Predictable, Row};
use super::views::{
    Blast, BossView, Cause, Collection, Death, GemView, HeroView, PickupView, Pixel, ShotView,
    ZoneView,
};
use crate::games::Seat;
use crate::survivor::space::Point;

const PRESENT_FLAG: i32 = 1;
const SHIELDED_FLAG: i32 = 2;
/// A row has this in place of a seat or a weapon that is `None`.
const ABSENT: i32 = -1;

impl Pixel {
    fn offset_from(self, origin: impl Into<Self>) -> [i32; 2] {
        let origin = origin.into();
        [self.x.wrapping_sub(origin.x), self.y.wrapping_sub(origin.y)]
    }

    fn from_offset(origin: impl Into<Self>, x: i32, y: i32) -> Self {
        let origin = origin.into();
        Self {
            x: origin.x.wrapping_add(x),
            y: origin.y.wrapping_add(y),
        }
    }
}

fn encode_optional(index: Option<u8>) -> i32 {
    match index {
        Some(index) => index.into(),
        None => ABSENT,
    }
}

fn decode_optional(number: i32) -> Option<u8> {
    u8::try_from(number).ok()
}

impl Row<10> for HeroView {
    fn to_row(&self, _origin: Point) -> [i32; 10] {
        let mut flags = 0;
        if self.present {
            flags |= PRESENT_FLAG;
        }
        if self.shielded {
            flags |= SHIELDED_FLAG;
        }
        [
            self.at.x,
            self.at.y,
            self.attack_cooldown as i32,
            self.score as i32,
            self.kills as i32,
            self.health.into(),
            flags,
            self.shot_rank.into(),
            self.attack_targets.into(),
            self.revival_percent.into(),
        ]
    }

    fn from_row(row: [i32; 10], _origin: Point) -> Self {
        let [
            x,
            y,
            attack_cooldown,
            score,
            kills,
            health,
            flags,
            shot_rank,
            attack_targets,
            revival_percent,
        ] = row;
        Self {
            at: Point::new(x, y),
            health: health as u16,
            present: flags & PRESENT_FLAG != 0,
            shielded: flags & SHIELDED_FLAG != 0,
            shot_rank: shot_rank as u8,
            attack_targets: attack_targets as u8,
            attack_cooldown: attack_cooldown as u32,
            score: score as u32,
            kills: kills as u32,
            revival_percent: revival_percent as u8,
        }
    }
}

impl Row<2> for Receipt {
    fn to_row(&self, _origin: Point) -> [i32; 2] {
        [self.applied as i32, self.queued.into()]
    }

    fn from_row(row: [i32; 2], _origin: Point) -> Self {
        let [applied, queued] = row;
        Self {
            applied: applied as u32,
            queued: queued as u8,
        }
    }
}

impl Row<5> for BossView {
    fn to_row(&self, _origin: Point) -> [i32; 5] {
        [
            self.kind.into(),
            self.at.x,
            self.at.y,
            self.health.into(),
            self.max_health.into(),
        ]
    }

    fn from_row(row: [i32; 5], _origin: Point) -> Self {
        let [kind, x, y, health, max_health] = row;
        Self {
            kind: kind as u8,
            at: Pixel { x, y },
            health: health as u16,
            max_health: max_health as u16,
        }
    }
}

impl Row<6> for ShotView {
    fn to_row(&self, origin: Point) -> [i32; 6] {
        let hero = encode_optional(self.hero.map(|seat| seat.0));
        let weapon = encode_optional(self.weapon);
        let Point { x, y } = self.at - origin;
        [hero, weapon, x, y, self.velocity.x, self.velocity.y]
    }

    fn from_row(row: [i32; 6], origin: Point) -> Self {
        let [hero, weapon, x, y, velocity_x, velocity_y] = row;
        Self {
            hero: decode_optional(hero).map(Seat),
            weapon: decode_optional(weapon),
            at: origin + Point::new(x, y),
            velocity: Point::new(velocity_x, velocity_y),
        }
    }
}

impl Predictable for ShotView {
    fn after(mut self, steps: u32) -> Self {
        self.at += self.velocity.times(steps as i32);
        self
    }
}

impl Row<4> for PickupView {
    fn to_row(&self, origin: Point) -> [i32; 4] {
        let [x, y] = self.at.offset_from(origin);
        [self.kind.into(), x, y, self.steps_left as i32]
    }

    fn from_row(row: [i32; 4], origin: Point) -> Self {
        let [kind, x, y, steps_left] = row;
        Self {
            kind: kind as u8,
            at: Pixel::from_offset(origin, x, y),
            steps_left: steps_left as u32,
        }
    }
}

impl Predictable for PickupView {
    fn after(mut self, steps: u32) -> Self {
        self.steps_left = self.steps_left.saturating_sub(steps);
        self
    }
}

impl Row<3> for GemView {
    fn to_row(&self, origin: Point) -> [i32; 3] {
        let [x, y] = self.at.offset_from(origin);
        [self.size.into(), x, y]
    }

    fn from_row(row: [i32; 3], origin: Point) -> Self {
        let [size, x, y] = row;
        Self {
            size: size as u8,
            at: Pixel::from_offset(origin, x, y),
        }
    }
}

impl Predictable for GemView {
    fn after(self, _steps: u32) -> Self {
        self
    }
}

impl Row<8> for ZoneView {
    fn to_row(&self, origin: Point) -> [i32; 8] {
        let cause = self.cause.0.into();
        let [x, y] = self.at.offset_from(origin);
        let [from_x, from_y] = self.from.offset_from(self.at);
        let radius = self.radius.into();
        let steps = self.steps as i32;
        // Most zones are sent when they are new, so the age is shorter than the steps left.
        let age = self.steps.wrapping_sub(self.steps_left) as i32;
        [cause, x, y, from_x, from_y, radius, steps, age]
    }

    fn from_row(row: [i32; 8], origin: Point) -> Self {
        let [cause, x, y, from_x, from_y, radius, steps, age] = row;
        let at = Pixel::from_offset(origin, x, y);
        Self {
            cause: Cause(cause as u8),
            at,
            from: Pixel::from_offset(at, from_x, from_y),
            radius: radius as u16,
            steps: steps as u32,
            steps_left: steps.wrapping_sub(age) as u32,
        }
    }
}

impl Predictable for ZoneView {
    fn after(mut self, steps: u32) -> Self {
        self.steps_left = self.steps_left.saturating_sub(steps);
        self
    }
}

impl Row<4> for Death {
    fn to_row(&self, origin: Point) -> [i32; 4] {
        let [x, y] = self.at.offset_from(origin);
        [self.kind.into(), x, y, self.damage.into()]
    }

    fn from_row(row: [i32; 4], origin: Point) -> Self {
        let [kind, x, y, damage] = row;
        Self {
            kind: kind as u8,
            at: Pixel::from_offset(origin, x, y),
            damage: damage as u16,
        }
    }
}

impl Row<6> for Blast {
    fn to_row(&self, origin: Point) -> [i32; 6] {
        let cause = self.cause.0.into();
        let [x, y] = self.at.offset_from(origin);
        let [from_x, from_y] = self.from.offset_from(self.at);
        [cause, x, y, from_x, from_y, self.radius.into()]
    }

    fn from_row(row: [i32; 6], origin: Point) -> Self {
        let [cause, x, y, from_x, from_y, radius] = row;
        let at = Pixel::from_offset(origin, x, y);
        Self {
            cause: Cause(cause as u8),
            at,
            from: Pixel::from_offset(at, from_x, from_y),
            radius: radius as u16,
        }
    }
}

impl Row<4> for Collection {
    fn to_row(&self, origin: Point) -> [i32; 4] {
        let [x, y] = self.at.offset_from(origin);
        [self.kind.into(), x, y, self.by.0.into()]
    }

    fn from_row(row: [i32; 4], origin: Point) -> Self {
        let [kind, x, y, by] = row;
        Self {
            kind: kind as u8,
            at: Pixel::from_offset(origin, x, y),
            by: Seat(by as u8),
        }
    }
}
