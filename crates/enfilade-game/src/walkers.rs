//! The crowd, on any square or triangular ground, and led along tactical routes.

use std::collections::BTreeMap;

use enfilade_level::Ground;
use enfilade_mesh::{self as mesh, Agent, AgentSettings, AgentStatus, Crowd, CrowdError, NavMesh};
use enfilade_nav::Vec3;

use crate::{Answer, GameError, World, floor};

/// An agent makes for a route's next point from this many metres short of the present one, besides its own radius.
const CORNER: f32 = 0.5;

/// An agent in the crowd of one [`World`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId(pub u64);

#[derive(Clone, Debug)]
struct Walker {
    agent: mesh::AgentId,
    settings: AgentSettings,
    /// The points after its present destination, last first.
    to_come: Vec<Vec3>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Walkers {
    /// What they walk on if the level is a grid. It is made for the first of them.
    pub(crate) floor: Option<NavMesh>,
    crowd: Crowd,
    walkers: BTreeMap<AgentId, Walker>,
}

fn navmesh<'a>(ground: &'a Ground, floor: &'a Option<NavMesh>) -> Option<&'a NavMesh> {
    ground.lattice().map(|lattice| lattice.mesh()).or(floor.as_ref())
}

impl Walker {
    /// Sends it to the next point. It brakes only for the last.
    fn go_on(&mut self, crowd: &mut Crowd) -> Result<(), CrowdError> {
        self.to_come.pop().map_or(Ok(()), |point| crowd.approach(self.agent, point))?;
        let settings = match self.to_come.is_empty() {
            true => self.settings,
            false => self.settings.auto_braking(false),
        };
        crowd.set_settings(self.agent, settings)
    }

    fn is_done_with_point(&self, agent: &Agent, mesh: &NavMesh) -> bool {
        let Some((point, left)) = agent.destination().zip(agent.remaining_distance()) else {
            return false;
        };
        if agent.is_path_partial() {
            // If the end is cut off too, it waits with its route for the way to open.
            let [here, end] =
                [agent.position(), self.to_come[0]].map(|it| mesh.nearest(it, f32::MAX));
            return here.zip(end).is_some_and(|(here, end)| mesh.may_connect(here, end));
        }
        // Several frames' walk, so that a fast agent never arrives and stands for one.
        let reach = CORNER.max(0.1 * self.settings.speed) + self.settings.radius;
        // A leg is straight, so a long way round means that an obstacle has cut it.
        let is_cut = left > 1.5 * agent.position().distance(point) + 4.0 * reach;
        is_cut
            || match agent.status() {
                AgentStatus::Arrived => true,
                AgentStatus::Blocked => left < 4.0 * reach,
                _ => left < reach,
            }
    }
}

impl Walkers {
    pub(crate) fn update(&mut self, ground: &Ground, seconds: f32) -> Result<(), GameError> {
        let Some(mesh) = navmesh(ground, &self.floor) else { return Ok(()) };
        self.crowd.update(mesh, seconds)?;
        for walker in self.walkers.values_mut().filter(|walker| !walker.to_come.is_empty()) {
            if walker.is_done_with_point(self.crowd.agent(walker.agent)?, mesh) {
                walker.go_on(&mut self.crowd)?;
            }
        }
        Ok(())
    }
}

impl World {
    /// The default gait, with the body that suits this level: that of its navmesh, or 0.4 m in radius on a grid.
    pub fn agent_settings(&self) -> AgentSettings {
        AgentSettings::sized(self.level.navmesh().map_or(floor::BODY, NavMesh::agent))
    }

    /// Adds an agent on the ground nearest to `position`. It keeps clear of the others as the world is updated.
    pub fn add_agent(
        &mut self,
        position: Vec3,
        settings: AgentSettings,
    ) -> Result<AgentId, GameError> {
        let position = self.lowered("position", position)?;
        if let (None, Some(grid)) = (&self.walkers.floor, self.level.ground().grid()) {
            self.obstacles.carve_into(self.walkers.floor.insert(floor::navmesh(grid)?));
        }
        let mesh = navmesh(&self.ground, &self.walkers.floor).ok_or(GameError::CrowdOnHexagons)?;
        let agent = self.walkers.crowd.add(mesh, position, settings).map_err(plainly)?;
        let id = AgentId(self.next_number());
        self.walkers
            .walkers
            .insert(id, Walker { agent, settings, to_come: Vec::with_capacity(Answer::ROOM) });
        Ok(id)
    }

    /// Takes an agent away.
    pub fn remove_agent(&mut self, agent: AgentId) -> Result<(), GameError> {
        let walker = self.walkers.walkers.remove(&agent).ok_or(agent.unknown())?;
        Ok(self.walkers.crowd.remove(walker.agent)?)
    }

    /// Where an agent is, and what it is doing. On a route, its destination is the route's next point.
    pub fn agent(&self, agent: AgentId) -> Result<&Agent, GameError> {
        let walker = self.walkers.walkers.get(&agent).ok_or(agent.unknown())?;
        Ok(self.walkers.crowd.agent(walker.agent)?)
    }

    /// Every agent, oldest first.
    pub fn agents(&self) -> impl Iterator<Item = (AgentId, &Agent)> {
        let Walkers { walkers, crowd, .. } = &self.walkers;
        walkers.iter().filter_map(|(&id, walker)| Some((id, crowd.agent(walker.agent).ok()?)))
    }

    /// Sends an agent to `destination` by the shortest way, whatever the danger.
    pub fn send(&mut self, agent: AgentId, destination: Vec3) -> Result<(), GameError> {
        self.follow(agent, &[destination])
    }

    /// Sends an agent by way of `points`, such as an [`Answer`](crate::Answer)'s. With none it stops.
    ///
    /// It passes over a point that an obstacle has cut off, unless the end is cut off too: then it waits.
    pub fn follow(&mut self, agent: AgentId, points: &[Vec3]) -> Result<(), GameError> {
        points.iter().try_for_each(|&point| crate::error::finite("point", point).map(drop))?;
        let is_flat = self.ground.tiles().is_some();
        let lowered = |point: &Vec3| if is_flat { point.flat() } else { *point };
        self.with_walker(agent, |walker, crowd, mesh| {
            match points.last() {
                Some(end) => crowd.set_destination(mesh, walker.agent, lowered(end))?,
                None => crowd.stop(walker.agent)?,
            }
            // It may have walked on since it asked, and must not turn back for the route's start.
            let ahead = points.iter().skip(usize::from(points.len() > 1));
            walker.to_come.clear();
            walker.to_come.extend(ahead.rev().map(lowered));
            walker.go_on(crowd)
        })
    }

    /// Stands an agent on the ground nearest to `position`. It keeps its destination.
    pub fn warp(&mut self, agent: AgentId, position: Vec3) -> Result<(), GameError> {
        let position = self.lowered("position", position)?;
        self.with_walker(agent, |walker, crowd, mesh| crowd.warp(mesh, walker.agent, position))
    }

    /// Freezes an agent, or lets it go on. Others go round one that is paused, so a player is a paused agent that is warped.
    pub fn set_paused(&mut self, agent: AgentId, paused: bool) -> Result<(), GameError> {
        self.with_walker(agent, |walker, crowd, _| crowd.set_paused(walker.agent, paused))
    }

    /// Changes an agent's body or gait.
    pub fn set_agent_settings(
        &mut self,
        agent: AgentId,
        settings: AgentSettings,
    ) -> Result<(), GameError> {
        self.with_walker(agent, |walker, crowd, _| {
            let auto_braking = settings.auto_braking && walker.to_come.is_empty();
            crowd.set_settings(walker.agent, settings.auto_braking(auto_braking))?;
            walker.settings = settings;
            Ok(())
        })
    }

    fn with_walker(
        &mut self,
        agent: AgentId,
        change: impl FnOnce(&mut Walker, &mut Crowd, &NavMesh) -> Result<(), CrowdError>,
    ) -> Result<(), GameError> {
        let Walkers { floor, crowd, walkers } = &mut self.walkers;
        let (walker, mesh) =
            walkers.get_mut(&agent).zip(navmesh(&self.ground, floor)).ok_or(agent.unknown())?;
        change(walker, crowd, mesh).map_err(plainly)
    }
}

/// A world's user may never have heard of its navmesh.
fn plainly(error: CrowdError) -> GameError {
    match error {
        CrowdError::OffMesh { name, point, .. } => GameError::OffGround { name, point },
        other => other.into(),
    }
}

impl AgentId {
    fn unknown(self) -> GameError {
        GameError::Unknown { kind: "agent", number: self.0 }
    }
}
