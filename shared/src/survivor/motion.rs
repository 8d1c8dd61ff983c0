//! A motion is all that decides where a hero's next input leads, beside its place and the map.
//!
//! The server and a client's prediction each advance it once for every input that is applied, and
//! at no other time. So they agree whatever the network does.

use serde::{Deserialize, Serialize};

use super::movement::{Input, Walker};
use super::space::Point;
use crate::map::Map;

/// A dash is the move that a hero has on a key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dash {
    pub steps: u8,
    /// The hero covers this many world units in each of those steps, on any ground.
    pub speed: u16,
    /// The next dash may begin this many inputs after this one did.
    pub cooldown: u16,
}

/// This is what motion needs to know of a hero's build.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mover {
    pub radius: u16,
    pub dash: Option<Dash>,
}

/// Saves hold this as it is, so its fields keep their names.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Motion {
    /// This is the latest direction that the hero was steered in, or zero before the first.
    pub facing: [i8; 2],
    /// The hero walks this many world units in a step, on ordinary ground.
    pub speed: u16,
    /// This becomes the speed after `speed_wait` more inputs. A client hears of it before then, so
    /// a change of speed never spoils its prediction.
    pub next_speed: u16,
    pub speed_wait: u8,
    pub dash_steps_left: u8,
    /// A dash may begin after this many more inputs.
    pub dash_wait: u16,
}

impl Motion {
    pub(super) fn at_speed(speed: u16) -> Self {
        Self {
            speed,
            next_speed: speed,
            ..Self::default()
        }
    }

    /// Asks for a speed, from `lag` inputs on. While one change is on its way, no other is taken.
    pub(super) fn change_speed(&mut self, speed: u16, lag: u8) {
        if self.speed_wait > 0 || speed == self.speed {
            return;
        }
        self.next_speed = speed;
        self.speed_wait = lag;
        if lag == 0 {
            self.speed = speed;
        }
    }

    pub fn can_dash(&self, mover: Mover) -> bool {
        mover.dash.is_some() && self.dash_wait == 0 && !self.is_dashing()
    }

    pub fn is_dashing(&self) -> bool {
        self.dash_steps_left > 0
    }

    /// Returns whether an idle input would change nothing.
    pub fn is_settled(&self) -> bool {
        self.speed_wait == 0 && self.dash_wait == 0 && !self.is_dashing()
    }

    /// Returns the way that the hero faces, at any length. A new hero faces right.
    pub fn direction(&self) -> Point {
        match self.facing {
            [0, 0] => Point::new(Input::FULL.into(), 0),
            [x, y] => Point::new(x.into(), y.into()),
        }
    }

    /// Applies one input, and returns where it leads.
    pub fn advance(&mut self, mover: Mover, map: &Map, from: Point, input: Input) -> Point {
        if input.is_steered() && !self.is_dashing() {
            self.facing = [input.x, input.y];
        }
        if let Some(dash) = mover.dash
            && input.dash
            && self.can_dash(mover)
        {
            self.dash_steps_left = dash.steps;
            self.dash_wait = dash.cooldown;
        }

        let walker = Walker {
            speed: self.speed,
            radius: mover.radius,
        };
        let to = match mover.dash {
            Some(dash) if self.is_dashing() => {
                walker.rush(map, from, self.direction(), dash.speed.into())
            }
            _ => walker.walk(map, from, input),
        };
        self.count_down();
        to
    }

    fn count_down(&mut self) {
        self.dash_steps_left = self.dash_steps_left.saturating_sub(1);
        self.dash_wait = self.dash_wait.saturating_sub(1);
        self.speed_wait = self.speed_wait.saturating_sub(1);
        if self.speed_wait == 0 {
            self.speed = self.next_speed;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::survivor::space::PIXEL;

    const MOVER: Mover = Mover {
        radius: 7 * PIXEL as u16,
        dash: Some(Dash {
            steps: 2,
            speed: 50 * PIXEL as u16,
            cooldown: 10,
        }),
    };
    const DASH: Input = Input {
        dash: true,
        ..Input::IDLE
    };

    /// Returns the x after each input, in pixels from the start.
    fn path(grid: &str, mut motion: Motion, inputs: &[Input]) -> Vec<i32> {
        let text = format!("wrap=yes\nspawn=0,0\n[legend]\n.=mud\n~=water\n[grid]\n{grid}");
        let map = Map::parse(&text, "").unwrap().map;
        let mut at = Point::from_pixels(16, 16);
        let mut path = Vec::new();
        for &input in inputs {
            at = motion.advance(MOVER, &map, at, input);
            path.push(at.pixels()[0] - 16);
        }
        path
    }

    #[test]
    fn a_dash_goes_the_way_the_hero_faces_at_its_own_speed_and_then_must_wait() {
        let facing_left = Motion {
            facing: [-1, 0],
            ..Motion::default()
        };
        let path = path(".", facing_left, &[DASH; 11]);
        assert_eq!(path[..3], [-50, -100, -100]);
        assert_eq!(path[9..], [-100, -150]);
    }

    #[test]
    fn no_dash_leaps_over_water() {
        assert_eq!(path("..~.....", Motion::default(), &[DASH; 2]), [41, 41]);
    }

    #[test]
    fn a_new_speed_begins_after_its_lag() {
        let mut motion = Motion::at_speed(0);
        motion.change_speed(4 * PIXEL as u16, 2);
        assert_eq!(path(".", motion, &[Input::towards(1, 0); 3]), [0, 0, 3]);
    }
}
