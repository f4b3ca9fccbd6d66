//! Finding where a body can drop from a ledge or jump a gap.

use enfilade_nav::{LinkId, LinkKind, Vec3};

use super::BakeError;
use crate::flat::{Point, floor};
use crate::navmesh::NONE;
use crate::range::in_range;
use crate::sight::Sight;
use crate::{Area, AreaCosts, Geometry, Link, NavMesh, Spot};

/// Metres between the rays that look for a railing in the way.
const RAIL: f32 = 0.05;

/// The drops and jumps that a body can make.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leaps {
    /// The furthest that it falls, in metres. 0 makes no drops.
    pub drop_height: f32,
    /// The widest gap that it jumps, in metres from ledge to ledge. 0 makes no jumps.
    pub jump_distance: f32,
    /// Metres between links along one ledge.
    pub spacing: f32,
    /// The area that the links count as.
    pub area: Area,
}

impl Default for Leaps {
    fn default() -> Self {
        Self::new(0.0, 0.0)
    }
}

impl Leaps {
    /// Drops and jumps of up to so many metres, every 2 m of a ledge.
    pub const fn new(drop_height: f32, jump_distance: f32) -> Self {
        Self { drop_height, jump_distance, spacing: 2.0, area: Area::GROUND }
    }

    /// Leaves so many metres between links.
    #[must_use]
    pub const fn spacing(self, spacing: f32) -> Self {
        Self { spacing, ..self }
    }

    /// Counts the links as this area.
    #[must_use]
    pub const fn area(self, area: Area) -> Self {
        Self { area, ..self }
    }
}

impl NavMesh {
    /// Adds a one-way link wherever the body can drop or jump straight out from an edge, with nothing of `geometry` in its way.
    ///
    /// A gap that can be jumped both ways gets links from both sides.
    pub fn generate_links(
        &mut self,
        geometry: &Geometry,
        leaps: Leaps,
    ) -> Result<Vec<LinkId>, BakeError> {
        in_range("drop height", leaps.drop_height, 0.0, 1000.0)?;
        in_range("jump distance", leaps.jump_distance, 0.0, 100.0)?;
        in_range("spacing of links", leaps.spacing, 0.1, 1000.0)?;
        let sight = self.sight_of(geometry);
        let mut links = Vec::new();
        for polygon in self.live_polygons() {
            for wall in self.edges_of(polygon).iter().filter(|edge| edge.neighbour == NONE) {
                let length = wall.from.distance(wall.to);
                let count = floor(length / f64::from(leaps.spacing))
                    .max(i32::from(length >= self.agent().radius.into()));
                for rank in 0..count {
                    let part = (f64::from(rank) + 0.5) / f64::from(count);
                    let start = self.spot(polygon, wall.from.toward(wall.to, part));
                    let landing =
                        self.landing(start, (wall.to - wall.from).outward(), leaps, &sight);
                    links.extend(landing.map(|landing| {
                        let is_drop = start.position.y - landing.y > self.agent().climb;
                        let kind = if is_drop { LinkKind::Drop } else { LinkKind::Jump };
                        Link::one_way(start.position, landing).area(leaps.area).kind(kind)
                    }));
                }
            }
        }
        // Both ends came from the mesh, so none is refused.
        Ok(self.add_links(links).unwrap_or_default())
    }

    /// The first ground that a leap from `start` along `outward` can end on.
    fn landing(&self, start: Spot, outward: Point, leaps: Leaps, sight: &Sight) -> Option<Vec3> {
        let (agent, cell, from) = (self.agent(), self.settings.cell, start.position);
        // The mesh ends short of a ledge by the body's radius and a cell or two, on both sides.
        let margins = 2.0 * agent.radius + 3.0 * cell;
        let steps = ((margins + leaps.jump_distance) / (0.5 * cell)).ceil() as u32;
        let landing = (1..=steps).find_map(|step| {
            let point = start.point() + outward * f64::from(0.5 * cell * step as f32);
            let y = self.height_below(point.at_height(from.y + agent.climb))?;
            let is_drop = from.y - y > agent.climb;
            let is_in_reach =
                if is_drop { from.y - y <= leaps.drop_height } else { leaps.jump_distance > 0.0 };
            // A ray that comes down anywhere else has met the ledge that the body has yet to clear.
            let clears = |radius: f32| {
                let over = (point - outward * f64::from(radius)).at_height(from.y + agent.climb);
                !is_drop || sight.is_clear(over, Vec3::new(over.x, y + agent.climb, over.z), None)
            };
            (is_in_reach && clears(0.0) && clears(0.5 * agent.radius)).then_some(point.at_height(y))
        })?;
        let aside = outward.outward().at_height(0.0) * (0.5 * agent.radius);
        let level = Vec3::new(landing.x, from.y, landing.z);
        let heights = std::iter::successors(Some(agent.climb + 0.05), |height| Some(height + RAIL));
        let is_clear = heights.take_while(|&height| height < agent.height).all(|height| {
            [Vec3::ZERO, aside, -aside].into_iter().all(|offset| {
                sight.is_clear(from.raised(height) + offset, level.raised(height) + offset, None)
            })
        });
        (is_clear && !self.is_short_walk(start, landing, outward)).then_some(landing)
    }

    /// Whether sliding along the wall gets there too, as across a notch in it.
    fn is_short_walk(&self, start: Spot, landing: Vec3, outward: Point) -> bool {
        let inward = outward.at_height(0.0) * -self.agent().radius;
        let along = outward.outward().at_height(0.0) * self.agent().radius;
        [inward + along, inward - along].into_iter().any(|step| {
            let ray = self
                .slide(start, step, &AreaCosts::FREE)
                .and_then(|back| self.raycast(back, landing, &AreaCosts::FREE));
            ray.is_ok_and(|ray| ray.end.position.is_within(0.1, landing))
        })
    }
}
