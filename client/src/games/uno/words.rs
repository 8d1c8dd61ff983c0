//! Uno's rules and prompts, in words.

use hordehall_shared::uno::{Action, Length, RuleSet, Rules, Stage, View};

use crate::game_screen::RoomContext;

/// Only those in force.
pub(super) fn rules(rules: Rules) -> Vec<(&'static str, String)> {
    let length = match rules.length {
        Length::ToPoints(points) => format!("The first to {points} wins."),
        Length::Hands(1) => "The match is one hand.".into(),
        Length::Hands(hands) => format!("The highest total after {hands} hands wins."),
    };
    let goal = "Play all your cards, and score the others': numbers at face value, 20 for an action and 50 for a wild.";
    let everywhere = [
        (
            "Your turn",
            "Match the top card's colour, number or symbol, or play a wild and name a colour.",
        ),
        (
            "Actions",
            "Skip passes over the next player. Reverse turns play round. Whoever must draw two or four also misses the turn.",
        ),
    ];
    let by_set: &[_] = match rules.set {
        RuleSet::Standard => &[
            (
                "Drawing",
                "You may always draw a card instead. Then you may play only that card, or keep it.",
            ),
            (
                "Wild Draw Four",
                "The next player may challenge it. If its player held the colour in force, they draw the four. If not, the \
                 challenger draws six.",
            ),
            (
                "Calling Uno",
                "Call it just before or after you play your last card but one. Otherwise, after a moment's grace and until the \
                 next player acts, anyone can catch you and you draw two.",
            ),
            ("Two players", "Reverse acts as Skip."),
        ],
        RuleSet::Classroom => &[
            (
                "Drawing",
                "You draw one card only when you have nothing to play. It is played for you if it can be.",
            ),
            (
                "Classroom rules",
                "A Wild Draw Four is always legal, and Uno is called for you. If the cards run out, nobody scores.",
            ),
        ],
    };
    let house = [
        rules.stacking.then_some((
            "Stacking",
            "Answer a draw card with one of the same kind, and the next player owes the sum.",
        )),
        rules.draw_until_playable.then_some((
            "Draw until you can play",
            "Drawing takes cards until one can be played.",
        )),
    ];
    let keys = (
        "Keys",
        "Left and Right pick a card, and Enter plays it. Other moves name their key, and Esc opens the menu.",
    );
    let others = everywhere
        .into_iter()
        .chain(by_set.iter().copied())
        .chain(house.into_iter().flatten())
        .chain([keys]);
    [("The goal", format!("{goal} {length}"))]
        .into_iter()
        .chain(others.map(|(heading, text)| (heading, text.into())))
        .collect()
}

/// What is being waited for, and whether it is from us.
pub(super) fn prompt(view: &View, context: &RoomContext<'_>) -> (String, bool) {
    let ours = view.viewer == Some(view.turn);
    let can_play = view.playable().next().is_some();
    let text = match view.stage {
        Stage::Over { .. } => return (String::new(), false),
        Stage::Naming if !ours => format!("{} is naming a colour", context.name_of(view.turn)),
        _ if !ours => format!("{}'s turn", context.name_of(view.turn)),
        Stage::Naming => "Name a colour".into(),
        Stage::Deciding if can_play => "Play the card that you drew, or keep it".into(),
        Stage::Deciding => "That card does not fit".into(),
        Stage::Choosing if view.owed > 0 && can_play => {
            format!("Stack a card, or draw {}", view.owed)
        }
        Stage::Choosing if view.allows(Action::Challenge) => {
            format!("Draw {}, or challenge if you smell a bluff", view.owed)
        }
        Stage::Choosing if view.owed > 0 => format!("You must draw {}", view.owed),
        Stage::Choosing if can_play => "Your turn".into(),
        Stage::Choosing => "Your turn: nothing fits, so draw".into(),
    };
    (text, ours)
}
