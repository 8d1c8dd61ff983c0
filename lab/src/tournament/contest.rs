//! What a table game adds in order to be played by strategies.

use std::fmt::{Display, Write};

use hordehall_shared::games::{Opening, Seat};
use hordehall_shared::table::Table;
use rand_chacha::ChaCha8Rng;

use super::faults::Fault;
use super::tally::{Measure, Outcome};

pub trait Contest: Table<Bot: Sync, View: Sync> {
    /// What the command line can choose about the rules.
    type Rules: clap::Args + Copy + Default + Send + Sync;

    const RANKED_BY: Measure;
    /// It moves for a strategy that has faulted, and wherever strategies are not asked.
    const DEPUTY: Self::Bot;
    /// What [`Self::is_move`] counts, such as "cards played".
    const MOVES: &'static str;
    const PYTHON_STARTER: &'static str;
    const HAS_JAVA: bool;

    /// A match of game after game, with the first begun.
    fn open(rules: Self::Rules, opening: Opening, tell: &mut impl FnMut(Self::Event)) -> Self;

    fn next_game(&mut self, opening: Opening, tell: &mut impl FnMut(Self::Event));

    /// `None` once this game is over.
    fn mover(&self) -> Option<Seat>;

    fn outcome(&self) -> Outcome;

    /// What `bot` does in the mover's seat.
    fn bot_move(&self, bot: Self::Bot, rng: &mut ChaCha8Rng) -> Self::Action;

    fn is_move(event: &Self::Event) -> bool;

    /// Tells apart the games of one match at a live table.
    fn game_number(view: &Self::View) -> u32;

    /// Whether a strategy is asked here, where the deputy would do `proposed`.
    fn asks(view: &Self::View, proposed: Self::Action) -> bool;

    /// Adds the question's line of the protocol.
    fn ask(view: &Self::View, table: usize, line: &mut String);

    fn judge(view: &Self::View, answer: &str) -> Result<Self::Action, Fault>;

    /// How a strategy would ask for `action`.
    fn answer_for(view: &Self::View, action: Self::Action) -> String;

    /// The question in words, such as the hand and the up card.
    fn situation(view: &Self::View) -> String;

    /// One case for the tester: the questions that one new instance is asked.
    fn case(seats: usize, rng: &mut ChaCha8Rng) -> Vec<Self::View>;

    /// The cases in a course's file. A mistake is told as "line 3: ...".
    fn read_cases(
        _text: &str,
        _seats: usize,
        _rng: &mut ChaCha8Rng,
    ) -> anyhow::Result<Vec<Vec<Self::View>>> {
        anyhow::bail!("cannot be used, as only Uno has files of cases")
    }
}

/// Adds a field of a question, such as ` hand=R5,W`.
pub(super) fn field<T>(
    line: &mut String,
    name: &str,
    items: impl IntoIterator<Item = T>,
    write: impl Fn(T, &mut String),
) {
    line.push(' ');
    line.push_str(name);
    line.push('=');
    for (nth, item) in items.into_iter().enumerate() {
        if nth > 0 {
            line.push(',');
        }
        write(item, line);
    }
}

pub(super) fn shown(item: impl Display, line: &mut String) {
    // Writing to a string cannot fail.
    let _ = write!(line, "{item}");
}

/// Several times as fast as [`shown`], which tells over millions of questions.
pub(super) fn number(number: impl itoa::Integer, line: &mut String) {
    line.push_str(itoa::Buffer::new().format(number));
}

/// Every seat in the order of play, from the one after `own` to `own` itself.
pub(super) fn upcoming(
    own: Seat,
    seats: usize,
    clockwise: bool,
) -> impl Iterator<Item = Seat> + Clone {
    let step = move |seat: &Seat| {
        Some(if clockwise {
            seat.next(seats)
        } else {
            seat.previous(seats)
        })
    };
    std::iter::successors(Some(own), step).skip(1).take(seats)
}
