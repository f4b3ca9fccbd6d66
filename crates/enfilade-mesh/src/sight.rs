//! Lines of sight among triangles.

use enfilade_nav::Vec3;
use obvhs::aabb::Aabb;
use obvhs::bvh2::{Bvh2, leaf_collapser};
use obvhs::ploc::{PlocBuilder, PlocSearchDistance, SortPrecision};
use obvhs::ray::{Ray, RayHit};

use crate::Geometry;
use crate::geometry::bounds_of;

/// Each triangle is this part larger, so that no line slips between two that touch.
const OVERLAP: f32 = 1e-4;

/// Metres round each triangle's box, which would be flat for a floor or a wall.
const PADDING: f32 = 0.005;

#[derive(Clone)]
pub(crate) struct Sight {
    tree: Bvh2,
    /// In the tree's order: a corner, and the two sides from it.
    triangles: Vec<[Vec3; 3]>,
}

impl std::fmt::Debug for Sight {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Sight({} triangles)", self.triangles.len())
    }
}

impl Sight {
    pub(crate) fn new(geometry: &Geometry) -> Self {
        let padding = Vec3::new(PADDING, PADDING, PADDING);
        let boxed = |corners| {
            let (low, high) = bounds_of(corners);
            Aabb::new(parts(low - padding).into(), parts(high + padding).into())
        };
        let boxes: Vec<Aabb> = geometry.corners().map(boxed).collect();
        // The library's one-call builders read a clock, which wasm lacks.
        let mut tree = PlocBuilder::with_capacity(boxes.len()).build(
            PlocSearchDistance::Medium,
            &boxes,
            (0..boxes.len() as u32).collect(),
            SortPrecision::U64,
            3,
        );
        leaf_collapser::collapse(&mut tree, 4, 1.0);
        let corners =
            tree.primitive_indices.iter().map(|&index| geometry.corners_of(index as usize));
        Self { triangles: corners.map(|[a, b, c]| [a, b - a, c - a]).collect(), tree }
    }

    /// Whether no triangle, from either side, is between two points.
    pub(crate) fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        // Always looking the same way makes rounding the same for both ends.
        let (from, to) = if parts(from) <= parts(to) { (from, to) } else { (to, from) };
        let way = to - from;
        from.is_finite() && way.is_finite() && {
            let ray = Ray::new(parts(from).into(), parts(way).into(), 0.0, 1.0);
            self.tree.ray_traverse_miss(ray, |_, index| self.meeting(index, from, way))
        }
    }

    /// The part of `way` that is clear from `from`.
    pub(crate) fn clear_part(&self, from: Vec3, way: Vec3) -> f32 {
        if !(from.is_finite() && way.is_finite()) {
            return 0.0;
        }
        let (ray, mut hit) =
            (Ray::new(parts(from).into(), parts(way).into(), 0.0, 1.0), RayHit::none());
        self.tree.ray_traverse(ray, &mut hit, |_, index| self.meeting(index, from, way));
        hit.t.min(1.0)
    }

    /// Möller and Trumbore's test, in plain arithmetic so that every processor agrees.
    #[inline]
    fn meeting(&self, triangle: usize, from: Vec3, way: Vec3) -> f32 {
        let [corner, first, second] = self.triangles[triangle];
        let (across, offset) = (way.cross(second), from - corner);
        let (scale, up) = (first.dot(across).recip(), offset.cross(first));
        let (u, v, part) =
            (offset.dot(across) * scale, way.dot(up) * scale, second.dot(up) * scale);
        if u >= -OVERLAP && v >= -OVERLAP && u + v <= 1.0 + OVERLAP && part >= 0.0 {
            part
        } else {
            f32::INFINITY
        }
    }
}

#[inline]
fn parts(vector: Vec3) -> [f32; 3] {
    vector.into()
}
