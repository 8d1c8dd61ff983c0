//! What each terrain looks like. Slow ground is lumpy, and fast ground is paved or streaked.

use egui::Color32;
use hordehall_shared::map::Terrain;
use hordehall_shared::survivor::space::TILE_PIXELS as SIZE;

use super::palette::*;
use super::pixmap::scatter;
use super::terrain::WAVE_FRAMES;

/// Lists each layer with its terrain's name, its colour on the minimap, the colours of its edge from
/// the outside in, and how far that edge may wander.
macro_rules! layers {
    ($($layer:ident $name:literal $colour:ident $edge:tt $wander:literal)*) => {
        /// From the bottom up.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Layer { $($layer,)* }

        impl Layer {
            pub(crate) const ALL: [Self; [$($name,)*].len()] = [$(Self::$layer,)*];

            fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }

            pub(crate) fn map_colour(self) -> Color32 {
                [$($colour,)*][self as usize]
            }

            pub(super) fn edge(self) -> (&'static [Color32], f32) {
                match self { $(Self::$layer => (&$edge, $wander),)* }
            }
        }
    };
}

layers! {
    Water "water" WATER [SILT] 0.25
    Lava "lava" EMBER [INK, DUSK] 0.25
    Mud "mud" LOAM [LOAM] 0.25
    Sand "sand" SAND [SILT] 0.25
    Ice "ice" GLAZE [MIST] 0.25
    Ash "ash" NIGHT [NIGHT] 0.25
    Dirt "dirt" SOIL [LOAM] 0.35
    Moss "moss" MOSS [GRASS] 0.4
    Grass "grass" GRASS [MOSS] 0.4
    Snow "snow" FROST [RIME] 0.3
    Drift "drift" RIME [FLAGSTONE, ASH] 0.45
    Road "road" SAND [LOAM] 0.2
    Stone "stone" FLAGSTONE [NIGHT, SLATE] 0.0
    Rubble "rubble" SLATE [NIGHT] 0.45
    Planks "planks" BARK [INK, LOAM] 0.0
    // Outside a map's boundary.
    Beyond "" INK [INK, ASH, SLATE, SLATE, SLATE, DUSK, DUSK, NIGHT] 0.0
}

impl Layer {
    /// A terrain that this client has no art for is drawn as one that behaves the same.
    pub(crate) fn of(terrain: &Terrain) -> Self {
        Self::ALL
            .into_iter()
            .find(|layer| layer.name() == terrain.name)
            .unwrap_or(match terrain.pace_percent {
                0 => Self::Water,
                1..100 => Self::Mud,
                100 => Self::Dirt,
                _ => Self::Road,
            })
    }

    pub(crate) fn is_liquid(self) -> bool {
        self <= Self::Lava
    }

    /// The figure whose frames are scattered over it.
    pub(crate) fn decoration(self) -> Option<&'static str> {
        Some(match self {
            Self::Water => "on_water",
            Self::Sand => "on_sand",
            Self::Dirt => "on_dirt",
            Self::Grass => "on_grass",
            Self::Stone => "on_stone",
            Self::Moss => "on_moss",
            Self::Snow => "on_snow",
            Self::Ash => "on_ash",
            _ => return None,
        })
    }

    pub(super) fn colour(self, x: i32, y: i32, variant: u32, wave: u32) -> Color32 {
        let salt = variant * 16 + self as u32;
        let speck = |x: i32, y: i32, one_in: u32| scatter(x, y, salt).is_multiple_of(one_in);
        match self {
            Self::Water if is_ripple(x, y, variant, wave, 9) => WATER,
            Self::Water => DEEP,
            Self::Lava if is_ripple(x, y, variant, wave, 12) => ORANGE,
            Self::Lava if speck(x, y + 64 * wave as i32, 400) => GOLD,
            Self::Lava => lumps(x, y, [32, 8], salt, [WINE; 3]).unwrap_or(EMBER),
            Self::Mud => lumps(x, y, [16, 8], salt, [NIGHT, NIGHT, SOIL]).unwrap_or(LOAM),
            Self::Sand if speck(x / 3, y, 22) => SILT,
            Self::Sand => SAND,
            Self::Ice if speck(x + y, x / 8, 26) => RIME,
            Self::Ice if speck(x + y, x / 4 + 64, 190) => ICE,
            Self::Ice => GLAZE,
            Self::Ash if speck(x / 2, y, 20) => DUSK,
            Self::Ash if speck(x, y + 64, 500) => WINE,
            Self::Ash => NIGHT,
            Self::Dirt if speck(x / 2, y, 14) => LOAM,
            Self::Dirt if speck(x, y + 64, 170) => SILT,
            Self::Dirt => SOIL,
            Self::Moss if speck(x / 2, y, 16) => GRASS,
            Self::Moss if speck(x + 64, y / 2, 110) => NIGHT,
            Self::Moss => MOSS,
            Self::Grass if speck(x, y / 2, 90) => FERN,
            Self::Grass if speck(x + 64, (y + 1) / 2, 13) => MOSS,
            Self::Grass => GRASS,
            Self::Snow if speck(x / 2, y, 120) => RIME,
            Self::Snow if speck(x / 4 + 64, y, 40) => FLAGSTONE,
            Self::Snow => FROST,
            Self::Drift => lumps(x, y, [16, 8], salt, [ASH, RIME, FROST]).unwrap_or(RIME),
            Self::Road if (x + y / 4 * 4) % 8 == 7 || y % 4 == 3 => SOIL,
            Self::Road if speck(x / 4, y / 4, 9) && y % 4 == 0 => SAND,
            Self::Road => SILT,
            Self::Stone => flagstone(x, y, speck),
            Self::Rubble => lumps(x, y, [8, 8], salt, [ASH, SLATE, INK]).unwrap_or(NIGHT),
            Self::Planks if y % 8 == 7 || (x + y / 8 * 12) % SIZE == 31 => LOAM,
            Self::Planks if y % 8 == 0 || speck(x / 4, y, 16) => BARK,
            Self::Planks => SOIL,
            Self::Beyond if speck(x / 2, y / 2, 40) => NIGHT,
            Self::Beyond => INK,
        }
    }
}

/// Dashes that swell and shrink, each a little out of step with the next.
fn is_ripple(x: i32, y: i32, variant: u32, wave: u32, one_in: u32) -> bool {
    let ripple = scatter(x / 8, y, variant);
    let length = [0, 3, 6, 3][((ripple / 64 + wave) % WAVE_FRAMES) as usize];
    ripple.is_multiple_of(one_in) && (2 * (x % 8) - 7).abs() < length
}

/// An oval in most cells of a grid, in the colours of its top, middle and bottom.
fn lumps(
    x: i32,
    y: i32,
    [width, height]: [i32; 2],
    salt: u32,
    colours: [Color32; 3],
) -> Option<Color32> {
    let [size, right, down, absent] = scatter(x / width, y / height, salt)
        .to_le_bytes()
        .map(|luck| f32::from(luck) / 255.0);
    let radius = 0.22 + 0.2 * size;
    let offset = |at: i32, cell: i32, luck: f32| {
        ((at % cell) as f32 + 0.5) / cell as f32 - radius - luck * (1.0 - 2.0 * radius)
    };
    let is_inside = |y: i32| offset(x, width, right).hypot(offset(y, height, down)) < radius;
    let part = if is_inside(y + 1) {
        usize::from(is_inside(y - 1))
    } else {
        2
    };
    (absent < 0.7 && is_inside(y)).then_some(colours[part])
}

fn flagstone(x: i32, y: i32, speck: impl Fn(i32, i32, u32) -> bool) -> Color32 {
    let x = (x + y / 16 * 8) % SIZE;
    // Only slabs that lie whole on this tile may be darker, or they would be cut in two.
    let worn = y < 16 && speck(x / 16, 99, 4);
    if x % 16 == 15 || y % 16 == 15 {
        NIGHT
    } else if worn != speck(x, y, 30) {
        DUSK
    } else {
        FLAGSTONE
    }
}

#[cfg(test)]
mod tests {
    use hordehall_shared::map::TERRAINS;

    use super::*;

    #[test]
    fn every_terrain_has_a_look_of_its_own_and_a_new_one_borrows_by_pace() {
        let layer = |name: &str, pace_percent| {
            Layer::of(&Terrain {
                name: name.into(),
                pace_percent,
            })
        };
        assert!(
            TERRAINS
                .iter()
                .all(|&(name, pace)| layer(name, pace).name() == name)
        );
        assert_eq!(
            [0, 50, 150].map(|pace| layer("tar", pace)),
            [Layer::Water, Layer::Mud, Layer::Road]
        );
    }
}
