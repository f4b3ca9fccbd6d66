//! Which part of a mesh is meant to be played on, when no marker says.

use enfilade_mesh::{Geometry, NavMesh, Spot};
use enfilade_nav::{Dice, Sector, Vec3};

use super::normal;

/// Islands that are looked at, and points in each.
const MOST_ISLANDS: usize = 8;
const POINTS: usize = 3;

/// The largest island, passing over the floor that runs on inside a solid building or rock.
pub(super) fn island(mesh: &NavMesh, geometry: &Geometry) -> Option<(Spot, f64)> {
    let islands = mesh.islands();
    let is_buried = |spot: Spot| {
        let mut dice = Dice::new(&[1]);
        let mut points =
            std::iter::from_fn(|| mesh.random_point_from(spot, &mut dice)).take(POINTS);
        points.all(|point| {
            sees_only_backs(geometry, point.position().raised(0.5 * mesh.agent().height))
        })
    };
    islands
        .iter()
        .take(MOST_ISLANDS)
        .find(|(spot, _)| !is_buried(*spot))
        .or(islands.first())
        .copied()
}

/// Whether there is a wall in every direction, and the back of one in most. A room's walls face inward.
fn sees_only_backs(geometry: &Geometry, eye: Vec3) -> bool {
    // The metres to the nearest wall in each sector, and whether it faces away.
    let mut nearest = [(f32::INFINITY, false); Sector::COUNT];
    for corners in geometry.corners() {
        let crossings = [0, 1, 2].map(|side| {
            let (a, b) = (corners[side] - eye, corners[(side + 1) % 3] - eye);
            ((a.y < 0.0) != (b.y < 0.0)).then(|| a + (b - a) * (a.y / (a.y - b.y)))
        });
        let mut ends = crossings.into_iter().flatten();
        let Some((from, to)) = ends.next().zip(ends.next()) else { continue };
        for (sector, nearest) in Sector::all().zip(&mut nearest) {
            let [start, end] = [from, to].map(|end| end.dot(sector.direction().right()));
            let metres = (from + (to - from) * (start / (start - end))).dot(sector.direction());
            let is_back = normal(corners).dot(sector.direction()) > 0.0;
            // A wall with two faces in one plane shows its front.
            if start * end <= 0.0
                && metres > 0.0
                && metres < nearest.0 + if is_back { -0.01 } else { 0.01 }
            {
                *nearest = (metres, is_back);
            }
        }
    }
    nearest.iter().all(|wall| wall.0.is_finite())
        && 4 * nearest.iter().filter(|wall| wall.1).count() >= 3 * Sector::COUNT
}
