//! These two robots feel their way along walls. They do so in straight steps, which reach every
//! cell that diagonals do, as no diagonal may cut a corner.

use super::grid::{Cell, Staircase, Step};
use super::senses::Senses;
use super::{Decision, Robot};

/// Returns the next step with the right hand on the wall: right if it can, else on, left or back.
fn step_along_wall(senses: &Senses, heading: Step) -> Option<Step> {
    let right = heading.turned_right();
    let left = heading.turned_left();
    let back = left.turned_left();
    [right, heading, left, back]
        .into_iter()
        .find(|&step| senses.allows(step))
}

#[derive(Default)]
pub(super) struct WallFollower {
    /// This is `None` until the robot has found a wall.
    heading: Option<Step>,
}

impl Robot for WallFollower {
    fn decide(&mut self, senses: &Senses) -> Decision {
        let towards_wall = Step::STRAIGHT.iter().find(|&&step| !senses.allows(step));
        let heading = match (self.heading, towards_wall) {
            (Some(heading), _) => heading,
            (None, Some(towards_wall)) => towards_wall.turned_left(),
            (None, None) => {
                let next = Staircase::between(senses.at, senses.goal).cell_after(1);
                return Decision::Go(next - senses.at);
            }
        };
        self.heading = step_along_wall(senses, heading);
        Decision::go_or_no_way(self.heading)
    }

    /// Numbers the four headings in order, and gives the next number to having none.
    fn memory(&self) -> Option<u8> {
        let number = Step::STRAIGHT
            .iter()
            .position(|&step| Some(step) == self.heading)
            .unwrap_or(Step::STRAIGHT.len());
        Some(number as u8)
    }
}

/// This robot follows the line from its start to the goal, and goes round whatever is on it.
pub(super) struct Bug2 {
    start: Cell,
    detour: Option<Detour>,
}

/// A detour follows an obstacle's edge until it is back on the line, and nearer the goal.
struct Detour {
    /// The robot met the obstacle this many steps along the line.
    hit_progress: i32,
    /// To take the first step from the first cell again is to have gone all the way round.
    first_cell: Cell,
    first_step: Step,
    heading: Step,
}

impl Detour {
    fn go_on(&mut self, senses: &Senses) -> Decision {
        let Some(step) = step_along_wall(senses, self.heading) else {
            return Decision::NoWay;
        };
        if senses.at == self.first_cell && step == self.first_step {
            return Decision::NoWay;
        }
        self.heading = step;
        Decision::Go(step)
    }
}

impl Bug2 {
    pub(super) fn new(start: Cell) -> Self {
        Self {
            start,
            detour: None,
        }
    }
}

impl Robot for Bug2 {
    fn decide(&mut self, senses: &Senses) -> Decision {
        let line = Staircase::between(self.start, senses.goal);
        let progress = line.steps_to(senses.at);
        if let Some(detour) = &mut self.detour
            && progress.is_none_or(|progress| progress <= detour.hit_progress)
        {
            return detour.go_on(senses);
        }

        let progress = progress.unwrap_or(0);
        let step_ahead = |stairs: i32| {
            let target = (progress + stairs).min(line.steps());
            line.cell_after(target) - senses.at
        };
        // Two stairs of the line often make one diagonal.
        let two_stairs = step_ahead(2);
        let one_stair = step_ahead(1);
        for step in [two_stairs, one_stair] {
            if senses.allows(step) {
                self.detour = None;
                return Decision::Go(step);
            }
        }

        let first_step = step_along_wall(senses, one_stair.turned_left());
        self.detour = first_step.map(|first_step| Detour {
            hit_progress: progress,
            first_cell: senses.at,
            first_step,
            heading: first_step,
        });
        Decision::go_or_no_way(first_step)
    }
}
