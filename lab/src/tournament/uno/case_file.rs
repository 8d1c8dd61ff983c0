//! This module reads a course's file of Uno test cases.
//!
//! Each case is four lines: the hand, the up card, the called colour and the indexes that may be
//! played. A line of dashes follows.

use anyhow::{Context, bail, ensure};
use hordehall_shared::uno::{Action, Card, Colour, Uno, View};
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::answers::{NO_CARD, parse_colour};
use super::cases::{case_from, random_turn, remove_one, set_hand};
use super::is_wild;
use crate::tournament::contest::Case;

const LINES_PER_CASE: usize = 4;
/// A file says nothing of the other players, so each case takes them from one of so many turns.
const BACKGROUND_TURNS: usize = 200;

#[derive(Clone, Copy)]
struct NumberedLine<'a> {
    number: usize,
    text: &'a str,
}

impl<'a> NumberedLine<'a> {
    fn items(self) -> impl Iterator<Item = &'a str> {
        self.text
            .split([',', ';'])
            .map(str::trim)
            .filter(|item| !item.is_empty())
    }
}

pub(super) fn parse(
    text: &str,
    seats: usize,
    rng: &mut ChaCha8Rng,
) -> anyhow::Result<Vec<Case<Uno>>> {
    let mut lines = Vec::new();
    for (number, text) in (1..).zip(text.lines().map(str::trim)) {
        let is_separator = text.chars().all(|c| c == '-');
        if !is_separator {
            lines.push(NumberedLine { number, text });
        }
    }
    ensure!(!lines.is_empty(), "line 1: there are no cases");

    let turns: Vec<View> = (0..BACKGROUND_TURNS)
        .map(|_| random_turn(seats, rng))
        .collect();
    let mut cases = Vec::new();
    for lines in lines.chunks(LINES_PER_CASE) {
        let background = turns.choose(rng).context("there are no moments")?;
        cases.push(parse_case(lines, background.clone())?);
    }
    Ok(cases)
}

/// Puts one case's cards into `view`.
fn parse_case(lines: &[NumberedLine<'_>], mut view: View) -> anyhow::Result<Case<Uno>> {
    let &[hand_line, up_line, colour_line, indexes_line] = lines else {
        let number = lines[0].number;
        bail!("line {number}: a case needs a hand, an up card, a colour and the playable indexes");
    };

    view.top = parse_card(up_line.text, up_line.number)?;
    let called = parse_called_colour(colour_line, view.top)?;
    view.colour = view.top.colour().or(called);

    let hand = parse_hand(hand_line)?;
    for &card in &hand {
        remove_one(&mut view.discards, card);
    }
    remove_one(&mut view.discards, view.top);
    set_hand(&mut view, hand);

    check_playable_indexes(indexes_line, &view)?;
    Ok(case_from(view))
}

/// Takes a colour, or `NONE` if the up card has a colour of its own.
fn parse_called_colour(line: NumberedLine<'_>, top: Card) -> anyhow::Result<Option<Colour>> {
    let NumberedLine { number, text } = line;
    if text.eq_ignore_ascii_case("none") && !is_wild(top) {
        return Ok(None);
    }
    match parse_colour(text) {
        Some(colour) => Ok(Some(colour)),
        None => bail!("line {number}: \"{text}\" is not a colour that can have been called"),
    }
}

fn parse_hand(line: NumberedLine<'_>) -> anyhow::Result<Vec<Card>> {
    let mut hand = Vec::new();
    for item in line.items() {
        hand.push(parse_card(item, line.number)?);
    }
    ensure!(
        (1..=Card::DECK.len()).contains(&hand.len()),
        "line {}: a hand has 1 to 108 cards",
        line.number
    );
    Ok(hand)
}

/// Takes a card such as `GREEN NUMBER 6` or `NONE WILD_D4 -1`.
fn parse_card(text: &str, line_number: usize) -> anyhow::Result<Card> {
    let upper_case = text.to_ascii_uppercase();
    let words: Vec<&str> = upper_case.split_whitespace().collect();
    let card = match words[..] {
        [_, "WILD", _] => Some(Card::WILD),
        [_, "WILD_D4", _] => Some(Card::WILD_DRAW_FOUR),
        [colour, "SKIP", _] => coloured_card(colour, "S"),
        [colour, "REVERSE", _] => coloured_card(colour, "R"),
        [colour, "DRAW_TWO", _] => coloured_card(colour, "+2"),
        [colour, "NUMBER", number] if number.parse::<u8>().is_ok() => coloured_card(colour, number),
        _ => None,
    };
    card.with_context(|| {
        format!(
            "line {line_number}: \"{text}\" is not a card such as GREEN NUMBER 6 or NONE WILD -1"
        )
    })
}

fn coloured_card(colour: &str, symbol: &str) -> Option<Card> {
    let letter = parse_colour(colour)?.letter();
    format!("{letter}{symbol}").parse().ok()
}

/// Refuses a file that disagrees with the rules, as it would fail strategies that are right.
fn check_playable_indexes(line: NumberedLine<'_>, view: &View) -> anyhow::Result<()> {
    let number = line.number;
    let mut listed = Vec::new();
    for word in line.items().flat_map(str::split_whitespace) {
        match word.parse::<i64>() {
            Ok(NO_CARD) => {}
            Ok(index) => listed.push(index),
            Err(_) => bail!("line {number}: \"{word}\" is not an index"),
        }
    }
    listed.sort_unstable();

    let mut playable: Vec<i64> = Vec::new();
    for (index, &card) in (0..).zip(&view.hand) {
        if view.allows(Action::Play(card)) {
            playable.push(index);
        }
    }
    ensure!(
        listed == playable,
        "line {number}: the indexes that can be played are {playable:?}, not {listed:?}"
    );
    Ok(())
}
