//! Walking toward whatever the running action names at each tick, with as few new routes as will do.

use enfilade_mind::Status;
use enfilade_nav::Vec3;

use super::Moment;
use crate::bots::walker::Walker;

/// A moving goal is routed to again when it has strayed by this part of its distance, and by a metre at least.
const STRAYED: f32 = 0.3;

/// Ticks before a goal that had no route is tried again.
const RETRY_TICKS: u32 = 10;

/// Metres further from a goal at which a walker that is jammed by a crowd has arrived.
const CROWD: f32 = 2.0;

#[derive(Clone, Debug)]
pub(super) struct Legs {
    pub(super) walker: Walker,
    goal: Option<Vec3>,
    used_at: u32,
    retry_at: u32,
}

impl Legs {
    pub(super) fn new() -> Self {
        Self { walker: Walker::new(), goal: None, used_at: 0, retry_at: 0 }
    }

    pub(super) fn stop(&mut self) {
        self.walker.stop();
        (self.goal, self.retry_at) = (None, 0);
    }

    pub(super) fn rest_if_unused(&mut self, tick: u32) {
        if self.used_at != tick && self.goal.is_some() {
            self.stop();
        }
    }
}

impl Moment<'_> {
    /// Succeeds within `arrival` metres of `goal`, with a clear way to it; fails if no route leads there.
    pub(super) fn walk_to(&mut self, goal: Vec3, arrival: f32) -> Status {
        let (view, legs) = (&self.view, &mut self.player.legs);
        let position = view.me().position;
        let slack = if legs.walker.jams() > 0 && arrival > 0.0 { CROWD } else { 0.0 };
        if position.is_within(arrival + slack, goal)
            && enfilade_nav::Places::fits(view.ground(), position, goal, 0.0)
        {
            return Status::Success;
        }
        legs.used_at = view.tick();
        let has_strayed = legs
            .goal
            .is_none_or(|old| !old.is_within((STRAYED * position.distance(goal)).max(1.0), goal));
        if has_strayed
            || legs.walker.needs_route()
            || (legs.walker.route().is_empty() && view.tick() >= legs.retry_at)
        {
            let route = self.navigator.route(
                view.ground(),
                position,
                self.navigator.goal_at(goal),
                usize::MAX,
            );
            legs.retry_at = view.tick() + if route.is_empty() { RETRY_TICKS } else { 0 };
            legs.walker.follow(view, route);
            legs.goal = Some(goal);
        }
        if view.tick() < legs.retry_at {
            return Status::Failure;
        }
        self.command.velocity = legs.walker.walk(view, self.arena, &mut self.player.dice);
        Status::Running
    }
}
