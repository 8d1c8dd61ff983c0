//! Each thing in a snapshot as a row of numbers. A released row never changes.

use super::lists::{Foreseeable, Row};
use super::{Blast, Collection, Death, HeroView, PickupView, Pixel, Receipt, ShotView};
use crate::games::Seat;
use crate::survivor::space::Point;

fn offset(at: Pixel, origin: Point) -> [i32; 2] {
    let origin = Pixel::from(origin);
    [at.x.wrapping_sub(origin.x), at.y.wrapping_sub(origin.y)]
}

fn place(x: i32, y: i32, origin: Point) -> Pixel {
    let origin = Pixel::from(origin);
    Pixel { x: x.wrapping_add(origin.x), y: y.wrapping_add(origin.y) }
}

impl Row<9> for HeroView {
    fn to_row(&self, _: Point) -> [i32; 9] {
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
        ]
    }

    fn from_row(
        [x, y, cooldown, score, kills, health, flags, shot_rank, attack_targets]: [i32; 9],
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
        }
    }
}

impl Row<2> for Receipt {
    fn to_row(&self, _: Point) -> [i32; 2] {
        [self.applied as i32, self.queued.into()]
    }

    fn from_row([applied, queued]: [i32; 2], _: Point) -> Self {
        Self { applied: applied as u32, queued: queued as u8 }
    }
}

impl Row<5> for ShotView {
    fn to_row(&self, origin: Point) -> [i32; 5] {
        let at = self.at - origin;
        [self.hero.map_or(-1, |seat| seat.0.into()), at.x, at.y, self.velocity.x, self.velocity.y]
    }

    fn from_row([hero, x, y, velocity_x, velocity_y]: [i32; 5], origin: Point) -> Self {
        Self {
            hero: hero.try_into().ok().map(Seat),
            at: origin + Point::new(x, y),
            velocity: Point::new(velocity_x, velocity_y),
        }
    }
}

impl Foreseeable for ShotView {
    fn after(self, steps: u32) -> Self {
        Self { at: self.at + self.velocity.scaled(steps.into(), 1), ..self }
    }
}

impl Row<4> for PickupView {
    fn to_row(&self, origin: Point) -> [i32; 4] {
        let [x, y] = offset(self.at, origin);
        [self.kind.into(), x, y, self.steps_left as i32]
    }

    fn from_row([kind, x, y, steps_left]: [i32; 4], origin: Point) -> Self {
        Self { kind: kind as u8, at: place(x, y, origin), steps_left: steps_left as u32 }
    }
}

impl Foreseeable for PickupView {
    fn after(self, steps: u32) -> Self {
        Self { steps_left: self.steps_left.saturating_sub(steps), ..self }
    }
}

impl Row<3> for Death {
    fn to_row(&self, origin: Point) -> [i32; 3] {
        let [x, y] = offset(self.at, origin);
        [self.kind.into(), x, y]
    }

    fn from_row([kind, x, y]: [i32; 3], origin: Point) -> Self {
        Self { kind: kind as u8, at: place(x, y, origin) }
    }
}

impl Row<2> for Blast {
    fn to_row(&self, origin: Point) -> [i32; 2] {
        offset(self.at, origin)
    }

    fn from_row([x, y]: [i32; 2], origin: Point) -> Self {
        Self { at: place(x, y, origin) }
    }
}

impl Row<4> for Collection {
    fn to_row(&self, origin: Point) -> [i32; 4] {
        let [x, y] = offset(self.at, origin);
        [self.kind.into(), x, y, self.by.0.into()]
    }

    fn from_row([kind, x, y, by]: [i32; 4], origin: Point) -> Self {
        Self { kind: kind as u8, at: place(x, y, origin), by: Seat(by as u8) }
    }
}
