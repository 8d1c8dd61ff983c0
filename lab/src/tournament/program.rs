//! This module speaks our side of the line protocol to a strategy's program.
//!
//! Whatever the program does, every question gets a reply in time: its answer, or a fault.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use hordehall_shared::games::GameKind;
use tokio::io::AsyncWriteExt;
use tokio::time::timeout;

use super::contest::Contest;
use super::faults::{Fault, FaultKind};
use super::launch::Launch;
use super::process::{LineReader, Manner, Process};
use super::question::push_number;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(2);
/// After this many hangs and exits, a strategy is not asked again.
const MAX_STALLS: u32 = 3;
/// Starting may take this many times as long as an answer.
const TIMEOUTS_TO_START: u32 = 5;
/// A strategy that stays just inside the timeout would make a run take days. So it has a bank of
/// time, which begins with this many timeouts.
const TIMEOUTS_IN_BANK: u32 = 5;
/// This many questions add one timeout to the bank, which limits the average answer.
const QUESTIONS_PER_TIMEOUT: u32 = 100;
/// A batch has this many bytes to spare for the lines that announce new games.
const SPARE_BATCH_BYTES: usize = 64;
/// Questions that are asked one by one all come from this table.
pub(super) const ONLY_TABLE: usize = 0;

const GREETING_HINT: &str = "A Python strategy must end with hordehall.run(YourClass), and any \
                             other must print \"ready\" first.";

#[derive(Clone, Copy, clap::Args)]
pub(super) struct ProgramOptions {
    /// The seconds that a strategy has for each answer.
    #[arg(long, value_name = "S", default_value = "2", value_parser = parse_timeout)]
    timeout: Duration,
    /// Tell every move, and show what strategies print.
    #[arg(long, short)]
    pub verbose: bool,
    /// Let strategies use your files and the network, as any program that you start can.
    #[arg(long)]
    pub unconfined: bool,
}

impl Default for ProgramOptions {
    fn default() -> Self {
        Self {
            timeout: DEFAULT_TIMEOUT,
            verbose: false,
            unconfined: false,
        }
    }
}

fn parse_timeout(typed: &str) -> Result<Duration, &'static str> {
    match typed.trim().parse::<f64>() {
        Ok(seconds) if (0.001..=1e5).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give a number of seconds, such as 2 or 0.5"),
    }
}

/// This counts a strategy's hangs and exits, over all the processes that run it.
#[derive(Clone, Default)]
pub(super) struct StallCounter(Arc<AtomicU32>);

impl StallCounter {
    fn count_one(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    fn exhaust(&self) {
        self.0.fetch_add(MAX_STALLS, Ordering::Relaxed);
    }

    fn is_exhausted(&self) -> bool {
        self.0.load(Ordering::Relaxed) >= MAX_STALLS
    }
}

pub(super) struct Reply {
    pub table: usize,
    pub answer: Result<String, Fault>,
}

struct OpenQuestion {
    table: usize,
    /// Its line takes this many bytes of `Program::question_lines`.
    length: usize,
}

enum Greeting {
    OneTable,
    ManyTables,
}

/// A stall is a way of giving no reply at all.
enum Stall {
    Exit,
    Hang,
}

/// A program is a strategy that runs as a process, which is started whenever it is needed.
pub(super) struct Program {
    launch: Arc<Launch>,
    game: GameKind,
    options: ProgramOptions,
    stalls: StallCounter,
    process: Option<Process>,
    /// Each table has one entry, which says whether the process has been told of the game there.
    knows_game: Vec<bool>,
    question_lines: String,
    /// These have had no reply yet. Their lines are the last of `question_lines`.
    open_questions: VecDeque<OpenQuestion>,
    /// The strategy has not used this thinking time. It is `None` where slowness is no fault.
    time_bank: Option<Duration>,
    needs_order: bool,
}

impl Program {
    pub(super) fn new(
        launch: Arc<Launch>,
        game: GameKind,
        options: ProgramOptions,
        stalls: StallCounter,
    ) -> Self {
        Self {
            launch,
            game,
            options,
            stalls,
            process: None,
            knows_game: Vec::new(),
            question_lines: String::new(),
            open_questions: VecDeque::new(),
            time_bank: Some(options.timeout * TIMEOUTS_IN_BANK),
            needs_order: false,
        }
    }

    /// Lets every answer take the whole timeout.
    pub(super) fn without_time_bank(mut self) -> Self {
        self.time_bank = None;
        self
    }

    pub(super) fn is_given_up_on(&self) -> bool {
        self.stalls.is_exhausted()
    }

    /// Returns whether the strategy has said that it must see one game at a time.
    pub(super) fn needs_order(&self) -> bool {
        self.needs_order
    }

    /// Notes that a game begins. The process is told so with its next question from that table.
    pub(super) fn new_game(&mut self, table: usize) {
        if self.knows_game.len() <= table {
            self.knows_game.resize(table + 1, false);
        }
        self.knows_game[table] = false;
    }

    /// Adds a question to those that [`Self::collect_replies`] will send.
    pub(super) fn queue_question<G: Contest>(&mut self, table: usize, view: &G::View) {
        let start = self.question_lines.len();
        G::write_question(view, table, &mut self.question_lines);
        self.question_lines.push('\n');
        let length = self.question_lines.len() - start;
        self.open_questions
            .push_back(OpenQuestion { table, length });
    }

    /// Asks one question, and waits for the action that the strategy chooses.
    pub(super) async fn ask<G: Contest>(&mut self, view: &G::View) -> Result<G::Action, Fault> {
        self.queue_question::<G>(ONLY_TABLE, view);
        let in_order = true;
        let mut replies = self.collect_replies(in_order).await;
        let answer = replies.swap_remove(0).answer?;
        G::judge_answer(view, &answer)
    }

    /// Sends the queued questions, and returns the reply to each. Unless the games are `in_order`,
    /// it stops short as soon as the program says that it needs order.
    pub(super) async fn collect_replies(&mut self, in_order: bool) -> Vec<Reply> {
        let mut replies = Vec::with_capacity(self.open_questions.len());
        while !self.open_questions.is_empty() && (in_order || !self.needs_order) {
            if let Err(fault) = self.advance(&mut replies).await
                && let Some(question) = self.open_questions.pop_front()
            {
                replies.push(Reply {
                    table: question.table,
                    answer: Err(fault),
                });
            }
        }
        self.question_lines.clear();
        replies
    }

    /// Starts the process, or gets replies from it. After a fault the process is gone, and the
    /// question that it failed at is the first open one.
    async fn advance(&mut self, replies: &mut Vec<Reply>) -> Result<(), Fault> {
        if self.is_given_up_on() {
            self.process = None;
            let message = "It was not asked again, and the first legal move was made for it.";
            return Err(Fault::new(FaultKind::NotAsked, message));
        }

        let Some(mut process) = self.process.take() else {
            let started = self.start().await;
            if started.is_err() {
                self.stalls.exhaust();
            }
            return started;
        };

        if self.time_bank == Some(Duration::ZERO) {
            self.stalls.exhaust();
            return Err(self.slowness_fault());
        }

        if let Err(stall) = self.exchange(&mut process, replies).await {
            let fault = self.stall_fault(stall, process).await;
            self.stalls.count_one();
            return Err(fault);
        }
        self.process = Some(process);
        Ok(())
    }

    /// Starts the process, and waits for its greeting.
    async fn start(&mut self) -> Result<(), Fault> {
        let manner = Manner {
            shows_prints: self.options.verbose,
            is_confined: !self.options.unconfined,
        };
        let mut process = Process::start(&self.launch, manner).map_err(|error| {
            let message = format!("It could not be started: {error}.");
            Fault::new(FaultKind::Exit, message)
        })?;
        let hello = format!("hordehall 1 {}\n", self.game.id());
        // If this fails the process has ended, which reading shows.
        let _ = process.input.write_all(hello.as_bytes()).await;

        let limit = self.options.timeout.max(DEFAULT_TIMEOUT) * TIMEOUTS_TO_START;
        match timeout(limit, process.output.find_map(parse_greeting)).await {
            Ok(Some(Greeting::ManyTables)) => {}
            Ok(Some(Greeting::OneTable)) => self.needs_order = true,
            Ok(None) => {
                let how = process.describe_exit().await;
                let message = format!("It ended before it was ready{how}. {GREETING_HINT}");
                return Err(Fault::new(FaultKind::Exit, message));
            }
            Err(_) => {
                let message = format!("It was not ready after {limit:?}. {GREETING_HINT}");
                return Err(Fault::new(FaultKind::Hang, message));
            }
        }

        self.knows_game.fill(false);
        self.process = Some(process);
        Ok(())
    }

    /// Sends all the open questions, and reads replies until they are done or the bank is empty.
    async fn exchange(
        &mut self,
        process: &mut Process,
        replies: &mut Vec<Reply>,
    ) -> Result<(), Stall> {
        let batch = self.next_batch();
        let began = Instant::now();
        let earned = self.average_limit() * self.open_questions.len() as u32;
        let budget = self.time_bank.map(|banked| banked + earned);

        // Both go on at once, or each side could wait for the other to empty a full pipe.
        let writing = async {
            // If this fails the process has ended, which reading shows.
            let _ = process.input.write_all(batch.as_bytes()).await;
            std::future::pending().await
        };
        let reading = async {
            while let Some(question) = self.open_questions.front() {
                let reply = self.read_reply(&mut process.output, question.table).await?;
                replies.push(reply);
                self.open_questions.pop_front();
                if budget.is_some_and(|budget| began.elapsed() > budget) {
                    break;
                }
            }
            Ok(())
        };
        let outcome: Result<(), Stall> = tokio::select! {
            biased;
            never = writing => never,
            outcome = reading => outcome,
        };
        outcome?;

        self.time_bank = budget.map(|budget| budget.saturating_sub(began.elapsed()));
        Ok(())
    }

    async fn read_reply(&mut self, output: &mut LineReader, table: usize) -> Result<Reply, Stall> {
        let limit = self.options.timeout;
        let reading = output.find_map(|line| {
            if line == "alone" {
                self.needs_order = true;
            }
            parse_reply(line, table)
        });
        match timeout(limit, reading).await {
            Ok(Some(answer)) => Ok(Reply { table, answer }),
            Ok(None) => Err(Stall::Exit),
            Err(_) => Err(Stall::Hang),
        }
    }

    /// Returns the lines of the open questions, each after the news of its game if that is due.
    fn next_batch(&mut self) -> String {
        let lengths = self.open_questions.iter().map(|question| question.length);
        let open_length: usize = lengths.sum();
        let mut start = self.question_lines.len() - open_length;

        let mut batch = String::with_capacity(open_length + SPARE_BATCH_BYTES);
        for &OpenQuestion { table, length } in &self.open_questions {
            if !self.knows_game[table] {
                self.knows_game[table] = true;
                batch.push_str("new ");
                push_number(&mut batch, table);
                batch.push('\n');
            }
            batch.push_str(&self.question_lines[start..start + length]);
            start += length;
        }
        batch
    }

    /// Returns how long answers may take on average.
    fn average_limit(&self) -> Duration {
        self.options.timeout / QUESTIONS_PER_TIMEOUT
    }

    fn slowness_fault(&self) -> Fault {
        let average = self.average_limit();
        let message = format!(
            "It is too slow: answers may take {average:?} on average. A larger --timeout allows more."
        );
        Fault::new(FaultKind::Hang, message)
    }

    async fn stall_fault(&self, stall: Stall, process: Process) -> Fault {
        match stall {
            Stall::Exit => {
                let how = process.describe_exit().await;
                let message = format!("It ended{how} instead of answering.");
                Fault::new(FaultKind::Exit, message)
            }
            Stall::Hang => {
                let limit = self.options.timeout;
                let hint = match &process.output.last_stray_line {
                    Some(line) => format!("The last line that it printed was \"{line}\"."),
                    None => "Look for a loop that never ends.".to_owned(),
                };
                let message = format!("It gave no answer in {limit:?}. {hint}");
                Fault::new(FaultKind::Hang, message)
            }
        }
    }
}

fn parse_greeting(line: &str) -> Option<Greeting> {
    match line {
        "ready" => Some(Greeting::OneTable),
        "ready many" => Some(Greeting::ManyTables),
        _ => None,
    }
}

/// Returns `None` for anything that a program prints other than a reply for `table`.
fn parse_reply(line: &str, table: usize) -> Option<Result<String, Fault>> {
    if let Some(rest) = line.strip_prefix("fault ")
        && let Some(error) = strip_table(rest, table)
    {
        let message = format!("It threw {error}.");
        return Some(Err(Fault::new(FaultKind::Exception, message)));
    }
    if let Some(rest) = line.strip_prefix("cheat ")
        && let Some(hand) = strip_table(rest, table)
    {
        let message = format!("It changed its hand to {hand}. To remove cards, work on a copy.");
        return Some(Err(Fault::new(FaultKind::Cheat, message)));
    }

    // Printing that did not end its line may come first.
    let (_printed, rest) = line.rsplit_once("answer ")?;
    let answer = strip_table(rest, table)?;
    Some(Ok(answer.to_owned()))
}

/// Returns what follows the first word, if that word is the number of `table`.
fn strip_table(text: &str, table: usize) -> Option<&str> {
    let (number, rest) = text.split_once(' ').unwrap_or((text, ""));
    if number.parse() == Ok(table) {
        Some(rest.trim())
    } else {
        None
    }
}
