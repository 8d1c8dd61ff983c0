//! This module checks A* against a Moving AI scenario. That is a list of problems on one map, each
//! with the published length of its shortest way.

use std::fmt;

use hordehall_shared::map::MapError;
use serde::Serialize;

use super::grid::{Cell, Size};
use super::room::Room;
use super::search::Search;

const TOLERANCE: f64 = 0.001;
const MISMATCHES_SHOWN: usize = 10;

#[derive(Debug, Default, Serialize)]
pub(super) struct ScenarioReport {
    pub problems: usize,
    pub matched: usize,
    pub mismatches: Vec<Mismatch>,
}

#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Mismatch {
    pub line: usize,
    pub published: f64,
    /// This is `None` if there is no way.
    pub found: Option<f64>,
}

struct Problem {
    start: Cell,
    goal: Cell,
    published_length: f64,
}

pub(super) fn check(mut room: Room, text: &str) -> Result<ScenarioReport, MapError> {
    let parser = ProblemParser {
        text,
        size: room.size(),
    };
    let mut search = Search::new(room.size());
    let mut report = ScenarioReport::default();

    for (index, line) in text.lines().enumerate() {
        if !is_problem(line) {
            continue;
        }
        let problem = parser.problem(line)?;
        let found = if room.move_ends(problem.start, problem.goal) {
            search.shortest_length(&room)
        } else {
            None
        };

        report.problems += 1;
        if found.is_some_and(|found| (found - problem.published_length).abs() <= TOLERANCE) {
            report.matched += 1;
        } else {
            report.mismatches.push(Mismatch {
                line: index + 1,
                published: problem.published_length,
                found,
            });
        }
    }

    if report.problems == 0 {
        return Err(MapError::at(text, text, "there are no problems in it"));
    }
    Ok(report)
}

fn is_problem(line: &str) -> bool {
    let line = line.trim();
    !line.is_empty() && !line.to_lowercase().starts_with("version")
}

struct ProblemParser<'a> {
    /// Every line and word that is parsed is a slice of this, which is how an error finds its
    /// place.
    text: &'a str,
    size: Size,
}

impl ProblemParser<'_> {
    fn problem(&self, line: &str) -> Result<Problem, MapError> {
        let words: Vec<&str> = line
            .split(|c: char| c.is_whitespace() || c == ';')
            .filter(|word| !word.is_empty())
            .collect();
        // The numbers are counted from the end, as the map's name may have spaces.
        let [
            _bucket,
            _map,
            ..,
            width,
            height,
            start_x,
            start_y,
            goal_x,
            goal_y,
            length,
        ] = words[..]
        else {
            let fields = "bucket, map, width, height, start x and y, goal x and y, and length";
            let count = words.len();
            let cause = format!("a problem has nine fields ({fields}), and this has {count}");
            return Err(self.error(line, cause));
        };

        self.check_size(width, height)?;
        let published_length = self.length(length)?;
        Ok(Problem {
            start: self.cell(start_x, start_y)?,
            goal: self.cell(goal_x, goal_y)?,
            published_length,
        })
    }

    fn check_size(&self, width: &str, height: &str) -> Result<(), MapError> {
        let stated = Size {
            width: self.whole_number(width)?,
            height: self.whole_number(height)?,
        };
        if stated != self.size {
            let cause = format!(
                "this is for a map of {width} by {height}, but the map is {} by {}",
                self.size.width, self.size.height
            );
            return Err(self.error(width, cause));
        }
        Ok(())
    }

    fn cell(&self, x: &str, y: &str) -> Result<Cell, MapError> {
        let cell = Cell {
            x: self.whole_number(x)?,
            y: self.whole_number(y)?,
        };
        if !self.size.contains(cell) {
            return Err(self.error(x, format!("{x}, {y} is outside the map")));
        }
        Ok(cell)
    }

    fn whole_number(&self, word: &str) -> Result<i32, MapError> {
        word.parse()
            .map_err(|_| self.error(word, format!("{word:?} is not a whole number")))
    }

    fn length(&self, word: &str) -> Result<f64, MapError> {
        match word.parse::<f64>() {
            Ok(length) if length.is_finite() => Ok(length),
            _ => Err(self.error(word, format!("{word:?} is not a length"))),
        }
    }

    fn error(&self, part: &str, cause: String) -> MapError {
        MapError::at(self.text, part, cause)
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Line {} gives {:.4}, ", self.line, self.published)?;
        match self.found {
            Some(found) => write!(f, "but A* found {found:.4}."),
            None => write!(f, "but A* found no way."),
        }
    }
}

impl fmt::Display for ScenarioReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for mismatch in self.mismatches.iter().take(MISMATCHES_SHOWN) {
            writeln!(f, "{mismatch}")?;
        }
        write!(
            f,
            "{} of {} match the published length.",
            self.matched, self.problems
        )
    }
}
