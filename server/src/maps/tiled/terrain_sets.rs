//! This module reads Tiled's terrain sets, which say what each corner and edge of a tile is.

use std::collections::BTreeMap;

use hordehall_shared::map::TerrainId;

use super::node::{List, Node};
use crate::maps::error::MapFileError;
use crate::maps::tileset::TileInfo;
use crate::maps::vocabulary::Words;

const SETS: List = List::of(&["wangset"], "wangsets").within("wangsets");
const COLOURS: List = List::of(&["wangcolor"], "colors");
const SET_TILES: List = List::of(&["wangtile"], "wangtiles");
/// Before version 1.5 a tileset had one such list, and each tile named its own corners.
const OLD_TERRAINS: List = List::of(&["terrain"], "terrains").within("terraintypes");

/// This is one terrain of a set.
pub(super) struct SetTerrain {
    name: String,
    /// This is ours, if it is named as one of ours is.
    exact: Option<TerrainId>,
    likely: Option<TerrainId>,
}

impl SetTerrain {
    fn read(node: &Node<'_>) -> Result<Self, MapFileError> {
        let name: String = node.or_default("name")?;
        let exact = node
            .properties()?
            .terrain()
            .or(TerrainId::named(&name).ok());
        Ok(Self {
            likely: exact.or(Words::of(&name).likely_terrain()),
            exact,
            name,
        })
    }
}

pub(super) fn old_terrains(tileset: &Node<'_>) -> Result<Vec<SetTerrain>, MapFileError> {
    tileset
        .list(OLD_TERRAINS)?
        .iter()
        .map(SetTerrain::read)
        .collect()
}

/// Gives each tile of the tileset's sets its terrain.
pub(super) fn apply_sets(
    tileset: &Node<'_>,
    tiles: &mut BTreeMap<u32, TileInfo>,
) -> Result<(), MapFileError> {
    for set in tileset.list(SETS)? {
        let terrains = set
            .list(COLOURS)?
            .iter()
            .map(SetTerrain::read)
            .collect::<Result<Vec<_>, _>>()?;
        for tile in set.list(SET_TILES)? {
            let info = tiles.entry(tile.required("tileid")?).or_default();
            // Terrains are counted from 1 here, as 0 stands for none.
            apply_commonest(&tile.any("wangid")?.unwrap_or_default(), 1, &terrains, info);
        }
    }
    Ok(())
}

/// Gives a tile the terrain that most of its corners and edges have. A shore that is half land is land.
pub(super) fn apply_commonest(
    numbers: &str,
    first_number: usize,
    terrains: &[SetTerrain],
    info: &mut TileInfo,
) {
    let index_of = |number: &str| {
        number
            .trim()
            .parse::<usize>()
            .ok()?
            .checked_sub(first_number)
    };
    let numbers = numbers.trim_matches(['[', ']']).split(',').take(8);
    let indexes: Vec<usize> = numbers.filter_map(index_of).collect();

    let known = indexes
        .iter()
        .filter_map(|&index| Some((index, terrains.get(index)?)));
    let commonest = known.rev().max_by_key(|&(index, terrain)| {
        let count = indexes.iter().filter(|&&other| other == index).count();
        (count, !terrain.likely.is_some_and(TerrainId::stops_heroes))
    });
    let Some((_, terrain)) = commonest else {
        return;
    };

    info.from_set = info.from_set.or(terrain.exact);
    info.likely_terrain = info.likely_terrain.or(terrain.likely);
    if terrain.likely.is_none() && !terrain.name.is_empty() {
        info.not_understood.push(terrain.name.clone());
    }
}
