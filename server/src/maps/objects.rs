//! This module finds the spawn point among the objects that were placed on a map, and paints those
//! that are walls or terrain.

use std::rc::Rc;

use hordehall_shared::map::{TerrainId, Tile};
use kurbo::{Affine, Point, Shape as _};

use super::layer::Layer;
use super::painter::Painter;
use super::remarks::{LeftOut, quoted};
use super::shape::{Shape, TooMuchWork};
use super::vocabulary::{Words, spawn_rank};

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

    /// An object with no name goes by its layer's, though any named one comes first.
    fn spawn_rank(&self) -> Option<(bool, usize)> {
        let label = self.label();
        let is_unnamed = label.is_empty();
        let rank = spawn_rank(if is_unnamed { &self.layer.name } else { &label })?;
        Some((is_unnamed, rank))
    }

    fn is_wall(&self) -> bool {
        let words = Words::of(&self.label());
        let by_layer = self.layer.holds_walls() && !words.is_passable();
        self.says_solid.or(words.says_solid()).unwrap_or(by_layer)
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
    let spawn = candidates.min_by_key(|&(rank, _)| rank);
    let spawn = spawn.map(|(_, object)| to_tiles * object.centre);
    painter.sketch.spawn = spawn.map(|point| Tile {
        x: point.x.floor() as i32,
        y: point.y.floor() as i32,
    });

    for object in objects
        .iter()
        .filter(|object| object.spawn_rank().is_none())
    {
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
