//! The cards, what each is worth, and which goes on which.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use wide::u8x16;

use super::hand::LANES;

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

/// One byte, as a tournament compares a billion of them: 16 times the colour, plus the symbol.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Card(u8);

/// The symbols that follow the numbers.
const SKIP: u8 = 10;
const REVERSE: u8 = 11;
const DRAW_TWO: u8 = 12;
/// In place of a colour.
const WILDS: u8 = 4;

impl Colour {
    pub const ALL: [Self; 4] = [Self::Red, Self::Yellow, Self::Green, Self::Blue];

    pub fn name(self) -> &'static str {
        ["red", "yellow", "green", "blue"][self as usize]
    }

    #[inline]
    pub fn letter(self) -> char {
        ['R', 'Y', 'G', 'B'][self as usize]
    }
}

impl Card {
    pub const WILD: Self = Self(WILDS << 4 | 13);
    pub const WILD_DRAW_FOUR: Self = Self(WILDS << 4 | 14);

    /// All 108, in order. Each colour has one 0, and two of everything else.
    pub const DECK: [Self; 108] = {
        let mut deck = [Self::WILD_DRAW_FOUR; 108];
        let mut nth = 0_u8;
        while nth < 104 {
            deck[nth as usize] = if nth < 100 {
                Self((nth / 25) << 4 | (nth % 25).div_ceil(2))
            } else {
                Self::WILD
            };
            nth += 1;
        }
        deck
    };

    /// `None` for a wild.
    #[inline]
    pub fn colour(self) -> Option<Colour> {
        match self.0 >> 4 {
            0 => Some(Colour::Red),
            1 => Some(Colour::Yellow),
            2 => Some(Colour::Green),
            3 => Some(Colour::Blue),
            _ => None,
        }
    }

    /// `None` for a wild.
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

    /// The colour as a number, or 4 for a wild.
    #[inline]
    pub(super) fn suit(self) -> usize {
        usize::from(self.0 >> 4)
    }

    #[inline]
    pub(super) fn has_colour(self, colour: Colour) -> bool {
        self.0 >> 4 == colour as u8
    }

    #[inline]
    pub(super) fn is(self, rank: Rank) -> bool {
        self.symbol()
            == match rank {
                Rank::Number(number) => number,
                Rank::Skip => SKIP,
                Rank::Reverse => REVERSE,
                Rank::DrawTwo => DRAW_TWO,
            }
    }

    /// The number, or from 10 to 14 for Skip, Reverse, Draw Two, Wild and Wild Draw Four.
    #[inline]
    pub(super) fn symbol(self) -> u8 {
        self.0 & 15
    }

    /// What it scores for whoever goes out.
    #[inline]
    pub fn points(self) -> u32 {
        [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 20, 20, 20, 50, 50, 0][usize::from(self.symbol())]
    }

    /// How many cards it makes the next player draw.
    #[inline]
    pub fn penalty(self) -> u8 {
        2 * u8::from(self.symbol() == DRAW_TWO) + 4 * u8::from(self == Self::WILD_DRAW_FOUR)
    }

    #[inline]
    pub fn goes_on(self, top: Self, in_force: Colour) -> bool {
        // Without branches, which no processor could predict.
        self.has_colour(in_force) | (self.0 >> 4 == WILDS) | (self.symbol() == top.symbol())
    }

    /// [`Self::goes_on`] for many at once, as a bit for each.
    #[inline]
    pub(super) fn which_go_on(cards: [Self; LANES], top: Self, in_force: Colour) -> u16 {
        let cards = u8x16::from_array(cards.map(|card| card.0));
        let all = u8x16::splat;
        let colours = cards & all(!15);
        let symbols = cards & all(15);
        let by_colour =
            colours.simd_eq(all((in_force as u8) << 4)) | colours.simd_eq(all(WILDS << 4));
        (by_colour | symbols.simd_eq(all(top.symbol()))).to_bitmask() as u16
    }

    /// Such as "red 5" or "Wild +4".
    pub fn name(self) -> String {
        match self.colour().zip(self.rank()) {
            Some((colour, Rank::Number(number))) => format!("{} {number}", colour.name()),
            Some((colour, Rank::Skip)) => format!("{} Skip", colour.name()),
            Some((colour, Rank::Reverse)) => format!("{} Reverse", colour.name()),
            Some((colour, Rank::DrawTwo)) => format!("{} +2", colour.name()),
            None if self == Self::WILD => "Wild".into(),
            None => "Wild +4".into(),
        }
    }

    /// The short form, which saves and strategies use: R5, GS, BR, Y+2, W, W4.
    #[inline]
    pub fn short(self) -> &'static str {
        macro_rules! all_of {
            ($letter:literal $($symbol:literal)*) => { [$(concat!($letter, $symbol),)* "W", "W4"] };
        }
        macro_rules! table {
            ($($letter:literal)*) => { [$(all_of!($letter 0 1 2 3 4 5 6 7 8 9 "S" "R" "+2"),)*] };
        }
        const SHORT: [[&str; 15]; 4] = table!("R" "Y" "G" "B");
        SHORT[usize::from(self.0 >> 4 & 3)][usize::from(self.symbol())]
    }
}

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
        let mut letters = short.chars();
        let first = letters.next();
        let colour = Colour::ALL
            .into_iter()
            .find(|colour| Some(colour.letter()) == first);
        let symbol = match letters.as_str().as_bytes() {
            b"" if first == Some('W') => return Ok(Self::WILD),
            b"4" if first == Some('W') => return Ok(Self::WILD_DRAW_FOUR),
            b"S" => SKIP,
            b"R" => REVERSE,
            b"+2" => DRAW_TWO,
            &[digit @ b'0'..=b'9'] => digit - b'0',
            _ => return Err(NoSuchCard),
        };
        Ok(Self((colour.ok_or(NoSuchCard)? as u8) << 4 | symbol))
    }
}
