//! The world and the menus take all their colours from this one palette.

use egui::Color32;
use hordehall_shared::games::Seat;

/// Makes a constant for each colour, and gives it the letter that `assets/sprites.txt` uses.
macro_rules! palette {
    ($($letter:literal => $name:ident = $rgb:literal,)*) => {
        $(pub(crate) const $name: Color32 = from_hex($rgb);)*

        pub(super) fn by_letter(letter: char) -> Option<Color32> {
            match letter {
                $($letter => Some($name),)*
                _ => None,
            }
        }

        /// Finds a colour by the name of its constant, in upper or lower case.
        pub(crate) fn by_name(name: &str) -> Option<Color32> {
            let colours = [$((stringify!($name), $name),)*];
            let (_, colour) = colours.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
            Some(colour)
        }
    };
}

palette! {
    'k' => INK = 0x15111f,
    'n' => NIGHT = 0x262239,
    'j' => DUSK = 0x37364d,
    'J' => FLAGSTONE = 0x42425a,
    'u' => SLATE = 0x5b5878,
    'U' => ASH = 0x8f8ba8,
    'l' => MIST = 0xc5c3d6,
    'w' => BONE = 0xf6f2e8,
    'g' => MOSS = 0x203a33,
    'G' => GRASS = 0x274538,
    'h' => FERN = 0x345c43,
    'e' => LEAF = 0x4f9a4a,
    'E' => LIME = 0x93d35c,
    'd' => LOAM = 0x3f312f,
    'D' => SOIL = 0x4d3c35,
    'b' => BARK = 0x7a5238,
    'B' => TAN = 0xb98552,
    's' => SILT = 0x645a46,
    'S' => SAND = 0x73684f,
    'f' => SKIN = 0xf0c296,
    'a' => DEEP = 0x1b3658,
    'A' => WATER = 0x23496f,
    'i' => FROST = 0x5b6274,
    'I' => RIME = 0x848ca0,
    'z' => GLAZE = 0x43798f,
    'c' => BLUE = 0x4a90d9,
    'C' => ICE = 0x8fdcf0,
    't' => TEAL = 0x2fb5a0,
    'y' => GOLD = 0xf7d04b,
    'o' => ORANGE = 0xee8a2f,
    'r' => RED = 0xcc4438,
    'v' => CORAL = 0xf07860,
    'm' => EMBER = 0x9e3d22,
    'R' => WINE = 0x7a2634,
    'p' => PURPLE = 0x6b3fa0,
    'P' => LILAC = 0xb07be0,
    'q' => PINK = 0xf5a3b8,
    // This one is kept for things that hurt you.
    'x' => DANGER = 0xff2e88,
}

const fn from_hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// A scheme holds the two colours that tell one player's figure from another's.
#[derive(Clone, Copy)]
pub(super) struct ColourScheme {
    pub main: Color32,
    pub shade: Color32,
}

impl ColourScheme {
    pub(super) const fn new(main: Color32, shade: Color32) -> Self {
        Self { main, shade }
    }
}

pub(super) const SEAT_COLOURS: [ColourScheme; 16] = [
    ColourScheme::new(BLUE, WATER),
    ColourScheme::new(RED, WINE),
    ColourScheme::new(GOLD, TAN),
    ColourScheme::new(TEAL, FERN),
    ColourScheme::new(LILAC, PURPLE),
    ColourScheme::new(ORANGE, BARK),
    ColourScheme::new(PINK, RED),
    ColourScheme::new(ICE, BLUE),
    ColourScheme::new(LIME, LEAF),
    ColourScheme::new(MIST, SLATE),
    ColourScheme::new(TAN, BARK),
    ColourScheme::new(LEAF, FERN),
    ColourScheme::new(BONE, GOLD),
    ColourScheme::new(ASH, PURPLE),
    ColourScheme::new(SKIN, ORANGE),
    ColourScheme::new(CORAL, EMBER),
];

/// Returns the colour of the player in `seat`.
pub(crate) fn player(seat: Seat) -> Color32 {
    SEAT_COLOURS[seat.index() % SEAT_COLOURS.len()].main
}
