//! This module has the cards, and says what each is worth and which goes on which.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use wide::u8x16;

/// This many cards fit in one vector register.
pub(super) const LANES: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Colour {
    Red,
    Yellow,
    Green,
    Blue,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Number(u8),
    Skip,
    Reverse,
    DrawTwo,
}

/// A card is one byte, as a tournament compares a billion of them.
///
/// The high four bits are its suit, which is its colour or `WILD_SUIT`. The low four are its
/// symbol.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Card(u8);

const SUIT_SHIFT: u8 = 4;
const SYMBOL_MASK: u8 = 0b1111;

// The symbols from 0 to 9 are the numbers, and these follow them.
pub(super) const SKIP: u8 = 10;
const REVERSE: u8 = 11;
pub(super) const DRAW_TWO: u8 = 12;
const WILD: u8 = 13;
const WILD_DRAW_FOUR: u8 = 14;
pub(super) const SYMBOLS: usize = 15;

/// Wilds have this suit in place of a colour.
pub(super) const WILD_SUIT: u8 = 4;
pub(super) const SUITS: usize = 5;

const CARDS_PER_COLOUR: u8 = 25;
const WILDS_PER_KIND: u8 = 4;

impl Colour {
    pub const ALL: [Self; 4] = [Self::Red, Self::Yellow, Self::Green, Self::Blue];

    pub fn name(self) -> &'static str {
        match self {
            Self::Red => "red",
            Self::Yellow => "yellow",
            Self::Green => "green",
            Self::Blue => "blue",
        }
    }

    #[inline]
    pub fn letter(self) -> char {
        ['R', 'Y', 'G', 'B'][self as usize]
    }
}

impl Card {
    pub const WILD: Self = Self::new(WILD_SUIT, WILD);
    pub const WILD_DRAW_FOUR: Self = Self::new(WILD_SUIT, WILD_DRAW_FOUR);

    /// The deck holds all 108 cards, in order.
    pub const DECK: [Self; 108] = {
        let mut deck = [Self::WILD; 108];
        let mut index = 0;
        while index < deck.len() {
            deck[index] = Self::in_deck_at(index as u8);
            index += 1;
        }
        deck
    };

    const fn new(suit: u8, symbol: u8) -> Self {
        Self((suit << SUIT_SHIFT) | symbol)
    }

    const fn in_deck_at(index: u8) -> Self {
        let suit = index / CARDS_PER_COLOUR;
        let index_in_suit = index % CARDS_PER_COLOUR;
        if suit != WILD_SUIT {
            // Each colour has one 0, and two of everything else.
            Self::new(suit, index_in_suit.div_ceil(2))
        } else if index_in_suit < WILDS_PER_KIND {
            Self::WILD
        } else {
            Self::WILD_DRAW_FOUR
        }
    }

    /// Returns `None` for a wild.
    #[inline]
    pub fn colour(self) -> Option<Colour> {
        match self.suit() {
            0 => Some(Colour::Red),
            1 => Some(Colour::Yellow),
            2 => Some(Colour::Green),
            3 => Some(Colour::Blue),
            _ => None,
        }
    }

    /// Returns `None` for a wild.
    #[inline]
    pub fn rank(self) -> Option<Rank> {
        match self.symbol() {
            number @ ..SKIP => Some(Rank::Number(number)),
            SKIP => Some(Rank::Skip),
            REVERSE => Some(Rank::Reverse),
            DRAW_TWO => Some(Rank::DrawTwo),
            _ => None,
        }
    }

    /// Returns the colour as a number, or [`WILD_SUIT`].
    #[inline]
    pub(super) fn suit(self) -> usize {
        usize::from(self.0 >> SUIT_SHIFT)
    }

    #[inline]
    pub(super) fn symbol(self) -> u8 {
        self.0 & SYMBOL_MASK
    }

    #[inline]
    pub(super) fn has_colour(self, colour: Colour) -> bool {
        self.suit() == colour as usize
    }

    #[inline]
    pub(super) fn has_rank(self, rank: Rank) -> bool {
        let symbol = match rank {
            Rank::Number(number) => number,
            Rank::Skip => SKIP,
            Rank::Reverse => REVERSE,
            Rank::DrawTwo => DRAW_TWO,
        };
        self.symbol() == symbol
    }

    /// Returns what this card scores for whoever goes out.
    #[inline]
    pub fn points(self) -> u32 {
        // The table covers every value of four bits, so the look-up needs no bounds check.
        const POINTS: [u32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 20, 20, 20, 50, 50, 0];
        POINTS[usize::from(self.symbol())]
    }

    /// Returns how many cards this one makes the next player draw.
    #[inline]
    pub fn penalty(self) -> u8 {
        // A `match` would branch on the card, which no processor could predict.
        let is_draw_two = u8::from(self.symbol() == DRAW_TWO);
        let is_draw_four = u8::from(self == Self::WILD_DRAW_FOUR);
        2 * is_draw_two + 4 * is_draw_four
    }

    #[inline]
    pub fn goes_on(self, top: Self, in_force: Colour) -> bool {
        let is_wild = self.suit() == usize::from(WILD_SUIT);
        let has_symbol = self.symbol() == top.symbol();
        // Unlike `||`, `|` makes no branches, which no processor could predict here.
        self.has_colour(in_force) | is_wild | has_symbol
    }

    /// Does [`Self::goes_on`] for many cards at once, and returns a bit for each.
    #[inline]
    pub(super) fn which_go_on(cards: [Self; LANES], top: Self, in_force: Colour) -> u16 {
        let cards = u8x16::from_array(cards.map(|card| card.0));
        let suits = cards & u8x16::splat(!SYMBOL_MASK);
        let symbols = cards & u8x16::splat(SYMBOL_MASK);

        let has_colour = suits.simd_eq(u8x16::splat((in_force as u8) << SUIT_SHIFT));
        let is_wild = suits.simd_eq(u8x16::splat(WILD_SUIT << SUIT_SHIFT));
        let has_symbol = symbols.simd_eq(u8x16::splat(top.symbol()));
        (has_colour | is_wild | has_symbol).to_bitmask() as u16
    }

    /// Returns the name that players read, such as "red 5" or "Wild +4".
    pub fn name(self) -> String {
        let colour = self.colour().map_or("Wild", Colour::name);
        match self.symbol() {
            SKIP => format!("{colour} Skip"),
            REVERSE => format!("{colour} Reverse"),
            DRAW_TWO => format!("{colour} +2"),
            WILD => colour.into(),
            WILD_DRAW_FOUR => format!("{colour} +4"),
            number => format!("{colour} {number}"),
        }
    }

    /// Returns the short form, which saves and strategies use: R5, GS, BR, Y+2, W or W4.
    #[inline]
    pub fn short(self) -> &'static str {
        // Every row ends with the wilds, so it does not matter which row their suit falls on.
        let row = self.suit() % SHORT_FORMS.len();
        SHORT_FORMS[row][usize::from(self.symbol())]
    }
}

/// Each colour has a row, in which each symbol has its short form.
const SHORT_FORMS: [[&str; SYMBOLS]; 4] = [
    [
        "R0", "R1", "R2", "R3", "R4", "R5", "R6", "R7", "R8", "R9", "RS", "RR", "R+2", "W", "W4",
    ],
    [
        "Y0", "Y1", "Y2", "Y3", "Y4", "Y5", "Y6", "Y7", "Y8", "Y9", "YS", "YR", "Y+2", "W", "W4",
    ],
    [
        "G0", "G1", "G2", "G3", "G4", "G5", "G6", "G7", "G8", "G9", "GS", "GR", "G+2", "W", "W4",
    ],
    [
        "B0", "B1", "B2", "B3", "B4", "B5", "B6", "B7", "B8", "B9", "BS", "BR", "B+2", "W", "W4",
    ],
];

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.short())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl TryFrom<u8> for Card {
    type Error = NoSuchCard;

    fn try_from(code: u8) -> Result<Self, NoSuchCard> {
        Self::DECK
            .into_iter()
            .find(|card| card.0 == code)
            .ok_or(NoSuchCard)
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("that is not a card; cards look like R5, GS, BR, Y+2, W and W4")]
pub struct NoSuchCard;

impl FromStr for Card {
    type Err = NoSuchCard;

    fn from_str(short: &str) -> Result<Self, NoSuchCard> {
        match short {
            "W" => return Ok(Self::WILD),
            "W4" => return Ok(Self::WILD_DRAW_FOUR),
            _ => {}
        }

        let mut letters = short.chars();
        let first = letters.next().ok_or(NoSuchCard)?;
        let colour = Colour::ALL
            .into_iter()
            .find(|colour| colour.letter() == first)
            .ok_or(NoSuchCard)?;
        let symbol = match letters.as_str().as_bytes() {
            b"S" => SKIP,
            b"R" => REVERSE,
            b"+2" => DRAW_TWO,
            &[digit @ b'0'..=b'9'] => digit - b'0',
            _ => return Err(NoSuchCard),
        };
        Ok(Self::new(colour as u8, symbol))
    }
}
