//! These tests check the places, and where their scenery is put.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use hordehall_shared::map::{BUILT_IN, Tile};
use hordehall_shared::survivor::space::TILE_PIXELS;
use hordehall_shared::survivor::{Campaign, Match};

use super::place::{PLACES, Speck};
use super::*;
use crate::art::Layer;
use crate::sound::recording::has_theme;

static ART: LazyLock<Art> = LazyLock::new(Art::new);
/// A taller or wider thing than this looks as if it blocks, unless it lies flat.
const TALLEST_PROP: i32 = 30;

fn built_in_maps() -> impl Iterator<Item = Map> {
    BUILT_IN
        .iter()
        .map(|(name, text)| Map::parse(text, name).unwrap().map)
}

/// Returns a part of the world that holds the whole map, and ten tiles all round it.
fn round(map: &Map) -> [[i32; 2]; 2] {
    let size = [map.width(), map.height()].map(|tiles| (tiles as i32 + 20) * TILE_PIXELS);
    [[-10 * TILE_PIXELS; 2], size]
}

#[test]
fn every_sprite_and_theme_that_a_place_names_is_there() {
    for place in &PLACES.all {
        assert!(has_theme(&place.music), "{}", place.music);
        let rules = place.scatter.iter().chain(&PLACES.scatter);
        let mut names: Vec<&String> = rules.flat_map(|rule| &rule.sprites).collect();
        names.extend(&place.landmarks);
        for weather in &place.weather {
            if let Speck::Sprite(name) = &weather.speck {
                names.push(name);
            }
        }
        for name in names {
            assert!(ART.scenery(name, 0).is_some(), "there is no {name}");
        }
    }
}

#[test]
fn the_campaigns_levels_are_five_places_whatever_the_seed() {
    let campaign = Arc::new(Campaign::built_in().unwrap());
    for seed in 0..30 {
        let levels = Match::new(Arc::clone(&campaign), seed).setup().levels;
        let places: Vec<&str> = levels
            .iter()
            .map(|level| Place::of(&level.map).music.as_str())
            .collect();
        assert_eq!(
            places,
            ["meadow", "ruins", "bog", "frost", "volcano"],
            "seed {seed}"
        );
    }
    let all: BTreeSet<&String> = built_in_maps().map(|map| &Place::of(&map).music).collect();
    assert_eq!(all.len(), PLACES.all.len());
}

#[test]
fn nothing_tall_is_where_a_hero_can_walk_on_any_map_in_any_place() {
    for map in built_in_maps() {
        let [corner, size] = round(&map);
        let mut standing = 0;
        for place in &PLACES.all {
            for each in scenery::near(&ART, &Tiles::new(&map, place, 1), corner, size) {
                if each.piece.sprite.height > TALLEST_PROP {
                    standing += 1;
                    assert!(each.piece.footprint().all(|tile| !map.is_ground(tile)));
                }
            }
        }
        assert!(standing > 0, "{}", map.name());
    }
}

#[test]
fn an_imported_map_gets_scenery_and_landmarks_that_differ_by_the_seed() {
    let grid = format!("{}\n", "s".repeat(60)).repeat(40);
    let text = format!("wrap = no\nspawn = 3, 3\n[legend]\ns = snow\n[grid]\n{grid}");
    let map = Map::parse(&text, "yard").unwrap().map;
    let place = Place::of(&map);
    assert_eq!(place.music, "frost");

    let [corner, size] = round(&map);
    let spots = |seed| {
        let tiles = Tiles::new(&map, place, seed);
        let pieces = scenery::near(&ART, &tiles, corner, size);
        let pieces: Vec<[i32; 2]> = pieces.iter().map(|each| each.piece.centre).collect();
        [pieces, Land { tiles }.landmarks(&ART, corner, size)]
    };
    let [pieces, landmarks] = spots(1);
    assert!(pieces.len() > 300 && landmarks.len() >= 4);
    assert_eq!(spots(1), spots(1));
    assert_ne!(spots(2)[0], pieces);
    assert_ne!(spots(2)[1], landmarks);
}

#[test]
fn whatever_lies_just_beyond_a_boundary_looks_as_if_it_stops_a_hero() {
    let map = built_in_maps().find(|map| !map.wraps()).unwrap();
    let edges = [
        [-1, 5],
        [5, -1],
        [map.width() as i32, 5],
        [5, map.height() as i32],
    ];
    for place in &PLACES.all {
        for [x, y] in edges {
            let layer: Layer = Tiles::new(&map, place, 1).layer_at(x, y);
            assert!(!map.is_ground(Tile { x, y }));
            assert!(layer.is_liquid() || layer.is_raised(), "{}", place.music);
        }
    }
}
