//! Seeded runs of the survivor game with no network, to see how hard it is and what each weapon is worth.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Context;
use hordehall_shared::games::Seat;
use hordehall_shared::survivor::time::STEPS_PER_SECOND;
use hordehall_shared::survivor::{Campaign, Input, Match, Verdict, autopilot};
use rayon::prelude::*;
use serde::Serialize;

use crate::bench::Samples;

/// Weapons are compared this far into each level, and for this long.
const DUEL_AT: u32 = 75 * STEPS_PER_SECOND;
const DUEL_STEPS: u32 = 15 * STEPS_PER_SECOND;
/// An endless run is given up after this long.
const MAX_STEPS: u32 = 20 * 60 * STEPS_PER_SECOND;

#[derive(Debug, Clone, clap::Args)]
pub struct Plan {
    /// The size of the team. The kinds of hero take turns
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=16))]
    pub heroes: u8,
    /// How many runs to play, each from its own seed
    #[arg(long, value_name = "R", default_value_t = 40, value_parser = clap::value_parser!(u32).range(1..))]
    pub runs: u32,
    /// easy, normal or hard
    #[arg(long, default_value = "normal")]
    pub difficulty: String,
    /// campaign, endless, or a level such as map:keep
    #[arg(long, default_value = "campaign")]
    pub mode: String,
    /// The first run's seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

/// Shares are from 0 to 1.
#[derive(Debug, Serialize)]
pub struct Report {
    pub heroes: u8,
    pub runs: u32,
    /// By heroes who stand still, though they pick upgrades.
    pub idle_clears_first: f64,
    pub clears_first: f64,
    pub clears_campaign: f64,
    pub clears_by_level: Vec<f64>,
    /// By the kind of the first hero.
    pub clears_by_hero: BTreeMap<String, f64>,
    /// The share of situations in which each weapon, tried alone against the others, scored most.
    pub best_pick: BTreeMap<String, f64>,
    /// Medians.
    pub seconds: f64,
    pub level_ups: f64,
    pub most_enemies: f64,
}

struct Run {
    hero: String,
    idle_cleared: bool,
    levels_cleared: usize,
    best_picks: Vec<usize>,
    end: Match,
    most_enemies: usize,
}

pub fn run(plan: &Plan) -> anyhow::Result<Report> {
    let modes = Campaign::built_in_modes()?;
    let names = modes
        .iter()
        .map(|(label, _)| label.id.clone())
        .collect::<Vec<_>>()
        .join(", ");
    let mode = modes
        .into_iter()
        .find(|(label, _)| label.id.eq_ignore_ascii_case(&plan.mode));
    let campaign = Arc::new(
        mode.with_context(|| format!("There is no mode {:?}; give one of {names}.", plan.mode))?
            .1,
    );
    let runs: Vec<Run> = (0..plan.runs)
        .into_par_iter()
        .map(|nth| play(plan, &campaign, nth))
        .collect::<anyhow::Result<_>>()?;

    let share = |hits: &mut dyn Iterator<Item = bool>| {
        let (hits, all) = hits.fold((0, 0), |(hits, all), hit| (hits + u32::from(hit), all + 1));
        f64::from(hits) / f64::from(all.max(1))
    };
    let levels = campaign.maps().len();
    let clears_by_level: Vec<f64> = (0..levels)
        .map(|level| share(&mut runs.iter().map(|run| run.levels_cleared > level)))
        .collect();
    let clears_as = |hero: &String| {
        share(
            &mut runs
                .iter()
                .filter(|run| run.hero == *hero)
                .map(|run| run.levels_cleared == levels),
        )
    };
    let weapons = runs[0]
        .end
        .setup()
        .upgrades
        .into_iter()
        .filter(|upgrade| upgrade.is_weapon)
        .enumerate();
    let best_share = |weapon: usize| {
        share(
            &mut runs
                .iter()
                .flat_map(|run| &run.best_picks)
                .map(|&best| best == weapon),
        )
    };
    let median = |figure: fn(&Run) -> f64| runs.iter().map(figure).collect::<Samples>().median();
    Ok(Report {
        heroes: plan.heroes,
        runs: plan.runs,
        idle_clears_first: share(&mut runs.iter().map(|run| run.idle_cleared)),
        clears_first: clears_by_level[0],
        clears_campaign: clears_by_level[levels - 1],
        clears_by_level,
        clears_by_hero: runs
            .iter()
            .map(|run| (run.hero.clone(), clears_as(&run.hero)))
            .collect(),
        best_pick: weapons
            .map(|(index, weapon)| (weapon.label.id, best_share(index)))
            .collect(),
        seconds: median(|run| run.end.tick().seconds() as f64),
        level_ups: median(|run| run.end.snapshot(Seat(0), &[]).status.level_ups.into()),
        most_enemies: median(|run| run.most_enemies as f64),
    })
}

fn play(plan: &Plan, campaign: &Arc<Campaign>, nth: u32) -> anyhow::Result<Run> {
    let kinds: Vec<String> = campaign
        .heroes()
        .into_iter()
        .map(|role| role.label.id)
        .collect();
    let kind = |seat: u8| &kinds[(nth as usize + usize::from(seat)) % kinds.len()];
    let begin = |on_autopilot: bool| {
        let game = Match::new(campaign.clone(), plan.seed.wrapping_add(nth.into()))
            .on_difficulty(&plan.difficulty.to_lowercase());
        let mut game = game.with_context(|| {
            format!(
                "There is no difficulty {:?}; give easy, normal or hard.",
                plan.difficulty
            )
        })?;
        for seat in 0..plan.heroes {
            game.add_hero(kind(seat));
            game.set_autopilot(Seat(seat), on_autopilot);
        }
        anyhow::Ok(game)
    };

    let mut game = begin(true)?;
    let mut best_picks = Vec::new();
    let mut most_enemies = 0;
    let mut level_began = 0;
    while game.verdict().is_none() && game.tick().0 < MAX_STEPS {
        let level = game.level();
        game.step(&[]);
        most_enemies = most_enemies.max(game.enemy_count());
        if game.level() > level {
            level_began = game.tick().0;
        } else if game.tick().0 == level_began + DUEL_AT {
            best_picks.extend(best_weapon(&game));
        }
    }
    let levels_cleared = game.level() + usize::from(game.verdict() == Some(Verdict::Won));
    Ok(Run {
        hero: kind(0).clone(),
        idle_cleared: clears_standing_still(begin(false)?),
        levels_cleared,
        best_picks,
        end: game,
        most_enemies,
    })
}

fn clears_standing_still(mut game: Match) -> bool {
    let setup = game.setup();
    while game.verdict().is_none() && game.level() == 0 && game.tick().0 < MAX_STEPS {
        let pick = |seat: Seat| {
            game.has_offer(seat)
                .then(|| autopilot::steer(&setup, &game.snapshot(seat, &[]), seat).pick)?
        };
        let inputs: Vec<Input> = Seat::all()
            .take(game.hero_count())
            .map(|seat| Input {
                pick: pick(seat),
                ..Input::IDLE
            })
            .collect();
        game.step(&inputs);
    }
    game.verdict() != Some(Verdict::Lost)
}

/// Plays on from here once with each weapon alone, at a rank that suits the level.
fn best_weapon(game: &Match) -> Option<usize> {
    let weapons = game
        .setup()
        .upgrades
        .iter()
        .filter(|upgrade| upgrade.is_weapon)
        .count();
    let score_with = |weapon: usize| {
        let mut copy = game.with_only_weapon(weapon, game.level().min(4) as u8 + 2)?;
        for _ in 0..DUEL_STEPS {
            copy.step(&[]);
        }
        Some(
            copy.deeds()
                .iter()
                .map(|deeds| u64::from(deeds.score))
                .sum::<u64>(),
        )
    };
    (0..weapons).max_by_key(|&weapon| score_with(weapon))
}
