//! What a navmesh is baked for, and how finely.

use super::BakeError;

/// The body that a navmesh is for. Bake one mesh for each size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AgentSize {
    /// Metres that its middle keeps from walls and ledges.
    pub radius: f32,
    /// Metres of headroom that it needs.
    pub height: f32,
    /// The highest step that it takes, in metres.
    pub climb: f32,
    /// The steepest ground that it walks on.
    pub slope_degrees: f32,
}

impl Default for AgentSize {
    fn default() -> Self {
        Self { radius: 0.6, height: 2.0, climb: 0.9, slope_degrees: 45.0 }
    }
}

impl AgentSize {
    pub(crate) fn check(&self) -> Result<(), BakeError> {
        between("radius", self.radius, 0.0, 100.0)?;
        between("height", self.height, 0.01, 100.0)?;
        between("climb", self.climb, 0.0, 100.0)?;
        between("slope", self.slope_degrees, 0.0, 89.0)
    }
}

/// The body, and the voxels in which the level is measured for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BakeSettings {
    /// The body.
    pub agent: AgentSize,
    /// A voxel's width in metres. Half the radius suits most levels; halving it takes four times as long.
    pub cell: f32,
    /// A voxel's height in metres. It decides which steps and ceilings are passed, but not the ground's height.
    pub cell_height: f32,
    /// Voxels along a tile's side. Smaller tiles rebake sooner, and make more polygons.
    pub tile_cells: u16,
}

impl Default for BakeSettings {
    fn default() -> Self {
        Self { agent: AgentSize::default(), cell: 0.3, cell_height: 0.2, tile_cells: 96 }
    }
}

impl BakeSettings {
    pub(crate) fn check(&self) -> Result<(), BakeError> {
        self.agent.check()?;
        between("cell", self.cell, 0.01, 10.0)?;
        between("cell height", self.cell_height, 0.005, 10.0)?;
        between("tile's side in cells", self.tile_cells.into(), 16.0, 1024.0)?;
        // Voxels count distances and headroom in a byte.
        between("cell, for an agent so wide,", self.cell, self.agent.radius / 100.0, 10.0)?;
        between(
            "cell height, for an agent so high,",
            self.cell_height,
            self.agent.height / 250.0,
            10.0,
        )
    }

    pub(super) fn radius_cells(&self) -> u16 {
        (self.agent.radius / self.cell - ROUNDING).ceil() as u16
    }

    pub(super) fn height_cells(&self) -> u16 {
        ((self.agent.height / self.cell_height - ROUNDING).ceil() as u16).max(1)
    }

    pub(super) fn climb_cells(&self) -> u16 {
        (self.agent.climb / self.cell_height + ROUNDING) as u16
    }

    /// Cells round a tile that are measured too, so that it and its neighbour agree at the seam.
    pub(super) fn border_cells(&self) -> u16 {
        self.radius_cells() + 3
    }

    pub(super) fn tile_metres(&self) -> f64 {
        f64::from(self.cell) * f64::from(self.tile_cells)
    }
}

/// 0.6 m is three cells of 0.2 m, though not in binary.
const ROUNDING: f32 = 1e-4;

pub(super) fn between(
    name: &'static str,
    value: f32,
    least: f32,
    most: f32,
) -> Result<(), BakeError> {
    if (least..=most).contains(&value) {
        Ok(())
    } else {
        Err(BakeError::Setting { name, value, least, most })
    }
}
