//! What fills a cell, square or hexagonal.

use serde::{Deserialize, Serialize};

/// What fills a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u8)]
#[non_exhaustive]
pub enum Terrain {
    /// Open ground.
    #[default]
    Floor,
    /// Blocks sight, not walking.
    Smoke,
    /// Blocks walking and sight.
    Wall,
    /// Blocks walking, and sight below [`Terrain::LOW_COVER_HEIGHT`].
    LowCover,
    /// Blocks walking, not sight.
    Water,
}

impl Terrain {
    /// The height of low cover in metres.
    pub const LOW_COVER_HEIGHT: f32 = 1.0;

    /// Whether a body can stand here.
    #[inline]
    pub fn is_walkable(self) -> bool {
        matches!(self, Self::Floor | Self::Smoke)
    }

    /// Whether it stops a line of sight that passes `height` metres up.
    #[inline]
    pub(crate) fn hides(self, height: f64) -> bool {
        match self {
            Self::Wall | Self::Smoke => true,
            Self::LowCover => height < f64::from(Self::LOW_COVER_HEIGHT),
            Self::Floor | Self::Water => false,
        }
    }
}
