//! Greed for strategies. After each roll that scores they are asked whether to roll again.

use hordehall_shared::games::{Opening, Seat};
use hordehall_shared::greed::{Action, Event, Greed, GreedBot, View};
use hordehall_shared::table::{Bot, Table};
use hordehall_shared::text::count;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::contest::{Contest, field, shown, upcoming};
use super::faults::{Fault, Kind};
use super::tally::{Measure, Outcome};

/// Strategies that never bank would go on for ever. Ordinary games take about 15.
const MOST_ROUNDS: u32 = 300;

#[derive(Clone, Copy, Default, clap::Args)]
pub struct NoChoices {}

impl Contest for Greed {
    type Rules = NoChoices;

    const RANKED_BY: Measure = Measure::Wins;
    const DEPUTY: GreedBot = GreedBot::Bank300;
    const MOVES: &'static str = "rolls";
    const PYTHON_STARTER: &'static str = include_str!("../../kits/python/greed_starter.py");
    const HAS_JAVA: bool = false;

    fn open(_: NoChoices, opening: Opening, _: &mut impl FnMut(Event)) -> Self {
        Self::new(opening)
    }

    fn next_game(&mut self, opening: Opening, _: &mut impl FnMut(Event)) {
        *self = Self::new(opening);
    }

    fn mover(&self) -> Option<Seat> {
        self.waiting_for().filter(|_| self.round() <= MOST_ROUNDS)
    }

    fn outcome(&self) -> Outcome {
        let finish = self.finish();
        finish.map_or_else(Outcome::default, |finish| {
            Outcome::new(finish.winners, Seat::all().zip(finish.scores))
        })
    }

    fn bot_move(&self, bot: GreedBot, rng: &mut ChaCha8Rng) -> Action {
        bot.choose(&self.view(self.waiting_for()), rng)
            .unwrap_or(Action::Roll)
    }

    fn is_move(event: &Event) -> bool {
        matches!(event, Event::Rolled { .. })
    }

    fn game_number(_: &View) -> u32 {
        1
    }

    fn asks(view: &View, _: Action) -> bool {
        !view.rolls.is_empty()
    }

    fn ask(view: &View, table: usize, line: &mut String) {
        let order = order_of_play(view);
        shown(
            format_args!(
                "turn {table} at_risk={} dice={}",
                view.at_risk(),
                view.dice_left()
            ),
            line,
        );
        field(
            line,
            "scores",
            order.clone().map(|seat| view.totals[seat.index()]),
            shown,
        );
        field(
            line,
            "to_come",
            [order.take_while(|&seat| seat != view.first).count()],
            shown,
        );
    }

    fn judge(_: &View, answer: &str) -> Result<Action, Fault> {
        match answer.to_ascii_lowercase().as_str() {
            "roll" => Ok(Action::Roll),
            "bank" => Ok(Action::Bank),
            _ => Err(Kind::Nonsense.because(format!(
                "It answered \"{answer}\", which is neither roll nor bank."
            ))),
        }
    }

    fn answer_for(_: &View, action: Action) -> String {
        if action == Action::Roll {
            "roll"
        } else {
            "bank"
        }
        .into()
    }

    fn situation(view: &View) -> String {
        let totals: Vec<u32> = order_of_play(view)
            .map(|seat| view.totals[seat.index()])
            .collect();
        let dice = if view.dice_left() == 1 {
            "1 die".into()
        } else {
            format!("{} dice", view.dice_left())
        };
        format!(
            "{} at risk, {dice} to roll, scores {totals:?}",
            count(view.at_risk() as usize, "point")
        )
    }

    fn case(seats: usize, rng: &mut ChaCha8Rng) -> Vec<View> {
        let mut game = Self::new(Opening {
            seats,
            round: rng.random(),
            seed: rng.random(),
        });
        let mut views = Vec::new();
        while let Some(seat) = game.mover() {
            let view = game.view(Some(seat));
            let banks = !view.rolls.is_empty() && rng.random_bool(0.4);
            views.extend(Some(view).filter(|view| !view.rolls.is_empty()));
            let _ = game.act(
                seat,
                if banks { Action::Bank } else { Action::Roll },
                &mut drop,
            );
        }
        views.choose(rng).cloned().into_iter().collect()
    }
}

fn order_of_play(view: &View) -> impl Iterator<Item = Seat> + Clone + use<> {
    upcoming(view.turn.unwrap_or(view.first), view.totals.len(), true)
}
