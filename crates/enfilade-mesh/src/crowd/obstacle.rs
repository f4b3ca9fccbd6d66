//! Things that the game moves, and agents steer round.

use enfilade_nav::Vec3;

use super::error::{CrowdError, finite, in_range};
use super::slots::Key;

/// The handle of a [`MovingObstacle`] in one crowd.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MovingObstacleId(pub(super) Key);

/// An upright cylinder that gives way to nobody, such as the player or a cart.
///
/// Paths ignore it. Carve what stays put, or what is wide enough to close a way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MovingObstacle {
    /// The centre of its base. The crowd never changes it.
    pub position: Vec3,
    /// Metres a second, from which agents foresee where it will be.
    pub velocity: Vec3,
    /// Metres.
    pub radius: f32,
    /// Metres.
    pub height: f32,
}

impl MovingObstacle {
    pub(super) fn checked(self) -> Result<Self, CrowdError> {
        finite("position", self.position)?;
        in_range("obstacle's speed", self.velocity.length(), 0.0, 1000.0)?;
        in_range("radius", self.radius, 0.01, 100.0)?;
        in_range("height", self.height, 0.01, 100.0)?;
        Ok(self)
    }
}
