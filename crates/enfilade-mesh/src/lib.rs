//! Where can a body go among triangles? Navmeshes, crowds, and places on every storey.

mod area;
mod geometry;

pub use area::Area;
pub use geometry::{Geometry, GeometryError};
