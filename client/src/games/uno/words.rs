//! This module has Uno's rules and prompts, in words.

use hordehall_shared::uno::{Action, Length, RuleSet, Rules, Stage, View};

use crate::game_screen::RoomContext;
use crate::games::table::Paragraph;

/// Describes only the rules that are in force.
pub(super) fn rules(rules: Rules) -> Vec<Paragraph> {
    let mut paragraphs = vec![
        Paragraph::new("The goal", goal(rules.length)),
        Paragraph::new(
            "Your turn",
            "Match the top card's colour, number or symbol, or play a wild and name a colour.",
        ),
        Paragraph::new(
            "Actions",
            "Skip passes over the next player. Reverse changes the direction. Whoever must draw two or \
             four also misses the turn.",
        ),
    ];
    match rules.set {
        RuleSet::Standard => paragraphs.extend(standard_rules()),
        RuleSet::Classroom => paragraphs.extend(classroom_rules()),
    }

    if rules.stacking {
        paragraphs.push(Paragraph::new(
            "Stacking",
            "Answer a draw card with one of the same kind, and the next player owes the sum.",
        ));
    }
    if rules.draw_until_playable {
        paragraphs.push(Paragraph::new(
            "Draw until you can play",
            "Drawing takes cards until one can be played.",
        ));
    }

    if rules.house.seven_zero {
        paragraphs.push(Paragraph::new(
            "7-0",
            "Whoever plays a 7 swaps hands with a player of their choice. A 0 passes every hand on.",
        ));
    }
    if rules.house.jump_in {
        paragraphs.push(Paragraph::new(
            "Jump in",
            "If you hold the very same card as the top one, you may play it out of turn, unless \
             it is a wild. Play goes on from you.",
        ));
    }

    paragraphs.push(Paragraph::new(
        "Keys",
        "Left and Right pick a card, and Enter plays it. Other moves name their key, and Esc \
         opens the menu.",
    ));
    paragraphs
}

fn goal(length: Length) -> String {
    let who_wins = match length {
        Length::ToPoints(points) => format!("The first to {points} wins."),
        Length::Hands(1) => "The match is one hand.".into(),
        Length::Hands(hands) => format!("The highest total after {hands} hands wins."),
    };
    format!(
        "Play all your cards, and score the others': numbers at face value, 20 for an action and \
         50 for a wild. {who_wins}"
    )
}

fn standard_rules() -> Vec<Paragraph> {
    vec![
        Paragraph::new(
            "Drawing",
            "You may always draw a card instead. Then you may play only that card, or keep it.",
        ),
        Paragraph::new(
            "Wild Draw Four",
            "The next player may challenge it. If its player held the colour in force, they draw \
             the four. If not, the challenger draws six.",
        ),
        Paragraph::new(
            "Calling Uno",
            "Call it just before or after you play your last card but one. Otherwise, after a \
             moment's grace and until the next player acts, anyone can catch you and you draw two.",
        ),
        Paragraph::new("Two players", "Reverse acts as Skip."),
    ]
}

fn classroom_rules() -> Vec<Paragraph> {
    vec![
        Paragraph::new(
            "Drawing",
            "You draw one card only when you have nothing to play. It is played for you if it can \
             be.",
        ),
        Paragraph::new(
            "Classroom rules",
            "A Wild Draw Four is always legal, and Uno is called for you. If the cards run out, \
             nobody scores.",
        ),
    ]
}

/// Says what the table is waiting for, unless the hand is over.
pub(super) fn prompt(view: &View, context: &RoomContext<'_>) -> Option<String> {
    let is_our_turn = context.is_you(view.turn);
    let can_play = view.playable().next().is_some();
    let name = context.name_of(view.turn);
    let text = match view.stage {
        Stage::Over { .. } => return None,
        Stage::Naming if !is_our_turn => format!("{name} is naming a colour"),
        Stage::Swapping if !is_our_turn => format!("{name} is picking a hand to swap"),
        _ if !is_our_turn => format!("{name}'s turn"),
        Stage::Swapping => "Pick whom to swap hands with".into(),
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
    Some(text)
}
