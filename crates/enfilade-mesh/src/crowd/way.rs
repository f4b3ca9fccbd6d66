//! An agent's path, and how far along it the agent is.

use enfilade_nav::Vec3;

use crate::{AreaCosts, Corner, NavMesh, Spot};

/// Corners that a way has room for from the start, so that planning again seldom allocates.
const ROOM: usize = 32;
/// Metres outside a corner at which an agent aims, so that it goes round and does not stop on it.
const BERTH: f32 = 0.2;
/// Metres of ground outside the leg after a corner that allow a full berth and swing. It is measured half as far along that leg.
const AMPLE: f32 = 0.6;

#[derive(Clone, Debug)]
pub(super) struct Way {
    /// From where it was planned to where it ends. Empty, or at least two.
    corners: Vec<Corner>,
    /// The corner that the agent makes for.
    next: usize,
    /// Metres from that corner to the end.
    beyond: f32,
    /// The level unit vector that points out of the bend at that corner; zero if there is no bend.
    outward: Vec3,
    /// The part of [`AMPLE`] that there is beyond that corner, once it has been measured.
    leeway: Option<f32>,
    /// Copies of what each tick reads, which spare a large crowd a cache miss for every agent.
    corner: Option<Corner>,
    legs: Option<(Vec3, Vec3)>,
    end: Option<Vec3>,
    pub is_partial: bool,
}

impl Way {
    pub fn new() -> Self {
        let corners = Vec::with_capacity(ROOM);
        Self {
            corners,
            next: 0,
            beyond: 0.0,
            outward: Vec3::ZERO,
            leeway: None,
            corner: None,
            legs: None,
            end: None,
            is_partial: false,
        }
    }

    pub fn clear(&mut self) {
        self.set(&[]);
        self.is_partial = false;
    }

    pub fn set(&mut self, corners: &[Corner]) {
        self.corners.clear();
        self.corners.extend_from_slice(corners);
        // The start is only behind the agent if there is a leg to walk from it.
        if let Some(&first) = corners.first().filter(|it| it.link.is_some() || corners.len() == 1) {
            self.corners.insert(0, first);
        }
        (self.next, self.end) = (0, corners.last().map(|corner| corner.spot.position));
        self.advance();
    }

    /// Makes for the following corner.
    pub fn advance(&mut self) {
        self.next = (self.next + 1).min(self.corners.len().saturating_sub(1));
        (self.beyond, self.leeway) = (length(self.ahead()), None);
        (self.corner, self.legs) = (self.ahead().first().copied(), self.find_legs());
        self.outward = match self.legs {
            Some((before, after)) => (before - after).direction().unwrap_or(Vec3::ZERO),
            None => Vec3::ZERO,
        };
    }

    /// The corners still to come.
    pub fn ahead(&self) -> &[Corner] {
        &self.corners[self.next..]
    }

    pub fn end(&self) -> Option<Vec3> {
        self.end
    }

    /// The corner that the agent makes for.
    pub fn corner(&self) -> Option<Corner> {
        self.corner
    }

    /// Metres still to go from `position`.
    pub fn remaining(&self, position: Vec3) -> Option<f32> {
        Some(self.corner?.spot.position.distance(position) + self.beyond)
    }

    /// The point to head for.
    pub fn aim(&self) -> Option<Vec3> {
        Some(self.corner?.spot.position + self.outward * (BERTH * self.leeway()))
    }

    /// From 0 to 1: how much of its usual berth and swing it may take at the next corner.
    pub fn leeway(&self) -> f32 {
        self.leeway.unwrap_or(1.0)
    }

    /// Looks how wide the ground is beyond the next corner. One that swung past the mouth of a narrow lane would do so for ever.
    pub fn size_up_corner(&mut self, mesh: &NavMesh, costs: &AreaCosts) {
        let (None, Some((_, after)), Some(corner)) = (self.leeway, self.legs, self.corner) else {
            return;
        };
        let cast =
            |from: Spot, by: Vec3| Some(mesh.raycast(from, from.position() + by, costs).ok()?.end);
        let aside = after.right() * AMPLE.copysign(self.outward.dot(after.right()));
        let width = cast(corner.spot, after * (0.5 * AMPLE)).and_then(|inner| {
            Some((cast(inner, aside)?.position() - inner.position()).flat().length())
        });
        self.leeway = Some(width.map_or(1.0, |metres| (metres / AMPLE).min(1.0)));
    }

    /// The directions into and out of the next corner, unless the way ends or takes a link there.
    pub fn legs(&self) -> Option<(Vec3, Vec3)> {
        self.legs
    }

    fn find_legs(&self) -> Option<(Vec3, Vec3)> {
        let [corner @ Corner { link: None, .. }, after, ..] = self.ahead() else { return None };
        let along = |from: Vec3, to: Vec3| (to - from).flat().direction().unwrap_or(Vec3::ZERO);
        let before = self.corners[self.next - 1].spot.position;
        Some((
            along(before, corner.spot.position),
            along(corner.spot.position, after.spot.position),
        ))
    }

    /// Drops the corners that an agent at `spot` has come round. Being near one is not the test:
    /// a fast agent jumps that, and a crowd cannot all touch the same point.
    ///
    /// False if it is round a corner and something else hides the following one, so that it needs another way.
    pub fn pass_corners(&mut self, mesh: &NavMesh, spot: Spot, costs: &AreaCosts) -> bool {
        while let Some(((before, after), corner)) = self.legs.zip(self.corner) {
            let offset = (spot.position() - corner.spot.position).flat();
            // The following corner comes into sight across the line of the leg that leads to it.
            let outside = offset.dot(after.right()) * self.outward.dot(after.right()) > 0.0;
            let is_round = outside || offset.dot(before) >= 0.0 || offset.length_squared() < 1e-4;
            if !is_round || walk(mesh, spot, self.ahead()[1].spot.position, costs).is_none() {
                return !is_round || offset.length() > 2.0 * BERTH;
            }
            self.advance();
        }
        true
    }

    /// Whether the straight line from `spot` to the next corner is open.
    pub fn is_in_sight(&self, mesh: &NavMesh, spot: Spot, costs: &AreaCosts) -> bool {
        self.corner.is_none_or(|corner| walk(mesh, spot, corner.spot.position, costs).is_some())
    }

    /// Whether all that is left can be walked, with no link.
    pub fn is_open(&self, mesh: &NavMesh, spot: Spot, costs: &AreaCosts) -> bool {
        let leg = |from, corner: &Corner| {
            walk(mesh, from, corner.spot.position, costs).filter(|_| corner.link.is_none())
        };
        self.ahead().iter().try_fold(spot, leg).is_some()
    }
}

/// Metres through the corners.
fn length(corners: &[Corner]) -> f32 {
    corners.windows(2).map(|leg| leg[0].spot.position.distance(leg[1].spot.position)).sum()
}

/// The spot at `to`, if a straight walk leads there and not to another storey.
fn walk(mesh: &NavMesh, from: Spot, to: Vec3, costs: &AreaCosts) -> Option<Spot> {
    let end = mesh.raycast(from, to, costs).ok()?.end;
    let miss = end.position() - to;
    (miss.flat().length_squared() < 1e-4 && miss.y.abs() < mesh.agent().height).then_some(end)
}
