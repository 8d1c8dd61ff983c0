//! The line protocol, from our side. Whatever a program does, every question gets a reply in time.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use hordehall_shared::games::GameKind;
use tokio::io::AsyncWriteExt;
use tokio::time::timeout;

use super::contest::{Contest, shown};
use super::faults::{Fault, Kind};
use super::process::{Launch, Process};

/// Hangs and exits, after which a strategy is not asked again.
const MOST_STALLS: u32 = 3;
/// Starting may take this many times as long as an answer.
const TIMEOUTS_TO_START: u32 = 5;
/// A strategy that stays just inside the limit would make a run take days. So beyond a first
/// allowance, answers must on average take no more than this part of it.
const AVERAGE_PART: u32 = 100;
const TIMEOUTS_OF_ALLOWANCE: u32 = 5;

#[derive(Clone, Copy, clap::Args)]
pub(super) struct Patience {
    /// The seconds that a strategy has for each answer
    #[arg(long, value_name = "S", default_value = "2", value_parser = parse_timeout)]
    timeout: Duration,
    /// Tell every move, and show what strategies print
    #[arg(long, short)]
    pub verbose: bool,
}

impl Default for Patience {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(2),
            verbose: false,
        }
    }
}

fn parse_timeout(typed: &str) -> Result<Duration, &'static str> {
    let seconds = typed
        .trim()
        .parse()
        .ok()
        .filter(|seconds| (0.001..=1e5).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("give a number of seconds, such as 2 or 0.5")
}

/// How often a strategy has stalled, in all the processes that run it.
#[derive(Clone, Default)]
pub(super) struct Stalls(Arc<AtomicU32>);

pub(super) type Reply = Result<String, Fault>;

pub(super) struct Program {
    launch: Arc<Launch>,
    game: GameKind,
    patience: Patience,
    stalls: Stalls,
    process: Option<Process>,
    /// By table: whether this process has been told of the game there.
    knows_game: Vec<bool>,
    /// The questions not yet sent, and each one's table and length.
    lines: String,
    asked: VecDeque<(usize, usize)>,
    /// Thinking time that it has not used. `None` where slowness is no fault.
    allowance: Option<Duration>,
    /// It has said that it must see one game at a time.
    pub needs_order: bool,
}

impl Program {
    pub(super) fn new(
        launch: Arc<Launch>,
        game: GameKind,
        patience: Patience,
        stalls: Stalls,
    ) -> Self {
        Self {
            launch,
            game,
            patience,
            stalls,
            process: None,
            knows_game: Vec::new(),
            lines: String::new(),
            asked: VecDeque::new(),
            allowance: Some(patience.timeout * TIMEOUTS_OF_ALLOWANCE),
            needs_order: false,
        }
    }

    /// Lets every answer take the whole time limit.
    pub(super) fn unhurried(self) -> Self {
        Self {
            allowance: None,
            ..self
        }
    }

    pub(super) fn is_given_up_on(&self) -> bool {
        self.stalls.0.load(Ordering::Relaxed) >= MOST_STALLS
    }

    pub(super) fn new_game(&mut self, table: usize) {
        self.knows_game
            .resize(self.knows_game.len().max(table + 1), false);
        self.knows_game[table] = false;
    }

    pub(super) fn ask(&mut self, table: usize, write: impl FnOnce(&mut String)) {
        let start = self.lines.len();
        write(&mut self.lines);
        self.lines.push('\n');
        self.asked.push_back((table, self.lines.len() - start));
    }

    /// Asks one question at table 0, and waits for its reply.
    pub(super) async fn answer<G: Contest>(&mut self, view: &G::View) -> Reply {
        self.ask(0, |line| G::ask(view, 0, line));
        self.replies(true).await.swap_remove(0).1
    }

    /// Starts it, and returns the fault if it does not greet us. It is then given up on.
    async fn start(&mut self) -> Result<(), Fault> {
        let mut process = Process::start(&self.launch, self.patience.verbose)
            .map_err(|error| Kind::Exit.because(format!("It could not be started: {error}.")))?;
        // If this fails it has ended, which reading shows.
        let _ = process
            .input
            .write_all(format!("hordehall 1 {}\n", self.game.id()).as_bytes())
            .await;
        let greeting = process.output.next(|line| match line {
            "ready" => Some(true),
            "ready many" => Some(false),
            _ => None,
        });
        let hint = "A Python strategy must end with hordehall.run(YourClass), and any other must print \"ready\" first.";
        let limit = self.patience.timeout.max(Patience::default().timeout) * TIMEOUTS_TO_START;
        match timeout(limit, greeting).await {
            Ok(Some(needs_order)) => self.needs_order |= needs_order,
            Ok(None) => {
                let how = process.last_words().await;
                return Err(
                    Kind::Exit.because(format!("It ended before it was ready{how}. {hint}"))
                );
            }
            Err(_) => {
                return Err(Kind::Hang.because(format!("It was not ready after {limit:?}. {hint}")));
            }
        }
        self.knows_game.fill(false);
        self.process = Some(process);
        Ok(())
    }

    /// Sends what has been asked, and returns each table's reply. Unless `in_order`, it stops short
    /// as soon as the program says that it needs order.
    pub(super) async fn replies(&mut self, in_order: bool) -> Vec<(usize, Reply)> {
        let mut replies = Vec::with_capacity(self.asked.len());
        while !self.asked.is_empty() && (in_order || !self.needs_order) {
            let (stalls, fault) = if self.is_given_up_on() {
                self.process = None;
                (
                    0,
                    Kind::NotAsked.because(
                        "It was not asked again, and the first legal move was made for it.",
                    ),
                )
            } else if self.process.is_none() {
                let Err(fault) = self.start().await else {
                    continue;
                };
                (MOST_STALLS, fault)
            } else {
                let Err(fault) = self.exchange(&mut replies).await else {
                    continue;
                };
                (
                    if self.allowance == Some(Duration::ZERO) {
                        MOST_STALLS
                    } else {
                        1
                    },
                    fault,
                )
            };
            self.stalls.0.fetch_add(stalls, Ordering::Relaxed);
            replies.extend(self.asked.pop_front().map(|(table, _)| (table, Err(fault))));
        }
        self.lines.clear();
        replies
    }

    /// After a fault the process is gone, and the question that it failed at is first in `asked`.
    async fn exchange(&mut self, replies: &mut Vec<(usize, Reply)>) -> Result<(), Fault> {
        let limit = self.patience.timeout;
        if self.allowance == Some(Duration::ZERO) {
            let slow = format!(
                "It is too slow: answers may take {:?} on average.",
                limit / AVERAGE_PART
            );
            return Err(Kind::Hang.because(format!("{slow} A larger --timeout allows more.")));
        }
        let letter = self.letter();
        let began = Instant::now();
        let questions = self.asked.len() as u32;
        let Some(process) = &mut self.process else {
            return Ok(());
        };
        // Both at once, or each side could wait for the other to empty a full pipe.
        let writing = async {
            let _ = process.input.write_all(letter.as_bytes()).await;
            std::future::pending().await
        };
        let allowance = self
            .allowance
            .map(|left| left + limit / AVERAGE_PART * questions);
        let reading = async {
            while let Some(&(table, _)) = self.asked.front() {
                let understand = |line: &str| {
                    self.needs_order |= line == "alone";
                    read_reply(line, table)
                };
                match timeout(limit, process.output.next(understand)).await {
                    Ok(Some(reply)) => replies.push((table, reply)),
                    Ok(None) => return Err(Kind::Exit),
                    Err(_) => return Err(Kind::Hang),
                }
                self.asked.pop_front();
                if allowance.is_some_and(|allowance| began.elapsed() > allowance) {
                    break;
                }
            }
            Ok(())
        };
        let ending =
            tokio::select! { biased; never = writing => never, ending = reading => ending };
        let Err(kind) = ending else {
            self.allowance = allowance.map(|left| left.saturating_sub(began.elapsed()));
            return Ok(());
        };
        let Some(process) = self.process.take() else {
            return Ok(());
        };
        Err(kind.because(match (kind, process.output.stray.clone()) {
            (Kind::Exit, _) => format!(
                "It ended{} instead of answering.",
                process.last_words().await
            ),
            (_, stray) if stray.is_empty() => {
                format!("It gave no answer in {limit:?}. Look for a loop that never ends.")
            }
            (_, stray) => {
                format!(
                    "It gave no answer in {limit:?}. The last line that it printed was \"{stray}\"."
                )
            }
        }))
    }

    /// The questions that are still open, each after the news of its game if that is due.
    fn letter(&mut self) -> String {
        let open: usize = self.asked.iter().map(|&(_, length)| length).sum();
        let mut rest = &self.lines[self.lines.len() - open..];
        let mut letter = String::with_capacity(open + 64);
        for &(table, length) in &self.asked {
            if !std::mem::replace(&mut self.knows_game[table], true) {
                shown(format_args!("new {table}\n"), &mut letter);
            }
            letter.push_str(&rest[..length]);
            rest = &rest[length..];
        }
        letter
    }
}

/// `None` for anything else that a program prints.
fn read_reply(line: &str, table: usize) -> Option<Reply> {
    let after = |rest: &str| {
        let (number, text) = rest.split_once(' ').unwrap_or((rest, ""));
        (number.parse() == Ok(table)).then(|| text.trim().to_owned())
    };
    if let Some(error) = line.strip_prefix("fault ").and_then(after) {
        Some(Err(Kind::Exception.because(format!("It threw {error}."))))
    } else if let Some(hand) = line.strip_prefix("cheat ").and_then(after) {
        Some(Err(Kind::Cheat.because(format!(
            "It changed its hand to {hand}. To remove cards, work on a copy."
        ))))
    } else {
        // Printing that did not end its line may come first.
        after(line.rsplit_once("answer ")?.1).map(Ok)
    }
}
