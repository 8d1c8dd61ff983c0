//! A trial plays on from one moment of a run, once with each weapon or relic, to see which of them
//! would have been the best pick there.

use hordehall_shared::games::Seat;
use hordehall_shared::survivor::Match;
use hordehall_shared::survivor::ids::UpgradeId;
use hordehall_shared::survivor::time::STEPS_PER_SECOND;

const TRIAL_STEPS: u32 = 15 * STEPS_PER_SECOND;
/// Weapons are tried at this rank in the first level, and at one more in each later level.
const FIRST_TRIED_RANK: usize = 2;
const MAX_TRIED_RANK: usize = 6;

// A trial's worth is its score, in shares of the mean of all, and these for what else it brings.
const WORTH_OF_FULL_HEALTH: f64 = 0.5;
const WORTH_OF_LEVEL_UP: f64 = 0.1;
const WORTH_OF_GOLD: f64 = 0.004;

/// This is how a team stands, for each of its heroes.
struct Standing {
    score: f64,
    /// The rest is in the units of worth.
    rest: f64,
}

impl Standing {
    fn of(game: &Match) -> Self {
        let snapshot = game.snapshot(Seat(0), &[]);
        let mut rest = 0.0;
        for (hero, build) in snapshot.heroes.iter().zip(&snapshot.builds) {
            let health = f64::from(hero.health) / f64::from(build.max_health);
            rest += WORTH_OF_FULL_HEALTH * health + WORTH_OF_GOLD * f64::from(hero.gold);
        }
        let status = snapshot.status;
        let level_ups = f64::from(status.level_ups) + f64::from(status.experience) / 256.0;
        Self {
            score: snapshot.score() as f64,
            rest: rest / snapshot.heroes.len() as f64 + WORTH_OF_LEVEL_UP * level_ups,
        }
    }
}

pub(super) fn best_weapon(game: &Match, weapons: &[UpgradeId]) -> Option<UpgradeId> {
    let rank = (FIRST_TRIED_RANK + game.level()).min(MAX_TRIED_RANK);
    best_of(game, weapons, rank as u8)
}

pub(super) fn best_relic(game: &Match, relics: &[UpgradeId]) -> Option<UpgradeId> {
    best_of(game, relics, 1)
}

fn best_of(game: &Match, upgrades: &[UpgradeId], rank: u8) -> Option<UpgradeId> {
    let mut gains = Vec::new();
    for &upgrade in upgrades {
        let mut trial = game.with_only(upgrade, rank)?;
        let before = Standing::of(&trial);
        for _ in 0..TRIAL_STEPS {
            trial.step(&[]);
        }
        let after = Standing::of(&trial);
        gains.push(Standing {
            score: after.score - before.score,
            rest: after.rest - before.rest,
        });
    }

    let total_score: f64 = gains.iter().map(|gain| gain.score).sum();
    let mean_score = (total_score / gains.len() as f64).max(1.0);
    let worths = gains.iter().map(|gain| gain.score / mean_score + gain.rest);
    let (&best, _) = upgrades
        .iter()
        .zip(worths)
        .max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(best)
}
