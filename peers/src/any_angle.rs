//! The `polyanya` crate, on the polygons of one of our meshes.
//!
//! It is flat, but joins polygons by their shared vertices, so storeys may overlap in one layer as long as
//! each end of a path names its polygon.

use std::collections::HashMap;

use enfilade_mesh::{NavMesh, PolygonId, Spot};
use enfilade_nav::Vec3;
use glam::Vec2;
use polyanya::{Coords, Mesh, Polygon, Vertex};

/// Polyanya's mark for a wall among a vertex's polygons, and ours for a corner with no vertex yet.
const NONE: u32 = u32::MAX;

/// A polygon's corners, anticlockwise, each with the polygon beyond the edge to the next.
type Outline = Vec<(Vec2, Option<usize>)>;

/// A baked polyanya mesh.
pub struct Polyanya {
    mesh: Mesh,
    numbers: HashMap<PolygonId, usize>,
}

impl Polyanya {
    /// Copies every polygon, and marks the dead ends, which its search skips.
    pub fn new(ours: &NavMesh) -> Self {
        let numbers: HashMap<_, _> = ours.polygons().zip(0..).collect();
        let corner = |(point, beyond): (_, Option<_>)| (flat(point), beyond.map(|id| numbers[&id]));
        let outlines: Vec<Outline> =
            ours.polygons().map(|polygon| ours.outline(polygon).map(corner).collect()).collect();
        let polygon = |outline: &Outline| {
            let neighbours = outline.iter().filter(|corner| corner.1.is_some()).count();
            Polygon::new(vec![NONE; outline.len()], neighbours <= 1)
        };
        let mut polygons: Vec<_> = outlines.iter().map(polygon).collect();
        let mut vertices = Vec::new();
        // A fan that has walls must be begun at one, so those go first.
        for at_walls in [true, false] {
            for (number, outline) in outlines.iter().enumerate() {
                for (corner, &(point, beyond)) in outline.iter().enumerate() {
                    if polygons[number].vertices[corner] == NONE && beyond.is_none() == at_walls {
                        let vertex = vertices.len() as u32;
                        let fan = join_fan(&outlines, &mut polygons, (number, corner), vertex);
                        vertices.push(Vertex::new(point, fan));
                    }
                }
            }
        }
        Self { mesh: Mesh::new(vertices, polygons).expect("a mesh with polygons"), numbers }
    }

    /// The spot on its own storey, or `None` if polyanya does not find it in that polygon.
    pub fn locate(&self, spot: Spot) -> Option<Coords> {
        let number = self.numbers[&spot.polygon()];
        let found = self.mesh.get_closest_points(flat(spot.position()));
        found.into_iter().find(|coords| coords.polygon() as usize == number)
    }

    /// The length of its path, as seen from above.
    pub fn length(&self, from: Coords, to: Coords) -> Option<f64> {
        self.mesh.path(from, to).map(|path| path.length.into())
    }
}

/// Gives `vertex` to every corner round one point, anticlockwise, and returns their polygons.
fn join_fan(
    outlines: &[Outline],
    polygons: &mut [Polygon],
    (mut number, mut corner): (usize, usize),
    vertex: u32,
) -> Vec<u32> {
    let (point, mut fan) = (outlines[number][corner].0, Vec::new());
    while polygons[number].vertices[corner] == NONE {
        polygons[number].vertices[corner] = vertex;
        fan.push(number as u32);
        let sides = outlines[number].len();
        let Some(next) = outlines[number][(corner + sides - 1) % sides].1 else {
            fan.push(NONE);
            break;
        };
        let gap = |&corner: &usize| outlines[next][corner].0.distance(point);
        let back = (0..outlines[next].len()).filter(|&at| outlines[next][at].1 == Some(number));
        corner = back.min_by(|a, b| gap(a).total_cmp(&gap(b))).expect("an edge has two sides");
        number = next;
    }
    fan
}

/// With z turned over, anticlockwise from above stays anticlockwise.
fn flat(point: Vec3) -> Vec2 {
    Vec2::new(point.x, -point.z)
}
