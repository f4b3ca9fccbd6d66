//! Boxes that come and go.

use std::mem::MaybeUninit;

use enfilade::game::ObstacleId;

use crate::error::EnfStatus;
use crate::values::EnfVec3;
use crate::world::EnfWorld;

/// A box in a world, such as a door or a crate.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct EnfObstacle {
    pub world: EnfWorld,
    pub id: u64,
}

/// Adds a box that blocks walking and sight: `size` metres, with the middle of its bottom at `bottom`, turned
/// anticlockwise from above by `yaw` radians.
#[unsafe(no_mangle)]
pub extern "C" fn enf_world_add_obstacle(
    world: EnfWorld,
    bottom: EnfVec3,
    size: EnfVec3,
    yaw: f32,
    obstacle: Option<&mut MaybeUninit<EnfObstacle>>,
) -> EnfStatus {
    world.get(obstacle, "obstacle", |it| {
        Ok(EnfObstacle { world, id: it.add_obstacle(bottom.into(), size.into(), yaw)?.0 })
    })
}

/// Takes an obstacle away.
#[unsafe(no_mangle)]
pub extern "C" fn enf_obstacle_remove(obstacle: EnfObstacle) -> EnfStatus {
    obstacle.world.change(|world| world.remove_obstacle(ObstacleId(obstacle.id)))
}
