//! `veteran`: a squad of `enfilade-game`, which the arena drives as any game would.

mod barracks;
mod hands;
mod orders;
mod senses;

use enfilade_game::{self as game, GameError, SquadId, Supply, TeamId};
use enfilade_nav::Vec3;

use super::{Shift, Troop};
use crate::game::{Stream, TICK, World};
use crate::{AgentId, Observation, Team, Thoughts};
pub(super) use barracks::Barracks;
use orders::Orders;

#[derive(Clone, Debug)]
pub(super) struct Veterans {
    team: Team,
    game: game::World,
    side: TeamId,
    /// The main body, one who raids for a flag, and one who carries a flag.
    squads: [SquadId; 3],
    profile: game::Profile,
    soldiers: Vec<Soldier>,
    orders: Orders,
    /// Scratch.
    sightings: Vec<game::Sighting>,
}

/// What the arena keeps of one member, for spectators.
#[derive(Clone, Debug)]
struct Soldier {
    id: AgentId,
    /// The tick at which the body that the squad knows was spawned, unless that is dead.
    life: Option<u32>,
    doing: (&'static str, &'static str),
    since: u32,
    transitions: u32,
    route: Vec<Vec3>,
    route_number: u32,
}

impl Veterans {
    pub(super) fn new(world: &World, team: Team, barracks: &Barracks) -> Self {
        let soldier = |id| Soldier {
            id,
            life: None,
            doing: ("guarding", "the match began"),
            since: 0,
            transitions: 0,
            route: Vec::new(),
            route_number: 0,
        };
        let Barracks { game, side, squads, profile } = barracks.clone();
        Self {
            team,
            game,
            side,
            squads,
            profile,
            soldiers: world.members(team).map(soldier).collect(),
            orders: Orders::new(world.dice(team, None, Stream::Mind)),
            sightings: Vec::new(),
        }
    }

    fn play(
        &mut self,
        Shift { world, navigator, driven, commands }: Shift,
    ) -> Result<(), GameError> {
        let Some(first) = self.soldiers.first().map(|it| Observation::new(world, it.id)) else {
            return Ok(());
        };
        if self.soldiers[0].transitions == 0 && self.soldiers[0].life.is_none() {
            self.learn_bases(&first, world)?;
        }
        self.tell_news(world, driven)?;
        self.give_orders(&first, &world.arena, navigator)?;
        self.game.update(TICK)?;
        for soldier in
            self.soldiers.iter_mut().filter(|it| it.life.is_some() && !driven[it.id.index()])
        {
            let (member, view) =
                (self.game.member(soldier.id.0)?, Observation::new(world, soldier.id));
            let (intent, agent) = (*member.intent(), member.agent());
            commands[soldier.id.index()] = hands::command(&intent, &view, &world.arena);
            soldier.note(
                &intent,
                self.game.agent(agent)?.corners().iter().map(|it| it.spot.position()),
                view.tick(),
            );
            if hands::has_missed_link(&intent, &view) {
                self.game.warp(agent, view.me().position)?;
            }
        }
        Ok(())
    }

    fn learn_bases(&mut self, view: &Observation, world: &World) -> Result<(), GameError> {
        let rules = world.arena.rules();
        if rules.mode == crate::Mode::Survival {
            return Ok(());
        }
        let heals = rules.base_healing > 0.0 && rules.mode == crate::Mode::Deathmatch;
        let supply = Supply { at: view.base(self.team), radius: rules.base_radius, heals };
        self.squads.iter().try_for_each(|&squad| self.game.set_supply(squad, Some(supply)))
    }
}

impl Soldier {
    fn note(
        &mut self,
        intent: &game::Intent,
        corners: impl ExactSizeIterator<Item = Vec3> + DoubleEndedIterator + Clone,
        tick: u32,
    ) {
        if std::mem::replace(&mut self.doing, (intent.state.name(), intent.reason())).0
            != self.doing.0
        {
            (self.since, self.transitions) = (tick, self.transitions + 1);
        }
        let passed = self.route.len().checked_sub(corners.len());
        let is_same = |passed: &usize| {
            self.route.get(*passed).copied() == corners.clone().next()
                && self.route.last().copied() == corners.clone().next_back()
        };
        match passed.filter(is_same) {
            Some(passed) => drop(self.route.drain(..passed)),
            None => {
                self.route.clear();
                self.route.extend(corners);
                self.route_number += 1;
            }
        }
    }
}

impl Troop for Veterans {
    fn decide(&mut self, shift: Shift) {
        // The arena's bodies and points are all on the level, so nothing is refused. If it were, they would repeat their commands.
        let played = self.play(shift);
        debug_assert!(played.is_ok(), "{played:?}");
    }

    fn thoughts(&self, rank: usize) -> Option<Thoughts<'_>> {
        let Soldier { doing: (state, reason), since, transitions, ref route, route_number, .. } =
            *self.soldiers.get(rank)?;
        Some(Thoughts { transitions, route, route_number, ..Thoughts::plain(state, reason, since) })
    }
}
