//! This module has Greed's rules and prompts, in words.

use hordehall_shared::games::Seat;
use hordehall_shared::greed::classic::ENTRY;
use hordehall_shared::greed::{Rules, Variant, View};

use crate::game_screen::RoomContext;
use crate::games::table::Paragraph;

pub(super) fn rules(rules: Rules) -> Vec<Paragraph> {
    let goal = format!(
        "Have the highest total at the end of the round in which someone banks {}. \
         Equal totals share the win.",
        rules.target
    );
    let mut paragraphs = vec![Paragraph::new("The goal", goal)];
    paragraphs.extend(match rules.variant {
        Variant::Classic => classic_rules(),
        Variant::Farkle => farkle_rules(),
    });
    paragraphs.push(Paragraph::new(
        "Bust",
        "A roll that scores nothing ends your turn and loses its points.",
    ));
    paragraphs
}

fn farkle_rules() -> Vec<Paragraph> {
    vec![
        Paragraph::new(
            "Scoring",
            "Each roll is scored alone. A 1 is 100 and a 5 is 50. Three of a kind is 100 times the \
             face, three 1s are 1000, and each further die doubles that. A straight from 1 to 6 is \
             1500, and so are three pairs.",
        ),
        Paragraph::new(
            "Your turn",
            "Roll six dice. Keep at least one that scores and roll the rest, or bank all that \
             score. When you have kept all six, you may roll all six again.",
        ),
        Paragraph::new(
            "Picking dice",
            "Click a die to keep it or not, or move to it with Left and Right and press Up.",
        ),
    ]
}

fn classic_rules() -> Vec<Paragraph> {
    let getting_in = format!(
        "Until you have banked once, the first roll of your turn must score {ENTRY} or more, \
         or you are bust."
    );
    vec![
        Paragraph::new(
            "Scoring",
            "Each roll is scored alone. Three of a kind is 100 times the face, and three 1s are \
             1000. Any other 1 is 100 and any other 5 is 50. Nothing else scores.",
        ),
        Paragraph::new(
            "Your turn",
            "Roll five dice. All that score are set aside. Then bank the turn's points, or roll \
             the rest for more. When all five have scored, you may roll all five again, with the \
             turn's points still at risk.",
        ),
        Paragraph::new("Getting in", getting_in),
    ]
}

/// Says whose turn it is, and what matters most about it.
pub(super) fn prompt(view: &View, in_turn: Seat, context: &RoomContext<'_>) -> String {
    let whose_turn = if context.is_you(in_turn) {
        "Your turn".into()
    } else {
        format!("{}'s turn", context.name_of(in_turn))
    };

    let have_all_scored = !view.rolls.is_empty() && view.dice_left() == view.rules.variant.dice();
    if have_all_scored && view.thrown.is_none() {
        format!("{whose_turn}. All five scored!")
    } else if view.is_last_round() {
        let highest = view.totals.iter().max().unwrap_or(&0);
        format!("{whose_turn}. Last round: beat {highest}")
    } else if view.needs_entry() {
        format!("{whose_turn}. Roll {ENTRY} to get in")
    } else if view.thrown.is_some() && context.is_you(in_turn) {
        "Pick the dice to keep, then roll or bank".into()
    } else {
        whose_turn
    }
}

pub(super) fn why_bust(lost: u32, too_low: bool) -> String {
    if too_low {
        format!("It takes {ENTRY} in one roll to get in")
    } else if lost == 0 {
        "Nothing scores".into()
    } else {
        format!("Nothing scores, and {lost} points are gone")
    }
}
