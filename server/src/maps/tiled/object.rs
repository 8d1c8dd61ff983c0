//! This module reads one of Tiled's objects, and places it as Tiled shows it.

use std::rc::Rc;

use hordehall_shared::map::TerrainId;
use kurbo::{Affine, Point, Shape as _, Size, Vec2};

use super::cells::{flips_of, without_flips};
use super::node::Node;
use super::outline::{Outline, placing};
use crate::maps::error::MapFileError;
use crate::maps::layer::Layer;
use crate::maps::objects::Object;
use crate::maps::properties::Properties;
use crate::maps::shape::Shape;
use crate::maps::tileset::{TileRef, Tilesets};

/// A design is all that an object may take from a template, which is all but its position.
#[derive(Clone, Default)]
pub(super) struct Design {
    name: String,
    class: String,
    size: Size,
    degrees: f64,
    is_hidden: bool,
    outline: Outline,
    properties: Properties,
    tile: Option<ShownTile>,
}

#[derive(Clone)]
struct ShownTile {
    /// This has the tile's flips in it.
    id: u32,
    tile: TileRef,
}

impl Design {
    pub(super) fn named(name: String) -> Self {
        Self {
            name,
            ..Self::default()
        }
    }

    /// Returns this design with whatever the object says in its place.
    pub(super) fn changed_by(
        &self,
        object: &Node<'_>,
        tilesets: &Tilesets,
    ) -> Result<Self, MapFileError> {
        let mut properties = self.properties.clone();
        properties.0.extend(object.properties()?.0);
        let own_tile = object.optional::<u32>("gid")?.map(|id| ShownTile {
            id,
            tile: tilesets
                .tile(without_flips(id))
                .unwrap_or_else(TileRef::unknown),
        });
        Ok(Self {
            name: object
                .optional("name")?
                .unwrap_or_else(|| self.name.clone()),
            class: object.class()?.unwrap_or_else(|| self.class.clone()),
            size: Size::new(
                object.optional("width")?.unwrap_or(self.size.width),
                object.optional("height")?.unwrap_or(self.size.height),
            ),
            degrees: object.optional("rotation")?.unwrap_or(self.degrees),
            is_hidden: object
                .flag("visible")?
                .map_or(self.is_hidden, |is_visible| !is_visible),
            outline: Outline::of(object)?.unwrap_or_else(|| self.outline.clone()),
            properties,
            tile: own_tile.or_else(|| self.tile.clone()),
        })
    }

    /// Returns `None` for a text, which is only a note.
    pub(super) fn placed(self, position: Vec2, layer: &Rc<Layer>) -> Option<Object> {
        if matches!(self.outline, Outline::Text) {
            return None;
        }
        let place = placing(layer.offset + position, self.degrees);
        let mut object = Object {
            says_solid: self.properties.says_solid(),
            terrain: None,
            centre: place * Point::ZERO,
            shapes: Vec::new(),
            layer: layer.clone(),
            name: self.name,
            class: self.class,
        };

        if let Some(shown) = &self.tile {
            shown.fill_in(&mut object, self.size, place);
            let is_shown = !self.is_hidden && !layer.is_hidden;
            let is_solid = shown.tile.says_solid() || !shown.tile.shapes().is_empty();
            object.says_solid = object.says_solid.or((is_shown && is_solid).then_some(true));
        } else if let Some(shape) = self.outline.shape(self.size) {
            let names = [&object.class, &object.name, &layer.name];
            let named = names.into_iter().find(|name| !name.is_empty());
            let named = named.and_then(|name| TerrainId::named(name).ok());
            object.terrain = self.properties.terrain().or(named);
            object.centre = place * shape.path().bounding_box().center();
            object.shapes.push(shape.moved(place));
        }
        Some(object)
    }
}

impl ShownTile {
    /// Gives an object its tile's class, and its collision shapes or else its whole square.
    fn fill_in(&self, object: &mut Object, mut size: Size, place: Affine) {
        let tileset = &self.tile.tileset;
        let mut tile_size = self.tile.size();
        if size.is_zero_area() {
            size = tile_size;
        }
        if tile_size.is_zero_area() {
            tile_size = Size::new(1.0, 1.0);
        }

        let (flips, flipped_size) = flips_of(self.id, tile_size);
        let to_anchor = Vec2::new(
            tileset.anchor.x * size.width,
            (1.0 - tileset.anchor.y) * size.height,
        );
        let stretched = flips.then_translate(tileset.offset).then_scale_non_uniform(
            size.width / flipped_size.width,
            size.height / flipped_size.height,
        );
        let from_tile = place * stretched.then_translate(-to_anchor);

        let square = [Shape::rectangle(tile_size.to_rect())];
        let shapes = match self.tile.shapes() {
            [] => &square,
            own => own,
        };
        object.shapes = shapes.iter().map(|shape| shape.moved(from_tile)).collect();
        object.centre = from_tile * tile_size.to_rect().center();
        if let Some(info) = self.tile.info().filter(|_| object.class.is_empty()) {
            object.class.clone_from(&info.class);
        }
    }
}
