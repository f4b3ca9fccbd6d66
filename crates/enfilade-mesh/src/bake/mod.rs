//! From triangles to polygons, a tile at a time.
//!
//! `raster` and `voxels` find the ground that the body fits on. `sheets` divides it into parts that do not lie
//! over themselves, `outline` draws round each, `convex` cuts the drawing into polygons, and `relief`
//! gives them heights.

mod convex;
mod leaps;
mod outline;
mod raster;
mod relief;
mod settings;
mod sheets;
mod tiles;
mod voxels;

use std::fmt;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use enfilade_nav::Vec3;

pub use leaps::Leaps;
pub use settings::{AgentSize, BakeSettings};
pub(crate) use tiles::MOST_SQUARE_METRES;

use crate::flat::{Bounds, Point};
use crate::navmesh::Face;
use crate::{Geometry, GeometryError, NavMesh};
use sheets::Sheets;
use tiles::Tile;
use voxels::Voxels;

/// Why there is no navmesh.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum BakeError {
    #[error("the {name} is {value}; it must be from {least} to {most}")]
    #[non_exhaustive]
    OutOfRange { name: &'static str, value: f32, least: f32, most: f32 },
    #[error(transparent)]
    Geometry(#[from] GeometryError),
    #[error("nothing can be walked on by an agent of this size")]
    NothingWalkable,
    #[error(
        "the floors cover more than {square_kilometres:.2} km², which is the limit for this cell; if the level is not in metres scale it, or else use a larger cell"
    )]
    #[non_exhaustive]
    TooLarge { square_kilometres: f64 },
    #[error(
        "near {near} the level has more than 60 storeys, or is over 60,000 cells high; if it is not in metres scale it, or else use higher cells"
    )]
    #[non_exhaustive]
    TooTall { near: Vec3 },
    #[error("the ground near {near} could not be cut into polygons; try another cell size")]
    #[non_exhaustive]
    Tangled { near: Vec3 },
    #[error("the mesh is an engine's, so it has no tiles to rebake")]
    NotBaked,
    #[error("the mesh was baked with other settings; rebake with its own")]
    OtherSettings,
}

/// Bakes navmeshes from one level. The result is the same on any number of threads.
///
/// ```
/// use enfilade_mesh::{AgentSize, BakeSettings, Baker, Geometry};
/// use enfilade_nav::Vec3;
///
/// let floor = [[0.0, 0.0, 0.0], [0.0, 0.0, 10.0], [10.0, 0.0, 10.0], [10.0, 0.0, 0.0]].map(Vec3::from);
/// let geometry = Geometry::new(floor.to_vec(), vec![[0, 1, 2], [0, 2, 3]])?;
/// let baker = Baker::new(&geometry, BakeSettings::default().cell(0.25));
/// let ogre = AgentSize { radius: 2.0, ..AgentSize::default() };
/// assert!(baker.agent(ogre).bake()?.area() < baker.bake()?.area());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Baker<'a> {
    geometry: &'a Geometry,
    settings: BakeSettings,
    threads: usize,
    progress: &'a (dyn Fn(usize, usize) + Sync),
}

impl fmt::Debug for Baker<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Baker")
            .field("settings", &self.settings)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

impl<'a> Baker<'a> {
    /// A baker that works on the caller's thread.
    pub fn new(geometry: &'a Geometry, settings: BakeSettings) -> Self {
        Self { geometry, settings, threads: 1, progress: &|_, _| {} }
    }

    /// Shares the tiles among this many threads.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Calls `progress` after each tile, one call at a time, with how many are done and how many there are.
    pub fn progress(self, progress: &'a (dyn Fn(usize, usize) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// The same baker for another size of body.
    pub fn agent(self, agent: AgentSize) -> Self {
        Self { settings: self.settings.agent(agent), ..self }
    }

    /// Bakes every tile.
    pub fn bake(&self) -> Result<NavMesh, BakeError> {
        let faces = self.faces(&|_| true)?;
        if faces.is_empty() {
            return Err(BakeError::NothingWalkable);
        }
        let mut mesh = NavMesh::empty(self.settings, true);
        mesh.replace_faces(|_| false, faces);
        Ok(mesh)
    }

    /// Bakes again the tiles that a change between the corners `low` and `high` can affect, on every storey.
    ///
    /// The baker has the whole level as it is now. Obstacles and links stay, and an error leaves the mesh as it was.
    pub fn rebake(&self, mesh: &mut NavMesh, low: Vec3, high: Vec3) -> Result<(), BakeError> {
        if mesh.settings().ok_or(BakeError::NotBaked)? != self.settings {
            return Err(BakeError::OtherSettings);
        }
        let changed = Bounds::of([low, high].map(Point::under));
        let is_affected = |key| tiles::bordered(key, &self.settings).meets(&changed);
        let faces = self.faces(&is_affected)?;
        mesh.replace_faces(|face| is_affected(face.tile), faces);
        Ok(())
    }

    fn faces(&self, is_wanted: &dyn Fn([i32; 2]) -> bool) -> Result<Vec<Face>, BakeError> {
        self.settings.check()?;
        let mut tiles = tiles::divide(self.geometry, &self.settings, is_wanted)?;
        // The fullest go first, so that no thread is left with a long one at the end.
        tiles.sort_by_key(|tile| std::cmp::Reverse(tile.triangles.len()));
        let (next, done) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let work = || {
            while let Some(tile) = tiles.get(next.fetch_add(1, Ordering::Relaxed)) {
                let faces = self.bake_tile(tile);
                let Ok(mut done) = done.lock() else { return };
                done.push((tile.key, faces));
                (self.progress)(done.len(), tiles.len());
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..self.threads.min(tiles.len()) {
                // Where no thread can be started, this one does the work.
                let _ = std::thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        let mut done = done.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner());
        done.sort_by_key(|&(key, _)| key);
        let tiles: Result<Vec<_>, _> = done.into_iter().map(|(_, faces)| faces).collect();
        Ok(tiles?.into_iter().flatten().collect())
    }

    fn bake_tile(&self, tile: &Tile) -> Result<Vec<Face>, BakeError> {
        let voxels = Voxels::new(self.geometry, tile, &self.settings)?;
        let sheets = Sheets::new(&voxels);
        // Cells that an outline may stray. It never uses up the body's radius, and it straightens a diagonal.
        let tolerance = (0.65 * f64::from(self.settings.radius_cells())).clamp(0.75, 1.3);
        // An outline that follows every cell cannot tangle, so no tile is lost.
        let cut = |tolerance| {
            outline::draw(&voxels, &sheets, tolerance)
                .iter()
                .map(|loops| convex::polygons(loops))
                .collect()
        };
        let polygons: Option<Vec<_>> = cut(tolerance);
        let polygons =
            polygons.or_else(|| cut(0.0)).ok_or(BakeError::Tangled { near: voxels.middle() })?;
        let mut faces = Vec::new();
        for (sheet, polygons) in sheets.list.iter().zip(polygons) {
            faces.extend(polygons.into_iter().map(|corners: Vec<[i32; 2]>| {
                let relief = relief::under(&voxels, &sheets, sheet, &corners);
                let corners = corners.into_iter().map(|corner| voxels.point(corner)).collect();
                Face::new(corners, relief, sheet.area, tile.key)
            }));
        }
        Ok(faces)
    }
}
