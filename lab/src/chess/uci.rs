//! The Universal Chess Interface. The search has a thread of its own, so that `stop` is heard.

use std::io::{BufRead, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use hordehall_shared::chess::engine::{Engine, Finding, Limits};
use hordehall_shared::chess::{Colour, Level, Line, Position, budget};

/// 16 MB.
const MEMORY_BITS: u32 = 20;

fn say(line: impl std::fmt::Display) {
    // Whoever has stopped listening closes our input too.
    let _ = writeln!(std::io::stdout(), "{line}");
}

struct Thought {
    thread: JoinHandle<Engine>,
    stop: Arc<AtomicBool>,
    /// It would go on for ever by itself.
    is_endless: bool,
}

pub(super) fn speak(mut level: Level) -> anyhow::Result<()> {
    let mut line = Line::new(Position::default());
    let mut engine = None;
    let mut thought = None;
    // Waits for the search that is going on, if there is one, and so gets the engine back.
    let settle = |thought: &mut Option<Thought>, at_once: bool| {
        let Thought {
            thread,
            stop,
            is_endless,
        } = thought.take()?;
        stop.store(at_once || is_endless, Relaxed);
        thread.thread().unpark();
        thread.join().ok()
    };
    for input in std::io::stdin().lock().split(b'\n') {
        let input = String::from_utf8_lossy(&input?).into_owned();
        match input.split_whitespace().collect::<Vec<_>>()[..] {
            ["uci", ..] => say(format_args!(
                "id name Hordehall {}\nid author Hordehall\noption name Level type spin default {} min 1 max {}\nuciok",
                env!("CARGO_PKG_VERSION"),
                level.number(),
                Level::TOP.number()
            )),
            ["isready", ..] => say("readyok"),
            ["setoption", "name", name, "value", value] if name.eq_ignore_ascii_case("level") => {
                match super::parse_level(value) {
                    Ok(chosen) => level = chosen,
                    Err(why) => say(format_args!("info string {why}")),
                }
            }
            ["ucinewgame", ..] => engine = settle(&mut thought, false).and(None),
            ["position", ref words @ ..] => match position(words) {
                Ok(given) => line = given,
                Err(why) => say(format_args!("info string {why}")),
            },
            ["go", ref words @ ..] => {
                let engine = settle(&mut thought, false).or(engine.take());
                thought = Some(go(engine, level, line.clone(), words));
            }
            ["stop", ..] => engine = settle(&mut thought, true).or(engine),
            ["quit", ..] => {
                settle(&mut thought, true);
                break;
            }
            _ => {}
        }
    }
    settle(&mut thought, false);
    Ok(())
}

fn position(words: &[&str]) -> anyhow::Result<Line> {
    let (setup, moves) = words.split_at(
        words
            .iter()
            .position(|&word| word == "moves")
            .unwrap_or(words.len()),
    );
    let mut line = Line::new(match setup {
        ["startpos"] => Position::default(),
        ["fen", fen @ ..] => fen.join(" ").parse()?,
        _ => anyhow::bail!("`position` is followed by `startpos` or `fen`"),
    });
    for word in moves.iter().skip(1) {
        line.play(word.parse()?)
            .map_err(|why| anyhow::anyhow!("{word}: {why}"))?;
    }
    Ok(line)
}

fn go(engine: Option<Engine>, level: Level, line: Line, words: &[&str]) -> Thought {
    let began = Instant::now();
    let number = |name: &str| {
        let value = words.iter().skip_while(|&&word| word != name).nth(1)?;
        value.parse::<i64>().ok().map(|value| value.max(0) as u64)
    };
    let time = |name| number(name).map(Duration::from_millis);
    let [left, increment] = if line.now().turn() == Colour::White {
        ["wtime", "winc"]
    } else {
        ["btime", "binc"]
    }
    .map(time);
    let moves_to_go = number("movestogo").map(|moves| moves.min(100) as u32);
    let allowed = time("movetime")
        .or(left.map(|left| budget(left, increment.unwrap_or_default(), moves_to_go)));
    let usual = level.limits();
    let depth =
        number("depth").or(number("mate").map(|moves| moves.saturating_mul(2).saturating_add(4)));
    let limits = Limits {
        depth: depth.unwrap_or(u64::MAX).clamp(1, usual.depth.into()) as u8,
        nodes: number("nodes").unwrap_or(u64::MAX).min(usual.nodes),
        ..usual
    };
    let is_infinite = words.contains(&"infinite");
    let is_endless =
        is_infinite || allowed.is_none() && depth.is_none() && limits.nodes == u64::MAX;

    let stop = Arc::new(AtomicBool::new(false));
    let stopped = stop.clone();
    let think = move || {
        let mut engine = engine.unwrap_or_else(|| Engine::new(MEMORY_BITS));
        let must_stop =
            || stopped.load(Relaxed) || allowed.is_some_and(|allowed| began.elapsed() >= allowed);
        let report = &mut |finding: &Finding| say(info(finding, began.elapsed()));
        let finding = level.find(
            &mut engine,
            (&line, limits),
            &mut rand::rng(),
            &must_stop,
            report,
        );
        // The protocol forbids answering an infinite search before `stop`.
        while is_infinite && !stopped.load(Relaxed) {
            std::thread::park();
        }
        say(format_args!(
            "bestmove {}",
            finding.map_or("0000".into(), |finding| finding.best.to_string())
        ));
        engine
    };
    Thought {
        thread: std::thread::spawn(think),
        stop,
        is_endless,
    }
}

fn info(finding @ Finding { depth, nodes, .. }: &Finding, time: Duration) -> String {
    let score = finding
        .mate_in()
        .map_or(format!("cp {}", finding.score), |moves| {
            format!("mate {moves}")
        });
    let plan = finding.plan.iter().map(ToString::to_string);
    let speed = *nodes as f64 / time.as_secs_f64().max(1e-6);
    format!(
        "info depth {depth} score {score} nodes {nodes} nps {speed:.0} time {} pv {}",
        time.as_millis(),
        plan.collect::<Vec<_>>().join(" ")
    )
}
