//! This module plays one seeded run, and notes what happens in it.

use std::sync::Arc;

use anyhow::Context;
use hordehall_shared::games::Seat;
use hordehall_shared::survivor::ids::UpgradeId;
use hordehall_shared::survivor::messages::{Class, Setup, Upgrade};
use hordehall_shared::survivor::time::STEPS_PER_SECOND;
use hordehall_shared::survivor::{Campaign, Command, Match, Picking, Verdict};

use super::args::BalanceArgs;
use super::trials;

/// Weapons and relics are tried once in each level. Runs take turns to do that in a surge, beside
/// the boss, and in the last rush.
const TRIAL_SECONDS: [u32; 3] = [45, 80, 100];
/// The enemies in view are counted this often.
const STEPS_PER_COUNT: u32 = STEPS_PER_SECOND / 4;
/// An endless run is given up after this long.
const MAX_STEPS: u32 = 20 * 60 * STEPS_PER_SECOND;

pub(super) struct RunResult {
    pub first_hero: String,
    pub idle_cleared: bool,
    pub levels_cleared: usize,
    /// Each trial adds the weapon and the relic that won it.
    pub best_picks: Vec<UpgradeId>,
    pub ended_match: Match,
    pub peaks: Peaks,
}

#[derive(Default)]
pub(super) struct Peaks {
    pub enemies: usize,
    pub in_view: usize,
    pub kills_per_second: u32,
    kills_so_far: u32,
}

impl Peaks {
    fn note(&mut self, game: &Match) {
        self.enemies = self.enemies.max(game.enemy_count());
        let tick = game.tick().0;
        if tick.is_multiple_of(STEPS_PER_COUNT) {
            for seat in Seat::all().take(game.hero_count()) {
                self.in_view = self.in_view.max(game.enemies_in_view(seat));
            }
        }
        if tick.is_multiple_of(STEPS_PER_SECOND) {
            let kills = game.heroes().iter().map(|hero| hero.kills).sum();
            self.kills_per_second = self.kills_per_second.max(kills - self.kills_so_far);
            self.kills_so_far = kills;
        }
    }
}

/// Plays the run with this number twice from one seed: on autopilot, and standing still.
pub(super) fn play(
    args: &BalanceArgs,
    campaign: &Arc<Campaign>,
    number: u32,
) -> anyhow::Result<RunResult> {
    let team = choose_team(campaign, args.heroes, number);
    let begin = |on_autopilot: bool| {
        let mut game = new_match(args, campaign, number)?;
        for (seat, hero) in Seat::all().zip(&team) {
            game.add_hero(hero);
            game.set_autopilot(seat, on_autopilot);
            game.command(seat, Command::SetPicking(Picking::Auto));
        }
        anyhow::Ok(game)
    };

    let mut game = begin(true)?;
    let setup = game.setup();
    let weapons = upgrades_where(&setup, Upgrade::is_weapon);
    let relics = upgrades_where(&setup, is_relic);
    let mut best_picks = Vec::new();
    let mut peaks = Peaks::default();
    let mut level_start = 0;
    let trial_start = TRIAL_SECONDS[number as usize % TRIAL_SECONDS.len()] * STEPS_PER_SECOND;
    while is_running(&game) {
        let level = game.level();
        game.step(&[]);
        peaks.note(&game);
        if game.level() > level {
            level_start = game.tick().0;
        } else if game.tick().0 == level_start + trial_start {
            best_picks.extend(trials::best_weapon(&game, &weapons));
            best_picks.extend(trials::best_relic(&game, &relics));
        }
    }

    let levels_cleared = match game.verdict() {
        Some(Verdict::Won) => game.level() + 1,
        _ => game.level(),
    };
    Ok(RunResult {
        first_hero: team[0].clone(),
        idle_cleared: clears_standing_still(begin(false)?),
        levels_cleared,
        best_picks,
        ended_match: game,
        peaks,
    })
}

/// Returns a kind of hero for each seat. The kinds take turns, and each run begins one further on.
fn choose_team(campaign: &Campaign, size: u8, run_number: u32) -> Vec<String> {
    let kinds = campaign.heroes();
    (0..usize::from(size))
        .map(|seat| (run_number as usize + seat) % kinds.len())
        .map(|index| kinds[index].label.id.clone())
        .collect()
}

fn new_match(
    args: &BalanceArgs,
    campaign: &Arc<Campaign>,
    run_number: u32,
) -> anyhow::Result<Match> {
    let seed = args.seed.wrapping_add(run_number.into());
    let difficulty = &args.difficulty;
    Match::new(campaign.clone(), seed)
        .on_difficulty(&difficulty.to_lowercase())
        .with_context(|| {
            format!("There is no difficulty {difficulty:?}; give easy, normal, hard, or danger1 to danger5.")
        })
}

fn is_running(game: &Match) -> bool {
    game.verdict().is_none() && game.tick().0 < MAX_STEPS
}

/// Returns whether heroes who only pick upgrades survive the first level.
fn clears_standing_still(mut game: Match) -> bool {
    while is_running(&game) && game.level() == 0 && !game.is_in_camp() {
        game.step(&[]);
    }
    game.verdict() != Some(Verdict::Lost)
}

pub(super) fn is_relic(upgrade: &Upgrade) -> bool {
    upgrade.class == Class::Relic
}

pub(super) fn upgrades_where(setup: &Setup, is_wanted: fn(&Upgrade) -> bool) -> Vec<UpgradeId> {
    let upgrades = UpgradeId::all().zip(&setup.upgrades);
    let wanted = upgrades.filter(|(_, upgrade)| is_wanted(upgrade));
    wanted.map(|(id, _)| id).collect()
}
