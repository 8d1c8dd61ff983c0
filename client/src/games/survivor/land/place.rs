//! The places are in `assets/places.toml`, whose first lines say what each field does.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use egui::Color32;
use hordehall_shared::map::Map;
use serde::Deserialize;

use crate::art::Layer;

pub(super) static PLACES: LazyLock<Places> = LazyLock::new(|| {
    let text = include_str!("../../../../assets/places.toml");
    toml::from_str(text).expect("a test reads the places")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Places {
    pub scatter: Vec<Scatter>,
    #[serde(rename = "place")]
    pub all: Vec<Place>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Place {
    pub music: String,
    pub lantern: Rgb,
    signs: BTreeMap<Layer, usize>,
    pub(super) ambient: Rgb,
    pub(super) sky: Rgb,
    pub(super) border: Option<Layer>,
    pub(super) outland: Layer,
    pub(super) landmarks: Vec<String>,
    pub(super) scatter: Vec<Scatter>,
    pub(super) weather: Vec<Weather>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Scatter {
    pub on: Vec<Layer>,
    pub one_in: u32,
    pub sprites: Vec<String>,
    pub groves: Option<u32>,
    pub glow: Option<Rgb>,
    #[serde(default)]
    pub shore: bool,
    #[serde(default)]
    pub stands: bool,
    #[serde(default)]
    pub crowds: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Weather {
    pub speck: Speck,
    pub count: u16,
    pub velocity: [f64; 2],
    #[serde(default)]
    pub sway: f64,
    pub opacity: f32,
    pub tint: Option<Rgb>,
    pub glow: Option<Rgb>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Speck {
    Sprite(String),
    Haze { reach: [i32; 2], breadth: i32 },
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Rgb([u8; 3]);

impl Rgb {
    pub(crate) fn colour(self) -> Color32 {
        let [red, green, blue] = self.0;
        Color32::from_rgb(red, green, blue)
    }
}

impl Place {
    /// This reads the whole map, so it is not for every frame.
    pub(crate) fn of(map: &Map) -> &'static Self {
        let census = map.census();
        let census: Vec<_> = census
            .map(|(terrain, tiles)| (Layer::of(terrain), tiles))
            .collect();
        let points = |place: &&Self| -> usize {
            let signs = census
                .iter()
                .filter_map(|(layer, tiles)| Some(place.signs.get(layer)? * tiles));
            signs.sum()
        };
        // The last of equals wins, and that should be the first in the file.
        let best = PLACES.all.iter().rev().max_by_key(points);
        best.unwrap_or(&PLACES.all[0])
    }
}
