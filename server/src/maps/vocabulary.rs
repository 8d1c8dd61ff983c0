//! This module knows the words with which people name layers, tiles and objects, and what those mean
//! for play.

use hordehall_shared::map::TerrainId;

/// A word that holds one of these is about collisions.
const COLLISION_STEMS: [&str; 16] = [
    "colli",
    "colis",
    "kollis",
    "obstac",
    "obstác",
    "barrier",
    "solid",
    "boundar",
    "hitbox",
    "коллиз",
    "碰撞",
    "障碍",
    "충돌",
    "当たり",
    "衝突",
    "hindernis",
];
/// A word that holds one of these is about where one may walk.
const WALKING_STEMS: [&str; 3] = ["walkable", "passable", "traversable"];
const WALL_WORDS: [&str; 16] = [
    "wall",
    "block",
    "blocked",
    "blocker",
    "blocking",
    "mur",
    "muro",
    "pared",
    "parede",
    "wände",
    "mauer",
    "стена",
    "стены",
    "墙",
    "墙壁",
    "壁",
];
const NEGATIONS: [&str; 9] = [
    "no", "non", "not", "un", "im", "without", "sans", "sin", "sem",
];
/// With one of these, a wall is one that heroes walk past or behind, such as "Wall tops".
const BACKDROP_WORDS: [&str; 18] = [
    "above",
    "over",
    "overhead",
    "overlay",
    "top",
    "behind",
    "background",
    "bg",
    "foreground",
    "floor",
    "ground",
    "deco",
    "decor",
    "decoration",
    "detail",
    "torch",
    "shadow",
    "front",
];
/// A shape with one of these is not there to stop anyone.
const PASSABLE_WORDS: [&str; 14] = [
    "trigger", "sensor", "shadow", "light", "sight", "vision", "camera", "ladder", "door",
    "doorway", "portal", "warp", "teleport", "exit",
];
/// These say nothing of a tileset's terrain.
const FILLER_WORDS: [&str; 6] = ["tile", "tileset", "set", "sheet", "layer", "x"];

/// The first that is named counts, so that a "stone bridge" is a bridge.
const TERRAIN_WORDS: [(TerrainId, &[&str]); 14] = [
    (
        TerrainId::PLANKS,
        &["plank", "bridge", "dock", "pier", "deck", "wood", "wooden"],
    ),
    (
        TerrainId::ROAD,
        &["road", "path", "street", "trail", "pavement"],
    ),
    (TerrainId::LAVA, &["lava", "magma"]),
    (TerrainId::ICE, &["ice", "frozen"]),
    (
        TerrainId::WATER,
        &[
            "water", "sea", "ocean", "lake", "river", "pond", "agua", "eau",
        ],
    ),
    (TerrainId::MUD, &["mud", "swamp", "bog", "marsh"]),
    (TerrainId::SNOW, &["snow"]),
    (TerrainId::SAND, &["sand", "beach", "desert", "dune"]),
    (TerrainId::MOSS, &["moss"]),
    (TerrainId::GRASS, &["grass", "lawn", "meadow"]),
    (TerrainId::DIRT, &["dirt", "soil", "earth"]),
    (TerrainId::RUBBLE, &["rubble", "gravel"]),
    (TerrainId::ASH, &["ash"]),
    (
        TerrainId::STONE,
        &["stone", "cobble", "cobblestone", "brick", "concrete"],
    ),
];
const OBSTACLE_WORDS: [&str; 10] = [
    "tree", "rock", "boulder", "fence", "house", "building", "cliff", "mountain", "pillar", "hedge",
];

/// A name is taken apart into words in lower case, as `topWalls_2` is into "top" and "walls".
pub(super) struct Words(Vec<String>);

impl Words {
    pub(super) fn of(name: &str) -> Self {
        let mut words = vec![String::new()];
        let mut follows_lower_case = false;
        for c in name.chars() {
            if !c.is_alphabetic() || (c.is_uppercase() && follows_lower_case) {
                words.push(String::new());
            }
            if let Some(word) = words.last_mut().filter(|_| c.is_alphabetic()) {
                word.extend(c.to_lowercase());
            }
            follows_lower_case = c.is_lowercase();
        }
        words.retain(|word| !word.is_empty());
        Self(words)
    }

    /// Returns whether the name says that heroes are stopped, or `None` if it says neither.
    pub(super) fn says_solid(&self) -> Option<bool> {
        if let Some(is_walkable) = self.says_walkable() {
            return Some(!is_walkable);
        }
        if self.affirms(&["walk"]) == Some(false) {
            return Some(true);
        }
        let is_solid = match self.affirms(&COLLISION_STEMS) {
            Some(is_solid) => is_solid,
            None => self.affirms_wall()? && !self.has_any(&BACKDROP_WORDS),
        };
        Some(is_solid && !self.is_passable())
    }

    /// Returns whether the name says outright that nobody is stopped, as "No collision" does.
    pub(super) fn denies_solid(&self) -> bool {
        let affirms_solid = self.affirms(&COLLISION_STEMS).or(self.affirms_wall());
        self.says_walkable() == Some(true) || affirms_solid == Some(false)
    }

    /// Returns whether the name speaks of walls, and yet is taken for something else.
    pub(super) fn only_mentions_walls(&self) -> bool {
        self.says_solid() == Some(false) && !self.denies_solid()
    }

    /// Returns whether the name has no words but these.
    pub(super) fn has_only(&self, known: &[&str]) -> bool {
        self.0.iter().all(|word| is_among(word, known))
    }

    pub(super) fn says_walkable(&self) -> Option<bool> {
        self.affirms(&WALKING_STEMS)
    }

    pub(super) fn is_passable(&self) -> bool {
        self.has_any(&PASSABLE_WORDS)
    }

    /// Returns the terrain that a tile of this name is likely to be.
    pub(super) fn likely_terrain(&self) -> Option<TerrainId> {
        let is_obstacle = self.has_any(&OBSTACLE_WORDS) && !self.has_any(&BACKDROP_WORDS);
        if is_obstacle || self.says_solid() == Some(true) {
            return Some(TerrainId::WALL);
        }
        self.ground()
    }

    /// Does as [`Self::likely_terrain`] does for a layer or a tileset, whose name must say no more.
    pub(super) fn only_terrain(&self) -> Option<TerrainId> {
        let telling = self.0.iter().filter(|word| !is_among(word, &FILLER_WORDS));
        let telling = Self(telling.cloned().collect());
        if telling.0.len() != 1 {
            return None;
        }
        let wall = telling.affirms_wall().map(|_| TerrainId::WALL);
        wall.or_else(|| telling.ground())
    }

    fn ground(&self) -> Option<TerrainId> {
        let (terrain, _) = TERRAIN_WORDS
            .iter()
            .find(|(_, words)| self.has_any(words))?;
        Some(*terrain)
    }

    fn has_any(&self, known: &[&str]) -> bool {
        self.0.iter().any(|word| is_among(word, known))
    }

    /// Finds a word that holds one of the stems, and returns whether nothing negates it.
    fn affirms(&self, stems: &[&str]) -> Option<bool> {
        for (index, word) in self.0.iter().enumerate() {
            if let Some(start) = stems.iter().find_map(|stem| word.find(stem)) {
                return Some(!NEGATIONS.contains(&&word[..start]) && !self.follows_negation(index));
            }
        }
        None
    }

    fn affirms_wall(&self) -> Option<bool> {
        let is_wall = |word: &String| is_among(word.trim_end_matches("layer"), &WALL_WORDS);
        let index = self.0.iter().position(is_wall)?;
        Some(!self.follows_negation(index))
    }

    fn follows_negation(&self, index: usize) -> bool {
        let before = self.0[..index].last();
        before.is_some_and(|word| NEGATIONS.contains(&word.as_str()))
    }
}

/// Takes a plural for its singular.
fn is_among(word: &str, known: &[&str]) -> bool {
    let forms = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")];
    forms
        .into_iter()
        .flatten()
        .any(|form| known.contains(&form))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_says_wall_only_if_it_means_one() {
        let is_solid = |name| Words::of(name).says_solid() == Some(true);
        for name in [
            "Collisions",
            "COLLISION_LAYER",
            "collisionlayer",
            "walls2",
            "StoneWalls",
            "Ground colliders",
            "isSolid",
            "Casino walls",
            "Colisões",
            "non-walkable",
            "Impassable",
            "NoWalk",
            "碰撞层",
        ] {
            assert!(is_solid(name), "{name}");
        }
        for name in [
            "Ground",
            "No collision",
            "nonCollidable",
            "nocollide",
            "Wallpaper",
            "Wall tops",
            "Floor and walls",
            "Walkable",
            "Sidewalk",
            "Door collision",
            "blocksLight",
        ] {
            assert!(!is_solid(name), "{name}");
        }
    }

    #[test]
    fn a_tile_is_guessed_from_any_word_and_a_tileset_only_from_its_whole_name() {
        let likely = |name| Words::of(name).likely_terrain().map(TerrainId::name);
        assert_eq!(likely("deepWater_03"), Some("water"));
        assert_eq!(likely("stone bridge"), Some("planks"));
        assert_eq!(likely("Pine trees"), Some("wall"));
        assert_eq!(likely("watermelon"), None);

        let only = |name| Words::of(name).only_terrain().map(TerrainId::name);
        assert_eq!(only("water_tiles_16x16"), Some("water"));
        assert_eq!(only("grass and water"), None);
    }
}
