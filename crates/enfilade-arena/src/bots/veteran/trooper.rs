//! One veteran's states, and when it changes them.

use enfilade_mind::{Behaviour, Change};
use enfilade_nav::{Dice, Vec3};
use enfilade_tactics::{Contact, Role, Squad};

use super::Shared;
use super::objective::{Objective, Purpose};
use crate::bots::fighting::Fighting;
use crate::bots::legs::Legs;
use crate::bots::navigator::Navigator;
use crate::settings::Tactic;
use crate::{Arena, Bot, Mode, Observation, TICKS_PER_SECOND, Team};

/// A member has lost the squad beyond the first distance from its middle, in metres, and has rejoined within the second.
pub(super) const LOST: f32 = 11.0;
pub(super) const REJOINED: f32 = 6.0;

/// Metres within which bodies count toward the odds of a fight.
const FIELD_OF_BATTLE: f32 = 22.0;

/// The part of its health under which it leaves the fighting to the others.
const BADLY_HURT: f32 = 0.45;

/// Seconds for which a contact still counts as a threat.
pub(super) const THREATENS: f32 = 1.5;

/// Ticks: for which a chosen position serves, the least in a retreat, and the most in a flanking move.
pub(super) const POSITION_TICKS: u32 = TICKS_PER_SECOND;
const LEAST_RETREAT: u64 = 30;
const LONGEST_FLANK: u64 = 120;

/// After this many retreats, each within so many ticks of the one before, an enemy bars its way and it must fight.
const MOST_RETREATS: u32 = 3;
const RUN_OF_RETREATS: u32 = 15 * TICKS_PER_SECOND;

/// Metres from a flag within which it goes for it under fire, unless an enemy is within the second number.
pub(super) const DASH: f32 = 20.0;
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
    /// The length of its present run of retreats, and the tick of the last.
    retreats: (u32, u32),
    /// On a raid, a destination to go by, so that it does not meet the same enemies on the same way each time.
    pub(super) by_way_of: Option<Vec3>,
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
            retreats: (0, 0),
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
            self.trooper.retreats = (0, 0);
            return Some(Change::to(State::Advancing, "respawned"));
        }
        let (next, reason) = self.wanted(state, elapsed)?;
        (next != state).then_some(Change::to(next, reason))
    }

    fn enter(&mut self, state: State) {
        if state == State::Retreating {
            self.trooper.retreats = (self.recent_retreats() + 1, self.view.tick());
        }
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
        let may_retreat = self.uses(Tactic::Retreat)
            && !self.view.is_at_home()
            && (state == State::Retreating || self.recent_retreats() < MOST_RETREATS);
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

    fn recent_retreats(&self) -> u32 {
        let (count, latest) = self.trooper.retreats;
        if self.view.tick() - latest < RUN_OF_RETREATS { count } else { 0 }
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
}
