//! The cards, what each is worth, and which goes on which.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Colour {
    Red,
    Yellow,
    Green,
    Blue,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rank {
    Number(u8),
    Skip,
    Reverse,
    DrawTwo,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Card {
    Coloured(Colour, Rank),
    Wild,
    WildDrawFour,
}

impl Colour {
    pub const ALL: [Self; 4] = [Self::Red, Self::Yellow, Self::Green, Self::Blue];

    pub fn name(self) -> &'static str {
        ["red", "yellow", "green", "blue"][self as usize]
    }

    fn letter(self) -> char {
        ['R', 'Y', 'G', 'B'][self as usize]
    }
}

impl Card {
    /// All 108, in order.
    pub fn deck() -> impl Iterator<Item = Self> {
        let pairs = (1..=9).map(Rank::Number).chain([Rank::Skip, Rank::Reverse, Rank::DrawTwo]);
        let ranks = [Rank::Number(0)].into_iter().chain(pairs.flat_map(|rank| [rank; 2]));
        let coloured = Colour::ALL
            .into_iter()
            .flat_map(move |colour| ranks.clone().map(move |rank| Self::Coloured(colour, rank)));
        coloured.chain([Self::Wild; 4]).chain([Self::WildDrawFour; 4])
    }

    /// `None` for a wild.
    pub fn colour(self) -> Option<Colour> {
        match self {
            Self::Coloured(colour, _) => Some(colour),
            Self::Wild | Self::WildDrawFour => None,
        }
    }

    pub fn rank(self) -> Option<Rank> {
        match self {
            Self::Coloured(_, rank) => Some(rank),
            Self::Wild | Self::WildDrawFour => None,
        }
    }

    /// What it scores for whoever goes out.
    pub fn points(self) -> u32 {
        match self.rank() {
            Some(Rank::Number(number)) => number.into(),
            Some(_) => 20,
            None => 50,
        }
    }

    /// How many cards it makes the next player draw.
    pub fn penalty(self) -> u8 {
        match self {
            Self::Coloured(_, Rank::DrawTwo) => 2,
            Self::WildDrawFour => 4,
            _ => 0,
        }
    }

    pub fn goes_on(self, top: Self, in_force: Colour) -> bool {
        self.colour().is_none_or(|colour| colour == in_force) || self.rank() == top.rank()
    }

    /// Such as "red 5" or "Wild +4".
    pub fn name(self) -> String {
        match self {
            Self::Coloured(colour, Rank::Number(number)) => format!("{} {number}", colour.name()),
            Self::Coloured(colour, Rank::Skip) => format!("{} Skip", colour.name()),
            Self::Coloured(colour, Rank::Reverse) => format!("{} Reverse", colour.name()),
            Self::Coloured(colour, Rank::DrawTwo) => format!("{} +2", colour.name()),
            Self::Wild => "Wild".into(),
            Self::WildDrawFour => "Wild +4".into(),
        }
    }
}

/// The short form, which saves use: R5, GS, BR, Y+2, W, W4.
impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Coloured(colour, Rank::Number(number)) => write!(f, "{}{number}", colour.letter()),
            Self::Coloured(colour, Rank::Skip) => write!(f, "{}S", colour.letter()),
            Self::Coloured(colour, Rank::Reverse) => write!(f, "{}R", colour.letter()),
            Self::Coloured(colour, Rank::DrawTwo) => write!(f, "{}+2", colour.letter()),
            Self::Wild => f.write_str("W"),
            Self::WildDrawFour => f.write_str("W4"),
        }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("that is not a card; cards look like R5, GS, BR, Y+2, W and W4")]
pub struct NoSuchCard;

impl FromStr for Card {
    type Err = NoSuchCard;

    fn from_str(short: &str) -> Result<Self, NoSuchCard> {
        let coloured =
            Colour::ALL.into_iter().find_map(|colour| Some((colour, short.strip_prefix(colour.letter())?)));
        let Some((colour, rank)) = coloured else {
            return [("W", Self::Wild), ("W4", Self::WildDrawFour)]
                .into_iter()
                .find(|wild| wild.0 == short)
                .map(|wild| wild.1)
                .ok_or(NoSuchCard);
        };
        let rank = match rank.as_bytes() {
            b"S" => Rank::Skip,
            b"R" => Rank::Reverse,
            b"+2" => Rank::DrawTwo,
            &[digit @ b'0'..=b'9'] => Rank::Number(digit - b'0'),
            _ => return Err(NoSuchCard),
        };
        Ok(Self::Coloured(colour, rank))
    }
}
