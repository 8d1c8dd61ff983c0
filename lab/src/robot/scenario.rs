//! Moving AI's scenarios: problems on one map, each with the published length of its shortest way.

use std::fmt;

use hordehall_shared::map::MapError;
use serde::Serialize;

use super::search::Search;
use super::{Cell, Room};

const TOLERANCE: f64 = 0.001;
const MISMATCHES_SHOWN: usize = 10;

#[derive(Debug, Default, Serialize)]
pub(super) struct Outcome {
    pub problems: usize,
    pub matched: usize,
    pub mismatches: Vec<Mismatch>,
}

#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Mismatch {
    pub line: usize,
    pub published: f64,
    /// `None` if there is no way.
    pub found: Option<f64>,
}

pub(super) fn check(mut room: Room, text: &str) -> Result<Outcome, MapError> {
    let mut outcome = Outcome::default();
    let mut search = Search::new(room.size);
    let is_problem =
        |line: &str| !line.trim().is_empty() && !line.trim().to_lowercase().starts_with("version");
    for (line, problem) in (1..).zip(text.lines()).filter(|(_, line)| is_problem(line)) {
        let ([start, goal], published) = read_problem(&room, text, problem)?;
        let found = room
            .move_ends(start, goal)
            .then(|| search.shortest(&room))
            .flatten();
        outcome.problems += 1;
        if found.is_some_and(|found| (found - published).abs() <= TOLERANCE) {
            outcome.matched += 1;
        } else {
            outcome.mismatches.push(Mismatch {
                line,
                published,
                found,
            });
        }
    }
    if outcome.problems == 0 {
        return Err(MapError::at(text, text, "there are no problems in it"));
    }
    Ok(outcome)
}

fn read_problem(room: &Room, text: &str, line: &str) -> Result<([Cell; 2], f64), MapError> {
    let wrong = |part: &str, cause: String| MapError::at(text, part, cause);
    let words: Vec<&str> = line
        .split(|c: char| c.is_whitespace() || c == ';')
        .filter(|word| !word.is_empty())
        .collect();
    // From the end, as the map's name may have spaces.
    let [
        _,
        _,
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
        return Err(wrong(
            line,
            format!(
                "a problem has nine fields ({fields}), and this has {}",
                words.len()
            ),
        ));
    };
    let whole = |word: &str| {
        word.parse::<i32>()
            .map_err(|_| wrong(word, format!("{word:?} is not a whole number")))
    };
    if [whole(width)?, whole(height)?] != [room.width(), room.height()] {
        let cause = format!(
            "this is for a map of {width} by {height}, but the map is {} by {}",
            room.width(),
            room.height()
        );
        return Err(wrong(width, cause));
    }
    let cell = |x: &str, y: &str| {
        let cell = Cell {
            x: whole(x)?,
            y: whole(y)?,
        };
        room.size
            .index(cell)
            .map(|_| cell)
            .ok_or_else(|| wrong(x, format!("{x}, {y} is outside the map")))
    };
    let published = length
        .parse()
        .ok()
        .filter(|length: &f64| length.is_finite());
    let published =
        published.ok_or_else(|| wrong(length, format!("{length:?} is not a length")))?;
    Ok(([cell(start_x, start_y)?, cell(goal_x, goal_y)?], published))
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Mismatch {
            line,
            published,
            found,
        } in self.mismatches.iter().take(MISMATCHES_SHOWN)
        {
            let found = found.map_or("no way".into(), |found| format!("{found:.4}"));
            writeln!(f, "Line {line} gives {published:.4}, but A* found {found}.")?;
        }
        write!(
            f,
            "{} of {} match the published length.",
            self.matched, self.problems
        )
    }
}
