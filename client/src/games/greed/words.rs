//! Greed's rules, in words.

use hordehall_shared::greed::{ENTRY, TARGET};

pub(super) fn rules() -> Vec<(&'static str, String)> {
    let goal = format!(
        "Have the highest total at the end of the round in which someone banks {TARGET}. Equal totals share the win."
    );
    let getting_in = format!(
        "Until you have banked once, the first roll of your turn must score {ENTRY} or more, or you are bust."
    );
    let rules = [
        ("The goal", goal.as_str()),
        (
            "Scoring",
            "Each roll is scored alone. Three of a kind is 100 times the face, and three 1s are 1000. Any other 1 is 100 \
             and any other 5 is 50. Nothing else scores.",
        ),
        (
            "Your turn",
            "Roll five dice. All that score are set aside. Then bank the turn's points, or roll the rest for more. When all \
             five have scored, you may roll all five again, with the turn's points still at risk.",
        ),
        (
            "Bust",
            "A roll that scores nothing ends your turn and loses its points.",
        ),
        ("Getting in", getting_in.as_str()),
        (
            "Keys",
            "R or Space rolls, B banks, and H turns the hint on and off.",
        ),
    ];
    rules.map(|(heading, text)| (heading, text.into())).into()
}

pub(super) fn why_bust(lost: u32, too_low: bool) -> String {
    match (lost, too_low) {
        (_, true) => format!("It takes {ENTRY} in one roll to get in"),
        (0, false) => "Nothing scores".into(),
        (lost, false) => format!("Nothing scores, and {lost} points are gone"),
    }
}
