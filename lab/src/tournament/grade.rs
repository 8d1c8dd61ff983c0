//! A grade is how one strategy has done in its tests, in words and as a row of a sheet.

use std::cmp::Reverse;
use std::fmt;

use hordehall_shared::text::count;
use serde::Serialize;

use super::entries::Entry;
use super::faults::{FaultExample, total_faults};
use super::sheet::{Cell, GRADE_HEADINGS, Sheet};

#[derive(Default, Serialize)]
pub(super) struct Grade {
    name: String,
    file: String,
    pub passed: bool,
    /// This says why the strategy could not be run at all.
    unfit: Option<String>,
    pub cases: u64,
    pub cases_failed: u64,
    pub case_faults: Vec<FaultExample>,
    pub games: u64,
    pub game_faults: Vec<FaultExample>,
    pub win_share: f64,
    /// This describes whom the games were played against.
    #[serde(skip)]
    pub opponents: String,
}

impl Grade {
    pub(super) fn new(entry: &Entry) -> Self {
        Self {
            name: entry.name.clone(),
            file: entry.path_text(),
            ..Self::default()
        }
    }

    pub(super) fn unfit(entry: &Entry, reason: String) -> Self {
        Self {
            unfit: Some(reason),
            ..Self::new(entry)
        }
    }

    pub(super) fn sheet(grades: &[Self]) -> Sheet {
        let mut sheet = Sheet::new(GRADE_HEADINGS);
        for grade in grades {
            sheet.add_row([
                Cell::text(&grade.name),
                Cell::text(&grade.file),
                Cell::text(grade.result()),
                Cell::count(grade.cases),
                Cell::count(grade.cases_failed),
                Cell::count(grade.games),
                Cell::count(total_faults(&grade.game_faults)),
                Cell::number(grade.win_share),
                Cell::text(&grade.first_problem().unwrap_or_default()),
            ]);
        }
        sheet
    }

    /// Returns what is lower for the better of two tries at the same tests.
    pub(super) fn shortfall(&self) -> (Reverse<u64>, u64) {
        let cases_right = self.cases - self.cases_failed;
        (Reverse(cases_right), total_faults(&self.game_faults))
    }

    fn result(&self) -> &'static str {
        if self.unfit.is_some() {
            "unfit"
        } else if self.passed {
            "pass"
        } else {
            "fail"
        }
    }

    fn first_problem(&self) -> Option<String> {
        if let Some(reason) = &self.unfit {
            return Some(reason.clone());
        }
        let first = self.case_faults.first().or(self.game_faults.first())?;
        Some(format!("{}. {}", first.situation, first.fault.message))
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        if let Some(reason) = &self.unfit {
            return write!(f, "{name} FAILED. {reason}");
        }

        let verdict = if self.passed { "passed" } else { "FAILED" };
        let right = self.cases - self.cases_failed;
        let cases = count(self.cases as usize, "case");
        write!(f, "{name} {verdict}. It got {right} of {cases} right.")?;
        for example in &self.case_faults {
            write!(f, "\n{example}")?;
        }

        if self.games > 0 {
            let games = count(self.games as usize, "game");
            let faults = count(total_faults(&self.game_faults) as usize, "fault");
            let percent = 100.0 * self.win_share;
            let opponents = &self.opponents;
            write!(
                f,
                "\n  In {games} it made {faults}, and won {percent:.1}% against {opponents}."
            )?;
        }
        for example in &self.game_faults {
            let kind = example.fault.kind;
            let is_shown_above = self.case_faults.iter().any(|case| case.fault.kind == kind);
            if !is_shown_above {
                write!(f, "\n{example}")?;
            }
        }
        Ok(())
    }
}
