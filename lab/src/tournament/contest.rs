//! A contest is a table game that strategies can play. This module says what the game must add.

use hordehall_shared::games::{Opening, Seat};
use hordehall_shared::table::Table;
use rand_chacha::ChaCha8Rng;

use super::faults::Fault;
use super::tally::{Measure, Outcome};

/// A test case holds the questions that one new instance of a strategy is asked.
pub(super) type Case<G> = Vec<<G as Table>::View>;

pub trait Contest: Table<Bot: Sync, View: Sync> {
    /// These are the flags with which the command line chooses the rules.
    type RuleOptions: clap::Args + Copy + Default + Send + Sync;

    const RANKED_BY: Measure;
    /// This bot moves for a strategy that has faulted, and wherever strategies are not asked.
    const FALLBACK_BOT: Self::Bot;
    /// This names what [`Self::is_move`] counts, such as "cards played".
    const MOVES_LABEL: &'static str;
    const PYTHON_STARTER: &'static str;
    const HAS_JAVA_KIT: bool;
    /// Strategies may count on a table of four, so a bracket fills its smaller groups.
    const NEEDS_FULL_GROUPS: bool;

    /// Starts a match of game after game, and begins its first game.
    fn start_match(
        options: Self::RuleOptions,
        opening: Opening,
        on_event: &mut impl FnMut(Self::Event),
    ) -> Self;

    fn start_next_game(&mut self, opening: Opening, on_event: &mut impl FnMut(Self::Event));

    /// Returns `None` once this game is over.
    fn seat_to_move(&self) -> Option<Seat>;

    fn outcome(&self) -> Outcome;

    /// Returns what `bot` does in the seat that is to move.
    fn bot_move(&self, bot: Self::Bot, rng: &mut ChaCha8Rng) -> Self::Action;

    fn is_move(event: &Self::Event) -> bool;

    /// Returns a number that tells apart the games of one match at a live table.
    fn game_number(view: &Self::View) -> u32;

    /// Returns whether a strategy is asked here, where the fallback bot would do `fallback`.
    fn asks_strategy(view: &Self::View, fallback: Self::Action) -> bool;

    /// Appends the question to `line`, in the line protocol.
    fn write_question(view: &Self::View, table: usize, line: &mut String);

    /// Returns the legal action that a strategy's answer means, or what is wrong with the answer.
    fn judge_answer(view: &Self::View, answer: &str) -> Result<Self::Action, Fault>;

    /// Returns the answer with which a strategy would ask for `action`.
    fn answer_for(view: &Self::View, action: Self::Action) -> String;

    /// Puts the question in words, such as the hand and the up card.
    fn describe_situation(view: &Self::View) -> String;

    fn random_case(seats: usize, rng: &mut ChaCha8Rng) -> Case<Self>;

    /// Reads the cases in a course's file. An error begins with its place, as in "line 3: ...".
    fn read_cases(
        _text: &str,
        _seats: usize,
        _rng: &mut ChaCha8Rng,
    ) -> anyhow::Result<Vec<Case<Self>>> {
        anyhow::bail!("cannot be used, as only Uno has files of cases")
    }
}

/// Returns the line with which a verbose run tells of an event.
pub(super) fn event_line<'a, G: Contest>(
    event: &G::Event,
    name_of: impl Fn(Seat) -> &'a str,
) -> String {
    let (subject, text) = G::describe(event, &name_of);
    match subject {
        Some(seat) => format!("  {} {text}", name_of(seat)),
        None => format!("  {text}"),
    }
}
