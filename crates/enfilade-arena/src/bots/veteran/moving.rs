//! Where each of a veteran's states makes it go.

use enfilade_mind::Status;
use enfilade_nav::{Places, Vec3};
use enfilade_tactics::{Ally, Body, Contact, Cover, PositionQuery, Situation, Squad};

use super::objective::{Objective, Purpose};
use super::trooper::{DASH, LOST, POSITION_TICKS, REJOINED, State, THREATENS, Turn};
use super::{Queries, Shared};
use crate::settings::Tactic;
use crate::{Command, Mode};

/// The nearest threats that a query takes account of.
const MOST_THREATS: usize = 5;

/// Metres that it may stray from an open post while it fights.
const SIDESTEP: f32 = 1.5;

impl Turn<'_> {
    pub(super) fn act(&mut self, state: State) -> Command {
        let (Objective { goal, anchor, purpose, .. }, home) =
            (self.objective, self.view.base(self.view.me().team));
        let goal = self.detour(state).unwrap_or(goal);
        let velocity = match state {
            State::Advancing | State::Searching => {
                self.walk_to(goal, if purpose == Purpose::Escort { 3.0 } else { 0.7 }).1
                    * self.pace()
            }
            State::Carrying if let Some(spot) = self.trooper.by_way_of => self.walk_to(spot, 0.0).1,
            State::Resupplying | State::Carrying | State::Guarding => {
                self.walk_to(home, 0.6 * self.arena.rules().base_radius).1
            }
            State::Regrouping => self.walk_to(anchor, 2.0).1,
            State::Fighting => self.fight(),
            State::Flanking => self
                .take_post(|queries| &queries.flank, 2 * POSITION_TICKS)
                .map_or_else(|| self.close_in(), |(_, velocity)| velocity),
            State::Retreating => self
                .take_post(|queries| &queries.retreat, POSITION_TICKS)
                .map_or_else(|| self.walk_to(home, 1.0).1, |(_, velocity)| velocity),
            State::Kiting => self.kite(),
        };
        self.trooper.legs.rest_if_unused(self.view.tick());
        self.with_hands(state, velocity)
    }

    pub(super) fn walk_to(&mut self, goal: Vec3, arrival: f32) -> (Status, Vec3) {
        self.trooper.legs.walk_to(
            &self.view,
            self.arena,
            self.navigator,
            &mut self.trooper.dice,
            goal,
            arrival,
        )
    }

    /// A raider draws a destination as it leaves either base, and passes it unless its goal is nearer already.
    fn detour(&mut self, state: State) -> Option<Vec3> {
        let (me, Objective { purpose, goal, is_a_raid, .. }) = (self.view.me(), self.objective);
        let (start, end) = match state {
            State::Carrying => (self.view.base(me.team.other()), self.view.base(me.team)),
            _ => (self.view.base(me.team), goal),
        };
        let (trooper, destinations) = (&mut *self.trooper, &self.arena.sites().destinations);
        if !is_a_raid || purpose == Purpose::Guard {
            trooper.by_way_of = None;
        } else if trooper.by_way_of.is_none()
            && me.position.is_within(self.arena.rules().base_radius, start)
        {
            trooper.by_way_of = destinations.get(trooper.dice.below(destinations.len())).copied();
        }
        trooper.by_way_of = trooper.by_way_of.filter(|spot| {
            !spot.is_within(REJOINED, me.position) && !end.is_within(DASH, me.position)
        });
        trooper.by_way_of
    }

    /// Those at the front slow down while others catch up.
    fn pace(&self) -> f32 {
        let together = Squad(&self.shared.squad).cohesion(self.objective.anchor, LOST);
        let is_waited_for =
            self.uses(Tactic::Cohesion) && self.mode() == Mode::Deathmatch && together < 1.0;
        if is_waited_for { 0.4 * together.max(0.75) } else { 1.0 }
    }

    fn close_in(&mut self) -> Vec3 {
        self.threat().map_or(Vec3::ZERO, |threat| self.walk_to(threat.position, 3.0).1)
    }

    fn fight(&mut self) -> Vec3 {
        let (me, ground) = (self.view.me(), self.view.ground());
        let is_held = self.objective.purpose == Purpose::Guard;
        if is_held
            && !me.position.is_within(0.8 * self.arena.rules().base_radius, self.objective.goal)
        {
            return self.walk_to(self.objective.goal, 1.0).1;
        }
        let post = (self.uses(Tactic::Positions) && !is_held)
            .then(|| self.take_post(|queries| &queries.firing, POSITION_TICKS))
            .flatten();
        let is_covered = |spot: Vec3, target: Contact| {
            let cover = ground
                .place_at(spot)
                .map(|place| self.arena.cover().cover(place, target.position - spot));
            cover == Some(Cover::Low)
        };
        // At a post with no low cover it needs room to sidestep, or it would tremble on the spot.
        let has_room = self.trooper.post.0.zip(self.target).is_some_and(|(spot, target)| {
            me.position.is_within(SIDESTEP, spot) && !is_covered(spot, target)
        });
        match (post, self.target) {
            (Some((Status::Running, velocity)), _) if !has_room => velocity,
            (Some(_), Some(target)) if is_covered(me.position, target) => Vec3::ZERO,
            (_, Some(_)) => {
                self.trooper.fighting.strafe(&self.view, self.arena, &mut self.trooper.dice)
            }
            (Some(_), None) => Vec3::ZERO,
            (None, None) if is_held => Vec3::ZERO,
            (None, None) => self.close_in(),
        }
    }

    /// Walks to the position that a query picks, and asks again every so many ticks.
    fn take_post(
        &mut self,
        query: fn(&Queries) -> &PositionQuery,
        ticks: u32,
    ) -> Option<(Status, Vec3)> {
        let (me, now) = (self.view.me(), self.view.tick());
        if let Some(primary) = self.threat().filter(|_| now >= self.trooper.post.1) {
            let Shared { knowledge, squad, queries, picker, threats, allies, .. } =
                &mut *self.shared;
            threats.clear();
            threats.extend(
                knowledge
                    .board
                    .enemies
                    .contacts()
                    .iter()
                    .filter(|contact| contact.age < THREATENS)
                    .map(|contact| contact.position),
            );
            threats.sort_unstable_by_key(|&threat| {
                (threat != primary.position, (threat - me.position).length_squared().to_bits())
            });
            threats.truncate(MOST_THREATS);
            allies.clear();
            allies.extend(
                squad
                    .iter()
                    .filter(|member| member.position != me.position)
                    .map(|member| Ally { position: member.position, aim: Some(primary.position) }),
            );
            // These rules see and shoot at a body's eyes alone.
            let situation = Situation::new(self.view.ground(), me.position)
                .body(Body::sized(0.0, 0.0))
                .heights(self.arena.rules().eye_heights())
                .goal(self.view.base(me.team));
            let situation =
                situation.threats(threats).allies(allies).sharing(&knowledge.board, me.id.0);
            let pick = picker.find(
                query(queries),
                &self.arena.visibility().into_iter().fold(situation, Situation::visibility),
            );
            self.trooper.post = (
                pick.map(|pick| pick.position)
                    .filter(|&post| knowledge.board.reserve(me.id.0, post)),
                now + ticks,
            );
        }
        Some(self.walk_to(self.trooper.post.0?, 0.3)).filter(|walk| walk.0 != Status::Failure)
    }
}
