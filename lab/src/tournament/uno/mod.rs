//! This module lets strategies play Uno. They pick cards and name colours, and all else is done
//! for them.

mod answers;
mod case_file;
mod cases;
pub(super) mod tune;

use hordehall_shared::games::{Opening, Seat};
use hordehall_shared::table::Table;
use hordehall_shared::uno::{
    Action, Card, Colour, Event, HouseRules, Length, RuleSet, Rules, Stage, Uno, UnoBot, View,
};
use rand_chacha::ChaCha8Rng;

use super::contest::{Case, Contest};
use super::faults::Fault;
use super::question::{push_field, push_number, seats_after};
use super::tally::{Measure, Outcome};

/// The line protocol has this letter for no colour.
const NO_COLOUR: char = 'N';

#[derive(Clone, Copy, Default, clap::Args)]
pub struct UnoOptions {
    /// The rules to play by. Under standard rules, strategies call Uno and never challenge.
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    rules: RuleChoice,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum RuleChoice {
    #[default]
    Classroom,
    Standard,
}

impl Contest for Uno {
    type RuleOptions = UnoOptions;

    const RANKED_BY: Measure = Measure::Points;
    const FALLBACK_BOT: UnoBot = UnoBot::First;
    const MOVES_LABEL: &'static str = "cards played";
    const PYTHON_STARTER: &'static str = include_str!("../../../kits/python/uno_starter.py");
    const HAS_JAVA_KIT: bool = true;
    const NEEDS_FULL_GROUPS: bool = true;

    fn start_match(
        options: UnoOptions,
        opening: Opening,
        on_event: &mut impl FnMut(Event),
    ) -> Self {
        let rule_set = match options.rules {
            RuleChoice::Classroom => RuleSet::Classroom,
            RuleChoice::Standard => RuleSet::Standard,
        };
        // Each hand is one game, and the caller decides when there have been enough.
        let rules = Rules {
            house: HouseRules::default(),
            length: Length::Hands(u32::MAX),
            ..Rules::single_hand(rule_set)
        };
        Self::new(rules, opening, on_event)
    }

    /// The table deals again by itself, once the pause after a hand has passed.
    fn start_next_game(&mut self, _: Opening, on_event: &mut impl FnMut(Event)) {
        let pause = self.deadline().unwrap_or_default();
        self.elapse(pause, on_event);
    }

    fn seat_to_move(&self) -> Option<Seat> {
        self.waiting_for()
    }

    fn outcome(&self) -> Outcome {
        match self.went_out() {
            Some((winner, points)) => Outcome::new(&[winner], [(winner, points)]),
            None => Outcome::default(),
        }
    }

    #[inline]
    fn bot_move(&self, bot: UnoBot, rng: &mut ChaCha8Rng) -> Action {
        bot.take_turn(self.turn_view(), || self.neighbours(), rng)
    }

    fn is_move(event: &Event) -> bool {
        matches!(event, Event::Played { .. })
    }

    fn game_number(view: &View) -> u32 {
        view.hand_number
    }

    fn asks_strategy(view: &View, fallback: Action) -> bool {
        if Self::is_aside(fallback) || fallback == Action::JumpIn {
            return false;
        }
        match view.stage {
            Stage::Naming => true,
            Stage::Choosing => view.owed == 0,
            _ => false,
        }
    }

    fn write_question(view: &View, table: usize, line: &mut String) {
        if view.stage == Stage::Naming {
            write_colour_question(view, table, line);
        } else {
            write_card_question(view, table, line);
        }
    }

    fn judge_answer(view: &View, answer: &str) -> Result<Action, Fault> {
        if view.stage == Stage::Naming {
            answers::judge_colour(answer)
        } else {
            answers::judge_card(view, answer)
        }
    }

    fn answer_for(view: &View, action: Action) -> String {
        answers::answer_for(view, action)
    }

    fn describe_situation(view: &View) -> String {
        let View { hand, top, .. } = view;
        if view.stage == Stage::Naming {
            return format!("Hand {hand:?}, naming a colour");
        }
        match called_colour(view) {
            Some(colour) => format!("Hand {hand:?}, up card {top}, {} called", colour.name()),
            None => format!("Hand {hand:?}, up card {top}"),
        }
    }

    fn random_case(seats: usize, rng: &mut ChaCha8Rng) -> Case<Self> {
        cases::random_case(seats, rng)
    }

    fn read_cases(
        text: &str,
        seats: usize,
        rng: &mut ChaCha8Rng,
    ) -> anyhow::Result<Vec<Case<Self>>> {
        case_file::parse(text, seats, rng)
    }
}

fn write_colour_question(view: &View, table: usize, line: &mut String) {
    line.push_str("color ");
    push_number(line, table);
    push_field(line, "hand", view.hand.iter().copied(), push_card);
}

fn write_card_question(view: &View, table: usize, line: &mut String) {
    let seats = seats_after(view.turn, view.players.len(), view.clockwise);
    let players = seats.map(|seat| &view.players[seat.index()]);
    let hand_sizes = players.clone().map(|player| player.cards);
    let scores = players.clone().map(|player| player.total);
    let named_colours = players.map(|player| player.clues.named);

    line.push_str("play ");
    push_number(line, table);
    push_field(line, "hand", view.hand.iter().copied(), push_card);
    push_field(line, "up", [view.top], push_card);
    push_field(line, "called", [called_colour(view)], push_colour);
    push_field(line, "cards", hand_sizes, push_number);
    push_field(line, "scores", scores, push_number);
    push_field(line, "colors", named_colours, push_colour);
    push_field(line, "played", view.discards.iter().copied(), push_card);
}

#[inline]
fn push_card(line: &mut String, card: Card) {
    line.push_str(card.short());
}

#[inline]
fn push_colour(line: &mut String, colour: Option<Colour>) {
    line.push(colour.map_or(NO_COLOUR, Colour::letter));
}

/// Returns the colour that was called, if a wild is up.
fn called_colour(view: &View) -> Option<Colour> {
    if is_wild(view.top) { view.colour } else { None }
}

fn is_wild(card: Card) -> bool {
    card.colour().is_none()
}

#[cfg(test)]
mod tests;
