//! From what each agent wishes to the velocity that it takes. All decide on the same old state.

use enfilade_nav::{Avoider, Leeway, Neighbour, Vec3};

use super::agent::Agent;
use super::manners::{Errand, Press};
use super::nearby::Nearby;
use super::obstacle::MovingObstacle;
use super::slots::Slots;

/// How many of the nearest bodies an agent heeds. Six of a size fit round one.
const HEEDED: usize = 8;
/// Seconds that an agent looks ahead.
const FORESIGHT: f32 = 0.7;
/// Seconds at top speed that make the gap at which a body is noticed.
const NOTICE: f32 = 0.7;

/// An agent or an obstacle, as the others see it.
#[derive(Clone, Copy, Debug)]
struct Body {
    disc: Neighbour,
    height: f32,
    priority: u8,
    press: Option<Press>,
    /// The end of its way, if it has stopped there or in the throng round it.
    settled_at: Option<Vec3>,
}

/// The nearest few bodies so far, with the gap to each.
struct Nearest<'a> {
    bodies: [(f32, &'a Body); HEEDED],
    count: usize,
}

impl<'a> Nearest<'a> {
    #[inline]
    fn offer(&mut self, gap: f32, body: &'a Body) {
        if self.count == HEEDED && gap >= self.bodies[HEEDED - 1].0 {
            return;
        }
        self.count = HEEDED.min(self.count + 1);
        let mut rank = self.count - 1;
        while rank > 0 && self.bodies[rank - 1].0 > gap {
            self.bodies[rank] = self.bodies[rank - 1];
            rank -= 1;
        }
        self.bodies[rank] = (gap, body);
    }
}

/// Bodies, and the means to find them.
#[derive(Clone, Debug, Default)]
struct Bodies {
    /// Neighbours side by side, so that a large crowd is read in order.
    list: Vec<Body>,
    unsorted: Vec<Body>,
    nearby: Nearby,
}

impl Bodies {
    /// `notice` is the furthest that any agent looks from its own centre to another's edge.
    fn sort(&mut self, notice: f32) {
        let widest = self.unsorted.iter().map(|body| body.disc.radius).fold(0.0, f32::max);
        self.nearby.fill(
            notice + widest,
            self.unsorted.len(),
            self.unsorted.iter().map(|body| body.disc.position),
        );
        self.list.clear();
        self.list.extend(self.nearby.renumber().map(|index| self.unsorted[index]));
    }
}

/// Everybody as they stood when the tick began.
#[derive(Clone, Debug, Default)]
pub(super) struct Scene {
    agents: Bodies,
    /// Apart from the agents, so that one wide obstacle does not widen every agent's search.
    obstacles: Bodies,
}

impl Scene {
    /// Goes over the agents once, since ten thousand do not fit in a processor's cache.
    pub fn capture<'a>(
        &mut self,
        agents: impl Iterator<Item = (u32, &'a Agent)>,
        obstacles: &Slots<MovingObstacle>,
    ) {
        let mut furthest = 0.0_f32;
        self.agents.unsorted.clear();
        for (slot, agent) in agents {
            furthest = furthest.max(agent.settings.radius + notice(agent));
            self.agents.unsorted.push(body(agent, slot));
        }
        self.agents.sort(furthest);
        let bodies = obstacles.iter().map(|(_, obstacle)| {
            let MovingObstacle { position, velocity, radius, height } = *obstacle;
            let disc = Neighbour { position, velocity, radius, gives_way: false, id: u32::MAX };
            Body { disc, height, priority: u8::MAX, press: None, settled_at: None }
        });
        self.obstacles.unsorted.clear();
        self.obstacles.unsorted.extend(bodies);
        self.obstacles.sort(furthest);
    }

    /// Each agent's rank in the scene and its slot, neighbours together.
    pub fn slots(&self) -> impl Iterator<Item = (usize, u32)> {
        self.agents.list.iter().map(|body| body.disc.id).enumerate()
    }

    /// The velocity that the agent takes this tick.
    pub fn steer(&self, agent: &mut Agent, rank: usize, seconds: f32) -> Vec3 {
        let own = &self.agents.list[rank];
        let slot = own.disc.id;
        let nearest = self.nearest(own, notice(agent));
        let near = &nearest.bodies[..nearest.count];

        agent.in_throng = is_in_throng(agent, near);
        agent.manners.heed(strongest_demand(agent, slot, near), seconds);
        let wish = agent.accelerate(wish(agent), seconds);

        let max_speed = agent.settings.speed;
        let neighbours = near.iter().filter_map(|&(gap, other)| {
            // The higher priority holds its course until they all but touch; the lower does all the avoiding.
            let ignored = other.disc.gives_way && other.priority < own.priority;
            let gives_way = other.disc.gives_way && other.priority <= own.priority;
            // A deep overlap cannot be undone in one step, so only a stride's worth of it is asked for.
            let radius = other.disc.radius + (gap + max_speed * seconds).min(0.0);
            (!ignored || gap < 0.5 * own.disc.radius).then_some(Neighbour {
                gives_way,
                radius,
                ..other.disc
            })
        });
        let foresight = FORESIGHT.max(seconds);
        let avoider = Avoider { body: own.disc, max_speed, foresight, time_step: seconds };
        let leeway =
            Leeway { wall: agent.wall, keeps_left: agent.manners.keeps_left, is_solid: true };
        avoider.steer_within(leeway, wish, neighbours)
    }

    fn nearest<'a>(&'a self, own: &'a Body, notice: f32) -> Nearest<'a> {
        let mut nearest = Nearest { bodies: [(0.0, own); HEEDED], count: 0 };
        for bodies in [&self.agents, &self.obstacles] {
            bodies.nearby.visit(own.disc.position, |index, squared| {
                let other = &bodies.list[index];
                let gap = squared.sqrt() - own.disc.radius - other.disc.radius;
                let above = other.disc.position.y - own.disc.position.y;
                let same_storey = above < own.height && -above < other.height;
                if gap < notice && same_storey && other.disc.id != own.disc.id {
                    nearest.offer(gap, other);
                }
            });
        }
        nearest
    }
}

/// The gap in metres at which the agent notices a body.
fn notice(agent: &Agent) -> f32 {
    (agent.settings.speed * NOTICE).max(agent.settings.radius)
}

fn body(agent: &Agent, slot: u32) -> Body {
    let disc = Neighbour {
        position: agent.position,
        velocity: agent.velocity,
        radius: agent.settings.radius,
        gives_way: agent.can_walk() && agent.settings.speed > 0.0,
        id: slot,
    };
    let own_press = || {
        let presses = agent.manners.is_held_up() && !agent.in_throng;
        let direction = presses.then(|| agent.wish.direction())??;
        Some(Press { claim: agent.claim(slot), direction })
    };
    let settled = agent.in_throng || agent.errand != Errand::Travelling;
    Body {
        disc,
        height: agent.settings.height,
        priority: agent.settings.priority,
        press: agent.manners.making_way().or_else(own_press).filter(|_| disc.gives_way),
        settled_at: agent.way.end().filter(|_| settled),
    }
}

/// Whether somebody beside it has stopped on its destination, or in the throng round it.
/// So agents with one destination, or with several close together, gather and do not jostle for ever.
fn is_in_throng(agent: &Agent, near: &[(f32, &Body)]) -> bool {
    let Some(end) = agent.way.end() else { return false };
    let (radius, distance) = (agent.settings.radius, agent.position.distance(end));
    let is_content = agent.errand == Errand::Returning && distance < 1.9 * radius;
    let beside = radius * if agent.in_throng { 2.0 } else { 1.0 };
    near.iter().take_while(|(gap, _)| *gap < beside).any(|(_, other)| {
        let Some(their_end) = other.settled_at else { return false };
        let their_distance = other.disc.position.distance(end);
        (their_end.is_within(0.01, end) && their_distance < distance)
            || (is_content && their_distance < radius + other.disc.radius)
    })
}

fn strongest_demand(agent: &Agent, slot: u32, near: &[(f32, &Body)]) -> Option<Press> {
    let own = agent.claim(slot);
    let demands = near.iter().filter_map(|(_, other)| {
        let offset = (agent.position - other.disc.position).flat();
        other.press?.passed_on(offset, agent.settings.radius + other.disc.radius, agent.wall)
    });
    demands.filter(|press| press.claim > own).max_by_key(|press| press.claim)
}

fn wish(agent: &Agent) -> Vec3 {
    let own = if agent.in_throng { Vec3::ZERO } else { agent.wish };
    match agent.manners.making_way() {
        // Whoever is leaving the lane anyway carries on.
        Some(press) if own.dot(press.direction) <= 0.3 * own.length() => {
            press.direction * (0.8 * agent.settings.speed)
        }
        _ => own,
    }
}
