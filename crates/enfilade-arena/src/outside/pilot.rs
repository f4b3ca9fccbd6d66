//! Walking somewhere, for a bot that only says where.

use enfilade_level::GroundSearch;
use enfilade_nav::{Follower, Places, RouteRequest, Router, Vec3};

use crate::game::{TICK, links};
use crate::{AgentId, Match, TICKS_PER_SECOND};

/// A goal that has moved further than this many metres needs a new route.
const DRIFT: f32 = 1.0;

/// A route is planned again after this many ticks, since the ground may change and a body may be shoved off it.
const LIFE: u32 = 2 * TICKS_PER_SECOND;

/// Leads any agents of one match along shortest routes.
#[derive(Clone, Debug, Default)]
pub struct Pilots {
    router: Router<GroundSearch>,
    /// By agent.
    trips: Vec<Option<Trip>>,
}

#[derive(Clone, Debug)]
struct Trip {
    goal: Vec3,
    planned_at: u32,
    follower: Follower,
}

impl Pilots {
    /// The velocity that takes `agent` toward `goal`, or as near as it can get, at top speed.
    ///
    /// It is zero on arrival, and if there is no open ground within 3 m of the goal.
    pub fn velocity(&mut self, game: &Match, agent: AgentId, goal: Vec3) -> Vec3 {
        let Some(view) = game.observe(agent).filter(|_| goal.is_finite()) else {
            return Vec3::ZERO;
        };
        let (me, ground) = (view.me(), view.ground());
        if view.crossing().is_some() {
            return Vec3::ZERO;
        }
        self.trips.resize(self.trips.len().max(agent.index() + 1), None);
        let is_good = |trip: &Trip| {
            trip.goal.is_within(DRIFT, goal)
                && (me.spawned_at..=game.tick()).contains(&trip.planned_at)
                && game.tick() < trip.planned_at + LIFE
        };
        let slot = &mut self.trips[agent.index()];
        let trip = slot.take().filter(is_good).unwrap_or_else(|| {
            let mut follower = Follower::new(0.1);
            if let Some(end) = open_ground_near(ground, goal) {
                let request = RouteRequest::new(me.position, end).radius(0.5).partial();
                let route = self.router.route(ground, &request);
                route.into_iter().for_each(|route| follower.follow_route(route));
            }
            Trip { goal, planned_at: game.tick(), follower }
        });
        let follower = &mut slot.insert(trip).follower;
        if let Some(velocity) = follower
            .link_ahead()
            .and_then(|link| links::boarding(link, me.position, view.top_speed()))
        {
            // It plans again where it lands.
            *slot = None;
            return velocity;
        }
        let next = follower.advance(me.position, view.top_speed() * TICK);
        next.map_or(Vec3::ZERO, |next| (next - me.position).flat() * (1.0 / TICK))
    }
}

fn open_ground_near(ground: &impl Places, point: Vec3) -> Option<Vec3> {
    if ground.place_at(point).is_some_and(|place| ground.is_open(place)) {
        return Some(point);
    }
    let mut nearest = (f32::INFINITY, None);
    ground.around(point, 3.0, |place, position| {
        if ground.is_open(place) && position.distance(point) < nearest.0 {
            nearest = (position.distance(point), Some(position));
        }
    });
    nearest.1
}
