//! This module paints a level of an LDtk project as terrain with a spawn point.
//!
//! Where a level has an IntGrid, that says what is where, and its tiles only dress it.

use std::collections::HashMap;
use std::rc::Rc;

use hordehall_shared::map::TerrainId;
use kurbo::{Affine, Point, Rect, Size, Vec2};
use ldtk_rust::{EntityInstance, LayerInstance};

use super::project::{Level, Project, properties_of};
use super::tilesets::Numbering;
use crate::maps::document::{Document, Fetch};
use crate::maps::error::MapFileError;
use crate::maps::layer::Layer;
use crate::maps::legend::{Legend, Meaning};
use crate::maps::objects::{Object, paint_objects};
use crate::maps::painter::{MAX_CELLS, Painter};
use crate::maps::properties::Properties;
use crate::maps::remarks::{LeftOut, Remarks, quoted};
use crate::maps::shape::{Shape, TooMuchWork};

/// A level with no layers has tiles of this many pixels a side, as a new project does.
const DEFAULT_TILE_PIXELS: i64 = 16;

pub(in crate::maps) fn read<'a>(
    document: Document<'_>,
    legend: &'a Legend,
    fetch: Fetch<'a>,
) -> Result<Painter<'a>, MapFileError> {
    let project = Project::parse(document)?;
    let mut remarks = Remarks::default();
    let level = project.level(legend.level.as_deref(), document, fetch, &mut remarks)?;

    let tile_pixels = tile_pixels(&level);
    let size = [level.px_wid, level.px_hei]
        .map(|pixels| (i64::from(pixels) + tile_pixels - 1) / tile_pixels);
    let mut painter =
        Painter::blank(size, legend, fetch).map_err(|cause| document.unplayable(cause))?;
    if level.layer_instances.len() as i64 * size[0] * size[1] > MAX_CELLS {
        return Err(document.unplayable("there are too many layers; merge some"));
    }

    let grid = LevelGrid {
        numbering: Numbering::new(&project.defs, document),
        tile_pixels,
        has_int_grid: level.layer_instances.iter().any(has_values),
    };
    let side = tile_pixels as f64;
    painter.remarks = remarks;
    painter
        .brushes
        .use_tilesets(grid.numbering.tilesets.clone(), Size::new(side, side));
    painter.take_settings(&properties_of(&level.field_instances));

    let mut objects = Vec::new();
    for instance in level.layer_instances.iter().rev() {
        let layer = Rc::new(settings_of(instance));
        grid.paint_layer(instance, &layer, &mut painter);
        objects.extend(
            instance
                .entity_instances
                .iter()
                .map(|entity| object_of(entity, &layer)),
        );
    }
    paint_objects(&objects, Affine::scale(side.recip()), &mut painter)
        .map_err(|TooMuchWork| document.too_many_shapes())?;
    Ok(painter)
}

fn has_values(layer: &LayerInstance) -> bool {
    layer.int_grid_csv.iter().any(|&value| value != 0)
}

/// Returns the side of the finest IntGrid's cells, or without one that of any layer's.
fn tile_pixels(level: &Level) -> i64 {
    let layers = level.layer_instances.iter();
    let best = layers.min_by_key(|layer| (!has_values(layer), layer.grid_size));
    best.map_or(DEFAULT_TILE_PIXELS, |layer| layer.grid_size)
        .clamp(1, u32::MAX.into())
}

fn settings_of(instance: &LayerInstance) -> Layer {
    let mut layer = Layer::new(&instance.identifier, "", &Properties::default());
    layer.is_hidden = !instance.visible;
    layer.offset = Vec2::new(
        instance.px_total_offset_x as f64,
        instance.px_total_offset_y as f64,
    );
    layer
}

fn point_of(pair: &[i64]) -> Point {
    match *pair {
        [x, y] => Point::new(x as f64, y as f64),
        _ => Point::ZERO,
    }
}

/// An entity's position is that of its pivot, which lies at these shares of its size.
fn object_of(entity: &EntityInstance, layer: &Rc<Layer>) -> Object {
    let size = Size::new(entity.width as f64, entity.height as f64);
    let to_pivot = match entity.pivot[..] {
        [across, down] => Vec2::new(across * size.width, down * size.height),
        _ => Vec2::ZERO,
    };
    let frame = Rect::from_origin_size(point_of(&entity.px) + layer.offset - to_pivot, size);
    let properties = properties_of(&entity.field_instances);
    Object {
        name: entity.identifier.clone(),
        class: String::new(),
        layer: layer.clone(),
        says_solid: properties.says_solid(),
        terrain: properties
            .terrain()
            .or(TerrainId::named(&entity.identifier).ok()),
        centre: frame.center(),
        shapes: vec![Shape::rectangle(frame)],
    }
}

struct LevelGrid {
    numbering: Numbering,
    tile_pixels: i64,
    has_int_grid: bool,
}

impl LevelGrid {
    fn paint_layer(&self, instance: &LayerInstance, layer: &Layer, painter: &mut Painter<'_>) {
        painter
            .remarks
            .warn_if_walls_are_only_mentioned(&layer.name);
        if has_values(instance) {
            // People hide an IntGrid to see the tiles that it makes.
            self.paint_values(instance, layer, painter);
            return;
        }

        let is_drawn = !instance.grid_tiles.is_empty();
        let counts_whole = !self.has_int_grid && !layer.is_hidden;
        if is_drawn && !counts_whole && !layer.holds_walls() {
            if self.has_int_grid {
                painter.remarks.leave_out(LeftOut::DrawnLayer, &layer.name);
            } else {
                painter.remarks.warn_of_hidden_layer(&layer.name);
            }
        }

        let Some(tileset) = instance.tileset_def_uid else {
            return;
        };
        // The tiles that rules have placed follow an IntGrid, and add nothing to it.
        for tile in &instance.grid_tiles {
            let Some(id) = self.numbering.id(tileset, tile.t) else {
                continue;
            };
            let corner = point_of(&tile.px) + layer.offset;
            for (x, y) in self.tiles_under(corner, instance.grid_size) {
                if counts_whole && !layer.holds_walls() {
                    painter.paint(x, y, id, layer);
                } else if layer.holds_walls() || painter.brush(id, layer).is_solid {
                    painter.paint_wall(x, y, id, layer);
                }
            }
        }
    }

    /// Returns the tiles of our map that a layer's cell begins in. Its grid may be up to four times as coarse.
    fn tiles_under(&self, corner: Point, side: i64) -> impl Iterator<Item = (i64, i64)> + use<> {
        let count = (side / self.tile_pixels).clamp(1, 4);
        let [left, top] =
            [corner.x, corner.y].map(|at| i64::from((at / self.tile_pixels as f64).round() as i32));
        (top..top + count).flat_map(move |y| (left..left + count).map(move |x| (x, y)))
    }

    /// In a collision layer, a value is a wall unless its name or the legend says otherwise.
    fn is_wall(&self, id: u32, layer: &Layer, painter: &mut Painter<'_>) -> bool {
        if !layer.holds_walls() || painter.is_in_legend(id) {
            return false;
        }
        if !self.numbering.speaks_for_itself(id) {
            return true;
        }
        let brush = painter.brush(id, layer);
        if let Some(Meaning::Terrain(terrain)) = brush.meaning
            && !terrain.stops_heroes()
            && !brush.is_solid
        {
            let name = quoted(&layer.name);
            let terrain = terrain.name();
            painter.remarks.warn(format!(
                "heroes can walk on the {terrain} in {name}; to stop them, put `wall = {id}` in a legend"
            ));
        }
        false
    }

    /// Gives each tile of our map the value that lies at its middle.
    fn paint_values(&self, instance: &LayerInstance, layer: &Layer, painter: &mut Painter<'_>) {
        let cell = |tile: i64, offset: f64| {
            let pixel = (tile as f64 + 0.5) * self.tile_pixels as f64 - offset;
            i64::from((pixel / instance.grid_size as f64).floor() as i32)
        };
        let mut is_wall_by_id = HashMap::new();
        for y in 0..painter.sketch.height() {
            for x in 0..painter.sketch.width() {
                let value = value_at(instance, cell(x, layer.offset.x), cell(y, layer.offset.y));
                let Some(id) =
                    value.and_then(|value| self.numbering.id(instance.layer_def_uid, value))
                else {
                    continue;
                };
                let is_wall = is_wall_by_id
                    .entry(id)
                    .or_insert_with(|| self.is_wall(id, layer, painter));
                if *is_wall {
                    painter.paint_wall(x, y, id, layer);
                } else {
                    painter.paint(x, y, id, layer);
                }
            }
        }
    }
}

/// Returns `None` for an empty cell, and beyond the layer.
fn value_at(layer: &LayerInstance, column: i64, row: i64) -> Option<i64> {
    if !(0..layer.c_wid).contains(&column) {
        return None;
    }
    let index = usize::try_from(row.checked_mul(layer.c_wid)?.checked_add(column)?).ok()?;
    layer
        .int_grid_csv
        .get(index)
        .copied()
        .filter(|&value| value != 0)
}
