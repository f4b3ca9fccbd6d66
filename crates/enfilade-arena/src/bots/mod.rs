//! The bots. They read the match only through [`Observation`]s.

mod briefing;
mod fighting;
mod horde;
mod legs;
mod minded;
mod navigator;
mod platoon;
mod runners;
mod soldier;
mod stepper;
mod strategy;
mod thoughts;
mod veteran;
mod walker;
mod ways;

use enfilade_nav::{Graph, Revision};
use enfilade_tactics::TacticalMap;

use crate::game::{TICK, World};
use crate::{AgentId, BotKind, Command, Observation, Report, Team};
pub(crate) use briefing::Briefing;
pub(crate) use horde::Horde;
use minded::Crew;
pub(crate) use minded::{BotMind, VOCABULARY};
use navigator::Navigator;
use platoon::Platoon;
use runners::Runners;
pub(crate) use runners::stand_sentry;
pub use thoughts::Thoughts;
use veteran::Veterans;

/// The minds of one team.
#[derive(Clone, Debug)]
pub(crate) struct Squad {
    first: AgentId,
    navigator: Navigator,
    /// The ground as its routes know it.
    revision: Revision,
    members: Members,
}

#[derive(Clone, Debug)]
enum Members {
    Soldiers(Platoon),
    Minded(Box<Crew>),
    Veterans(Box<Veterans>),
    Runners(Runners),
}

impl Squad {
    pub(crate) fn new(world: &World, team: Team) -> Self {
        let base = world.leg.base_of(if world.turn.is_some() { Team::Blue } else { team });
        let members = match &world.arena.briefing(team).mind {
            _ if world.gauntlet.is_some() => Members::Runners(Runners::new(world, team)),
            Some(mind) => Members::Minded(Box::new(Crew::new(world, team, mind))),
            None if world.arena.bot(team).kind == BotKind::Veteran => {
                Members::Veterans(Box::new(Veterans::new(world, team)))
            }
            None => Members::Soldiers(Platoon::new(world, team)),
        };
        let (first, revision) =
            (world.members(team).next().unwrap_or(AgentId(0)), world.ground.changes().revision());
        Self { first, navigator: Navigator::new(&world.arena, team, base), revision, members }
    }

    /// Writes the command of each member that is not `driven` from outside.
    pub(crate) fn decide(&mut self, world: &World, driven: &[bool], commands: &mut [Command]) {
        let shared = Observation::new(world, self.first);
        let (ground, navigator) = (shared.ground(), &mut self.navigator);
        navigator.pass_time(TICK);
        for report in shared.team_reports() {
            match report {
                Report::Death { at } => navigator.map.report_death(ground, at),
                Report::Sighting { at, .. } => navigator.note_enemy(ground, at),
                Report::Kill { at, .. } => navigator.note_kill(at),
            }
        }
        if self.revision != ground.changes().revision() {
            self.revision = ground.changes().revision();
            navigator.map.follow_changes(ground);
            match &mut self.members {
                Members::Soldiers(platoon) => platoon.doubt_routes(),
                Members::Minded(crew) => crew.doubt_routes(),
                Members::Veterans(veterans) => veterans.doubt_routes(),
                Members::Runners(_) => {}
            }
        }
        match &mut self.members {
            Members::Soldiers(platoon) => {
                platoon.decide(world, &mut self.navigator, driven, commands)
            }
            Members::Minded(crew) => crew.decide(world, &mut self.navigator, driven, commands),
            Members::Veterans(veterans) => {
                veterans.decide(world, &mut self.navigator, driven, commands)
            }
            Members::Runners(runners) => {
                runners.decide(world, &mut self.navigator, driven, commands)
            }
        }
    }

    pub(crate) fn thoughts(&self, agent: AgentId) -> Option<Thoughts<'_>> {
        let rank = agent.index().checked_sub(self.first.index())?;
        match &self.members {
            Members::Soldiers(platoon) => platoon.thoughts(rank),
            Members::Minded(crew) => crew.thoughts(rank),
            Members::Veterans(veterans) => veterans.thoughts(rank),
            Members::Runners(runners) => runners.thoughts(rank),
        }
    }

    pub(crate) fn map(&self) -> &TacticalMap {
        &self.navigator.map
    }
}
