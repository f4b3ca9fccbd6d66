//! The bots. They read the match only through [`Observation`]s.

mod briefing;
mod fighting;
mod horde;
mod minded;
mod navigator;
mod platoon;
mod soldier;
mod strategy;
mod thoughts;
mod walker;

use enfilade_nav::{Graph, Revision};
use enfilade_tactics::TacticalMap;

use crate::game::{TICK, World};
use crate::{AgentId, Command, Observation, Report, Team};
pub(crate) use briefing::Briefing;
pub(crate) use horde::Horde;
use minded::Crew;
pub(crate) use minded::{BotMind, VOCABULARY};
use navigator::Navigator;
use platoon::Platoon;
pub use thoughts::Thoughts;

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
}

impl Squad {
    pub(crate) fn new(world: &World, team: Team) -> Self {
        let base = world.leg.base_of(if world.waves.is_some() { Team::Blue } else { team });
        let members = match &world.arena.briefing(team).mind {
            Some(mind) => Members::Minded(Box::new(Crew::new(world, team, mind))),
            None => Members::Soldiers(Platoon::new(world, team)),
        };
        let (first, revision) =
            (world.members(team).next().unwrap_or(AgentId(0)), world.ground.changes().revision());
        Self { first, navigator: Navigator::new(&world.arena, team, base), revision, members }
    }

    /// Writes the command of each member that is not `driven` from outside.
    pub(crate) fn decide(&mut self, world: &World, driven: &[bool], commands: &mut [Command]) {
        let shared = Observation::new(world, self.first);
        let (ground, map) = (shared.ground(), &mut self.navigator.map);
        map.pass_time(TICK);
        for report in shared.team_reports() {
            match report {
                Report::Death(at) => map.report_death(ground, at),
                Report::Sighting(at) => map.report_sighting(ground, at),
                Report::Kill(_) => {}
            }
        }
        if self.revision != ground.changes().revision() {
            self.revision = ground.changes().revision();
            map.follow_changes(ground);
            match &mut self.members {
                Members::Soldiers(platoon) => platoon.doubt_routes(),
                Members::Minded(crew) => crew.doubt_routes(),
            }
        }
        match &mut self.members {
            Members::Soldiers(platoon) => {
                platoon.decide(world, &mut self.navigator, driven, commands)
            }
            Members::Minded(crew) => crew.decide(world, &mut self.navigator, driven, commands),
        }
    }

    pub(crate) fn thoughts(&self, agent: AgentId) -> Option<Thoughts<'_>> {
        let rank = agent.index().checked_sub(self.first.index())?;
        match &self.members {
            Members::Soldiers(platoon) => platoon.thoughts(rank),
            Members::Minded(crew) => crew.thoughts(rank),
        }
    }

    pub(crate) fn map(&self) -> &TacticalMap {
        &self.navigator.map
    }
}
