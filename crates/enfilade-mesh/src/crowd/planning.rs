//! Who gets a search this tick, and what a change of the mesh does to an agent.

use enfilade_nav::Status;

use super::agent::{Agent, Need};
use super::manners::Errand;
use super::slots::Slots;
use super::snap_distance;
use crate::{Area, MeshPath, NavMesh, PathFinder, PathRequest, Spot};

/// What a search costs apart from its expansions, in the same unit.
const OVERHEAD: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Planner {
    finder: PathFinder,
    /// Polygons a tick.
    pub budget: usize,
    /// For each kind of need, the slot after the last that was served, so that none is starved.
    turns: [u32; 2],
}

impl Default for Planner {
    fn default() -> Self {
        Self { finder: PathFinder::new(), budget: 20_000, turns: [0; 2] }
    }
}

impl Planner {
    /// Serves those who have no way to follow, and then those whose way may be out of date.
    pub fn plan(&mut self, mesh: &NavMesh, agents: &mut Slots<Agent>, tick: u64) {
        let mut spent = 0;
        for (rank, need) in [Need::Path, Need::Review].into_iter().enumerate() {
            let waiting = agents.round_from(self.turns[rank]);
            for (slot, agent) in waiting.filter(|(_, it)| it.need == need && it.can_walk()) {
                if spent > self.budget {
                    return;
                }
                spent += OVERHEAD + self.search(mesh, agent, tick);
                self.turns[rank] = slot + 1;
            }
        }
    }

    /// Returns the work done.
    fn search(&mut self, mesh: &NavMesh, agent: &mut Agent, tick: u64) -> usize {
        let need = std::mem::replace(&mut agent.need, Need::Nothing);
        let Some((start, destination)) = agent.spot.zip(agent.destination) else { return 0 };
        // A destination may have been buried since it was set.
        let near = mesh.nearest(destination, snap_distance(mesh));
        let goal = near.or_else(|| mesh.nearest(destination, f32::MAX)).unwrap_or(start);
        let costs = agent.settings.costs;
        let request = PathRequest::between(start, goal).costs(&costs).partial();
        let Ok(path) = self.finder.fast(mesh, &request) else { return 0 };
        let is_partial = path.status() != Status::Complete || near.is_none();
        if need == Need::Path || !agent.is_as_good_as(path, mesh, start) {
            agent.take(path, tick);
        }
        agent.way.is_partial = is_partial;
        // Finding where a partial path ends floods the start's island, which the finder does not count.
        self.finder.expanded() + if is_partial { mesh.polygon_count() } else { 0 }
    }
}

impl Agent {
    /// Finds its feet on a mesh that has changed, and asks for the search that the change calls for.
    pub(super) fn notice_change(&mut self, mesh: &NavMesh) {
        if self.crossing.is_some() {
            return;
        }
        if !self.spot.is_some_and(|spot| mesh.has(spot.polygon())) {
            self.stand(self.footing(mesh));
        }
        self.ask(Need::Review);
    }

    /// The nearest ground that it can get to without passing a wall, if any is near.
    pub(super) fn footing(&self, mesh: &NavMesh) -> Option<Spot> {
        mesh.way_out(self.position, snap_distance(mesh))
    }

    /// Whether to keep its way. Otherwise an agent between two routes of a length could swap them for ever.
    fn is_as_good_as(&self, path: &MeshPath, mesh: &NavMesh, start: Spot) -> bool {
        let costs = &self.settings.costs;
        // Lengths say nothing about a way through dear ground, so such an agent takes the new one.
        let is_charged = (0..).map_while(Area::new).any(|area| costs.rate(area) > 1.0);
        self.way.end() == path.points().last()
            && self.remaining_distance().is_some_and(|it| f64::from(it) <= 1.02 * path.length())
            && !is_charged
            && self.way.is_open(mesh, start, costs)
    }

    fn take(&mut self, path: &MeshPath, tick: u64) {
        let old_end = self.way.end();
        self.way.set(path.corners());
        let is_same_trip =
            old_end.zip(self.way.end()).is_some_and(|(old, new)| old.is_within(0.05, new));
        if !is_same_trip && self.errand != Errand::Travelling {
            self.errand = Errand::Travelling;
            self.manners.begin_turn(tick);
        }
    }
}
