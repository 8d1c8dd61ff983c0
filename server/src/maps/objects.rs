//! This module finds the spawn point among the objects that were placed on a map, and paints those
//! that are walls or terrain.

use std::ptr;
use std::rc::Rc;

use hordehall_shared::map::{TerrainId, Tile};
use kurbo::{Affine, Point, Shape as _};

use super::layer::Layer;
use super::painter::Painter;
use super::remarks::{LeftOut, quoted};
use super::shape::{Shape, TooMuchWork};
use super::spawn_names::Sureness;
use super::vocabulary::Words;

/// A wall that covers this share of the map, with the spawn point in it, is a fence round it.
const FENCE_SHARE: f64 = 0.5;

/// An object's centre and shapes are in pixels.
pub(super) struct Object {
    pub name: String,
    pub class: String,
    pub layer: Rc<Layer>,
    /// This is what its properties or its tile say, if anything.
    pub says_solid: Option<bool>,
    pub terrain: Option<TerrainId>,
    pub centre: Point,
    /// A point has none.
    pub shapes: Vec<Shape>,
}

impl Object {
    fn label(&self) -> String {
        format!("{} {}", self.name, self.class).trim().into()
    }

    /// An object with no name goes by its layer's, and comes after a named one that is as sure.
    fn spawn_rank(&self) -> Option<(Sureness, bool)> {
        let is_unnamed = self.label().is_empty();
        let name = if is_unnamed {
            &self.layer.name
        } else {
            &self.name
        };
        let sureness = Sureness::of(name, &self.class, &self.layer.name)?;
        // A solid `player_house` is a wall.
        let is_wall = self.is_wall() && !self.shapes.is_empty();
        (sureness.is_plain() || !is_wall).then_some((sureness, is_unnamed))
    }

    fn is_plainly_a_spawn_point(&self) -> bool {
        self.spawn_rank()
            .is_some_and(|(sureness, _)| sureness.is_plain())
    }

    fn is_wall(&self) -> bool {
        let words = Words::of(&self.label());
        let by_layer = self.layer.holds_walls() && !words.is_passable() && !words.denies_solid();
        let by_names = by_layer || words.says_solid() == Some(true);
        self.says_solid.unwrap_or(by_names)
    }
}

/// Takes what turns the objects' pixels into the map's tiles.
pub(super) fn paint_objects(
    objects: &[Object],
    to_tiles: Affine,
    painter: &mut Painter<'_>,
) -> Result<(), TooMuchWork> {
    let candidates = objects
        .iter()
        .filter_map(|object| Some((object.spawn_rank()?, object)));
    let chosen = candidates
        .min_by_key(|&(rank, _)| rank)
        .map(|(_, object)| object);
    if let Some(object) = chosen.filter(|object| !object.is_plainly_a_spawn_point()) {
        let name = describe(object);
        let warning = format!("heroes start at {name}, as no object is named just \"spawn\"");
        painter.remarks.warn(warning);
    }
    let spawn = chosen.map(|object| to_tiles * object.centre);
    painter.sketch.spawn = spawn.map(|point| Tile {
        x: point.x.floor() as i32,
        y: point.y.floor() as i32,
    });

    // A map for several players has a spawn point for each.
    let is_spawn_point = |object: &Object| {
        object.is_plainly_a_spawn_point() || chosen.is_some_and(|chosen| ptr::eq(chosen, object))
    };
    for object in objects.iter().filter(|object| !is_spawn_point(object)) {
        let is_wall = object.is_wall();
        let terrain = object
            .terrain
            .filter(|_| is_wall || !object.layer.is_hidden);
        if object.shapes.is_empty() || (!is_wall && terrain.is_none()) {
            painter
                .remarks
                .leave_out_as(LeftOut::Object, describe(object));
        }
        for shape in &object.shapes {
            let shape = shape.moved(to_tiles);
            if is_wall {
                paint_wall(&shape, object, spawn, painter)?;
            }
            if let Some(terrain) = terrain.filter(|&terrain| !is_wall || terrain != TerrainId::WALL)
            {
                painter.fill_shape(&shape, terrain)?;
            }
        }
    }
    Ok(())
}

fn paint_wall(
    shape: &Shape,
    object: &Object,
    spawn: Option<Point>,
    painter: &mut Painter<'_>,
) -> Result<(), TooMuchWork> {
    let width = painter.sketch.width() as f64;
    let height = painter.sketch.height() as f64;
    let path = shape.path();
    let is_fence = shape.is_filled
        && path.area().abs() > FENCE_SHARE * width * height
        && path.contains(spawn.unwrap_or(Point::new(width / 2.0, height / 2.0)));
    if !is_fence {
        return painter.block_shape(shape);
    }

    let name = describe(object);
    let warning = format!("{name} lies round most of the map, so only its outline is a wall");
    painter.remarks.warn(warning);
    painter.block_shape(&shape.outline())
}

fn describe(object: &Object) -> String {
    match object.label().as_str() {
        "" => format!("one with no name in {}", quoted(&object.layer.name)),
        label => quoted(label),
    }
}
