//! The benchmark levels, read where they lie.

use std::path::{Path, PathBuf};

use enfilade_level::Level;
use enfilade_mesh::{BakeSettings, Baker, Geometry, NavMesh};

/// The files of the levels that every comparison uses.
pub const LEVELS: [&str; 4] = ["dungeon.obj", "nav_test.obj", "undulating.obj", "zdm2.glb"];

pub(crate) fn data_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data/meshes").join(name)
}

/// A level's triangles.
pub fn read(name: &str) -> Geometry {
    let level = Level::open(data_file(name)).unwrap_or_else(|error| panic!("{error}"));
    level.geometry().expect("a level of triangles").clone()
}

/// Our mesh for the default agent, which is also Recast's.
pub fn bake(level: &Geometry, threads: usize) -> NavMesh {
    let baker = Baker::new(level, BakeSettings::default()).threads(threads);
    baker.bake().expect("a benchmark level bakes")
}
