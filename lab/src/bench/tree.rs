//! This baseline finds the crowd's pushes with a k-d tree, as a careful author would write it.
//!
//! It uses kiddo's fastest tree and its query that neither sorts nor allocates, on `f32`, and gets
//! the enemies in an order that is kind to its cache.

use anyhow::anyhow;
use hordehall_shared::survivor::space::Point;
use hordehall_shared::survivor::{BenchMatch, PERSONAL_SPACE};
use kiddo::{ImmutableKdTree, SquaredEuclidean};

use super::push::push_from;

#[derive(Default)]
pub(super) struct TreeCrowd {
    exact: Vec<Point>,
    /// These are the same positions, rounded to `f32` for the tree.
    rounded: Vec<[f32; 2]>,
    pub pushes: Vec<[f32; 2]>,
    /// This counts the neighbours of all enemies in the latest step.
    pub neighbours: usize,
}

impl TreeCrowd {
    pub(super) fn step(&mut self, bench_match: &mut BenchMatch) -> anyhow::Result<()> {
        self.copy_positions(bench_match);
        let tree = ImmutableKdTree::<f32, 2>::new_from_slice(&self.rounded)
            .map_err(|error| anyhow!("{error:?}"))?;
        let reach_squared = self.search_reach().powi(2);

        self.pushes.clear();
        self.neighbours = 0;
        for (point, &at) in self.rounded.iter().zip(&self.exact) {
            let mut push = [0.0; 2];
            tree.query(point)
                .within::<SquaredEuclidean<f32>>(reach_squared)
                .unsorted()
                .visit(|found| {
                    if let Some([x, y]) = push_from(self.exact[found.item as usize], at) {
                        push[0] += x;
                        push[1] += y;
                        self.neighbours += 1;
                    }
                });
            self.pushes.push(push);
        }

        bench_match.step_crowd_by(&self.pushes);
        Ok(())
    }

    fn copy_positions(&mut self, bench_match: &BenchMatch) {
        self.exact.clear();
        self.exact.extend(bench_match.enemies().map(|(_, at)| at));

        let rounded = self.exact.iter().map(|at| [at.x as f32, at.y as f32]);
        self.rounded.clear();
        self.rounded.extend(rounded);
    }

    /// Returns how far to search. Far out, `f32` is too coarse to tell who is just within reach, so
    /// the search goes further by the largest rounding error.
    fn search_reach(&self) -> f32 {
        let mut furthest = 0.0_f32;
        for [x, y] in &self.rounded {
            furthest = furthest.max(x.abs()).max(y.abs());
        }
        let rounding_error = furthest * f32::EPSILON * 2.0;
        PERSONAL_SPACE + rounding_error
    }
}
