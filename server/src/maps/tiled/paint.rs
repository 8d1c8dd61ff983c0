//! This module checks a Tiled map's contents, and paints them as terrain with a spawn point.

use hordehall_shared::map::MAX_SIDE;
use kurbo::{Affine, Vec2};

use super::cells::{flips_of, without_flips};
use super::contents::{Contents, Corner, Patch, Size, TileLayer};
use crate::maps::document::{Document, Fetch};
use crate::maps::error::MapFileError;
use crate::maps::legend::Legend;
use crate::maps::objects::paint_objects;
use crate::maps::painter::{MAX_CELLS, Painter};
use crate::maps::remarks::quoted;
use crate::maps::shape::TooMuchWork;

/// This is the area of Tiled's grid that becomes our map.
#[derive(Clone, Copy)]
struct Bounds {
    origin: Corner,
    size: Size,
}

impl Contents<'_> {
    pub(super) fn paint<'a>(
        mut self,
        document: Document<'_>,
        legend: &'a Legend,
        fetch: Fetch<'a>,
    ) -> Result<Painter<'a>, MapFileError> {
        // This check comes before anything is unpacked.
        self.check_patch_sizes(document)?;
        let bounds = self.bounds();
        let Bounds { origin, size } = bounds;
        let mut painter = Painter::blank([size.width, size.height], legend, fetch)
            .map_err(|cause| document.error_at(self.header, cause))?;
        painter.remarks = std::mem::take(&mut self.remarks);
        painter
            .brushes
            .use_tilesets(self.tilesets.clone(), self.tile_size);
        painter.take_settings(&self.properties);

        for layer in &self.tile_layers {
            let layer = PlacedLayer {
                contents: &self,
                layer,
                bounds,
                document,
            };
            layer.paint(&mut painter)?;
        }

        let from_origin = Vec2::new(-origin.x as f64, -origin.y as f64);
        paint_objects(
            &self.objects,
            self.to_tiles().then_translate(from_origin),
            &mut painter,
        )
        .map_err(|TooMuchWork| document.too_many_shapes())?;
        Ok(painter)
    }

    /// Returns what turns pixels into tiles.
    fn to_tiles(&self) -> Affine {
        Affine::scale_non_uniform(self.tile_size.width.recip(), self.tile_size.height.recip())
    }

    fn patches(&self) -> impl Iterator<Item = &Patch<'_>> {
        self.tile_layers.iter().flat_map(|layer| &layer.patches)
    }

    fn check_patch_sizes(&self, document: Document<'_>) -> Result<(), MapFileError> {
        let allowed_sides = 0..=i64::from(MAX_SIDE);
        let mut cells = 0;
        for patch in self.patches() {
            let Size { width, height } = patch.size;
            if !allowed_sides.contains(&width) || !allowed_sides.contains(&height) {
                let cause = format!(
                    "this is {width} by {height} tiles, but a map is at most {MAX_SIDE} tiles \
                     wide and high"
                );
                return Err(document.error_at(patch.source, cause));
            }

            cells += width * height;
            if cells > MAX_CELLS {
                let cause = "there are too many layers; merge some";
                return Err(document.error_at(patch.source, cause));
            }
        }
        Ok(())
    }

    /// Returns the map's own size, or for an infinite map the smallest area that holds every patch.
    fn bounds(&self) -> Bounds {
        if !self.is_infinite {
            return Bounds {
                origin: Corner::default(),
                size: self.size,
            };
        }

        let left = self.patches().map(|patch| patch.corner.x).min();
        let top = self.patches().map(|patch| patch.corner.y).min();
        let right = self
            .patches()
            .map(|patch| patch.corner.x + patch.size.width)
            .max();
        let bottom = self
            .patches()
            .map(|patch| patch.corner.y + patch.size.height)
            .max();
        let origin = Corner {
            x: left.unwrap_or(0),
            y: top.unwrap_or(0),
        };
        let size = Size {
            width: right.unwrap_or(0) - origin.x,
            height: bottom.unwrap_or(0) - origin.y,
        };
        Bounds { origin, size }
    }
}

/// This is a layer of tiles with all that is needed to paint it.
struct PlacedLayer<'a> {
    contents: &'a Contents<'a>,
    layer: &'a TileLayer<'a>,
    bounds: Bounds,
    document: Document<'a>,
}

impl PlacedLayer<'_> {
    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), MapFileError> {
        let settings = &self.layer.settings;
        let name = quoted(&settings.name);
        if settings.holds_walls() && self.is_full(painter)? {
            painter.remarks.warn(format!(
                "the layer {name} has a tile everywhere, so its name makes no walls; put the id \
                 of its open tile in a legend, as in `ignore = 1`"
            ));
        } else if settings.holds_walls() {
            self.visit(|x, y, id| painter.paint_wall(x, y, without_flips(id), settings))?;
            return self.block_under_large_tiles(painter);
        } else {
            painter
                .remarks
                .warn_if_walls_are_only_mentioned(&settings.name);
        }

        if settings.is_hidden {
            painter.remarks.warn_of_hidden_layer(&settings.name);
            return self.visit(|x, y, id| {
                let id = without_flips(id);
                if painter.brush(id, settings).is_solid {
                    painter.paint_wall(x, y, id, settings);
                }
            });
        }
        self.visit(|x, y, id| painter.paint(x, y, without_flips(id), settings))?;
        self.block_under_large_tiles(painter)
    }

    /// Some games fill a collision layer with one tile for walls and another for open ground.
    fn is_full(&self, painter: &mut Painter<'_>) -> Result<bool, MapFileError> {
        let mut tiles = 0;
        self.visit(|_, _, id| tiles += i64::from(!painter.ignores(without_flips(id))))?;
        Ok(tiles >= self.bounds.size.width * self.bounds.size.height)
    }

    /// A tile such as a tree reaches up and right from its own square, and blocks by its shapes.
    fn block_under_large_tiles(&self, painter: &mut Painter<'_>) -> Result<(), MapFileError> {
        let Contents {
            tilesets,
            tile_size,
            ..
        } = self.contents;
        if !tilesets.have_shapes() {
            return Ok(());
        }
        let mut outcome = Ok(());
        self.visit(|x, y, id| {
            let Some(tile) = tilesets.tile(without_flips(id)) else {
                return;
            };
            if outcome.is_err()
                || !tile.is_larger_than(*tile_size)
                || painter.ignores(without_flips(id))
            {
                return;
            }
            let (flips, size) = flips_of(id, tile.size());
            let from_bottom_left = tile.tileset.offset - Vec2::new(0.0, size.height);
            let in_tiles = self.contents.to_tiles() * flips.then_translate(from_bottom_left);
            let place = in_tiles.then_translate(Vec2::new(x as f64, y as f64 + 1.0));
            for shape in tile.shapes() {
                outcome = outcome.and_then(|()| painter.block_shape(&shape.moved(place)));
            }
        })?;
        outcome.map_err(|TooMuchWork| self.document.too_many_shapes())
    }

    /// Tells `paint` the place on our map and the id, with its flips, of each tile.
    fn visit(&self, mut paint: impl FnMut(i64, i64, u32)) -> Result<(), MapFileError> {
        for patch in &self.layer.patches {
            let left = patch.corner.x - self.bounds.origin.x;
            let top = patch.corner.y - self.bounds.origin.y;
            let Size { width, height } = patch.size;
            let paint = |index: i64, id: u32| paint(left + index % width, top + index / width, id);
            patch
                .cells
                .visit(self.document, patch.source, width * height, paint)?;
        }
        Ok(())
    }
}
