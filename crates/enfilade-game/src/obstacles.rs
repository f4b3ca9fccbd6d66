//! Boxes that come and go, such as doors and crates.

use std::collections::BTreeMap;
use std::sync::Arc;

use enfilade_level::Ground;
use enfilade_mesh::{self as mesh, NavMesh, Obstacle};
use enfilade_nav::{Cell, Places, Terrain, Vec3};

use crate::error::up_to;
use crate::{GameError, World};

/// A box closes each cell whose middle is within this many metres of it: all that it enters by more than a hair.
const HALF_CELL: f32 = 0.49;

/// On tiles, a box lower than this many metres is low cover.
const WALL_HEIGHT: f32 = 1.5;

/// An obstacle of one [`World`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObstacleId(pub u64);

#[derive(Clone, Debug)]
struct Placed {
    shape: Obstacle,
    /// Its cut in the navmesh. A grid has none until it has a crowd.
    cut: Option<mesh::ObstacleId>,
    cells: Vec<Cell>,
    is_wall: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Obstacles {
    placed: BTreeMap<ObstacleId, Placed>,
    /// How many low boxes and how many walls stand on a column and a row.
    counts: BTreeMap<(i32, i32), [i32; 2]>,
}

impl Obstacles {
    pub(crate) fn carve_into(&mut self, floor: &mut NavMesh) {
        for placed in self.placed.values_mut() {
            placed.cut = Some(floor.carve(placed.shape.clone()));
        }
    }
}

impl World {
    /// Adds a box that blocks walking and sight: `size` metres, with the middle of its bottom at `base`, turned
    /// anticlockwise from above by `yaw` radians.
    ///
    /// On tiles it closes every cell that it enters, as low cover if it is under 1.5 m high.
    pub fn add_obstacle(
        &mut self,
        base: Vec3,
        size: Vec3,
        yaw: f32,
    ) -> Result<ObstacleId, GameError> {
        up_to("box's diagonal", size.length(), 1000.0)?;
        let base = if self.ground.tiles().is_some() { base.flat() } else { base };
        let shape = Obstacle::cuboid(base, size, yaw)?.opaque();
        let cut = match &mut self.ground {
            Ground::Mesh(lattice) => Some(Arc::make_mut(lattice).carve(shape.clone())),
            _ => self.walkers.floor.as_mut().map(|floor| floor.carve(shape.clone())),
        };
        let mut cells = Vec::new();
        if let Some(tiles) = self.ground.tiles() {
            let along = Vec3::new(libm::cosf(yaw), 0.0, -libm::sinf(yaw));
            self.ground.within(base, size.flat().length() + 1.0, |_, position| {
                let enters = |axis: Vec3, side: f32| {
                    (position - base).dot(axis).abs() < 0.5 * side + HALF_CELL
                };
                if enters(along, size.x) && enters(along.right(), size.z) {
                    cells.push(tiles.cell_at(position));
                }
            });
        }
        let placed = Placed { shape, cut, cells, is_wall: size.y >= WALL_HEIGHT };
        self.count(&placed, 1);
        let obstacle = ObstacleId(self.next_number());
        self.obstacles.placed.insert(obstacle, placed);
        Ok(obstacle)
    }

    /// Takes an obstacle away, which leaves the ground as it would be without it.
    pub fn remove_obstacle(&mut self, obstacle: ObstacleId) -> Result<(), GameError> {
        let unknown = GameError::Unknown { kind: "obstacle", number: obstacle.0 };
        let placed = self.obstacles.placed.remove(&obstacle).ok_or(unknown)?;
        match (placed.cut, &mut self.ground, &mut self.walkers.floor) {
            (Some(cut), Ground::Mesh(lattice), _) => drop(Arc::make_mut(lattice).uncarve(cut)?),
            (Some(cut), _, Some(floor)) => drop(floor.uncarve(cut)?),
            _ => {}
        }
        self.count(&placed, -1);
        Ok(())
    }

    /// Changes the count on a box's cells, and lets everything that depends on the ground follow.
    fn count(&mut self, placed: &Placed, change: i32) {
        for &cell in &placed.cells {
            let counts = self.obstacles.counts.entry((cell.column, cell.row)).or_default();
            counts[usize::from(placed.is_wall)] += change;
            let bare = self.level.ground().tiles().map_or(Terrain::Wall, |it| it.terrain(cell));
            let terrain = match (*counts, bare) {
                ([0, 0], _) => bare,
                ([_, 1..=i32::MAX], _) | (_, Terrain::Wall | Terrain::Smoke) => Terrain::Wall,
                _ => Terrain::LowCover,
            };
            // Only a cell outside the level is refused, and these were found in it.
            let _ = match &mut self.ground {
                Ground::Grid(grid) => grid.set_terrain(cell, terrain),
                Ground::Hex(hexes) => hexes.set_terrain(cell, terrain),
                _ => Ok(()),
            };
        }
        self.teams.values_mut().for_each(|team| team.dangers.follow_changes(&self.ground));
    }
}
