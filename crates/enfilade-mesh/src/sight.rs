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

/// A level's triangles, arranged for ray casts.
#[derive(Clone)]
pub struct Sight {
    tree: Bvh2,
    /// In the tree's order: a corner, and the two sides from it.
    triangles: Vec<[Vec3; 3]>,
}

/// Where a ray first meets a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The point on the triangle.
    pub point: Vec3,
    /// The unit vector out of the triangle's front, whichever side the ray came from.
    pub normal: Vec3,
}

impl std::fmt::Debug for Sight {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Sight({} triangles)", self.triangles.len())
    }
}

impl Sight {
    /// Builds the bounding volume hierarchy.
    pub fn new(geometry: &Geometry) -> Self {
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
        self.first_hit(from, way, |triangle| self.meeting(triangle, from, way)).t.min(1.0)
    }

    /// The first triangle, facing either way, between `from` and `from + way`.
    ///
    /// Of two faces in one plane, it is the one whose front the ray meets.
    pub fn cast(&self, from: Vec3, way: Vec3) -> Option<Hit> {
        let normal = |triangle: usize| {
            self.triangles.get(triangle).map(|[_, first, second]| first.cross(*second))
        };
        let delay = PADDING / way.length();
        let meeting = |triangle| {
            let is_back = normal(triangle).is_some_and(|normal| normal.dot(way) > 0.0);
            self.meeting(triangle, from, way) + if is_back { delay } else { 0.0 }
        };
        let hit = (from.is_finite() && way.is_finite()).then(|| self.first_hit(from, way, meeting));
        let triangle = hit?.primitive_id as usize;
        let normal = normal(triangle)?;
        let point = from + way * self.meeting(triangle, from, way);
        Some(Hit { point, normal: normal * normal.length().recip() })
    }

    #[inline]
    fn first_hit(&self, from: Vec3, way: Vec3, meeting: impl Fn(usize) -> f32) -> RayHit {
        let (ray, mut hit) =
            (Ray::new(parts(from).into(), parts(way).into(), 0.0, 1.0), RayHit::none());
        self.tree.ray_traverse(ray, &mut hit, |_, triangle| meeting(triangle));
        hit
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
