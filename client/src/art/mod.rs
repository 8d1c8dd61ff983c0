//! All the game's pictures. They are made at start-up, from text grids, shapes and noise, into one atlas.

mod atlas;
mod bosses;
mod layers;
pub(crate) mod palette;
mod pixmap;
mod sprites;
mod table;
mod terrain;

use std::collections::BTreeMap;

use egui::Color32;
use hordehall_shared::games::Seat;

use crate::picture::Sprite;
pub(crate) use atlas::Atlas;
pub(crate) use layers::Layer;
use pixmap::Pixmap;
pub(crate) use pixmap::scatter;
pub(crate) use terrain::TerrainArt;

/// The figures that wear a player's colour. The first stands in for any other.
const PLAYERS: [&str; 5] = ["wizard", "knight", "ranger", "cleric", "bot"];

/// Something that is drawn as a figure: its frames, and each as a white silhouette for a hit.
#[derive(Clone)]
pub(crate) struct Figure {
    frames: Vec<Sprite>,
    flashes: Vec<Sprite>,
    gilded: Vec<Sprite>,
    /// The colour that it has most of, for the burst when it dies.
    pub colour: Color32,
}

impl Figure {
    fn new(atlas: &mut Atlas, frames: &[Pixmap]) -> Self {
        Self {
            frames: frames.iter().map(|frame| atlas.add(frame)).collect(),
            flashes: frames
                .iter()
                .map(|frame| atlas.add(&frame.silhouette(palette::BONE)))
                .collect(),
            gilded: frames
                .iter()
                .map(|frame| atlas.add(&frame.edged(palette::GOLD)))
                .collect(),
            colour: frames[0].main_colour(),
        }
    }

    /// Any number will do: the frames repeat.
    pub(crate) fn frame(&self, number: usize) -> Sprite {
        self.frames[number % self.frames.len()]
    }

    /// With a line of gold round it, for an elite.
    pub(crate) fn gilded(&self, number: usize) -> Sprite {
        self.gilded[number % self.gilded.len()]
    }

    pub(crate) fn flash(&self, number: usize) -> Sprite {
        self.flashes[number % self.flashes.len()]
    }
}

pub(crate) struct Art {
    pub atlas: Atlas,
    pub terrain: TerrainArt,
    /// White shapes, to be tinted.
    pub dot: Sprite,
    pub disc: Sprite,
    pub shadow: Sprite,
    pub ring: Sprite,
    pub table: Sprite,
    /// White's and Black's, each from the pawn to the king.
    pub chessmen: [Vec<Sprite>; 2],
    figures: BTreeMap<&'static str, Figure>,
    /// By seat.
    players: Vec<[Figure; PLAYERS.len()]>,
}

impl Art {
    pub(crate) fn new() -> Self {
        let mut atlas = Atlas::new();
        let sheet = sprites::read();
        let figures = pictures()
            .map(|(name, frames)| (name, Figure::new(&mut atlas, &frames)))
            .collect();
        let seats = Seat::all().take(palette::PLAYERS.len());
        let players = seats
            .map(|seat| PLAYERS.map(|name| Figure::new(&mut atlas, &sheet[name].paint(seat))))
            .collect();
        Self {
            terrain: TerrainArt::new(&mut atlas),
            dot: atlas.add(&Pixmap::from_fn(1, 1, |_, _| Some(Color32::WHITE))),
            disc: atlas.add(&Pixmap::ellipse(104, 104, 0.0)),
            shadow: atlas.add(&Pixmap::ellipse(16, 6, 0.0)),
            ring: atlas.add(&Pixmap::ellipse(26, 12, 0.78)),
            table: atlas.add(&table::picture()),
            chessmen: [
                [palette::BONE, palette::MIST],
                [palette::FLAGSTONE, palette::NIGHT],
            ]
            .map(|livery| {
                sheet["chessmen"]
                    .paint_in(livery)
                    .iter()
                    .map(|man| atlas.add(man))
                    .collect()
            }),
            figures,
            players,
            atlas,
        }
    }

    /// The figure of that name, or a stand-in.
    pub(crate) fn figure(&self, name: &str) -> &Figure {
        self.figures
            .get(name)
            .unwrap_or_else(|| &self.figures["unknown"])
    }

    pub(crate) fn player(&self, seat: Seat, kind: &str) -> &Figure {
        let kind = PLAYERS.iter().position(|&each| each == kind).unwrap_or(0);
        &self.players[seat.index() % self.players.len()][kind]
    }
}

fn pictures() -> impl Iterator<Item = (&'static str, Vec<Pixmap>)> {
    sprites::read()
        .into_iter()
        .map(|(name, grid)| (name, grid.paint(Seat(0))))
        .chain(bosses::all())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::sync::Arc;

    use hordehall_shared::survivor::{Campaign, Match};

    use super::*;

    #[test]
    fn every_hero_enemy_pickup_and_upgrade_has_a_silhouette_of_its_own() {
        let setup = Match::new(Arc::new(Campaign::built_in().unwrap()), 1).setup();
        let pictures = pictures().collect::<BTreeMap<_, _>>();
        let mut silhouettes = BTreeSet::new();
        let enemies = setup
            .enemy_kinds
            .iter()
            .filter(|kind| !kind.elite)
            .map(|kind| &kind.label);
        let upgrades = setup.upgrades.iter().map(|upgrade| &upgrade.label);
        for kind in enemies
            .chain(upgrades)
            .chain(&setup.pickup_kinds)
            .chain(&setup.hero_kinds)
        {
            let shape = pictures[kind.id.as_str()][0].silhouette(palette::BONE);
            assert!(
                silhouettes.insert(shape.rgba()),
                "{} looks like another kind",
                kind.id
            );
        }
        assert!(
            setup
                .hero_kinds
                .iter()
                .all(|kind| PLAYERS.contains(&kind.id.as_str()))
        );
    }

    #[test]
    fn a_kind_without_art_gets_the_stand_in() {
        let art = Art::new();
        assert_eq!(
            art.figure("dragon").frame(0),
            art.figure("unknown").frame(0)
        );
    }
}
