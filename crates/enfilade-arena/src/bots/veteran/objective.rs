//! Where the squad as a whole is going.

use enfilade_nav::{Dice, Vec3};
use enfilade_tactics::{Member, Squad};

use super::Shared;
use crate::bots::navigator::{Goal, Navigator};
use crate::bots::ways::FlagWays;
use crate::settings::Tactic;
use crate::{Arena, Body, Bot, Flag, Mode, Observation, TICKS_PER_SECOND, Team};

/// A squad goes home when its mean health, its worst health or its least ammunition is under these parts of the full amount.
const WORN: f32 = 0.65;
const WOUNDED: f32 = 0.4;
const LOW_ON_AMMO: f32 = 0.15;

/// Metres from the enemy's base within which nobody is pursued, since the dead come back there at once.
const HORNETS: f32 = 22.0;

/// Metres from a destination at which the next is chosen.
const PASSED: f32 = 4.0;

/// Guards leave their base for a flag that is within this part of the way to the other.
const SALLY: f32 = 0.45;

/// Ticks without the enemy's flag after which lone raids have failed, and the whole squad goes.
const PATIENCE: u32 = 120 * TICKS_PER_SECOND;

/// Seconds for which a contact is still walked toward.
const FRESH: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    Patrol,
    Pursue,
    Search,
    Resupply,
    Fetch,
    Escort,
    Guard,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Objective {
    pub(super) purpose: Purpose,
    pub(super) goal: Vec3,
    /// Where the squad's middle member stands.
    pub(super) anchor: Vec3,
    /// Whether only the last member goes, while the rest guard the base.
    pub(super) is_a_raid: bool,
}

impl Objective {
    pub(super) fn for_member(self, rank: usize, squad: &[Member], base: Vec3) -> Self {
        if self.is_a_raid && rank + 1 < squad.len() {
            Self { purpose: Purpose::Guard, goal: base, ..self }
        } else {
            self
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Objectives {
    dice: Dice,
    destination: Option<Goal>,
    is_resupplying: bool,
    ways: FlagWays,
    /// Whether it last went for its own flag.
    wants_own_flag: bool,
    /// The last tick at which the enemy's flag lay in its base.
    scored_at: u32,
    /// In survival, where it stood when it last met a zombie. The rest of the wave gathers there.
    haunt: Option<Vec3>,
}

impl Objectives {
    pub(super) fn new(dice: Dice) -> Self {
        Self {
            dice,
            destination: None,
            is_resupplying: false,
            ways: FlagWays::default(),
            wants_own_flag: false,
            scored_at: 0,
            haunt: None,
        }
    }

    pub(super) fn update(
        &mut self,
        view: &Observation,
        arena: &Arena,
        bot: &Bot,
        navigator: &Navigator,
        shared: &Shared,
    ) -> Objective {
        let anchor = Squad(&shared.squad)
            .anchor()
            .map_or(view.me().position, |rank| shared.squad[rank].position);
        let (team, rules) = (view.me().team, arena.rules());
        let (purpose, goal) = match view.flag(team).zip(view.flag(team.other())) {
            Some((own, enemy)) => self.for_flags(view, anchor, own, enemy),
            None if rules.mode == Mode::Survival => self.for_zombies(shared, anchor),
            None if self.needs_supplies(view, arena, bot, anchor) => {
                (Purpose::Resupply, view.base(team))
            }
            None => self.for_kills(view, navigator, shared, anchor),
        };
        // A base heals and brings back its dead at once, so a few hold it against many.
        let has_a_prize = Team::BOTH
            .iter()
            .any(|&owner| view.flag(owner).is_some_and(|flag| flag.in_base == Some(team)));
        let is_far = !goal
            .is_within(SALLY * view.base(team).distance(view.base(team.other())), view.base(team));
        if view.flag(team.other()).is_some_and(|flag| flag.in_base == Some(team)) {
            self.scored_at = view.tick();
        }
        let is_patient = view.tick() - self.scored_at < PATIENCE;
        Objective { purpose, goal, anchor, is_a_raid: has_a_prize && is_far && is_patient }
    }

    fn for_zombies(&mut self, shared: &Shared, position: Vec3) -> (Purpose, Vec3) {
        if shared.knowledge.board.enemies.contacts().iter().any(|contact| contact.age == 0.0) {
            self.haunt = Some(position);
        }
        match shared.knowledge.quarry {
            Some((_, spot)) => (Purpose::Search, spot),
            None => (Purpose::Patrol, *self.haunt.get_or_insert(position)),
        }
    }

    fn needs_supplies(
        &mut self,
        view: &Observation,
        arena: &Arena,
        bot: &Bot,
        anchor: Vec3,
    ) -> bool {
        let (rules, team) = (arena.rules(), view.team());
        let health = |body: &Body| {
            if rules.base_healing > 0.0 && bot.uses(Tactic::Resupply) {
                body.health / rules.health
            } else {
                1.0
            }
        };
        let ammo = |body: &Body| {
            (body.rounds as f32 / rules.rounds as f32 + body.spare_magazines as f32)
                / rules.magazines as f32
        };
        let is_spent = |body: &Body| health(body) < WOUNDED || ammo(body) < LOW_ON_AMMO;
        self.is_resupplying = if self.is_resupplying {
            team.iter().any(|body| {
                is_spent(body)
                    || (body.position.is_within(4.0 * PASSED, anchor) && health(body) < 0.95)
            })
        } else {
            team.iter().any(is_spent)
                || team.iter().map(health).sum::<f32>() < WORN * team.len() as f32
        };
        self.is_resupplying
    }

    fn for_kills(
        &mut self,
        view: &Observation,
        navigator: &Navigator,
        shared: &Shared,
        anchor: Vec3,
    ) -> (Purpose, Vec3) {
        let enemy_base = view.base(view.me().team.other());
        let reach = HORNETS.min(0.25 * enemy_base.distance(view.base(view.me().team)));
        let is_worth_it = |spot: &Vec3| !spot.is_within(reach, enemy_base);
        let fresh = shared
            .knowledge
            .board
            .enemies
            .contacts()
            .iter()
            .filter(|contact| contact.age < FRESH)
            .map(|contact| contact.position);
        let nearest = fresh
            .filter(is_worth_it)
            .min_by_key(|&spot| (spot - anchor).length_squared().to_bits());
        if let Some((_, spot)) = shared.knowledge.quarry.filter(|(_, spot)| is_worth_it(spot)) {
            return (Purpose::Search, spot);
        } else if let Some(spot) = nearest {
            return (Purpose::Pursue, spot);
        }
        let is_done = |goal| {
            navigator.position(goal).is_within(PASSED, anchor)
                || (!is_worth_it(&anchor) && !is_worth_it(&navigator.position(goal)))
        };
        let destination = self
            .destination
            .filter(|&goal| !is_done(goal))
            .unwrap_or_else(|| navigator.random_goal(&mut self.dice, self.destination));
        (Purpose::Patrol, navigator.position(*self.destination.insert(destination)))
    }

    fn for_flags(
        &mut self,
        view: &Observation,
        anchor: Vec3,
        own: Flag,
        enemy: Flag,
    ) -> (Purpose, Vec3) {
        let is_home = |flag: Flag| flag.in_base == Some(own.team);
        let is_ours = |flag: &Flag| view.team().iter().any(|body| Some(body.id) == flag.carrier);
        if let Some(carried) = [enemy, own].into_iter().find(is_ours) {
            return (Purpose::Escort, carried.position);
        }
        self.wants_own_flag = match (is_home(own), is_home(enemy)) {
            (true, true) => return (Purpose::Guard, view.base(own.team)),
            (false, false) => {
                let [to_own, to_enemy] =
                    [own, enemy].map(|flag| self.ways.distance(view.ground(), anchor, flag));
                to_own < to_enemy + if self.wants_own_flag { 2.0 * PASSED } else { 0.0 }
            }
            (is_own_home, _) => !is_own_home,
        };
        (Purpose::Fetch, if self.wants_own_flag { own.position } else { enemy.position })
    }
}
