//! This module tests one strategy, first on single cases and then in real games, and grades it.

use hordehall_shared::table::Bot;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::contest::{Case, Contest};
use super::entries::Entry;
use super::faults::{Fault, FaultLog};
use super::grade::Grade;
use super::player::{Player, Strategy};
use super::program::{ONLY_TABLE, Program, StallCounter};
use super::sim::{self, Observer, RunConfig};
use super::single_thread_runtime;

/// A suite holds the tests that every strategy is given alike.
pub(super) struct TestSuite<G: Contest> {
    pub cases: Vec<Case<G>>,
    /// The real games are played at a table of this many seats.
    pub seats: usize,
    pub config: RunConfig<G>,
}

impl<G: Contest> TestSuite<G> {
    /// A strategy passes if it does under any reading of the API. If not, its best try is shown.
    pub(super) fn grade(
        &self,
        entry: &Entry,
        player: &Player<G>,
        observer: &dyn Observer,
    ) -> anyhow::Result<Grade> {
        let mut best: Option<Grade> = None;
        for candidate in player.under_each_reading() {
            let grade = self.grade_as_it_is(entry, &candidate, observer)?;
            if grade.passed {
                return Ok(grade);
            }
            if best
                .as_ref()
                .is_none_or(|best| grade.shortfall() < best.shortfall())
            {
                best = Some(grade);
            }
        }
        Ok(best.unwrap_or_else(|| Grade::new(entry)))
    }

    fn grade_as_it_is(
        &self,
        entry: &Entry,
        player: &Player<G>,
        observer: &dyn Observer,
    ) -> anyhow::Result<Grade> {
        let mut grade = Grade::new(entry);
        let runtime = single_thread_runtime()?;
        runtime.block_on(self.try_cases(player, observer, &mut grade));
        let tried_every_case = grade.cases == self.cases.len() as u64;
        if !tried_every_case {
            return Ok(grade);
        }

        self.play_games(player, observer, &mut grade)?;
        let is_faultless = grade.cases_failed == 0 && grade.game_faults.is_empty();
        grade.passed = is_faultless && !observer.wants_to_stop();
        Ok(grade)
    }

    /// Tries the cases, until the run is stopped or the strategy is given up on.
    async fn try_cases(&self, player: &Player<G>, observer: &dyn Observer, grade: &mut Grade) {
        let mut strategy = StrategyUnderTest::new(&player.strategy, &self.config);
        let mut faults = FaultLog::default();
        for case in &self.cases {
            if observer.wants_to_stop() || strategy.is_given_up_on() {
                break;
            }

            strategy.begin_case();
            let mut has_failed = false;
            for view in case {
                if self.config.program.verbose {
                    observer.narrate(&G::describe_situation(view));
                }
                if let Err(fault) = strategy.ask(view).await {
                    faults.record(grade.cases, fault, || G::describe_situation(view));
                    has_failed = true;
                }
            }

            grade.cases += 1;
            if has_failed {
                grade.cases_failed += 1;
            }
        }
        grade.case_faults = faults.examples();
    }

    /// Plays the strategy in the first seat, against the fallback bot in every other.
    fn play_games(
        &self,
        player: &Player<G>,
        observer: &dyn Observer,
        grade: &mut Grade,
    ) -> anyhow::Result<()> {
        let opponent = Player::stand_in(G::FALLBACK_BOT.label().id);
        let even_percent = 100.0 / self.seats as f64;
        grade.opponents = format!(
            "{} of `{}`, where {even_percent:.1}% is even",
            self.seats - 1,
            opponent.name
        );

        let mut table = vec![player.clone()];
        table.resize(self.seats, opponent);
        let mut report = sim::play(&table, &self.config, observer)?;

        let standing = report.players.swap_remove(0);
        grade.games = report.games;
        grade.win_share = standing.win_share;
        grade.game_faults = standing.fault_examples;
        Ok(())
    }
}

/// This is a strategy that is ready to be asked the single questions of test cases.
enum StrategyUnderTest<G: Contest> {
    BuiltIn { bot: G::Bot, rng: Box<ChaCha8Rng> },
    Program(Box<Program>),
}

impl<G: Contest> StrategyUnderTest<G> {
    fn new(strategy: &Strategy<G>, config: &RunConfig<G>) -> Self {
        match strategy {
            Strategy::BuiltIn(bot) => Self::BuiltIn {
                bot: *bot,
                rng: Box::new(ChaCha8Rng::seed_from_u64(config.seed)),
            },
            Strategy::Program(launch) => {
                let stalls = StallCounter::default();
                let program = Program::new(launch.clone(), G::GAME, config.program, stalls);
                Self::Program(Box::new(program))
            }
        }
    }

    fn is_given_up_on(&self) -> bool {
        matches!(self, Self::Program(program) if program.is_given_up_on())
    }

    fn begin_case(&mut self) {
        if let Self::Program(program) = self {
            program.new_game(ONLY_TABLE);
        }
    }

    async fn ask(&mut self, view: &G::View) -> Result<G::Action, Fault> {
        match self {
            Self::Program(program) => program.ask::<G>(view).await,
            // A built-in's choice goes through the same words, and the same judge.
            Self::BuiltIn { bot, rng } => {
                let answer = match bot.choose(view, rng.as_mut()) {
                    Some(action) => G::answer_for(view, action),
                    None => String::new(),
                };
                G::judge_answer(view, &answer)
            }
        }
    }
}
