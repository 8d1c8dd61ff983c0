//! Uno for strategies. They pick cards and name colours, and all else is done for them.

mod cases;
pub(super) mod tune;

use hordehall_shared::games::{Opening, Seat};
use hordehall_shared::table::Table;
use hordehall_shared::uno::{
    Action, Card, Colour, Event, Length, RuleSet, Rules, Stage, Uno, UnoBot, View,
};
use rand_chacha::ChaCha8Rng;

use super::contest::{Contest, field, number, upcoming};
use super::faults::{Fault, Kind};
use super::tally::{Measure, Outcome};

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Choices {
    /// The rules to play by. Under standard rules, strategies call Uno and never challenge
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
    type Rules = Choices;

    const RANKED_BY: Measure = Measure::Points;
    const DEPUTY: UnoBot = UnoBot::First;
    const MOVES: &'static str = "cards played";
    const PYTHON_STARTER: &'static str = include_str!("../../../kits/python/uno_starter.py");
    const HAS_JAVA: bool = true;

    fn open(choices: Choices, opening: Opening, tell: &mut impl FnMut(Event)) -> Self {
        let set = match choices.rules {
            RuleChoice::Classroom => RuleSet::Classroom,
            RuleChoice::Standard => RuleSet::Standard,
        };
        Self::new(
            Rules {
                length: Length::Hands(u32::MAX),
                ..Rules::single_hand(set)
            },
            opening,
            tell,
        )
    }

    fn next_game(&mut self, _: Opening, tell: &mut impl FnMut(Event)) {
        self.elapse(self.deadline().unwrap_or_default(), tell);
    }

    fn mover(&self) -> Option<Seat> {
        self.waiting_for()
    }

    fn outcome(&self) -> Outcome {
        let went_out = self.went_out();
        Outcome::new(went_out.map(|(seat, _)| seat), went_out)
    }

    #[inline]
    fn bot_move(&self, bot: UnoBot, rng: &mut ChaCha8Rng) -> Action {
        bot.take_turn(self.glance(), || self.neighbours(), rng)
    }

    fn is_move(event: &Event) -> bool {
        matches!(event, Event::Played { .. })
    }

    fn game_number(view: &View) -> u32 {
        view.hand_number
    }

    fn asks(view: &View, proposed: Action) -> bool {
        !Self::is_aside(proposed)
            && (view.stage == Stage::Naming || view.stage == Stage::Choosing && view.owed == 0)
    }

    fn ask(view: &View, table: usize, line: &mut String) {
        let naming = view.stage == Stage::Naming;
        let short = |card: Card, line: &mut String| line.push_str(card.short());
        line.push_str(if naming { "color " } else { "play " });
        number(table, line);
        field(line, "hand", view.hand.iter().copied(), short);
        if naming {
            return;
        }
        let letter = |colour: Option<Colour>, line: &mut String| {
            line.push(colour.map_or('N', Colour::letter));
        };
        let players = upcoming(view.turn, view.players.len(), view.clockwise)
            .map(|seat| &view.players[seat.index()]);
        field(line, "up", [view.top], short);
        field(line, "called", [called(view)], letter);
        field(
            line,
            "cards",
            players.clone().map(|player| player.cards),
            number,
        );
        field(
            line,
            "scores",
            players.clone().map(|player| player.total),
            number,
        );
        field(
            line,
            "colors",
            players.map(|player| player.clues.named),
            letter,
        );
        field(line, "played", view.discards.iter().copied(), short);
    }

    fn judge(view: &View, answer: &str) -> Result<Action, Fault> {
        if view.stage == Stage::Naming {
            let wrong = || {
                format!("After a wild it named {answer}. It must name RED, YELLOW, GREEN or BLUE.")
            };
            return colour_named(answer)
                .map(Action::Name)
                .ok_or_else(|| Kind::NoColour.because(wrong()));
        }
        let Ok(index) = answer.parse::<i64>() else {
            let wrong =
                format!("It answered \"{answer}\", where the index of a card, or -1, was wanted.");
            return Err(Kind::Nonsense.because(wrong));
        };
        let card = usize::try_from(index)
            .ok()
            .and_then(|index| view.hand.get(index));
        match (card, view.playable().next()) {
            (Some(&card), _) if view.allows(Action::Play(card)) => Ok(Action::PlayAt(index as u8)),
            (Some(card), playable) => Err(Kind::IllegalCard.because(format!(
                "It chose index {index}, the {}, which does not go on the {}{}.{}",
                card.name(),
                view.top.name(),
                called(view).map_or(String::new(), |colour| format!(
                    " when {} is called",
                    colour.name()
                )),
                if playable.is_none() {
                    " No card does, so the answer is -1."
                } else {
                    ""
                },
            ))),
            (None, None) if index == -1 => Ok(Action::Draw),
            (None, Some(card)) if index == -1 => Err(Kind::Pass.because(format!(
                "It answered -1, which means that nothing can be played, but the {} can.",
                card.name()
            ))),
            (None, _) => Err(Kind::OutOfRange.because(format!(
                "It chose index {index}, but this hand's indexes go from 0 to {}.",
                view.hand.len().saturating_sub(1)
            ))),
        }
    }

    fn answer_for(view: &View, action: Action) -> String {
        match action {
            Action::Name(colour) => colour.name().into(),
            Action::Play(card) => view
                .hand
                .iter()
                .take_while(|&&held| held != card)
                .count()
                .to_string(),
            _ => "-1".into(),
        }
    }

    fn situation(view: &View) -> String {
        let colour = called(view).map_or(String::new(), |colour| {
            format!(", {} called", colour.name())
        });
        match view.stage {
            Stage::Naming => format!("Hand {:?}, naming a colour", view.hand),
            _ => format!("Hand {:?}, up card {}{colour}", view.hand, view.top),
        }
    }

    fn case(seats: usize, rng: &mut ChaCha8Rng) -> Vec<View> {
        cases::random(seats, rng)
    }

    fn read_cases(
        text: &str,
        seats: usize,
        rng: &mut ChaCha8Rng,
    ) -> anyhow::Result<Vec<Vec<View>>> {
        cases::read(text, seats, rng)
    }
}

/// `None` unless a wild is up.
fn called(view: &View) -> Option<Colour> {
    view.colour.filter(|_| view.top.colour().is_none())
}

/// By its name or its letter.
fn colour_named(word: &str) -> Option<Colour> {
    let is_it =
        |name: &str| word.eq_ignore_ascii_case(name) || word.eq_ignore_ascii_case(&name[..1]);
    Colour::ALL.into_iter().find(|colour| is_it(colour.name()))
}

#[cfg(test)]
mod tests;
