//! Recast and Detour, behind safe types. The C++ side is in `shim/`.

mod cache;
mod crowd;
mod mesh;

use std::ffi::c_int;

pub use cache::TileCache;
pub use crowd::DetourCrowd;
use enfilade_mesh::Geometry;
use enfilade_nav::Vec3;
pub use mesh::{Detour, DetourSpot};

/// A [`Geometry`] as the shim reads it. Its indices are in range, and its counts fit.
#[repr(C)]
struct Triangles {
    vertices: *const Vec3,
    corners: *const [u32; 3],
    vertex_count: c_int,
    count: c_int,
}

impl Triangles {
    fn of(level: &Geometry) -> Self {
        let count = |items: usize| c_int::try_from(items).expect("a level within Recast's limits");
        Self {
            vertices: level.vertices().as_ptr(),
            corners: level.triangles().as_ptr(),
            vertex_count: count(level.vertices().len()),
            count: count(level.triangles().len()),
        }
    }
}
