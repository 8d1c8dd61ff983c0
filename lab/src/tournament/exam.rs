//! Testing one strategy: single cases first, and then real games.

use std::fmt;

use hordehall_shared::table::Bot;
use hordehall_shared::text::count;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::Contest;
use super::entries::{Brain, Entry, Player};
use super::faults::{Example, Faults};
use super::program::{Program, Stalls};
use super::sheet::{Sheet, figure, text};
use super::sim::{self, Plan, Watcher};

/// The questions that one new instance is asked.
pub(super) type Case<G> = Vec<<G as hordehall_shared::table::Table>::View>;

#[derive(Default, Serialize)]
pub(super) struct Marks {
    name: String,
    file: String,
    pub passed: bool,
    /// Why it could not be run at all.
    unfit: Option<String>,
    cases: u64,
    cases_failed: u64,
    case_faults: Vec<Example>,
    games: u64,
    game_faults: Vec<Example>,
    /// Against the deputy in every other seat.
    win_share: f64,
    #[serde(skip)]
    company: String,
}

/// `plan` is of the real games, at a table of so many `seats`.
pub(super) fn sit<G: Contest>(
    entry: &Entry,
    player: &Player<G>,
    cases: &[Case<G>],
    (seats, plan): (usize, &Plan<G>),
    watcher: &dyn Watcher,
) -> anyhow::Result<Marks> {
    let mut marks = Marks {
        name: player.name.clone(),
        file: entry.file(),
        ..Marks::default()
    };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let finished = runtime.block_on(try_cases(player, cases, plan, watcher, &mut marks));
    if finished {
        let deputy = Player {
            name: G::DEPUTY.label().id,
            brain: Brain::BuiltIn(G::DEPUTY),
        };
        marks.company = format!(
            "{} of `{}`, where {:.1}% is even",
            seats - 1,
            deputy.name,
            100.0 / seats as f64
        );
        let table: Vec<_> = [player.clone()]
            .into_iter()
            .chain(vec![deputy; seats - 1])
            .collect();
        let mut report = sim::run(&table, plan, watcher)?;
        let standing = report.players.swap_remove(0);
        marks.games = report.games;
        marks.win_share = standing.win_share;
        marks.game_faults = standing.fault_examples;
    }
    marks.passed = finished
        && marks.cases_failed == 0
        && marks.game_faults.is_empty()
        && !watcher.wants_to_stop();
    Ok(marks)
}

/// Returns whether it got through them all.
async fn try_cases<G: Contest>(
    player: &Player<G>,
    cases: &[Case<G>],
    plan: &Plan<G>,
    watcher: &dyn Watcher,
    marks: &mut Marks,
) -> bool {
    let mut faults = Faults::default();
    let mut rng = ChaCha8Rng::seed_from_u64(plan.seed);
    let mut program = None;
    for case in cases {
        if watcher.wants_to_stop() || program.as_ref().is_some_and(Program::is_given_up_on) {
            break;
        }
        let mut failed = false;
        for (nth, view) in case.iter().enumerate() {
            if plan.patience.verbose {
                watcher.narrate(&G::situation(view));
            }
            let reply = match &player.brain {
                Brain::BuiltIn(bot) => Ok(bot
                    .choose(view, &mut rng)
                    .map(|action| G::answer_for(view, action))
                    .unwrap_or_default()),
                Brain::Program(launch) => {
                    let program = program.get_or_insert_with(|| {
                        Program::new(launch.clone(), G::GAME, plan.patience, Stalls::default())
                    });
                    if nth == 0 {
                        program.new_game(0);
                    }
                    program.answer::<G>(view).await
                }
            };
            if let Err(fault) = reply.and_then(|answer| G::judge(view, &answer)) {
                faults.note(marks.cases, fault, || G::situation(view));
                failed = true;
            }
        }
        marks.cases += 1;
        marks.cases_failed += u64::from(failed);
    }
    marks.case_faults = faults.examples();
    marks.cases == cases.len() as u64
}

impl Marks {
    pub(super) fn unfit(entry: &Entry, why: String) -> Self {
        Self {
            name: entry.name.clone(),
            file: entry.file(),
            unfit: Some(why),
            ..Self::default()
        }
    }

    pub(super) fn sheet(all: &[Self]) -> Sheet {
        let mut sheet = Sheet::new(
            "name,file,result,cases,cases_failed,games,game_faults,win_share,first_problem",
        );
        for marks in all {
            let result = match (&marks.unfit, marks.passed) {
                (Some(_), _) => "unfit",
                (None, true) => "pass",
                (None, false) => "fail",
            };
            let first = marks.case_faults.iter().chain(&marks.game_faults).next();
            let problem = first.map(|first| format!("{}. {}", first.situation, first.fault.what));
            let counts = [
                marks.cases,
                marks.cases_failed,
                marks.games,
                marks.faults_in_games(),
            ];
            let figures = counts
                .into_iter()
                .map(|count| count as f64)
                .chain([marks.win_share])
                .map(figure);
            let problem = text(&marks.unfit.clone().or(problem).unwrap_or_default());
            sheet.add(
                [&marks.name, &marks.file, result]
                    .map(text)
                    .into_iter()
                    .chain(figures)
                    .chain([problem]),
            );
        }
        sheet
    }

    fn faults_in_games(&self) -> u64 {
        self.game_faults.iter().map(|example| example.count).sum()
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(why) = &self.unfit {
            return write!(f, "{} FAILED. {why}", self.name);
        }
        let verdict = if self.passed { "passed" } else { "FAILED" };
        let right = self.cases - self.cases_failed;
        write!(
            f,
            "{} {verdict}. It got {right} of {} right.",
            self.name,
            count(self.cases as usize, "case")
        )?;
        self.case_faults
            .iter()
            .try_for_each(|example| write!(f, "\n{example}"))?;
        if self.games > 0 {
            let games = count(self.games as usize, "game");
            let faults = count(self.faults_in_games() as usize, "fault");
            let share = 100.0 * self.win_share;
            write!(
                f,
                "\n  In {games} it made {faults}, and won {share:.1}% against {}.",
                self.company
            )?;
        }
        let is_news = |example: &&Example| {
            self.case_faults
                .iter()
                .all(|told| told.fault.kind != example.fault.kind)
        };
        self.game_faults
            .iter()
            .filter(is_news)
            .try_for_each(|example| write!(f, "\n{example}"))
    }
}
