//! Boxes that follow their entities.

use bevy_ecs::prelude::*;
use bevy_math::{Vec3, ops};
use bevy_transform::components::{GlobalTransform, Transform};
use bevy_transform::helper::TransformHelper;
use enfilade::game::ObstacleId;

use crate::error::OrFail;
use crate::point::from_bevy;
use crate::stage::Stage;
use crate::{EnfiladeError, Failed};

/// The ground is cut again once a box has moved this many metres, so that one that trembles under physics costs nothing.
const SLACK: f32 = 0.1;

/// An upright box that blocks walking and sight, such as a door or a crate.
///
/// Like a `Cuboid` mesh it is centred on its entity, and follows its scale and its turn about y, with those of its parents.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Obstacle {
    /// Its whole width, height and depth in metres, before scaling.
    pub size: Vec3,
}

impl Obstacle {
    /// A box of this size.
    pub fn new(size: Vec3) -> Self {
        Self { size }
    }
}

#[derive(Clone, Copy)]
struct Shape {
    base: Vec3,
    size: Vec3,
    yaw: f32,
}

impl Shape {
    fn of(obstacle: &Obstacle, transform: &GlobalTransform) -> Self {
        let axes = transform.affine().matrix3;
        let scale = Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
        let (size, yaw) = (obstacle.size * scale, ops::atan2(-axes.x_axis.z, axes.x_axis.x));
        Self { base: transform.translation() - 0.5 * size.y * Vec3::Y, size, yaw }
    }

    /// At least the metres that any corner has moved.
    fn distance(self, other: Self) -> f32 {
        let swing = ops::sin(0.5 * (self.yaw - other.yaw)).abs() * self.size.with_y(0.0).length();
        self.base.distance(other.base) + self.size.distance(other.size) + swing
    }
}

/// A box that the world has, or has refused.
pub(crate) struct Placed(Option<(ObstacleId, Shape)>);

pub(crate) fn sync(
    mut stage: ResMut<Stage>,
    boxes: Query<(Entity, &Obstacle)>,
    transforms: TransformHelper,
    mut failed: MessageWriter<Failed>,
) {
    let Stage { world, obstacles, .. } = &mut *stage;
    obstacles.retain(|&entity, placed| {
        let stays = boxes.contains(entity);
        if let (false, Some((id, _))) = (stays, placed.0) {
            world.remove_obstacle(id).or_fail(entity, &mut failed);
        }
        stays
    });
    for (entity, obstacle) in &boxes {
        let shape = transforms.compute_global_transform(entity).map(|at| Shape::of(obstacle, &at));
        let before = obstacles.get(&entity).map(|placed| placed.0);
        if let Some((id, old)) = before.flatten() {
            if shape.as_ref().is_ok_and(|shape| shape.distance(old) < SLACK) {
                continue;
            }
            world.remove_obstacle(id).or_fail(entity, &mut failed);
        }
        let added = shape.map_err(|_| EnfiladeError::NoTransform(entity)).and_then(|shape| {
            let (base, size) = (from_bevy(shape.base), from_bevy(shape.size));
            Ok((world.add_obstacle(base, size, shape.yaw)?, shape))
        });
        let was_refused = matches!(before, Some(None));
        let added = if was_refused { added.ok() } else { added.or_fail(entity, &mut failed) };
        obstacles.insert(entity, Placed(added));
    }
}
