//! Ways off the mesh and back: jumps, drops, ladders and doors that are not walked through.

use enfilade_nav::{Costs, Vec3};

use super::{NavMesh, Spot};
use crate::flat::Point;
use crate::range::in_range;
use crate::{Area, AreaCosts, MeshError};

/// A way between two points that is not walked. It costs its straight length at its area's rate, and its toll.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// Whether it can be taken backward too.
    pub is_two_way: bool,
    /// The kind of ground that it counts as, by which a traveller can be charged more or kept off it.
    pub area: Area,
    /// A cost that it adds, in metres.
    pub toll: f32,
}

impl Link {
    /// A link that can be taken only from `from` to `to`.
    pub fn one_way(from: Vec3, to: Vec3) -> Self {
        Self { from, to, is_two_way: false, area: Area::GROUND, toll: 0.0 }
    }

    /// A link that can be taken either way.
    pub fn two_way(from: Vec3, to: Vec3) -> Self {
        Self { is_two_way: true, ..Self::one_way(from, to) }
    }

    /// Sets its area.
    #[must_use]
    pub fn area(self, area: Area) -> Self {
        Self { area, ..self }
    }

    /// Sets its toll.
    #[must_use]
    pub fn toll(self, toll: f32) -> Self {
        Self { toll, ..self }
    }
}

/// A link that has been added to one [`NavMesh`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(pub(crate) u64);

/// One direction of a link whose ends are both on the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    pub(crate) link: LinkId,
    pub(crate) start: Spot,
    pub(crate) landing: Spot,
    /// Those two, settled.
    pub(crate) points: [Point; 2],
    pub(crate) area: Area,
    pub(crate) toll: f32,
}

impl Exit {
    pub(crate) fn length(&self) -> f64 {
        let rise = f64::from(self.landing.position.y - self.start.position.y);
        let across = self.landing.point() - self.start.point();
        (across.dot(across) + rise * rise).sqrt()
    }

    pub(crate) fn cost(&self, costs: &AreaCosts) -> f64 {
        self.length() * costs.rate(self.area) + f64::from(self.toll)
    }
}

impl NavMesh {
    /// Adds a link. Each end moves to the nearest ground, which must be within the agent's radius and 0.5 m.
    ///
    /// While an obstacle covers an end, the link is closed.
    pub fn add_link(&mut self, link: Link) -> Result<LinkId, MeshError> {
        Ok(self.add_links([link])?[0])
    }

    /// Adds many links for the price of one, or none if one is refused.
    pub fn add_links(
        &mut self,
        links: impl IntoIterator<Item = Link>,
    ) -> Result<Vec<LinkId>, MeshError> {
        let grounded = |link: Link| -> Result<Link, MeshError> {
            in_range("link's toll", link.toll, 0.0, Costs::MAX)?;
            let ground =
                |end| self.nearest(end, self.agent().radius + 0.5).ok_or(MeshError::OffMesh(end));
            Ok(Link { from: ground(link.from)?.position, to: ground(link.to)?.position, ..link })
        };
        let links = links.into_iter().map(grounded).collect::<Result<Vec<_>, _>>()?;
        let add = |link| {
            let handle = self.new_handle();
            self.links.insert(handle, link);
            LinkId(handle)
        };
        let handles = links.into_iter().map(add).collect();
        self.revision += 1;
        self.relink();
        Ok(handles)
    }

    /// Takes a link away.
    pub fn remove_link(&mut self, link: LinkId) -> Result<Link, MeshError> {
        let link = self.links.remove(&link.0).ok_or(MeshError::Removed)?;
        self.revision += 1;
        self.relink();
        Ok(link)
    }

    /// The link with this handle, with its ends on the ground.
    pub fn link(&self, link: LinkId) -> Option<&Link> {
        self.links.get(&link.0)
    }

    /// The links, open or closed, oldest first.
    pub fn links(&self) -> impl Iterator<Item = (LinkId, &Link)> {
        self.links.iter().map(|(&handle, link)| (LinkId(handle), link))
    }

    #[inline]
    pub(crate) fn exits_of(&self, polygon: u32) -> impl Iterator<Item = (u32, &Exit)> {
        self.polygons[polygon as usize]
            .exits
            .clone()
            .map(|index| (index, &self.exits[index as usize]))
    }

    /// Finds the ground under each link again, and then what can be reached from where.
    pub(super) fn relink(&mut self) {
        let mut exits = std::mem::take(&mut self.exits);
        for exit in exits.drain(..) {
            self.polygons[exit.start.polygon.index as usize].exits = 0..0;
        }
        for (link, &Link { from, to, is_two_way, area, toll }) in self.links() {
            // A rebaked edge may have moved by a cell.
            let [start, landing] = [from, to].map(|end| self.nearest(end, self.settings.cell));
            if let Some((start, landing)) = start.zip(landing) {
                let exit = |start, landing| Exit {
                    link,
                    start,
                    landing,
                    points: [start, landing].map(|end| self.settled(end)),
                    area,
                    toll,
                };
                exits.push(exit(start, landing));
                exits.extend(is_two_way.then(|| exit(landing, start)));
            }
        }
        exits.sort_by_key(|exit| exit.start.polygon.index);
        for (index, exit) in (0..).zip(&exits) {
            let range = &mut self.polygons[exit.start.polygon.index as usize].exits;
            *range = if range.end == 0 { index } else { range.start }..index + 1;
        }
        self.exits = exits;
        self.label_islands();
    }
}
