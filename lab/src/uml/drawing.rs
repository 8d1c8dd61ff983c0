//! A drawing is a diagram as plain shapes, so that the SVG and the window show the same picture.

use unicode_width::UnicodeWidthStr;

/// A point is its x and then its y, which grows downwards.
pub type Point = [f32; 2];
/// A colour is its red, green and blue.
pub type Rgb = [u8; 3];

/// All text is in a monospaced font of this size.
pub const FONT_SIZE: f32 = 12.0;
pub(super) const CHARACTER_WIDTH: f32 = 0.61 * FONT_SIZE;
pub const PAPER: Rgb = [0xfd, 0xfc, 0xf8];
pub const INK: Rgb = [0x26, 0x22, 0x39];
pub const FAINT_INK: Rgb = [0x5b, 0x58, 0x78];

pub(super) fn text_width(text: &str) -> f32 {
    text.width() as f32 * CHARACTER_WIDTH
}

pub struct Drawing {
    pub size: Point,
    /// The arrows lie under the cards.
    pub arrows: Vec<Arrow>,
    /// Each of the design's types has one card, in the same order.
    pub cards: Vec<Card>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Size {
    pub width: f32,
    pub height: f32,
}

#[derive(Debug, Clone, Copy)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Area {
    pub(super) fn centre_x(self) -> f32 {
        (self.left + self.right) / 2.0
    }

    pub(super) fn centre_y(self) -> f32 {
        (self.top + self.bottom) / 2.0
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    pub(super) fn moved_by(self, [x, y]: Point) -> Self {
        Self {
            left: self.left + x,
            top: self.top + y,
            right: self.right + x,
            bottom: self.bottom + y,
        }
    }
}

/// A card is the box that shows one type.
pub struct Card {
    pub area: Area,
    /// The heading is filled with this colour.
    pub tint: Rgb,
    /// Each compartment has the y of its bottom here. The heading is the first.
    pub rules: Vec<f32>,
    pub texts: Vec<Text>,
}

pub struct Text {
    /// This is the middle of the text's left edge.
    pub at: Point,
    pub text: String,
    pub style: Style,
}

impl Text {
    pub(super) fn area(&self) -> Area {
        let [left, middle] = self.at;
        Area {
            left,
            top: middle - FONT_SIZE / 2.0,
            right: left + text_width(&self.text),
            bottom: middle + FONT_SIZE / 2.0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    /// A note is faint.
    Note,
    /// A title is bold.
    Title,
    /// The title of an abstract type is bold and italic.
    AbstractTitle,
    /// A static member is underlined.
    Static,
    /// An abstract member is italic.
    Abstract,
}

pub struct Arrow {
    /// These are the indexes of the cards that it leads from and to.
    pub ends: [usize; 2],
    pub line: Vec<Point>,
    pub is_dashed: bool,
    /// The second of these points is the tip.
    pub head: [Point; 3],
    /// A closed head is a hollow triangle, as for a parent. An open one is two strokes.
    pub is_closed: bool,
    pub label: Option<Text>,
}
