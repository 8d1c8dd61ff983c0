//! Each terrain is drawn as a layer, which lies over those that are listed before it.

use egui::Color32;
use hordehall_shared::map::Terrain;

use super::palette::{
    ASH, BARK, DUSK, EMBER, FLAGSTONE, FROST, GLAZE, GRASS, INK, LOAM, MIST, MOSS, NIGHT, RIME,
    SAND, SILT, SLATE, SOIL, WATER,
};

/// Makes `Layer` from a table, with a method for each column.
macro_rules! layers {
    ($($layer:ident {
        name: $name:literal,
        minimap_colour: $minimap_colour:ident,
        rim: $rim:expr,
        roughness: $roughness:literal
    })*) => {
        /// Layers are ordered from the bottom up, and the liquids come first.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Layer {
            $($layer,)*
        }

        impl Layer {
            pub(crate) const ALL: [Self; [$($name,)*].len()] = [$(Self::$layer,)*];

            /// Returns the name that a map has for its terrain.
            fn name(self) -> &'static str {
                match self {
                    $(Self::$layer => $name,)*
                }
            }

            /// Returns its colour on the minimap.
            pub(crate) fn minimap_colour(self) -> Color32 {
                match self {
                    $(Self::$layer => $minimap_colour,)*
                }
            }

            /// Returns the colours of its edge, a pixel each, from the outside in.
            pub(super) fn rim(self) -> &'static [Color32] {
                match self {
                    $(Self::$layer => &$rim,)*
                }
            }

            /// Returns how far its edge may wander, where 0 is not at all.
            pub(super) fn roughness(self) -> f32 {
                match self {
                    $(Self::$layer => $roughness,)*
                }
            }
        }
    };
}

layers! {
    Water { name: "water", minimap_colour: WATER, rim: [SILT], roughness: 0.25 }
    Lava { name: "lava", minimap_colour: EMBER, rim: [INK, DUSK], roughness: 0.25 }
    Mud { name: "mud", minimap_colour: LOAM, rim: [LOAM], roughness: 0.25 }
    Sand { name: "sand", minimap_colour: SAND, rim: [SILT], roughness: 0.25 }
    Ice { name: "ice", minimap_colour: GLAZE, rim: [MIST], roughness: 0.25 }
    Ash { name: "ash", minimap_colour: NIGHT, rim: [NIGHT], roughness: 0.25 }
    Dirt { name: "dirt", minimap_colour: SOIL, rim: [LOAM], roughness: 0.35 }
    Moss { name: "moss", minimap_colour: MOSS, rim: [GRASS], roughness: 0.4 }
    Grass { name: "grass", minimap_colour: GRASS, rim: [MOSS], roughness: 0.4 }
    Snow { name: "snow", minimap_colour: FROST, rim: [RIME], roughness: 0.3 }
    Drift { name: "drift", minimap_colour: RIME, rim: [FLAGSTONE, ASH], roughness: 0.45 }
    Road { name: "road", minimap_colour: SAND, rim: [LOAM], roughness: 0.2 }
    Stone { name: "stone", minimap_colour: FLAGSTONE, rim: [NIGHT, SLATE], roughness: 0.0 }
    Rubble { name: "rubble", minimap_colour: SLATE, rim: [NIGHT], roughness: 0.45 }
    Planks { name: "planks", minimap_colour: BARK, rim: [INK, LOAM], roughness: 0.0 }
    // This lies outside a map's boundary.
    Beyond {
        name: "",
        minimap_colour: INK,
        rim: [INK, ASH, SLATE, SLATE, SLATE, DUSK, DUSK, NIGHT],
        roughness: 0.0
    }
}

impl Layer {
    /// A terrain that this client has no art for is drawn as one that behaves the same.
    pub(crate) fn of(terrain: &Terrain) -> Self {
        for layer in Self::ALL {
            if layer.name() == terrain.name {
                return layer;
            }
        }
        match terrain.pace_percent {
            0 => Self::Water,
            1..100 => Self::Mud,
            100 => Self::Dirt,
            _ => Self::Road,
        }
    }

    pub(crate) fn is_liquid(self) -> bool {
        matches!(self, Self::Water | Self::Lava)
    }

    /// Returns the name of the figure whose frames are scattered over it.
    pub(crate) fn decoration(self) -> Option<&'static str> {
        match self {
            Self::Water => Some("on_water"),
            Self::Sand => Some("on_sand"),
            Self::Dirt => Some("on_dirt"),
            Self::Grass => Some("on_grass"),
            Self::Stone => Some("on_stone"),
            Self::Moss => Some("on_moss"),
            Self::Snow => Some("on_snow"),
            Self::Ash => Some("on_ash"),
            _ => None,
        }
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
        for (name, pace) in TERRAINS {
            assert_eq!(layer(name, pace).name(), name);
        }

        assert_eq!(layer("tar", 0), Layer::Water);
        assert_eq!(layer("tar", 50), Layer::Mud);
        assert_eq!(layer("tar", 150), Layer::Road);
    }
}
