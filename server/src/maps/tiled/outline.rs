//! An outline is the form of one of Tiled's objects, before it is placed.

use kurbo::{Affine, Circle, Point, Rect, RoundedRect, Size, Vec2};

use super::node::{List, Node};
use crate::maps::error::MapFileError;
use crate::maps::shape::Shape;

#[derive(Clone, Default)]
pub(super) enum Outline {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Text,
    /// A polygon or a line has points of its own, which the object's size does not change.
    Drawn(Shape),
}

impl Outline {
    /// Returns `None` if the object does not say, as a rectangle and a template's copy do not.
    pub(super) fn of(object: &Node<'_>) -> Result<Option<Self>, MapFileError> {
        for (name, is_filled) in [("polygon", true), ("polyline", false)] {
            let points = read_points(object, name)?;
            if !points.is_empty() {
                return Ok(Some(Self::Drawn(Shape { points, is_filled })));
            }
        }
        for (name, outline) in [
            ("ellipse", Self::Ellipse),
            ("capsule", Self::Capsule),
            ("point", Self::Point),
            ("text", Self::Text),
        ] {
            if object.child(name)?.is_some() || object.flag(name)? == Some(true) {
                return Ok(Some(outline));
            }
        }
        Ok(None)
    }

    /// Returns the shape from the object's own origin, or `None` if it covers nothing.
    pub(super) fn shape(&self, size: Size) -> Option<Shape> {
        let frame = size.to_rect();
        match self {
            Self::Drawn(shape) => Some(shape.clone()),
            Self::Point | Self::Text => None,
            _ if size == Size::ZERO => None,
            Self::Rectangle => Some(Shape::rectangle(frame)),
            Self::Ellipse => Some(Shape::fitted(&Circle::new((0.5, 0.5), 0.5), frame)),
            Self::Capsule => {
                // It is drawn within the unit square, and then enlarged by the same both ways.
                let side = size.max_side();
                let small = (size / side).to_rect();
                let capsule = RoundedRect::from_rect(small, small.size().min_side() / 2.0);
                small
                    .is_finite()
                    .then(|| Shape::fitted(&capsule, Rect::new(0.0, 0.0, side, side)))
            }
        }
    }
}

/// Returns what takes an object's own points to its layer's. It turns clockwise round its position.
pub(super) fn placing(position: Vec2, degrees: f64) -> Affine {
    // A quarter turn must be exact, or an edge on a tile's middle would fall to either side of it.
    let exact = |value: f64| (value * 1e12).round() / 1e12;
    let (sine, cosine) = degrees.to_radians().sin_cos();
    let turn = Affine::new([cosine, sine, -sine, cosine, 0.0, 0.0].map(exact));
    turn.then_translate(position)
}

fn read_points(object: &Node<'_>, name: &'static str) -> Result<Vec<Point>, MapFileError> {
    if let Node::Json(_) = object {
        let points = object.list(List::of(&[], name))?;
        return points
            .iter()
            .map(|point| Ok(point.pair("x", "y")?.to_point()))
            .collect();
    }

    let Some(element) = object.child(name)? else {
        return Ok(Vec::new());
    };
    let parse = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Point::new(x.parse().ok()?, y.parse().ok()?))
    };
    let text: String = element.or_default("points")?;
    let points: Option<Vec<Point>> = text.split_whitespace().map(parse).collect();
    points.ok_or_else(|| element.error("`points` are pairs of numbers, such as `0,0 32,16`"))
}
