//! This module runs a search on a thread of its own, so that `stop` is heard meanwhile.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use hordehall_shared::chess::engine::{Engine, SearchResult};
use hordehall_shared::chess::{Level, Line};

use super::go::{SearchEnding, SearchRequest};
use super::say;

/// This gives the engine 16 MB.
const MEMORY_BITS: u32 = 20;
/// UCI writes this where there is no move to make.
const NULL_MOVE: &str = "0000";

pub(super) struct BackgroundSearch {
    thread: JoinHandle<Engine>,
    stop_flag: Arc<AtomicBool>,
    ending: SearchEnding,
}

impl BackgroundSearch {
    /// Starts a search that prints its progress and its best move. It makes an engine if given
    /// none.
    pub(super) fn start(
        engine: Option<Engine>,
        level: Level,
        game: Line,
        request: SearchRequest,
    ) -> Self {
        let stop_flag = Arc::new(AtomicBool::new(false));
        let job = SearchJob {
            level,
            game,
            request,
            began: Instant::now(),
            stop_flag: stop_flag.clone(),
        };
        let thread = thread::spawn(move || {
            let mut engine = engine.unwrap_or_else(|| Engine::new(MEMORY_BITS));
            job.run(&mut engine);
            engine
        });
        Self {
            thread,
            stop_flag,
            ending: request.ending,
        }
    }

    /// Ends the search now, and returns its engine unless its thread panicked.
    pub(super) fn stop(self) -> Option<Engine> {
        self.stop_flag.store(true, Relaxed);
        self.thread.thread().unpark();
        self.thread.join().ok()
    }

    /// Lets the search end by itself, or stops one that would go on for ever.
    pub(super) fn wait(self) -> Option<Engine> {
        match self.ending {
            SearchEnding::Limited => self.thread.join().ok(),
            SearchEnding::Unlimited | SearchEnding::Infinite => self.stop(),
        }
    }
}

struct SearchJob {
    level: Level,
    game: Line,
    request: SearchRequest,
    began: Instant,
    stop_flag: Arc<AtomicBool>,
}

impl SearchJob {
    fn run(&self, engine: &mut Engine) {
        let must_stop = || self.is_stopped() || self.is_out_of_time();
        let mut report = |result: &SearchResult| say(info_line(result, self.began.elapsed()));
        let result = self.level.find(
            engine,
            (&self.game, self.request.limits),
            &mut rand::rng(),
            &must_stop,
            &mut report,
        );

        while self.request.ending == SearchEnding::Infinite && !self.is_stopped() {
            thread::park();
        }
        match result {
            Some(finding) => say(format_args!("bestmove {}", finding.best)),
            None => say(format_args!("bestmove {NULL_MOVE}")),
        }
    }

    fn is_stopped(&self) -> bool {
        self.stop_flag.load(Relaxed)
    }

    fn is_out_of_time(&self) -> bool {
        let allowed = self.request.time;
        allowed.is_some_and(|allowed| self.began.elapsed() >= allowed)
    }
}

fn info_line(result: &SearchResult, elapsed: Duration) -> String {
    let SearchResult { depth, nodes, .. } = *result;
    let score = match result.mate_in() {
        Some(moves) => format!("mate {moves}"),
        None => format!("cp {}", result.score),
    };
    let speed = nodes as f64 / elapsed.as_secs_f64().max(1e-6);
    let time = elapsed.as_millis();
    let moves: Vec<String> = result.plan.iter().map(ToString::to_string).collect();
    let moves = moves.join(" ");
    format!("info depth {depth} score {score} nodes {nodes} nps {speed:.0} time {time} pv {moves}")
}
