//! This module lets strategies play Greed. After each roll that scores, they roll again or bank.

use hordehall_shared::games::{Opening, Seat};
use hordehall_shared::greed::farkle::{self, Keep};
use hordehall_shared::greed::{Action, Event, Greed, GreedBot, Rules, View};
use hordehall_shared::table::{Bot, Table};
use hordehall_shared::text::count;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::contest::{Case, Contest};
use super::faults::{Fault, FaultKind};
use super::question::{push_field, push_number, seats_after};
use super::tally::{Measure, Outcome};

/// Strategies that never bank would go on for ever. Ordinary games take about 15 rounds.
const MAX_ROUNDS: u32 = 300;
/// The players of a game that test cases are taken from bank this often.
const CASE_BANK_CHANCE: f64 = 0.4;

#[derive(Clone, Copy, Default, clap::Args)]
pub struct GreedOptions {}

impl Contest for Greed {
    type RuleOptions = GreedOptions;

    const RANKED_BY: Measure = Measure::Wins;
    const FALLBACK_BOT: GreedBot = GreedBot::Bank300;
    const MOVES_LABEL: &'static str = "rolls";
    const PYTHON_STARTER: &'static str = include_str!("../../kits/python/greed_starter.py");
    const HAS_JAVA_KIT: bool = false;
    const NEEDS_FULL_GROUPS: bool = false;

    fn start_match(_: GreedOptions, opening: Opening, _: &mut impl FnMut(Event)) -> Self {
        Self::new(Rules::default(), opening)
    }

    fn start_next_game(&mut self, opening: Opening, _: &mut impl FnMut(Event)) {
        *self = Self::new(Rules::default(), opening);
    }

    fn seat_to_move(&self) -> Option<Seat> {
        if self.round() > MAX_ROUNDS {
            return None;
        }
        self.waiting_for()
    }

    fn outcome(&self) -> Outcome {
        match self.finish() {
            Some(finish) => Outcome::new(&finish.winners, Seat::all().zip(finish.scores)),
            None => Outcome::default(),
        }
    }

    fn bot_move(&self, bot: GreedBot, rng: &mut ChaCha8Rng) -> Action {
        let view = self.view(self.waiting_for());
        bot.choose(&view, rng).unwrap_or(Action::Roll)
    }

    fn is_move(event: &Event) -> bool {
        matches!(event, Event::Rolled { .. })
    }

    /// A live match of Greed is a single game.
    fn game_number(_: &View) -> u32 {
        1
    }

    fn asks_strategy(view: &View, _: Action) -> bool {
        has_rolled(view)
    }

    fn write_question(view: &View, table: usize, line: &mut String) {
        let still_to_come = order_of_play(view)
            .take_while(|&seat| seat != view.first)
            .count();
        line.push_str("turn ");
        push_number(line, table);
        push_field(line, "at_risk", [view.bankable()], push_number);
        push_field(line, "dice", [next_dice(view)], push_number);
        push_field(line, "scores", scores_in_order(view), push_number);
        push_field(line, "to_come", [still_to_come], push_number);
    }

    fn judge_answer(view: &View, answer: &str) -> Result<Action, Fault> {
        if answer.eq_ignore_ascii_case("roll") {
            Ok(keep(view).map_or(Action::Roll, |keep| Action::KeepAndRoll(keep.selection)))
        } else if answer.eq_ignore_ascii_case("bank") {
            Ok(Action::Bank)
        } else {
            let message = format!("It answered \"{answer}\", which is neither roll nor bank.");
            Err(Fault::new(FaultKind::Nonsense, message))
        }
    }

    fn answer_for(_: &View, action: Action) -> String {
        match action {
            Action::Roll | Action::KeepAndRoll(_) => "roll".into(),
            Action::Bank => "bank".into(),
        }
    }

    fn describe_situation(view: &View) -> String {
        let points = count(view.bankable() as usize, "point");
        let dice = match next_dice(view) {
            1 => "1 die".to_owned(),
            dice => format!("{dice} dice"),
        };
        let scores: Vec<u32> = scores_in_order(view).collect();
        format!("{points} at risk, {dice} to roll, scores {scores:?}")
    }

    /// Plays a game at random, and picks one of its questions.
    fn random_case(seats: usize, rng: &mut ChaCha8Rng) -> Case<Self> {
        let mut game = Self::new(
            Rules::default(),
            Opening {
                seats,
                round: rng.random(),
                seed: rng.random(),
            },
        );
        let mut questions = Vec::new();
        while let Some(seat) = game.seat_to_move() {
            let view = game.view(Some(seat));
            let mut action = Action::Roll;
            if has_rolled(&view) {
                questions.push(view);
                if rng.random_bool(CASE_BANK_CHANCE) {
                    action = Action::Bank;
                }
            }
            // Rolling is always legal, and so is banking after a roll.
            let _ = game.act(seat, action, &mut |_event| {});
        }

        match questions.choose(rng) {
            Some(question) => vec![question.clone()],
            None => Vec::new(),
        }
    }
}

fn has_rolled(view: &View) -> bool {
    !view.rolls.is_empty() || view.thrown.is_some()
}

/// A strategy picks no dice. At a table of Farkle it keeps those that score most.
fn keep(view: &View) -> Option<Keep> {
    view.thrown.as_ref().and_then(farkle::richest_keep)
}

fn next_dice(view: &View) -> usize {
    match keep(view) {
        Some(keep) => keep.next_dice,
        None => view.dice_left(),
    }
}

/// Returns the seats from the next to the one whose turn it is.
fn order_of_play(view: &View) -> impl Iterator<Item = Seat> {
    let own = view.turn.unwrap_or(view.first);
    let clockwise = true;
    seats_after(own, view.totals.len(), clockwise)
}

fn scores_in_order(view: &View) -> impl Iterator<Item = u32> {
    order_of_play(view).map(|seat| view.totals[seat.index()])
}
