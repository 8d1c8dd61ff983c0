//! This module has Greed's rules and prompts, in words.

use hordehall_shared::games::Seat;
use hordehall_shared::greed::{ENTRY, TARGET, View};

use crate::game_screen::RoomContext;
use crate::games::table::Paragraph;

pub(super) fn rules() -> Vec<Paragraph> {
    let goal = format!(
        "Have the highest total at the end of the round in which someone banks {TARGET}. \
         Equal totals share the win."
    );
    let getting_in = format!(
        "Until you have banked once, the first roll of your turn must score {ENTRY} or more, \
         or you are bust."
    );
    vec![
        Paragraph::new("The goal", goal),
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
        Paragraph::new(
            "Bust",
            "A roll that scores nothing ends your turn and loses its points.",
        ),
        Paragraph::new("Getting in", getting_in),
        Paragraph::new(
            "Keys",
            "R or Space rolls, B banks, and H turns the hint on and off.",
        ),
    ]
}

/// Says whose turn it is, and what matters most about it.
pub(super) fn prompt(view: &View, in_turn: Seat, context: &RoomContext<'_>) -> String {
    let whose_turn = if view.viewer == Some(in_turn) {
        "Your turn".into()
    } else {
        format!("{}'s turn", context.name_of(in_turn))
    };

    let have_all_scored = view.rolls.last().is_some_and(|roll| roll.unscored() == 0);
    if have_all_scored {
        format!("{whose_turn}. All five scored!")
    } else if view.is_last_round() {
        let highest = view.totals.iter().max().unwrap_or(&0);
        format!("{whose_turn}. Last round: beat {highest}")
    } else if view.needs_entry() {
        format!("{whose_turn}. Roll {ENTRY} to get in")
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
