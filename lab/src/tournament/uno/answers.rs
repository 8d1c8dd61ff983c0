//! This module turns an Uno strategy's answer into an action, or explains what is wrong with it.

use hordehall_shared::uno::{Action, Card, Colour, View};

use super::called_colour;
use crate::tournament::faults::{Fault, FaultKind};

/// A strategy answers with this index when it has no card to play.
pub(super) const NO_CARD: i64 = -1;

/// Takes a colour's name or its first letter, in any case.
pub(super) fn parse_colour(word: &str) -> Option<Colour> {
    Colour::ALL.into_iter().find(|colour| {
        let name = colour.name();
        word.eq_ignore_ascii_case(name) || word.eq_ignore_ascii_case(&name[..1])
    })
}

pub(super) fn judge_colour(answer: &str) -> Result<Action, Fault> {
    let Some(colour) = parse_colour(answer) else {
        let message =
            format!("After a wild it named {answer}. It must name RED, YELLOW, GREEN or BLUE.");
        return Err(Fault::new(FaultKind::NoColour, message));
    };
    Ok(Action::Name(colour))
}

pub(super) fn judge_card(view: &View, answer: &str) -> Result<Action, Fault> {
    let Ok(index) = answer.parse::<i64>() else {
        let message =
            format!("It answered \"{answer}\", where the index of a card, or -1, was wanted.");
        return Err(Fault::new(FaultKind::Nonsense, message));
    };
    if index == NO_CARD {
        return judge_pass(view);
    }

    let Some(card) = card_at(view, index) else {
        let last = view.hand.len().saturating_sub(1);
        let message =
            format!("It chose index {index}, but this hand's indexes go from 0 to {last}.");
        return Err(Fault::new(FaultKind::OutOfRange, message));
    };
    if !view.allows(Action::Play(card)) {
        return Err(illegal_card_fault(view, index, card));
    }
    Ok(Action::PlayAt(index as u8))
}

fn judge_pass(view: &View) -> Result<Action, Fault> {
    let Some(playable) = view.playable().next() else {
        return Ok(Action::Draw);
    };
    let message = format!(
        "It answered -1, which means that nothing can be played, but the {} can.",
        playable.name()
    );
    Err(Fault::new(FaultKind::Pass, message))
}

fn card_at(view: &View, index: i64) -> Option<Card> {
    let index = usize::try_from(index).ok()?;
    view.hand.get(index).copied()
}

fn illegal_card_fault(view: &View, index: i64, card: Card) -> Fault {
    let chosen = card.name();
    let top = view.top.name();
    let mut message =
        format!("It chose index {index}, the {chosen}, which does not go on the {top}");
    if let Some(colour) = called_colour(view) {
        message += &format!(" when {} is called", colour.name());
    }
    message.push('.');
    if view.playable().next().is_none() {
        message += " No card does, so the answer is -1.";
    }
    Fault::new(FaultKind::IllegalCard, message)
}

pub(super) fn answer_for(view: &View, action: Action) -> String {
    match action {
        Action::Name(colour) => colour.name().into(),
        Action::Play(card) => {
            let cards_before = view.hand.iter().take_while(|&&held| held != card);
            cards_before.count().to_string()
        }
        _ => NO_CARD.to_string(),
    }
}
