//! The shapes and names of Tiled's objects.

use std::collections::HashSet;
use std::f64::consts::TAU;

use super::element::{Element, finite};
use super::projection::Projection;
use super::tilesets::Tile;
use crate::LevelError;
use crate::sheet::{Names, Point, Role, Shape, Thing};

const ELLIPSE_CORNERS: usize = 24;

/// The bits of an id that flip its tile across and down.
const FLIPS: [u32; 2] = [1 << 31, 1 << 30];

/// An object, with its template's values where it has none of its own.
#[derive(Clone, Copy)]
pub(super) struct Object<'a> {
    pub(super) own: &'a Element<'a>,
    pub(super) template: Option<&'a Element<'a>>,
}

impl<'a> Object<'a> {
    fn sources(self) -> impl Iterator<Item = &'a Element<'a>> {
        [self.own].into_iter().chain(self.template)
    }

    fn number(self, name: &str) -> Result<Option<f64>, LevelError> {
        self.sources().find(|source| source.get(name).is_some()).unwrap_or(self.own).number(name)
    }

    fn pair(self, [x, y]: [&str; 2]) -> Result<Point, LevelError> {
        Ok([self.number(x)?.unwrap_or(0.0), self.number(y)?.unwrap_or(0.0)])
    }

    pub(super) fn tag(self, thing: Thing, names: &mut Names) {
        let name = self.sources().find_map(|source| source.get("name")).unwrap_or("");
        let class = self.sources().find_map(Element::class).unwrap_or("");
        names.tag(thing, Role::Object, name);
        names.tag(thing, Role::Class, class);
        if !name.is_empty() && !class.is_empty() {
            names.tag_joined(thing, Role::Detail, [class, name], " ");
        }
        let mut seen = HashSet::new();
        let properties = self.sources().flat_map(|source| source.all("property"));
        let properties = properties.filter(|property| seen.insert(property.text("name")));
        tag_properties(properties, thing, if class.is_empty() { name } else { class }, names);
    }

    /// In pixels on the screen. A tile object covers its tile's collision shapes, or else the whole tile.
    pub(super) fn shape(
        self,
        tile: Option<(u32, Tile)>,
        projection: Projection,
    ) -> Result<Shape, LevelError> {
        let shape = match tile {
            Some((id, tile)) => self.under_tile(id, tile, projection)?,
            None => self.outline()?.moved(|point| projection.on_screen(point)),
        };
        self.placed(shape, projection.on_screen(self.pair(["x", "y"])?))
    }

    fn under_tile(self, id: u32, tile: Tile, projection: Projection) -> Result<Shape, LevelError> {
        let given = self.pair(["width", "height"])?;
        let size = [0, 1].map(|axis| if given[axis] > 0.0 { given[axis] } else { tile.size[axis] });
        let anchor =
            tile.anchor.unwrap_or([if projection.is_isometric() { 0.5 } else { 0.0 }, 1.0]);
        let shape = if projection.is_orthogonal() {
            let [low, high] = tile.footprint.unwrap_or([[0.0; 2], [1.0; 2]]);
            let flipped = |at: Point| {
                [0, 1].map(|axis| if id & FLIPS[axis] == 0 { at[axis] } else { 1.0 - at[axis] })
            };
            Shape::rectangle(low, [high[0] - low[0], high[1] - low[1]]).moved(flipped)
        } else {
            // Its picture stands upright, on the tile at its foot.
            Shape::point([0.5, (1.0 - 0.5 * projection.tile[1] / size[1]).max(0.5)])
        };
        Ok(shape.moved(|at| [0, 1].map(|axis| (at[axis] - anchor[axis]) * size[axis])))
    }

    /// About its own position, and not yet turned.
    fn outline(self) -> Result<Shape, LevelError> {
        let mut children = self.sources().flat_map(|source| &source.children);
        if let Some(line) =
            children.find(|child| matches!(child.tag.as_str(), "polygon" | "polyline"))
        {
            let point =
                |text: &str| text.split_once(',').and_then(|(x, y)| Some([finite(x)?, finite(y)?]));
            let points: Option<Vec<Point>> =
                line.text("points").split_whitespace().map(point).collect();
            let points = points.filter(|points| !points.is_empty());
            let points = points.ok_or_else(|| line.bad("points", "pairs such as 0,0 16,8"))?;
            return Ok(Shape { points, is_closed: line.tag == "polygon" });
        }
        let [width, height] = self.pair(["width", "height"])?;
        Ok(if [width, height] == [0.0; 2] {
            Shape::point([0.0; 2])
        } else if self.sources().any(|source| source.is("ellipse")) {
            let corner = |corner: usize| {
                let (sine, cosine) = libm::sincos(TAU * corner as f64 / ELLIPSE_CORNERS as f64);
                [0.5 * width * (1.0 + cosine), 0.5 * height * (1.0 + sine)]
            };
            Shape { points: (0..ELLIPSE_CORNERS).map(corner).collect(), is_closed: true }
        } else {
            Shape::rectangle([0.0; 2], [width, height])
        })
    }

    fn placed(self, shape: Shape, [left, top]: Point) -> Result<Shape, LevelError> {
        let (sine, cosine) = libm::sincos(self.number("rotation")?.unwrap_or(0.0).to_radians());
        Ok(shape.moved(|[x, y]| [left + x * cosine - y * sine, top + x * sine + y * cosine]))
    }
}

/// The box round a tile's collision shapes, in its pixels. A point is a place to hang things, and blocks nothing.
pub(super) fn bounds<'a>(objects: impl Iterator<Item = &'a Element<'a>>) -> Option<[Point; 2]> {
    let shape = |own| {
        let object = Object { own, template: None };
        let shape = object.placed(object.outline().ok()?, object.pair(["x", "y"]).ok()?).ok()?;
        (shape.points.len() > 1).then(|| shape.bounds())
    };
    let corners = Shape { points: objects.filter_map(shape).flatten().collect(), is_closed: false };
    (!corners.points.is_empty()).then(|| corners.bounds())
}

/// A property that is a class has members, which count as properties too.
pub(super) fn tag_properties<'a>(
    properties: impl Iterator<Item = &'a Element<'a>>,
    thing: Thing,
    owner: &str,
    names: &mut Names,
) {
    for property in
        properties.flat_map(|property| [property].into_iter().chain(property.all("property")))
    {
        names.tag_field(thing, owner, property.text("name"), property.text("value"));
    }
}
