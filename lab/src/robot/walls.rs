//! The two robots that feel their way along walls. They do so in straight steps, which reach every
//! cell that diagonals do, as no diagonal may cut a corner.

use super::room::Line;
use super::{Cell, Decision, Robot, Senses, Step};

/// The next step with the right hand on the wall: right if it can, else on, left or back.
fn along_wall(senses: &Senses, heading: Step) -> Option<Step> {
    [
        heading.right(),
        heading,
        heading.left(),
        heading.left().left(),
    ]
    .into_iter()
    .find(|&step| senses.allows(step))
}

#[derive(Default)]
pub(super) struct Follower {
    /// `None` until it has found a wall.
    heading: Option<Step>,
}

impl Robot for Follower {
    fn decide(&mut self, senses: &Senses) -> Decision {
        let wall = Step::ALL[..4].iter().find(|&&step| !senses.allows(step));
        let Some(heading) = self.heading.or(wall.map(|wall| wall.left())) else {
            return Decision::Go(
                Line {
                    from: senses.at,
                    to: senses.goal,
                }
                .cell(1)
                    - senses.at,
            );
        };
        self.heading = along_wall(senses, heading);
        self.heading.into()
    }

    fn mind(&self) -> Option<u8> {
        Some(
            Step::ALL
                .iter()
                .position(|&step| Some(step) == self.heading)
                .unwrap_or(4) as u8,
        )
    }
}

pub(super) struct Bug2 {
    start: Cell,
    rounding: Option<Rounding>,
}

struct Rounding {
    /// How far along the line it met the obstacle.
    hit: i32,
    /// To take this step from this cell again is to have gone all the way round.
    first: (Cell, Step),
    heading: Step,
}

impl Bug2 {
    pub(super) fn new(start: Cell) -> Self {
        Self {
            start,
            rounding: None,
        }
    }
}

impl Robot for Bug2 {
    fn decide(&mut self, senses: &Senses) -> Decision {
        let line = Line {
            from: self.start,
            to: senses.goal,
        };
        let place = line.place_of(senses.at);
        if let Some(rounding) = self
            .rounding
            .as_mut()
            .filter(|rounding| place <= Some(rounding.hit))
        {
            let step = along_wall(senses, rounding.heading)
                .filter(|&step| (senses.at, step) != rounding.first);
            rounding.heading = step.unwrap_or(rounding.heading);
            return step.into();
        }
        let hit = place.unwrap_or(0);
        // Two stairs of the line often make one diagonal.
        let [double, single] =
            [2, 1].map(|ahead| line.cell((hit + ahead).min(line.steps())) - senses.at);
        if let Some(step) = [double, single]
            .into_iter()
            .find(|&step| senses.allows(step))
        {
            self.rounding = None;
            return Decision::Go(step);
        }
        let step = along_wall(senses, single.left());
        self.rounding = step.map(|heading| Rounding {
            hit,
            first: (senses.at, heading),
            heading,
        });
        step.into()
    }
}
