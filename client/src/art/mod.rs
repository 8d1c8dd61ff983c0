//! This module makes all the game's pictures at start-up, and packs them into one atlas.
//!
//! They come from text grids (`sprites`), from solids (`models`) and from noise (`terrain`,
//! `table`).

mod atlas;
mod cracks;
mod edges;
mod figure;
mod layers;
mod models;
mod noise;
pub(crate) mod palette;
mod patterns;
mod pixmap;
mod solids;
mod sprites;
mod table;
mod terrain;

use std::collections::BTreeMap;

use egui::Color32;
use hordehall_shared::games::Seat;

use crate::picture::Sprite;
use atlas::Atlas;
pub(crate) use edges::Edge;
pub(crate) use figure::Figure;
pub(crate) use layers::Layer;
pub(crate) use noise::{hash_at, share_at};
use palette::{BONE, ColourScheme, FLAGSTONE, MIST, NIGHT, SEAT_COLOURS};
use pixmap::Pixmap;
use sprites::Grid;
use terrain::TerrainArt;

const WHITE_CHESSMEN: ColourScheme = ColourScheme::new(BONE, MIST);
const BLACK_CHESSMEN: ColourScheme = ColourScheme::new(FLAGSTONE, NIGHT);

/// The art is the atlas, and the place of every picture in it.
pub(crate) struct Art {
    pub atlas: Atlas,
    pub terrain: TerrainArt,
    /// The dot, disc, haze, shadow and ring are white, so that they can be tinted.
    pub dot: Sprite,
    pub disc: Sprite,
    pub haze: Sprite,
    pub shadow: Sprite,
    pub ring: Sprite,
    pub table: Sprite,
    /// White's pieces come before Black's, and each set runs from the pawn to the king.
    pub chessmen: [Vec<Sprite>; 2],
    figures: BTreeMap<&'static str, Figure>,
    /// Each piece of scenery has one or more variants.
    scenery: BTreeMap<&'static str, Vec<Sprite>>,
    /// These figures wear a player's colour. The first stands in for any other.
    player_kinds: Vec<&'static str>,
    /// Each seat has a figure for each of those.
    players: Vec<Vec<Figure>>,
}

impl Art {
    pub(crate) fn new() -> Self {
        let grids = sprites::read_grids();
        let mut atlas = Atlas::new();

        let mut figures = BTreeMap::new();
        for (name, frames) in figure_pictures(&grids) {
            figures.insert(name, Figure::new(&mut atlas, &frames));
        }

        let player_kinds = sprites::player_names();
        let mut players = Vec::new();
        for colours in SEAT_COLOURS {
            let frames = player_kinds.iter().map(|&kind| grids[kind].paint(colours));
            let figures = frames.map(|frames| Figure::new(&mut atlas, &frames));
            players.push(figures.collect());
        }

        let props = sprites::read_props().into_iter();
        let props = props.map(|(name, grid)| (name, grid.paint(SEAT_COLOURS[0])));
        let mut scenery = BTreeMap::new();
        for (name, variants) in props.chain(models::read_scenery()) {
            scenery.insert(name, atlas.add_all(&variants));
        }

        let terrain = TerrainArt::new(&mut atlas);
        let dot = atlas.add(&Pixmap::from_fn(1, 1, |_, _| Some(Color32::WHITE)));
        let disc = atlas.add(&Pixmap::ellipse(104, 104));
        let haze = atlas.add(&Pixmap::haze(96));
        let shadow = atlas.add(&Pixmap::ellipse(16, 6));
        let ring = atlas.add(&Pixmap::ring(26, 12, 0.78));
        let table = atlas.add(&table::picture());
        let white_chessmen = atlas.add_all(&grids["chessmen"].paint(WHITE_CHESSMEN));
        let black_chessmen = atlas.add_all(&grids["chessmen"].paint(BLACK_CHESSMEN));

        Self {
            atlas,
            terrain,
            dot,
            disc,
            haze,
            shadow,
            ring,
            table,
            chessmen: [white_chessmen, black_chessmen],
            figures,
            scenery,
            player_kinds,
            players,
        }
    }

    /// Returns the figure of that name, or a placeholder if there is none.
    pub(crate) fn figure(&self, name: &str) -> &Figure {
        self.find(name).unwrap_or_else(|| self.placeholder())
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Figure> {
        self.figures.get(name)
    }

    /// Returns a variant of the scenery of that name. Any number will do.
    pub(crate) fn scenery(&self, name: &str, variant: usize) -> Option<Sprite> {
        let variants = self.scenery.get(name)?;
        Some(variants[variant % variants.len()])
    }

    /// Returns the figure for something that this release has no picture of.
    pub(crate) fn placeholder(&self) -> &Figure {
        &self.figures["unknown"]
    }

    /// Returns the figure for a `kind` of hero, in the colours of `seat`.
    pub(crate) fn player(&self, seat: Seat, kind: Option<&str>) -> &Figure {
        let figures = &self.players[seat.index() % self.players.len()];
        let index = self
            .player_kinds
            .iter()
            .position(|&known| Some(known) == kind);
        &figures[index.unwrap_or(0)]
    }
}

/// Returns each figure's name and frames. Those that wear a player's colour have the first seat's.
fn figure_pictures(
    grids: &BTreeMap<&'static str, Grid>,
) -> impl Iterator<Item = (&'static str, Vec<Pixmap>)> {
    grids
        .iter()
        .map(|(&name, grid)| (name, grid.paint(SEAT_COLOURS[0])))
        .chain(models::read_figures())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::sync::Arc;

    use hordehall_shared::survivor::{Campaign, Match};

    use super::*;

    #[test]
    fn every_hero_enemy_pickup_and_upgrade_has_a_silhouette_of_its_own() {
        let campaign = Arc::new(Campaign::built_in().unwrap());
        let setup = Match::new(campaign, 1).setup();
        let pictures: BTreeMap<_, _> = figure_pictures(&sprites::read_grids()).collect();

        let plain_enemies = setup.enemy_kinds.iter().filter(|kind| !kind.elite);
        let mut labels: Vec<_> = plain_enemies.map(|kind| &kind.label).collect();
        labels.extend(setup.upgrades.iter().map(|upgrade| &upgrade.label));
        labels.extend(&setup.pickup_kinds);
        labels.extend(setup.hero_kinds.iter().map(|hero| &hero.label));
        labels.extend(setup.statuses.iter().map(|status| &status.label));

        let mut silhouettes = BTreeSet::new();
        for label in labels {
            let first_frame = &pictures[label.id.as_str()][0];
            let is_new = silhouettes.insert(first_frame.silhouette(BONE).rgba());
            assert!(is_new, "{} looks like another kind", label.id);
        }

        for hero in &setup.hero_kinds {
            assert!(sprites::player_names().contains(&hero.label.id.as_str()));
        }
    }

    #[test]
    fn every_look_that_the_content_names_is_there() {
        let campaign = Arc::new(Campaign::built_in().unwrap());
        let setup = Match::new(campaign, 1).setup();
        let looks = setup.attacks.iter().map(|attack| &attack.look);

        let mut sprites: Vec<&String> = looks.clone().flat_map(|look| &look.sprite).collect();
        sprites.extend(setup.attacks.iter().map(|attack| &attack.label.id));
        let circles = setup.objectives.iter().filter(|kind| kind.radius.is_some());
        sprites.extend(circles.map(|kind| &kind.label.id));
        let art = Art::new();
        for name in sprites {
            assert!(art.find(name).is_some(), "there is no sprite {name}");
        }

        let mut colours: Vec<&String> = looks.flat_map(|look| &look.colour).collect();
        colours.extend(setup.statuses.iter().map(|status| &status.colour));
        colours.extend(setup.rarities.iter().map(|rarity| &rarity.colour));
        for name in colours {
            let colour = palette::by_name(name);
            assert!(
                colour.is_some_and(|colour| colour != palette::DANGER),
                "{name}"
            );
        }
    }

    #[test]
    fn a_kind_without_art_gets_the_placeholder() {
        let art = Art::new();
        assert_eq!(
            art.figure("dragon").frame(0),
            art.figure("unknown").frame(0)
        );
    }
}
