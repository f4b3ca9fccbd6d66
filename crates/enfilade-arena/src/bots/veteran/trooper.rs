//! One veteran's states, and where each makes it go.

use enfilade_mind::{Behaviour, Change, Status};
use enfilade_nav::{Dice, Vec3};
use enfilade_tactics::{Ally, Contact, Cover, PositionQuery, Role, Situation, Squad};

use super::objective::{Objective, Purpose};
use super::{Queries, Shared};
use crate::bots::fighting::Fighting;
use crate::bots::legs::Legs;
use crate::bots::navigator::Navigator;
use crate::settings::Tactic;
use crate::{Arena, Bot, Command, Mode, Observation, TICKS_PER_SECOND, Team};

/// A member has lost the squad beyond the first distance from its middle, in metres, and has rejoined within the second.
const LOST: f32 = 11.0;
const REJOINED: f32 = 6.0;

/// Metres within which bodies count toward the odds of a fight.
const FIELD_OF_BATTLE: f32 = 22.0;

/// The part of its health under which it leaves the fighting to the others.
const BADLY_HURT: f32 = 0.45;

/// Seconds for which a contact still counts as a threat.
const THREATENS: f32 = 1.5;

/// Ticks: for which a chosen position serves, the least in a retreat, and the most in a flanking move.
const POSITION_TICKS: u32 = TICKS_PER_SECOND;
const LEAST_RETREAT: u64 = 30;
const LONGEST_FLANK: u64 = 120;

/// The nearest threats that a query takes account of.
const MOST_THREATS: usize = 5;

/// Metres from a flag within which it goes for it under fire, unless an enemy is within the second number.
const DASH: f32 = 20.0;
const CORNERED: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Advancing,
    Searching,
    Resupplying,
    Guarding,
    Regrouping,
    Fighting,
    Flanking,
    Retreating,
    Carrying,
    Kiting,
}

impl State {
    pub(super) fn name(self) -> &'static str {
        [
            "advancing",
            "searching",
            "going to heal",
            "guarding",
            "regrouping",
            "fighting",
            "flanking",
            "retreating",
            "carrying",
            "giving ground",
        ][self as usize]
    }
}

#[derive(Clone, Debug)]
pub(super) struct Trooper {
    pub(super) dice: Dice,
    pub(super) legs: Legs,
    pub(super) fighting: Fighting,
    pub(super) transitions: u32,
    spawned_at: u32,
    /// On a raid, a destination to go by, so that it does not meet the same enemies on the same way each time.
    by_way_of: Option<Vec3>,
    /// The position that it has chosen, and the tick at which it chooses again.
    pub(super) post: (Option<Vec3>, u32),
}

impl Trooper {
    pub(super) fn new(dice: Dice) -> Self {
        Self {
            dice,
            legs: Legs::new(),
            fighting: Fighting::default(),
            transitions: 0,
            spawned_at: 0,
            by_way_of: None,
            post: (None, 0),
        }
    }
}

/// One veteran during one tick.
pub(super) struct Turn<'a> {
    pub(super) trooper: &'a mut Trooper,
    pub(super) shared: &'a mut Shared,
    pub(super) navigator: &'a mut Navigator,
    pub(super) arena: &'a Arena,
    pub(super) bot: &'a Bot,
    pub(super) view: Observation<'a>,
    pub(super) rank: usize,
    pub(super) objective: Objective,
    /// Whom it could shoot now.
    pub(super) target: Option<Contact>,
}

impl Behaviour<State> for Turn<'_> {
    fn decide(&mut self, state: State, elapsed: u64) -> Option<Change<State>> {
        if std::mem::replace(&mut self.trooper.spawned_at, self.view.me().spawned_at)
            != self.view.me().spawned_at
        {
            return Some(Change::to(State::Advancing, "respawned"));
        }
        let (next, reason) = self.wanted(state, elapsed)?;
        (next != state).then_some(Change::to(next, reason))
    }

    fn enter(&mut self, _: State) {
        self.trooper.post = (None, 0);
        self.trooper.by_way_of =
            self.trooper.by_way_of.filter(|_| self.view.me().spawned_at != self.view.tick());
        self.shared.knowledge.board.release(self.view.me().id.0);
    }
}

impl Turn<'_> {
    /// The state that it should be in and why, or `None` to stay.
    fn wanted(&self, state: State, elapsed: u64) -> Option<(State, &'static str)> {
        let (me, squad, threat) = (self.view.me(), Squad(&self.shared.squad), self.threat());
        if Team::BOTH.iter().any(|&team| me.inventory.has_flag(team)) {
            return Some((State::Carrying, "holds a flag"));
        }
        let Some(threat) = threat.filter(|_| !self.is_dashing(state)) else {
            return (state != State::Retreating || elapsed >= LEAST_RETREAT)
                .then(|| self.at_ease(state));
        };
        if self.mode() == Mode::Survival {
            return Some((State::Kiting, "zombies are coming"));
        }
        let odds = squad.odds(
            me.position,
            FIELD_OF_BATTLE,
            self.shared.knowledge.board.enemies.contacts(),
        );
        let may_retreat = self.uses(Tactic::Retreat) && !self.view.is_at_home();
        let is_hurt =
            self.shared.squad[self.rank].strength < BADLY_HURT && self.mode() != Mode::Ctf;
        let is_flanker = || {
            self.uses(Tactic::Flanking)
                && self.target.is_none()
                && squad.role(self.rank, threat.position) == Role::Flank
        };
        match state {
            State::Retreating if elapsed < LEAST_RETREAT => None,
            _ if may_retreat && me.rounds + me.spare_magazines == 0 => {
                Some((State::Retreating, "has no rounds left"))
            }
            _ if may_retreat && is_hurt => Some((State::Retreating, "is badly hurt")),
            _ if may_retreat && Squad::should_retreat(odds, state == State::Retreating) => {
                Some((State::Retreating, "the odds are against it"))
            }
            State::Flanking if self.target.is_none() && elapsed < LONGEST_FLANK => None,
            State::Flanking => Some((State::Fighting, "has come round")),
            State::Fighting if elapsed >= u64::from(POSITION_TICKS) && is_flanker() => {
                Some((State::Flanking, "the others pin the enemy"))
            }
            State::Fighting => None,
            _ if self.target.is_some() => Some((State::Fighting, "has a line of fire")),
            _ if matches!(self.objective.purpose, Purpose::Pursue | Purpose::Search)
                && threat.age == 0.0 =>
            {
                Some((State::Fighting, "the squad has made contact"))
            }
            _ => Some(self.at_ease(state)),
        }
    }

    fn at_ease(&self, state: State) -> (State, &'static str) {
        let is_lost = !self.view.me().position.is_within(
            if state == State::Regrouping { REJOINED } else { LOST },
            self.objective.anchor,
        );
        match self.objective.purpose {
            Purpose::Resupply => (State::Resupplying, "the squad is worn"),
            Purpose::Guard => (State::Guarding, "a flag is home"),
            Purpose::Escort => (State::Advancing, "escorts the carrier"),
            _ if self.is_dashing(state) => (State::Advancing, "makes a dash for the flag"),
            _ if is_lost && self.uses(Tactic::Cohesion) => {
                (State::Regrouping, "is apart from the squad")
            }
            Purpose::Search => (State::Searching, "an enemy has slipped away"),
            Purpose::Pursue => (State::Advancing, "an enemy was seen or heard"),
            Purpose::Fetch => (State::Advancing, "goes for a flag"),
            Purpose::Patrol => (State::Advancing, "knows of no enemy"),
        }
    }

    /// Its target, or else the nearest fresh contact that is near enough to matter.
    pub(super) fn threat(&self) -> Option<Contact> {
        let position = self.view.me().position;
        let matters = |contact: &&Contact| {
            contact.age < THREATENS
                && contact.position.is_within(self.arena.rules().rifle_range, position)
        };
        let nearest = || {
            self.shared
                .knowledge
                .board
                .enemies
                .contacts()
                .iter()
                .filter(matters)
                .min_by_key(|contact| (contact.position - position).length_squared().to_bits())
        };
        self.target.or_else(|| nearest().copied())
    }

    pub(super) fn is_dashing(&self, state: State) -> bool {
        let Objective { purpose, goal, is_a_raid, .. } = self.objective;
        let reach = if state == State::Fighting { 3.0 * CORNERED } else { CORNERED };
        let is_cornered = self
            .target
            .is_some_and(|target| target.position.is_within(reach, self.view.me().position));
        purpose == Purpose::Fetch
            && !is_cornered
            && !(self.view.is_at_home() && self.threat().is_some())
            && (is_a_raid || self.view.me().position.is_within(DASH, goal))
    }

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
        let is_covered = |target: &Contact| {
            let cover = enfilade_nav::Places::place_at(ground, me.position)
                .map(|place| self.arena.cover().cover(place, target.position - me.position));
            cover == Some(Cover::Low)
        };
        match (post, self.target) {
            (Some((Status::Running, velocity)), _) => velocity,
            (Some(_), Some(target)) if is_covered(&target) => Vec3::ZERO,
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
            let situation = Situation::new(self.view.ground(), me.position)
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
