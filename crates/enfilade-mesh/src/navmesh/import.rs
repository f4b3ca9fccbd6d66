//! Taking polygons that an engine has already baked.

use enfilade_nav::Vec3;

use super::locate::BUCKET;
use super::{Face, NavMesh, Relief};
use crate::bake::MOST_SQUARE_METRES;
use crate::flat::{self, Point};
use crate::{AgentSize, Area, BakeError, BakeSettings, Geometry, GeometryError, geometry};

impl NavMesh {
    /// Uses an engine's baked mesh as it is: convex `polygons` of either winding, for a body of the size `agent`.
    ///
    /// Polygons are joined wherever their sides run within 5 mm of each other and within a step in height, so
    /// repeated vertices and tile seams need no welding. `areas` has one for each polygon, or is empty.
    pub fn from_polygons(
        vertices: &[Vec3],
        polygons: &[impl AsRef<[u32]>],
        areas: &[Area],
        agent: AgentSize,
    ) -> Result<Self, BakeError> {
        let settings = BakeSettings { agent, ..BakeSettings::default() };
        agent.check()?;
        if polygons.len() > Geometry::MAX_TRIANGLES {
            return Err(GeometryError::TooManyTriangles.into());
        }
        geometry::check(vertices, polygons)?;
        if !areas.is_empty() && areas.len() != polygons.len() {
            return Err(
                GeometryError::AreaCount { found: areas.len(), expected: polygons.len() }.into()
            );
        }
        let mut mesh = Self::empty(settings, false);
        let mut faces = Vec::new();
        for (face, corners) in polygons.iter().enumerate() {
            let positions = corners.as_ref().iter().map(|&vertex| vertices[vertex as usize]);
            let (mut corners, mut heights): (Vec<Point>, Vec<f32>) =
                positions.map(|position| (Point::under(position), position.y)).unzip();
            if flat::area(&corners) < 0.0 {
                corners.reverse();
                heights.reverse();
            }
            let hull = flat::hull(corners.clone());
            if flat::area(&hull) - flat::area(&corners) > mesh.seam() * perimeter(&hull) {
                return Err(GeometryError::NotConvex { face }.into());
            }
            // An upright or needle-thin polygon has no ground, and those on either side of it join each other.
            if hull.len() >= 3 && flat::area(&hull) > 0.25 * mesh.seam() * perimeter(&hull) {
                let area = areas.get(face).copied().unwrap_or_default();
                faces.push(Face::new(corners, Relief::Fan(heights), area, [0, 0]));
            }
        }
        if faces.is_empty() {
            return Err(BakeError::NothingWalkable);
        }
        if is_too_large(&faces) {
            return Err(GeometryError::TooLarge.into());
        }
        mesh.replace_faces(|_| false, faces);
        Ok(mesh)
    }
}

/// A long, thin face takes as much of the index as a strip one bucket wide.
pub(super) fn is_too_large(faces: &[Face]) -> bool {
    let room = |face: &Face| {
        let hull = flat::hull(face.corners.clone());
        flat::area(&hull).max(0.25 * BUCKET * (perimeter(&hull) - 100.0))
    };
    faces.iter().map(room).sum::<f64>() > MOST_SQUARE_METRES
}

fn perimeter(polygon: &[Point]) -> f64 {
    flat::sides(polygon).map(|(from, to)| from.distance(to)).sum()
}
