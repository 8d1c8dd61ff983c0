//! The teacher is another chess engine, which runs as a child process and is asked about positions.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::Context;
use hordehall_shared::chess::{Move, Position};

const SEARCH_DEPTH: u32 = 4;
/// A lead of this many hundredths of a pawn decides a game. A forced mate is given this score too.
pub(super) const DECISIVE_SCORE: i32 = 1200;

pub(super) struct Analysis {
    pub best: Move,
    /// This is in hundredths of a pawn, for the side to move.
    pub score: i32,
}

pub(super) struct Teacher {
    process: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

impl Teacher {
    pub(super) fn start(program: &Path) -> anyhow::Result<Self> {
        let mut process = Command::new(program)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("the teacher {} cannot be started", program.display()))?;
        let input = process.stdin.take().context("no pipes")?;
        let output = process.stdout.take().context("no pipes")?;
        Ok(Self {
            process,
            input,
            output: BufReader::new(output).lines(),
        })
    }

    /// Returns the best move and the last score before it, unless the teacher stops speaking UCI.
    pub(super) fn analyse(&mut self, position: &Position) -> Option<Analysis> {
        let request = format!("position fen {position}\ngo depth {SEARCH_DEPTH}\n");
        self.input.write_all(request.as_bytes()).ok()?;

        let mut score = 0;
        loop {
            let line = self.output.next()?.ok()?;
            if let Some(best) = word_after("bestmove", &line) {
                let best = best.parse().ok()?;
                return Some(Analysis { best, score });
            }
            if let Some(latest) = score_in(&line) {
                score = latest;
            }
        }
    }

    /// Closes the teacher's input, which ends it, and waits for that.
    pub(super) fn stop(mut self) -> std::io::Result<()> {
        drop(self.input);
        self.process.wait()?;
        Ok(())
    }
}

fn score_in(line: &str) -> Option<i32> {
    if word_after("mate", line).is_some() {
        return Some(DECISIVE_SCORE);
    }
    word_after("cp", line)?.parse().ok()
}

fn word_after<'a>(name: &str, line: &'a str) -> Option<&'a str> {
    line.split_whitespace()
        .skip_while(|&word| word != name)
        .nth(1)
}
