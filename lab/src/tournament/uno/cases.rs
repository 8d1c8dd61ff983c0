//! Hands for the tester: random ones, and those of a course's file of cases.

use anyhow::{Context, anyhow, ensure};
use hordehall_shared::games::Opening;
use hordehall_shared::table::Table;
use hordehall_shared::uno::{Action, Card, Colour, Stage, Uno, UnoBot, View};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{Choices, colour_named};
use crate::tournament::Contest;

const LARGEST_HAND: usize = 20;

/// Half are moments of real games. The others get a hand of any size, as real ones are mostly small.
pub(super) fn random(seats: usize, rng: &mut ChaCha8Rng) -> Vec<View> {
    let mut view = moment(seats, rng);
    if rng.random() {
        let mut unseen = Card::DECK.to_vec();
        for &card in view.discards.iter().chain([&view.top]) {
            take(&mut unseen, card);
        }
        unseen.shuffle(rng);
        unseen.truncate(rng.random_range(1..=LARGEST_HAND));
        hold(&mut view, unseen);
    }
    questions(view)
}

/// A turn from the middle of a match.
fn moment(seats: usize, rng: &mut ChaCha8Rng) -> View {
    loop {
        let opening = Opening {
            seats,
            round: 0,
            seed: rng.random(),
        };
        let mut game = Uno::open(Choices::default(), opening, &mut drop);
        for _ in 0..rng.random_range(0..300) {
            match game.mover() {
                Some(seat) => drop(game.act(seat, game.bot_move(UnoBot::Random, rng), &mut drop)),
                None => game.next_game(opening, &mut drop),
            }
        }
        let view = game.view(game.mover());
        if view.stage == Stage::Choosing {
            return view;
        }
    }
}

fn take(cards: &mut Vec<Card>, card: Card) {
    if let Some(index) = cards.iter().position(|&other| other == card) {
        cards.remove(index);
    }
}

fn hold(view: &mut View, hand: Vec<Card>) {
    let fitting = hand.iter().filter(|card| {
        view.colour
            .is_some_and(|colour| card.goes_on(view.top, colour))
    });
    view.legal = fitting.copied().map(Action::Play).collect();
    view.players[view.turn.index()].cards = hand.len() as u8;
    view.hand = hand;
}

/// Which card, and then, if there is a wild, which colour after it.
fn questions(view: View) -> Vec<View> {
    let naming = view
        .hand
        .iter()
        .find(|card| card.colour().is_none())
        .map(|&wild| {
            let legal = Colour::ALL.map(Action::Name).into();
            let mut naming = View {
                stage: Stage::Naming,
                colour: None,
                top: wild,
                legal,
                ..view.clone()
            };
            take(&mut naming.hand, wild);
            naming
        });
    [view].into_iter().chain(naming).collect()
}

/// Reads a course's file. Each case is four lines: the hand, the up card, the called colour and the
/// indexes that may be played. A line of dashes follows.
pub(super) fn read(
    text: &str,
    seats: usize,
    rng: &mut ChaCha8Rng,
) -> anyhow::Result<Vec<Vec<View>>> {
    let lines = (1..).zip(text.lines().map(str::trim));
    let lines: Vec<(usize, &str)> = lines
        .filter(|(_, line)| !line.trim_matches('-').is_empty())
        .collect();
    ensure!(!lines.is_empty(), "line 1: there are no cases");
    let moments: Vec<View> = (0..200).map(|_| moment(seats, rng)).collect();
    let case = |lines: &[(usize, &str)]| {
        let &[hand, up, called, valid] = lines else {
            let line = lines[0].0;
            anyhow::bail!(
                "line {line}: a case needs a hand, an up card, a colour and the playable indexes"
            );
        };
        let mut view = moments.choose(rng).context("there are no moments")?.clone();
        view.top = card(up)?;
        let named = colour_named(called.1);
        ensure!(
            named.is_some() || called.1.eq_ignore_ascii_case("none") && view.top.colour().is_some(),
            "line {}: \"{}\" is not a colour that can have been called",
            called.0,
            called.1
        );
        view.colour = view.top.colour().or(named);
        let cards: Vec<Card> = items(hand.1)
            .map(|text| card((hand.0, text)))
            .collect::<Result<_, _>>()?;
        ensure!(
            (1..=Card::DECK.len()).contains(&cards.len()),
            "line {}: a hand has 1 to 108 cards",
            hand.0
        );
        for &card in cards.iter().chain([&view.top]) {
            take(&mut view.discards, card);
        }
        hold(&mut view, cards);
        agree(&view, valid)?;
        Ok(questions(view))
    };
    lines.chunks(4).map(case).collect()
}

fn items(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ';'])
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

/// Such as `GREEN NUMBER 6` or `NONE WILD_D4 -1`.
fn card((line, text): (usize, &str)) -> anyhow::Result<Card> {
    let words = text.to_ascii_uppercase();
    let coloured = |colour, symbol| {
        format!("{}{symbol}", colour_named(colour)?.letter())
            .parse()
            .ok()
    };
    let card = match words.split_whitespace().collect::<Vec<_>>()[..] {
        [_, "WILD", _] => Some(Card::WILD),
        [_, "WILD_D4", _] => Some(Card::WILD_DRAW_FOUR),
        [colour, "SKIP", _] => coloured(colour, "S"),
        [colour, "REVERSE", _] => coloured(colour, "R"),
        [colour, "DRAW_TWO", _] => coloured(colour, "+2"),
        [colour, "NUMBER", number] if number.parse::<u8>().is_ok() => coloured(colour, number),
        _ => None,
    };
    card.ok_or_else(|| {
        anyhow!("line {line}: \"{text}\" is not a card such as GREEN NUMBER 6 or NONE WILD -1")
    })
}

/// A file that disagrees with the rules would fail strategies that are right.
fn agree(view: &View, (line, valid): (usize, &str)) -> anyhow::Result<()> {
    let index = |text: &str| {
        text.parse::<i64>()
            .map_err(|_| anyhow!("line {line}: \"{text}\" is not an index"))
    };
    let mut listed: Vec<i64> = items(valid)
        .flat_map(str::split_whitespace)
        .map(index)
        .collect::<Result<_, _>>()?;
    listed.retain(|&index| index != -1);
    listed.sort_unstable();
    let playable = (0..)
        .zip(&view.hand)
        .filter(|&(_, &card)| view.allows(Action::Play(card)));
    let playable: Vec<i64> = playable.map(|(index, _)| index).collect();
    ensure!(
        listed == playable,
        "line {line}: the indexes that can be played are {playable:?}, not {listed:?}"
    );
    Ok(())
}
