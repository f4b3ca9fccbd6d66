//! Levels that are made of triangles.

mod baked;
mod depot;
mod double_sided;
mod doubts;
mod import;
mod scene;

use std::sync::{Arc, OnceLock};

use enfilade_mesh::{Geometry, Lattice, NavMesh};

use crate::Ground;
pub(crate) use baked::{MAGIC, read, write};
pub(crate) use depot::depot;
pub(crate) use scene::{Scene, bounds, normal};

/// What is seen, and what is walked on.
#[derive(Debug)]
pub(crate) struct MeshLevel {
    pub(crate) geometry: Geometry,
    pub(crate) navmesh: NavMesh,
    /// Laid at its first use, since a path or a crowd needs no places.
    ground: OnceLock<Ground>,
}

impl MeshLevel {
    fn new(geometry: Geometry, navmesh: NavMesh) -> Self {
        Self { navmesh: navmesh.with_geometry(&geometry), geometry, ground: OnceLock::new() }
    }

    #[inline]
    pub(crate) fn ground(&self) -> &Ground {
        self.ground.get_or_init(|| {
            Ground::Mesh(Arc::new(Lattice::new(self.navmesh.clone(), &self.geometry)))
        })
    }
}
