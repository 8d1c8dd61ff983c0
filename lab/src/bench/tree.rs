//! The baseline: the crowd's pushes found with a k-d tree, as a careful author would write it.
//!
//! It uses kiddo's fastest tree and its query that neither sorts nor allocates, on `f32`, and gets
//! the enemies in an order that is kind to its cache.

use anyhow::anyhow;
use hordehall_shared::survivor::space::Point;
use hordehall_shared::survivor::{PERSONAL_SPACE, PUSH, Trial};
use kiddo::{ImmutableKdTree, SquaredEuclidean};

#[derive(Default)]
pub(super) struct TreeCrowd {
    exact: Vec<Point>,
    points: Vec<[f32; 2]>,
    pub pushes: Vec<[f32; 2]>,
    /// Over all enemies, in the latest step.
    pub neighbours: usize,
}

impl TreeCrowd {
    pub(super) fn step(&mut self, trial: &mut Trial) -> anyhow::Result<()> {
        self.exact.clear();
        self.exact.extend(trial.enemies().map(|(_, at)| at));
        self.points.clear();
        self.points
            .extend(self.exact.iter().map(|at| [at.x as f32, at.y as f32]));
        let tree = ImmutableKdTree::<f32, 2>::new_from_slice(&self.points)
            .map_err(|error| anyhow!("{error:?}"))?;
        // Far out, `f32` is too coarse to tell who is just within reach, so the search goes further.
        let coarseness = self
            .points
            .iter()
            .fold(0.0_f32, |most, [x, y]| most.max(x.abs()).max(y.abs()))
            * f32::EPSILON
            * 2.0;
        let reach = (PERSONAL_SPACE + coarseness).powi(2);

        self.pushes.clear();
        self.neighbours = 0;
        for (point, &at) in self.points.iter().zip(&self.exact) {
            let mut push = [0.0; 2];
            tree.query(point)
                .within::<SquaredEuclidean<f32>>(reach)
                .unsorted()
                .visit(|found| {
                    let away = at - self.exact[found.item as usize];
                    let x = away.x as f32;
                    let y = away.y as f32;
                    let squared = x * x + y * y;
                    if squared > 0.0 && squared < PERSONAL_SPACE * PERSONAL_SPACE {
                        let strength = PUSH * (1.0 / squared.sqrt() - 1.0 / PERSONAL_SPACE);
                        push = [push[0] + x * strength, push[1] + y * strength];
                        self.neighbours += 1;
                    }
                });
            self.pushes.push(push);
        }
        trial.step_crowd_by(&self.pushes);
        Ok(())
    }
}
