//! Changing the level itself while the world runs.

use enfilade_mesh::Geometry;
use enfilade_nav::{Cell, GridError, Terrain, Vec3};

use crate::{GameError, World};

impl World {
    /// Cuts away all of a mesh that is in the box from `low` to `high`, and puts `added` in: a bridge falls, or a room streams in.
    ///
    /// Only the tiles that this touches are baked. Teams keep what they know, and obstacles, links and agents stay.
    /// New ground has new places, so a [layer](Self::layer) may grow.
    pub fn replace_geometry(
        &mut self,
        low: Vec3,
        high: Vec3,
        added: Option<&Geometry>,
    ) -> Result<(), GameError> {
        let mut lattices: Vec<_> = self.grounds.lattices().collect();
        let (base, larger) = lattices.split_first_mut().ok_or(GameError::NotAMesh)?;
        let outcome = base.replace(low, high, added, larger);
        self.follow_changes();
        Ok(outcome?)
    }

    /// Changes what fills a square or a hexagon. An obstacle that stands on it stays.
    pub fn set_terrain(&mut self, cell: Cell, terrain: Terrain) -> Result<(), GameError> {
        let tiles = self.grounds.base.tiles().ok_or(GameError::NotTiles)?;
        let place = tiles.place(cell).ok_or(GridError::Outside(cell))?;
        self.grounds.overlay.covered.entry(place).or_default().0 = terrain;
        self.refill(&[place]);
        Ok(())
    }
}
