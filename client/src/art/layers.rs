//! Each terrain is drawn as a layer, which lies over those that are listed before it.

use egui::Color32;
use hordehall_shared::map::Terrain;
use serde::Deserialize;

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
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
        #[serde(try_from = "String")]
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
    Stone { name: "stone", minimap_colour: FLAGSTONE, rim: [NIGHT, SLATE], roughness: 0.2 }
    Rubble { name: "rubble", minimap_colour: SILT, rim: [NIGHT], roughness: 0.45 }
    Planks { name: "planks", minimap_colour: BARK, rim: [INK, LOAM], roughness: 0.0 }
    // A cliff lies only outside a map's boundary.
    Cliff { name: "cliff", minimap_colour: SLATE, rim: [INK, ASH], roughness: 0.3 }
    Wall { name: "wall", minimap_colour: SLATE, rim: [INK, MIST, ASH, ASH, NIGHT], roughness: 0.0 }
}

impl Layer {
    /// A terrain that this client has no art for is drawn as one that behaves the same.
    pub(crate) fn of(terrain: &Terrain) -> Self {
        if let Some(layer) = Self::named(&terrain.name).filter(|&layer| layer != Self::Cliff) {
            return layer;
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

    /// Returns whether it stands above the ground, so that its southern face shows.
    pub(crate) fn is_raised(self) -> bool {
        self >= Self::Cliff
    }

    fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|layer| layer.name() == name)
    }
}

impl TryFrom<String> for Layer {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        Self::named(&name).ok_or("no layer has this name")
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
