//! This module speaks the Universal Chess Interface on standard input and output.

mod go;
mod search;

use std::fmt::Display;
use std::io::{BufRead, Write};

use anyhow::{anyhow, bail};
use hordehall_shared::chess::engine::Engine;
use hordehall_shared::chess::{Level, Line, Position};

use search::BackgroundSearch;

/// Obeys commands until `quit`, or until the input ends.
pub(super) fn serve(level: Level) -> anyhow::Result<()> {
    let mut session = Session {
        level,
        game: Some(Line::new(Position::default())),
        idle_engine: None,
        search: None,
    };
    for input in std::io::stdin().lock().split(b'\n') {
        let input = input?;
        let input = String::from_utf8_lossy(&input);
        let words: Vec<&str> = input.split_whitespace().collect();
        if words.first() == Some(&"quit") {
            session.stop_search();
            break;
        }
        session.obey(&words);
    }
    session.wait_for_search();
    Ok(())
}

struct Session {
    level: Level,
    /// This is `None` after a `position` that was refused.
    game: Option<Line>,
    /// The engine is kept from one search to the next, for what it remembers of this game.
    idle_engine: Option<Engine>,
    search: Option<BackgroundSearch>,
}

impl Session {
    fn obey(&mut self, words: &[&str]) {
        match words {
            ["uci", ..] => self.identify(),
            ["isready", ..] => say("readyok"),
            ["setoption", "name", name, "value", value] if name.eq_ignore_ascii_case("level") => {
                match parse_level(value) {
                    Ok(level) => self.level = level,
                    Err(why) => complain(why),
                }
            }
            ["ucinewgame", ..] => {
                self.wait_for_search();
                self.idle_engine = None;
            }
            ["position", arguments @ ..] => {
                self.game = parse_position(arguments).map_err(complain).ok();
            }
            ["go", arguments @ ..] => self.start_search(arguments),
            ["stop", ..] => self.stop_search(),
            _ => {}
        }
    }

    fn identify(&self) {
        let version = env!("CARGO_PKG_VERSION");
        let level = self.level.number();
        let top_level = Level::TOP.number();
        say(format_args!(
            "id name Hordehall {version}\n\
             id author Hordehall\n\
             option name Level type spin default {level} min 1 max {top_level}\n\
             uciok"
        ));
    }

    fn start_search(&mut self, arguments: &[&str]) {
        self.wait_for_search();
        let Some(game) = &self.game else {
            complain("the last position was refused, so there is none to search");
            // Whoever asked waits for a move, and this is the protocol's word for none.
            say("bestmove 0000");
            return;
        };

        let request = go::parse(arguments, self.level, game.now().turn());
        let engine = self.idle_engine.take();
        let search = BackgroundSearch::start(engine, self.level, game.clone(), request);
        self.search = Some(search);
    }

    fn stop_search(&mut self) {
        if let Some(search) = self.search.take() {
            self.idle_engine = search.stop();
        }
    }

    fn wait_for_search(&mut self) {
        if let Some(search) = self.search.take() {
            self.idle_engine = search.wait();
        }
    }
}

pub(super) fn parse_level(typed: &str) -> Result<Level, &'static str> {
    const ADVICE: &str = "the levels are 1 to 6";
    let digits = typed.trim().trim_start_matches("level");
    let number = digits.parse().map_err(|_| ADVICE)?;
    Level::new(number).ok_or(ADVICE)
}

fn parse_position(arguments: &[&str]) -> anyhow::Result<Line> {
    // The operations of an EPD line may hold the word too, before their semicolon.
    let last_operation = arguments.iter().rposition(|word| word.contains(';'));
    let mut after_operations = last_operation.unwrap_or(0)..arguments.len();
    let (setup, moves) = match after_operations.find(|&index| arguments[index] == "moves") {
        Some(index) => (&arguments[..index], &arguments[index + 1..]),
        None => (arguments, &[][..]),
    };

    let start = match setup {
        ["startpos"] => Position::default(),
        ["fen", fen @ ..] => fen.join(" ").parse()?,
        _ => bail!("`position` is followed by `startpos` or `fen`"),
    };
    let mut game = Line::new(start);
    for word in moves {
        let next = word.parse()?;
        game.play(next).map_err(|why| anyhow!("{word}: {why}"))?;
    }
    Ok(game)
}

fn say(line: impl Display) {
    // Whoever has stopped listening closes our input too.
    let _ = writeln!(std::io::stdout(), "{line}");
}

fn complain(why: impl Display) {
    say(format_args!("info string {why}"));
}
