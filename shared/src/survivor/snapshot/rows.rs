//! This module lays out each thing in a snapshot as a row of numbers.

use super::bearing;
use super::lists::{Predictable, Row};
use super::views::{
    Blast, BossView, Cause, Collection, EliteView, GemView, HeroView, PickupView, Pixel, ShotView,
    Wound, ZoneView,
};
use super::{Pulse, Receipt, Status};
use crate::games::Seat;
use crate::survivor::ids::{AttackId, IdSet, TwistId};
use crate::survivor::motion::Motion;
use crate::survivor::space::Point;
use crate::survivor::time::Tick;

const PRESENT_FLAG: i32 = 1;
const SHIELDED_FLAG: i32 = 2;
/// A row has this in place of a seat or an attack that is `None`.
const ABSENT: i32 = -1;

fn encode_optional(index: Option<u8>) -> i32 {
    match index {
        Some(index) => index.into(),
        None => ABSENT,
    }
}

fn decode_optional(number: i32) -> Option<u8> {
    u8::try_from(number).ok()
}

impl Cause {
    /// The numbers from this one on are the heroes' attacks.
    const FIRST_ATTACK: i32 = 6;

    /// Returns what it is, and then whose.
    fn to_numbers(self) -> [i32; 2] {
        match self {
            Self::Enemy => [0, 0],
            Self::Lunge => [1, 0],
            Self::Mending => [2, 0],
            Self::Blessing => [3, 0],
            Self::Revival => [4, 0],
            Self::Storm(seat) => [5, seat.0.into()],
            Self::Attack(seat, attack) => [Self::FIRST_ATTACK + i32::from(attack.0), seat.0.into()],
        }
    }

    fn from_numbers(what: i32, seat: i32) -> Self {
        let seat = Seat(seat as u8);
        match what {
            0 => Self::Enemy,
            1 => Self::Lunge,
            2 => Self::Mending,
            3 => Self::Blessing,
            4 => Self::Revival,
            5 => Self::Storm(seat),
            _ => Self::Attack(seat, AttackId(what.wrapping_sub(Self::FIRST_ATTACK) as u8)),
        }
    }
}

impl Row<19> for HeroView {
    fn to_row(&self, _origin: Point) -> [i32; 19] {
        let mut flags = 0;
        if self.present {
            flags |= PRESENT_FLAG;
        }
        if self.shielded {
            flags |= SHIELDED_FLAG;
        }
        let motion = self.motion;
        [
            self.at.x,
            self.at.y,
            self.attack_cooldown as i32,
            self.score as i32,
            (self.score >> u32::BITS) as i32,
            self.kills as i32,
            self.gold as i32,
            self.health as i32,
            flags,
            self.shot_rank.into(),
            self.attack_targets.into(),
            self.revival_percent.into(),
            motion.facing[0].into(),
            motion.facing[1].into(),
            motion.speed.into(),
            motion.next_speed.into(),
            motion.speed_wait.into(),
            motion.dash_steps_left.into(),
            motion.dash_wait.into(),
        ]
    }

    fn from_row(row: [i32; 19], _origin: Point) -> Self {
        let [
            x,
            y,
            attack_cooldown,
            low_score,
            high_score,
            kills,
            gold,
            health,
            flags,
            shot_rank,
            attack_targets,
            revival_percent,
            motion @ ..,
        ] = row;
        Self {
            at: Point::new(x, y),
            motion: motion_from(motion),
            health: health as u32,
            present: flags & PRESENT_FLAG != 0,
            shielded: flags & SHIELDED_FLAG != 0,
            shot_rank: shot_rank as u8,
            attack_targets: attack_targets as u8,
            attack_cooldown: attack_cooldown as u32,
            score: u64::from(high_score as u32) << u32::BITS | u64::from(low_score as u32),
            kills: kills as u32,
            gold: gold as u32,
            revival_percent: revival_percent as u8,
        }
    }
}

fn motion_from(row: [i32; 7]) -> Motion {
    let [x, y, speed, next_speed, speed_wait, dash_left, dash_wait] = row;
    Motion {
        facing: [x as i8, y as i8],
        speed: speed as u16,
        next_speed: next_speed as u16,
        speed_wait: speed_wait as u8,
        dash_steps_left: dash_left as u8,
        dash_wait: dash_wait as u16,
    }
}

impl Row<11> for Status {
    fn to_row(&self, _origin: Point) -> [i32; 11] {
        let roaming = self.roaming.unwrap_or_default();
        [
            self.tick.0 as i32,
            self.level.into(),
            self.level_step as i32,
            encode_optional(self.road.map(|road| road.0)),
            self.camera.0.into(),
            self.level_ups.into(),
            self.experience.into(),
            self.chests.into(),
            self.roaming.is_some().into(),
            roaming.x,
            roaming.y,
        ]
    }

    fn from_row(row: [i32; 11], _origin: Point) -> Self {
        let [
            tick,
            level,
            level_step,
            road,
            camera,
            level_ups,
            experience,
            chests,
            roams,
            x,
            y,
        ] = row;
        Self {
            tick: Tick(tick as u32),
            level: level as u8,
            level_step: level_step as u32,
            road: decode_optional(road).map(TwistId),
            camera: Seat(camera as u8),
            roaming: (roams != 0).then_some(Point::new(x, y)),
            level_ups: level_ups as u16,
            experience: experience as u8,
            chests: chests as u16,
        }
    }
}

impl Row<6> for Pulse {
    fn to_row(&self, _origin: Point) -> [i32; 6] {
        [
            self.steps as i32,
            self.late_steps as i32,
            self.slowed.into(),
            self.waiting.into(),
            self.enemies as i32,
            self.taken_at_ms as i32,
        ]
    }

    fn from_row(row: [i32; 6], _origin: Point) -> Self {
        let [steps, late_steps, slowed, waiting, enemies, taken_at_ms] = row;
        Self {
            steps: steps as u32,
            late_steps: late_steps as u32,
            slowed: slowed != 0,
            waiting: waiting != 0,
            enemies: enemies as u32,
            taken_at_ms: taken_at_ms as u32,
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

impl Row<6> for BossView {
    fn to_row(&self, _origin: Point) -> [i32; 6] {
        [
            self.kind.into(),
            self.at.x,
            self.at.y,
            self.health as i32,
            self.max_health as i32,
            self.phase.into(),
        ]
    }

    fn from_row(row: [i32; 6], _origin: Point) -> Self {
        let [kind, x, y, health, max_health, phase] = row;
        Self {
            kind: kind as u8,
            at: Pixel { x, y },
            health: health as u32,
            max_health: max_health as u32,
            phase: phase as u8,
        }
    }
}

impl Row<4> for EliteView {
    fn to_row(&self, _origin: Point) -> [i32; 4] {
        [
            self.id as i32,
            self.traits.0.into(),
            self.health as i32,
            self.max_health as i32,
        ]
    }

    fn from_row(row: [i32; 4], _origin: Point) -> Self {
        let [id, traits, health, max_health] = row;
        Self {
            id: id as u32,
            traits: IdSet(traits as u8),
            health: health as u32,
            max_health: max_health as u32,
        }
    }
}

impl Row<8> for ShotView {
    fn to_row(&self, origin: Point) -> [i32; 8] {
        let hero = encode_optional(self.hero.map(|seat| seat.0));
        let attack = encode_optional(self.attack.map(|attack| attack.0));
        let [x, y] = Pixel::from(self.at).offset_from(origin);
        let [speed, quarter, sideways, excess] = bearing::of(self.velocity);
        [hero, attack, x, y, speed, quarter, sideways, excess]
    }

    fn from_row(row: [i32; 8], origin: Point) -> Self {
        let [hero, attack, x, y, bearing @ ..] = row;
        Self {
            hero: decode_optional(hero).map(Seat),
            attack: decode_optional(attack).map(AttackId),
            at: Pixel::from_offset(origin, x, y).into(),
            velocity: bearing::velocity(bearing),
        }
    }

    /// A weapon's shots share a speed, and go every way.
    fn guess_after([hero, attack, x, y, speed, ..]: [i32; 8]) -> [i32; 8] {
        [hero, attack, x, y, speed, 0, 0, 0]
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

impl Row<9> for ZoneView {
    fn to_row(&self, origin: Point) -> [i32; 9] {
        let [cause, seat] = self.cause.to_numbers();
        let [x, y] = self.at.offset_from(origin);
        let [from_x, from_y] = self.from.offset_from(self.at);
        let radius = self.radius.into();
        let steps = self.steps as i32;
        // Most zones are sent when they are new, so the age is shorter than the steps left.
        let age = self.steps.wrapping_sub(self.steps_left) as i32;
        [cause, seat, x, y, from_x, from_y, radius, steps, age]
    }

    fn from_row(row: [i32; 9], origin: Point) -> Self {
        let [cause, seat, x, y, from_x, from_y, radius, steps, age] = row;
        let at = Pixel::from_offset(origin, x, y);
        Self {
            cause: Cause::from_numbers(cause, seat),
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

impl Row<3> for Wound {
    fn to_row(&self, origin: Point) -> [i32; 3] {
        let [x, y] = self.at.offset_from(origin);
        [x, y, self.damage as i32]
    }

    fn from_row(row: [i32; 3], origin: Point) -> Self {
        let [x, y, damage] = row;
        Self {
            at: Pixel::from_offset(origin, x, y),
            damage: damage as u32,
        }
    }
}

impl Row<7> for Blast {
    fn to_row(&self, origin: Point) -> [i32; 7] {
        let [cause, seat] = self.cause.to_numbers();
        let [x, y] = self.from.offset_from(origin);
        let [across, down] = self.at.offset_from(self.from);
        [cause, seat, x, y, across, down, self.radius.into()]
    }

    fn from_row(row: [i32; 7], origin: Point) -> Self {
        let [cause, seat, x, y, across, down, radius] = row;
        let from = Pixel::from_offset(origin, x, y);
        Self {
            cause: Cause::from_numbers(cause, seat),
            at: Pixel::from_offset(from, across, down),
            from,
            radius: radius as u16,
        }
    }

    /// A spark leaps on from where it has struck.
    fn guess_after([cause, seat, x, y, across, down, radius]: [i32; 7]) -> [i32; 7] {
        let end = Point::new(x, y) + Point::new(across, down);
        [cause, seat, end.x, end.y, 0, 0, radius]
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
