//! Sensor rings, in a world that has no places.

use enfilade_nav::Vec3;
use enfilade_tactics::*;

use crate::at;

/// A plain with one thin fence, along x = 0 from z = -2 to 2.
struct Fence {
    height: f32,
}

/// The height at which a line passes the fence, which is taken to be `margin` longer at each end.
fn passes(from: Vec3, to: Vec3, margin: f32) -> Option<f32> {
    let point = from + (to - from) * (from.x / (from.x - to.x));
    (from.x * to.x < 0.0 && point.z.abs() <= 2.0 + margin).then_some(point.y)
}

impl Probe for Fence {
    fn ground(&self, near: Vec3, radius: f32) -> Option<Vec3> {
        (near.x.abs() > radius || near.z.abs() > 2.0 + radius).then_some(near)
    }

    fn can_see(&self, from: Vec3, to: Vec3) -> bool {
        passes(from, to, 0.0).is_none_or(|height| height > self.height)
    }

    fn can_walk(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        passes(from, to, radius).is_none()
    }
}

#[test]
fn the_stance_suits_the_height_of_the_cover() {
    for (height, stance) in
        [(3.0, Stance::Standing), (1.2, Stance::Crouching), (0.6, Stance::Prone)]
    {
        let found = SensorRings::default()
            .find(&Fence { height }, at(-2, 4), &[at(20, 0)], |_| true)
            .unwrap();
        assert_eq!((found.stance, found.can_fire, found.by_way_of), (stance, height < 1.6, None));
        assert!(found.position.x < 0.0 && found.position.z.abs() < 2.0, "{found:?}");
    }
}

#[test]
fn the_far_side_is_reached_by_a_corner() {
    let (fence, start) = (Fence { height: 3.0 }, at(1, 0));
    let found = SensorRings::default().find(&fence, start, &[at(20, 0)], |_| true).unwrap();
    let corner = found.by_way_of.unwrap();
    assert!(fence.can_walk(start, corner, 0.4) && fence.can_walk(corner, found.position, 0.4));
}

#[test]
fn there_is_no_hideout_between_two_watchers_or_where_the_host_refuses() {
    let (rings, fence) = (SensorRings::default(), Fence { height: 3.0 });
    assert_eq!(rings.find(&fence, at(-2, 4), &[at(20, 0), at(-20, 0)], |_| true), None);
    assert_eq!(rings.find(&fence, at(-2, 4), &[at(20, 0)], |spot| spot.z > 3.0), None);
}
