//! The benchmark levels, read where they lie.

use std::path::{Path, PathBuf};

use enfilade_level::Level;
use enfilade_mesh::{BakeSettings, Baker, Geometry, NavMesh};
use enfilade_nav::Vec3;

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

/// The level turned about the y axis.
pub fn turned(level: &Geometry, radians: f32) -> Geometry {
    let (sin, cos) = radians.sin_cos();
    let turn = |point: &Vec3| (point.flat() * cos + point.right() * sin).raised(point.y);
    Geometry::new(level.vertices().iter().map(turn).collect(), level.triangles().to_vec())
        .expect("a turned level is as valid as it was")
}
