//! Walking along a route.

use crate::Vec3;

/// Leads one body along a route, whatever moves it.
///
/// ```
/// use enfilade_nav::{Follower, Vec3};
///
/// let mut follower = Follower::new(0.1);
/// follower.follow(&[Vec3::ZERO, Vec3::new(1.0, 0.0, 0.0), Vec3::new(1.0, 0.0, 1.0)]);
/// let mut position = Vec3::ZERO;
/// while let Some(next) = follower.advance(position, 0.7) {
///     position = next;
/// }
/// assert_eq!(position, Vec3::new(1.0, 0.0, 1.0));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Follower {
    points: Vec<Vec3>,
    next: usize,
    arrival_radius: f32,
}

impl Follower {
    /// A follower with no route, which has arrived when it is within `arrival_radius` metres of the end.
    pub fn new(arrival_radius: f32) -> Self {
        Self { arrival_radius, ..Self::default() }
    }

    /// Takes a new route, whose first point is where the body stands.
    pub fn follow(&mut self, points: &[Vec3]) {
        self.points.clear();
        self.points.extend_from_slice(points);
        self.next = usize::from(points.len() > 1);
    }

    /// Drops the route.
    pub fn stop(&mut self) {
        self.follow(&[]);
    }

    /// The points still ahead; none once the body has arrived.
    pub fn remaining(&self) -> &[Vec3] {
        &self.points[self.next..]
    }

    /// The metres from `position` to the end, by way of the points still ahead.
    pub fn remaining_distance(&self, position: Vec3) -> f32 {
        self.remaining()
            .iter()
            .fold((0.0, position), |(sum, at), &next| (sum + at.distance(next), next))
            .0
    }

    /// Where a body at `position` should be after walking `distance` metres, or `None` if it has arrived.
    ///
    /// A long step carries on round corners, and a body that was pushed past one does not turn back.
    #[inline]
    pub fn advance(&mut self, position: Vec3, distance: f32) -> Option<Vec3> {
        let ahead = *self.points.get(self.next)? - position;
        let gap = ahead.length();
        if gap > distance && !self.has_passed_next(position) {
            Some(position + ahead * (distance.max(0.0) / gap))
        } else {
            self.advance_past_points(position, distance)
        }
    }

    #[cold]
    fn advance_past_points(&mut self, position: Vec3, distance: f32) -> Option<Vec3> {
        while self.has_passed_next(position) {
            self.next += 1;
        }
        let mut target = *self.points.get(self.next)?;
        let (mut at, mut left) = (position, distance.max(0.0));
        loop {
            let gap = at.distance(target);
            if gap > left {
                return Some(at + (target - at) * (left / gap));
            }
            // The end is given up only once the body is seen to be there.
            let Some(&after) = self.points.get(self.next + 1) else { return Some(target) };
            (at, target, left) = (target, after, left - gap);
            self.next += 1;
        }
    }

    #[inline]
    fn has_passed_next(&self, position: Vec3) -> bool {
        match *self.remaining() {
            [] => false,
            [end] => position.is_within(self.arrival_radius, end),
            [corner, after, ..] => {
                let beyond = position - corner;
                let before = self.points[self.next.saturating_sub(1)];
                beyond.dot(corner - before) >= 0.0 && beyond.dot(after - corner) >= 0.0
            }
        }
    }
}
