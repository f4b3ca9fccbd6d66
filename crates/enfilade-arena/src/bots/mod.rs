//! The baseline bots. They read the match only through [`Observation`]s.

mod briefing;
mod fighting;
mod navigator;
mod soldier;
mod strategy;
mod walker;

use enfilade_mind::{StateMachine, Transition};
use enfilade_nav::Vec3;
use enfilade_tactics::TacticalMap;

use crate::game::{Stream, TICK, World};
use crate::{AgentId, Command, Observation, Report, Team};
pub(crate) use briefing::Briefing;
use navigator::Navigator;
pub use soldier::SoldierState;
use soldier::{Soldier, Turn};
use strategy::Strategy;

/// What a bot is doing, and why.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Thoughts<'a> {
    /// Its state.
    pub state: SoldierState,
    /// How it came to be in that state. The time is in ticks.
    pub transition: Option<Transition<SoldierState>>,
    /// The points of its route that are still ahead.
    pub route: &'a [Vec3],
}

/// The minds of one team.
#[derive(Clone, Debug)]
pub(crate) struct Squad {
    team: Team,
    navigator: Navigator,
    strategy: Strategy,
    members: Vec<Member>,
}

#[derive(Clone, Debug)]
struct Member {
    id: AgentId,
    machine: StateMachine<SoldierState>,
    soldier: Soldier,
}

impl Squad {
    pub(crate) fn new(world: &World, team: Team) -> Self {
        let navigator = Navigator::new(&world.arena, team, world.leg.base_of(team));
        let member = |id| Member {
            id,
            machine: StateMachine::new(SoldierState::AtBase),
            soldier: Soldier::new(world.dice(team, Some(id), Stream::Mind)),
        };
        let members: Vec<Member> = world.members(team).map(member).collect();
        let strategy = Strategy::new(
            world.arena.bot(team).kind,
            members.len(),
            world.dice(team, None, Stream::Mind),
        );
        Self { team, navigator, strategy, members }
    }

    /// Writes the command of each member that is not `driven` from outside.
    pub(crate) fn decide(&mut self, world: &World, driven: &[bool], commands: &mut [Command]) {
        let (arena, bot) = (&world.arena, world.arena.bot(self.team));
        let observe = |member: &Member| Observation::new(world, member.id);
        let Some(shared) = self.members.first().map(observe) else { return };
        self.navigator.map.pass_time(TICK);
        for report in shared.team_reports() {
            match report {
                Report::Death(at) => self.navigator.map.report_death(arena.ground(), at),
                Report::Sighting(at) => self.navigator.map.report_sighting(arena.ground(), at),
            }
        }
        self.strategy.update(self.members.iter().map(observe), &self.navigator, bot);

        for (rank, member) in
            self.members.iter_mut().enumerate().filter(|(_, member)| !driven[member.id.index()])
        {
            let view = observe(member);
            let order = self.strategy.order(rank);
            let mut turn = Turn {
                soldier: &mut member.soldier,
                navigator: &mut self.navigator,
                arena,
                bot,
                view,
                order,
            };
            member.machine.update(&mut turn, u64::from(view.tick()));
            commands[member.id.index()] = turn.act(member.machine.state());
        }
    }

    pub(crate) fn thoughts(&self, agent: AgentId) -> Option<Thoughts<'_>> {
        let Member { machine, soldier, .. } =
            self.members.iter().find(|member| member.id == agent)?;
        Some(Thoughts {
            state: machine.state(),
            transition: machine.last_transition(),
            route: soldier.route(),
        })
    }

    pub(crate) fn map(&self) -> &TacticalMap {
        &self.navigator.map
    }
}
