//! Each thing in a snapshot as a row of numbers. A released row never changes.

use super::lists::{Foreseeable, Row};
use super::{
    Blast, BossView, Cause, Collection, Death, GemView, HeroView, PickupView, Pixel, Receipt,
    ShotView, ZoneView,
};
use crate::games::Seat;
use crate::survivor::space::Point;

impl Pixel {
    fn less(self, other: Self) -> [i32; 2] {
        [self.x.wrapping_sub(other.x), self.y.wrapping_sub(other.y)]
    }

    fn plus(self, x: i32, y: i32) -> Self {
        Self {
            x: self.x.wrapping_add(x),
            y: self.y.wrapping_add(y),
        }
    }
}

fn offset(at: Pixel, origin: Point) -> [i32; 2] {
    at.less(origin.into())
}

fn place(x: i32, y: i32, origin: Point) -> Pixel {
    Pixel::from(origin).plus(x, y)
}

impl Row<10> for HeroView {
    fn to_row(&self, _: Point) -> [i32; 10] {
        let flags = i32::from(self.present) | i32::from(self.shielded) << 1;
        let [cooldown, score, kills] =
            [self.attack_cooldown, self.score, self.kills].map(|count| count as i32);
        [
            self.at.x,
            self.at.y,
            cooldown,
            score,
            kills,
            self.health.into(),
            flags,
            self.shot_rank.into(),
            self.attack_targets.into(),
            self.revival_percent.into(),
        ]
    }

    fn from_row(
        [
            x,
            y,
            cooldown,
            score,
            kills,
            health,
            flags,
            shot_rank,
            attack_targets,
            revival,
        ]: [i32; 10],
        _: Point,
    ) -> Self {
        Self {
            at: Point::new(x, y),
            health: health as u16,
            present: flags & 1 != 0,
            shielded: flags & 2 != 0,
            shot_rank: shot_rank as u8,
            attack_targets: attack_targets as u8,
            attack_cooldown: cooldown as u32,
            score: score as u32,
            kills: kills as u32,
            revival_percent: revival as u8,
        }
    }
}

impl Row<2> for Receipt {
    fn to_row(&self, _: Point) -> [i32; 2] {
        [self.applied as i32, self.queued.into()]
    }

    fn from_row([applied, queued]: [i32; 2], _: Point) -> Self {
        Self {
            applied: applied as u32,
            queued: queued as u8,
        }
    }
}

impl Row<6> for ShotView {
    fn to_row(&self, origin: Point) -> [i32; 6] {
        let at = self.at - origin;
        [
            self.hero.map_or(-1, |seat| seat.0.into()),
            self.weapon.map_or(-1, i32::from),
            at.x,
            at.y,
            self.velocity.x,
            self.velocity.y,
        ]
    }

    fn from_row([hero, weapon, x, y, velocity_x, velocity_y]: [i32; 6], origin: Point) -> Self {
        Self {
            hero: hero.try_into().ok().map(Seat),
            weapon: weapon.try_into().ok(),
            at: origin + Point::new(x, y),
            velocity: Point::new(velocity_x, velocity_y),
        }
    }
}

impl Foreseeable for ShotView {
    fn after(self, steps: u32) -> Self {
        Self {
            at: self.at + self.velocity.scaled(steps.into(), 1),
            ..self
        }
    }
}

impl Row<4> for PickupView {
    fn to_row(&self, origin: Point) -> [i32; 4] {
        let [x, y] = offset(self.at, origin);
        [self.kind.into(), x, y, self.steps_left as i32]
    }

    fn from_row([kind, x, y, steps_left]: [i32; 4], origin: Point) -> Self {
        Self {
            kind: kind as u8,
            at: place(x, y, origin),
            steps_left: steps_left as u32,
        }
    }
}

impl Foreseeable for PickupView {
    fn after(self, steps: u32) -> Self {
        Self {
            steps_left: self.steps_left.saturating_sub(steps),
            ..self
        }
    }
}

impl Row<3> for GemView {
    fn to_row(&self, origin: Point) -> [i32; 3] {
        let [x, y] = offset(self.at, origin);
        [self.size.into(), x, y]
    }

    fn from_row([size, x, y]: [i32; 3], origin: Point) -> Self {
        Self {
            size: size as u8,
            at: place(x, y, origin),
        }
    }
}

impl Foreseeable for GemView {
    fn after(self, _: u32) -> Self {
        self
    }
}

impl Row<8> for ZoneView {
    fn to_row(&self, origin: Point) -> [i32; 8] {
        let Self {
            cause,
            at,
            from,
            radius,
            steps,
            steps_left,
        } = *self;
        let [cause, x, y, from_x, from_y, radius] = Blast {
            cause,
            at,
            from,
            radius,
        }
        .to_row(origin);
        [
            cause,
            x,
            y,
            from_x,
            from_y,
            radius,
            steps as i32,
            steps.wrapping_sub(steps_left) as i32,
        ]
    }

    fn from_row([place @ .., steps, gone]: [i32; 8], origin: Point) -> Self {
        let Blast {
            cause,
            at,
            from,
            radius,
        } = Blast::from_row(place, origin);
        Self {
            cause,
            at,
            from,
            radius,
            steps: steps as u32,
            steps_left: steps.wrapping_sub(gone) as u32,
        }
    }
}

impl Foreseeable for ZoneView {
    fn after(self, steps: u32) -> Self {
        Self {
            steps_left: self.steps_left.saturating_sub(steps),
            ..self
        }
    }
}

impl Row<5> for BossView {
    fn to_row(&self, _: Point) -> [i32; 5] {
        [
            self.kind.into(),
            self.at.x,
            self.at.y,
            self.health.into(),
            self.max_health.into(),
        ]
    }

    fn from_row([kind, x, y, health, max_health]: [i32; 5], _: Point) -> Self {
        Self {
            kind: kind as u8,
            at: Pixel { x, y },
            health: health as u16,
            max_health: max_health as u16,
        }
    }
}

impl Row<4> for Death {
    fn to_row(&self, origin: Point) -> [i32; 4] {
        let [x, y] = offset(self.at, origin);
        [self.kind.into(), x, y, self.damage.into()]
    }

    fn from_row([kind, x, y, damage]: [i32; 4], origin: Point) -> Self {
        Self {
            kind: kind as u8,
            at: place(x, y, origin),
            damage: damage as u16,
        }
    }
}

impl Row<6> for Blast {
    fn to_row(&self, origin: Point) -> [i32; 6] {
        let [x, y] = offset(self.at, origin);
        let [from_x, from_y] = self.from.less(self.at);
        [
            self.cause.0.into(),
            x,
            y,
            from_x,
            from_y,
            self.radius.into(),
        ]
    }

    fn from_row([cause, x, y, from_x, from_y, radius]: [i32; 6], origin: Point) -> Self {
        let at = place(x, y, origin);
        Self {
            cause: Cause(cause as u8),
            at,
            from: at.plus(from_x, from_y),
            radius: radius as u16,
        }
    }
}

impl Row<4> for Collection {
    fn to_row(&self, origin: Point) -> [i32; 4] {
        let [x, y] = offset(self.at, origin);
        [self.kind.into(), x, y, self.by.0.into()]
    }

    fn from_row([kind, x, y, by]: [i32; 4], origin: Point) -> Self {
        Self {
            kind: kind as u8,
            at: place(x, y, origin),
            by: Seat(by as u8),
        }
    }
}
