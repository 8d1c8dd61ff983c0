//! An objective draws the team across the map: to hold a place, to escort something, or to kill.

use std::sync::Arc;

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::Match;
use super::hero::fighting_positions;
use super::minds::Mind;
use super::random::{Plan, choose};
use super::remains::walk_towards;
use crate::survivor::ids::ObjectiveId;
use crate::survivor::snapshot::{ObjectiveView, Pixel, Tone};
use crate::survivor::space::{PIXEL, Point};
use crate::survivor::time::{STEPS_PER_SECOND, Tick};
use crate::survivor::tuning::{Goal, ObjectiveKind};

/// An objective is set this far from the team, where the ground allows.
const DISTANCE: i32 = 420 * PIXEL;
const DIRECTIONS: u64 = 16;
/// The first hero in a circle adds this much progress in a step, and each other one this much.
const PROGRESS_OF_FIRST: u32 = 100;
const PROGRESS_OF_OTHERS: u32 = 70;
/// No more heroes than this count, or a large team would be done as it passed.
const MAX_HELPERS: usize = 3;

/// Saves hold this as it is, so its fields keep their names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Objective {
    pub kind: ObjectiveId,
    /// A circle moves from here to `to` as it is held.
    pub from: Point,
    pub to: Point,
    /// This is in hundredths of a step for a circle, and otherwise counts the kills.
    pub progress: u32,
    pub ends_at: Tick,
}

impl Goal {
    fn progress_needed(self) -> u32 {
        match self {
            Self::Hold { time, .. } | Self::Escort { time, .. } => time.0 * PROGRESS_OF_FIRST,
            Self::Destroy { count, .. } => count.max(1).into(),
        }
    }
}

impl Objective {
    fn centre(&self, goal: Goal) -> Point {
        let needed = goal.progress_needed();
        let done = self.progress.min(needed);
        self.from + (self.to - self.from).scaled(done.into(), needed.into())
    }
}

impl Match {
    /// This may add and remove enemies, so the horde must be sorted afterwards.
    pub(super) fn update_objective(&mut self) {
        let campaign = Arc::clone(&self.campaign);
        if let Some(objective) = self.objective {
            self.advance_objective(
                objective,
                &campaign.tuning.objectives[objective.kind.index()],
            );
        }

        let level = campaign.level(self.level);
        let step = self.level_step % level.length.0;
        let is_due = |&second: &u16| u32::from(second) * STEPS_PER_SECOND == step;
        if let Some(nth) = level.objectives.seconds.iter().position(is_due) {
            self.end_objective();
            self.set_objective(nth);
        }
    }

    fn advance_objective(&mut self, mut objective: Objective, kind: &ObjectiveKind) {
        let centre = objective.centre(kind.goal);
        match kind.goal {
            Goal::Hold { radius, .. } | Goal::Escort { radius, .. } => {
                let inside = fighting_positions(&self.heroes)
                    .filter(|hero| hero.is_within(radius.0, centre));
                if let Some(others) = inside.take(MAX_HELPERS).count().checked_sub(1) {
                    let gained = PROGRESS_OF_FIRST + PROGRESS_OF_OTHERS * others as u32;
                    objective.progress = objective.progress.saturating_add(gained);
                }
            }
            Goal::Destroy { count, .. } => {
                let left = self.minds.all().iter().filter(|mind| mind.is_quarry);
                objective.progress = u32::from(count).saturating_sub(left.count() as u32);
            }
        }
        self.objective = Some(objective);

        if objective.progress >= kind.goal.progress_needed() {
            self.reward_objective(objective, kind);
            self.end_objective();
        } else if self.tick >= objective.ends_at {
            self.announce("Too late!".into(), Tone::Threat);
            self.end_objective();
        }
    }

    /// The reward lies by the hero who is nearest to where the objective was done.
    fn reward_objective(&mut self, objective: Objective, kind: &ObjectiveKind) {
        let last_quarry = self.notables.quarry.first();
        let place = last_quarry.map_or(objective.to, |&at| at.into());
        let hero = place.nearest(fighting_positions(&self.heroes));
        let at = walk_towards(self.map(), hero.unwrap_or(objective.to), place);
        self.leave_pickups(&kind.leaves, at);

        self.announce("Well done!".into(), Tone::Triumph);
        for hero in self.heroes.iter_mut().filter(|hero| hero.present) {
            hero.tallies.objectives.add_one(objective.kind.index());
        }
    }

    /// Any quarry that is left gets away.
    fn end_objective(&mut self) {
        self.objective = None;
        if !self.minds.all().iter().any(|mind| mind.is_quarry) {
            return;
        }
        for index in 0..self.horde.len() {
            if self.minds.of(self.horde.enemy(index).id).is_quarry {
                self.despawn(index);
            }
        }
    }

    /// Sets the level's `nth` objective. The seed alone decides its kind and its direction.
    fn set_objective(&mut self, nth: usize) {
        let level = self.level_tuning();
        let round = self.level_step / level.length.0;
        let mut plan = self.plan(Plan::Objectives { round });
        let mut kinds = level.objectives.among.clone();
        let mut drawn = None;
        for _ in 0..=nth {
            kinds.retain(|&kind| Some(kind) != drawn);
            drawn = choose(&mut plan, kinds.iter().copied()).or(drawn);
        }
        let Some((id, hero)) = drawn.zip(fighting_positions(&self.heroes).next()) else {
            return;
        };

        let kind = self.campaign.tuning.objectives[id.index()].clone();
        let from = self.find_way(hero, DISTANCE, &mut plan);
        let to = match kind.goal {
            Goal::Escort { distance, .. } => self.find_way(from, distance.0, &mut plan),
            Goal::Hold { .. } | Goal::Destroy { .. } => from,
        };
        if let Goal::Destroy {
            enemy,
            count,
            spread,
        } = kind.goal
        {
            self.add_quarry(enemy, count, from, spread.0);
        }
        self.objective = Some(Objective {
            kind: id,
            from,
            to,
            progress: 0,
            ends_at: Tick(self.tick.0 + kind.lasts.0),
        });
        self.announce(kind.name, Tone::Task);
    }

    /// Returns the end of a straight way over ground, in a drawn direction or the next best.
    fn find_way(&self, from: Point, distance: i32, plan: &mut impl Rng) -> Point {
        let first = plan.random_range(0..DIRECTIONS);
        let ends = (first..first + DIRECTIONS).map(|direction| {
            let wanted = from + Point::on_circle(distance, direction, DIRECTIONS);
            walk_towards(self.map(), from, wanted)
        });
        // Any way that is nearly whole is as good as another, and the first of equals is taken.
        let enough = i64::from(distance) * 9 / 10;
        let shortfall = |end: &Point| (enough - (*end - from).length()).max(0);
        ends.min_by_key(shortfall).unwrap_or(from)
    }

    fn add_quarry(&mut self, kind: u8, count: u8, centre: Point, spread: i32) {
        for nth in 0..count {
            let wanted = centre + Point::on_circle(spread, nth.into(), count.into());
            let at = walk_towards(self.map(), centre, wanted);
            if let Some(id) = self.add_enemy(kind, at, Point::ZERO) {
                self.minds.set(Mind {
                    is_quarry: true,
                    ..self.minds.of(id)
                });
                self.mark_unless_plain(self.horde.len() - 1);
                self.notables.is_search_needed = true;
            }
        }
    }

    /// The view's list of spots is written over `spots`.
    pub(super) fn objective_view(&self, mut spots: Vec<Pixel>) -> Option<ObjectiveView> {
        let objective = self.objective?;
        let goal = self.campaign.tuning.objectives[objective.kind.index()].goal;
        let percent = u64::from(objective.progress) * 100 / u64::from(goal.progress_needed());
        spots.clear();
        match goal {
            Goal::Hold { .. } | Goal::Escort { .. } => spots.push(objective.centre(goal).into()),
            Goal::Destroy { .. } => spots.extend(&self.notables.quarry),
        }
        Some(ObjectiveView {
            kind: objective.kind,
            spots,
            destination: objective.to.into(),
            percent: percent.min(100) as u8,
            ends_at: objective.ends_at,
        })
    }
}
