//! Detour's tile cache.

use std::ffi::c_void;

use enfilade_mesh::Geometry;
use enfilade_nav::Vec3;

use super::Triangles;
use super::mesh::shim_area;

unsafe extern "C" {
    fn shim_cache(level: Triangles) -> *mut c_void;
    fn shim_cache_mesh(cache: *const c_void) -> *const c_void;
    fn shim_carve_box(cache: *mut c_void, low: &Vec3, high: &Vec3) -> u32;
    fn shim_carve_cylinder(cache: *mut c_void, foot: &Vec3, radius: f32, height: f32) -> u32;
    fn shim_restore(cache: *mut c_void, obstacle: u32);
    fn shim_free_cache(cache: *mut c_void);
}

/// A tile cache and its mesh. Each change updates until the mesh is up to date.
///
/// The cache does not widen an obstacle by the agent's radius; the caller does.
pub struct TileCache(*mut c_void);

impl TileCache {
    /// Bakes the level into layers, in tiles of 48 cells.
    pub fn new(level: &Geometry) -> Self {
        // SAFETY: the triangles are valid, and are read only during the call.
        Self(unsafe { shim_cache(Triangles::of(level)) })
    }

    /// The walkable square metres, as seen from above.
    pub fn area(&self) -> f64 {
        // SAFETY: the cache is live, and owns the mesh.
        unsafe { shim_area(shim_cache_mesh(self.0)) }
    }

    /// Carves a box along the axes, and returns its number.
    pub fn carve_box(&mut self, low: Vec3, high: Vec3) -> u32 {
        // SAFETY: the cache is live.
        unsafe { shim_carve_box(self.0, &low, &high) }
    }

    /// Carves an upright cylinder, and returns its number.
    pub fn carve_cylinder(&mut self, foot: Vec3, radius: f32, height: f32) -> u32 {
        // SAFETY: the cache is live.
        unsafe { shim_carve_cylinder(self.0, &foot, radius, height) }
    }

    /// Takes an obstacle away.
    pub fn restore(&mut self, obstacle: u32) {
        // SAFETY: the cache is live, and checks the number.
        unsafe { shim_restore(self.0, obstacle) }
    }
}

impl Drop for TileCache {
    fn drop(&mut self) {
        // SAFETY: the cache is live, and nothing else points to it.
        unsafe { shim_free_cache(self.0) }
    }
}
