//! `veteran`: a squad that is put together from the parts of `enfilade-tactics`.

mod aiming;
mod kiting;
mod knowledge;
mod moving;
mod objective;
mod trooper;

use enfilade_mind::StateMachine;
use enfilade_nav::{Flee, Vec3};
use enfilade_tactics::{Ally, Criterion, Member, Picker, PositionQuery, Squad};

use super::{Shift, Troop, recruits};
use crate::game::{Stream, World};
use crate::settings::Tactic;
use crate::{AgentId, Mode, Observation, Rules, Team, Thoughts};
use knowledge::Knowledge;
use objective::Objectives;
use trooper::{State, Trooper, Turn};

#[derive(Clone, Debug)]
pub(super) struct Veterans {
    team: Team,
    members: Vec<(AgentId, StateMachine<State>, Trooper)>,
    objectives: Objectives,
    shared: Shared,
}

/// What the whole squad works with during a tick.
#[derive(Clone, Debug)]
struct Shared {
    knowledge: Knowledge,
    /// By rank.
    squad: Vec<Member>,
    queries: Queries,
    picker: Picker,
    flee: Flee,
    /// Scratch for a query's situation.
    threats: Vec<Vec3>,
    allies: Vec<Ally>,
}

#[derive(Clone, Debug)]
struct Queries {
    firing: PositionQuery,
    flank: PositionQuery,
    retreat: PositionQuery,
}

/// These rules have no friendly fire, and bodies make room for each other.
fn crowded(query: PositionQuery) -> PositionQuery {
    let courtesies = [Criterion::Unoccupied, Criterion::AlliesClear, Criterion::OutsideAllyFire];
    courtesies.iter().fold(query, PositionQuery::without)
}

impl Queries {
    /// It fights from beyond the range at which an enemy first notices anybody, and within that at which it keeps one in sight.
    fn new(rules: &Rules) -> Self {
        let range =
            (0.3 * rules.sight_range + 0.7 * rules.kept_range).min(rules.rifle_range).max(1.0);
        Self {
            // The squad reserves its posts, and its threats are only where enemies were last seen.
            firing: crowded(PositionQuery::firing_position(5.0, range)),
            flank: crowded(PositionQuery::flank(range.min(30.0))),
            retreat: crowded(PositionQuery::retreat(10.0)),
        }
    }
}

impl Veterans {
    pub(super) fn new(world: &World, team: Team) -> Self {
        let member = |(id, dice)| (id, StateMachine::new(State::Advancing), Trooper::new(dice));
        let (squad, picker, flee, threats, allies) = Default::default();
        Self {
            team,
            members: recruits(world, team).map(member).collect(),
            objectives: Objectives::new(world.dice(team, None, Stream::Mind)),
            shared: Shared {
                knowledge: Knowledge::new(),
                squad,
                queries: Queries::new(world.arena.rules()),
                picker,
                flee,
                threats,
                allies,
            },
        }
    }
}

impl Troop for Veterans {
    fn decide(&mut self, Shift { world, navigator, driven, commands }: Shift) {
        let (arena, bot, shared) = (&world.arena, world.arena.bot(self.team), &mut self.shared);
        let views = world.members(self.team).map(|id| Observation::new(world, id));
        let Some(first) = views.clone().next() else { return };
        shared.squad.clear();
        shared.squad.extend(first.team().iter().map(|body| Member {
            position: body.position,
            strength: body.health / arena.rules().health,
        }));
        shared.knowledge.update(views, arena, bot, Squad(&shared.squad));
        let objective = self.objectives.update(&first, arena, bot, navigator, shared);
        for (rank, (id, machine, trooper)) in
            self.members.iter_mut().enumerate().filter(|(_, member)| !driven[member.0.index()])
        {
            let view = Observation::new(world, *id);
            let target = shared.knowledge.target_for(&view, arena, bot);
            let objective = objective.for_member(rank, &shared.squad, view.base(self.team));
            let mut turn =
                Turn { trooper, shared, navigator, arena, bot, view, rank, objective, target };
            let has_changed = machine.update(&mut turn, u64::from(view.tick())).is_some();
            commands[id.index()] = turn.act(machine.state());
            trooper.transitions += u32::from(has_changed);
        }
    }

    fn doubt_routes(&mut self) {
        self.members.iter_mut().for_each(|member| member.2.legs.walker.doubt_route());
    }

    fn thoughts(&self, rank: usize) -> Option<Thoughts<'_>> {
        let (_, machine, trooper) = self.members.get(rank)?;
        Some(
            Thoughts::of_machine(machine, machine.state().name(), trooper.transitions)
                .on(&trooper.legs.walker),
        )
    }
}

impl Turn<'_> {
    fn uses(&self, tactic: Tactic) -> bool {
        self.bot.uses(tactic)
    }

    fn mode(&self) -> Mode {
        self.arena.rules().mode
    }
}
