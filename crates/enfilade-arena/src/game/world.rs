//! The true state of a match, and the order of a tick.

use enfilade_nav::{Dice, Vec3};

use super::combat::Hurt;
use super::movement::Progress;
use super::perception::{Contact, Proximity};
use super::{
    AgentId, Body, Command, Digest, Event, MatchResult, TICKS_PER_SECOND, Tally, Team, ticks,
};
use crate::{Arena, Leg};

/// What the simulation keeps for an agent besides its body.
#[derive(Clone, Debug)]
pub(super) struct Agent {
    pub(super) dice: Dice,
    /// Enemies in view, noticed or not yet.
    pub(super) contacts: Vec<Contact>,
    /// The unit vector toward whoever hurt it in the last tick.
    pub(super) hit_from: Option<Vec3>,
    pub(super) blow_lands_at: Option<u32>,
    pub(super) progress: Progress,
}

#[derive(Clone, Debug)]
pub(crate) struct World {
    pub(crate) arena: Arena,
    seed: u64,
    pub(crate) leg: Leg,
    pub(crate) tick: u32,
    /// By team.
    pub(super) bases: [Vec3; 2],
    pub(super) reaction_ticks: [u32; 2],
    pub(super) tallies: [Tally; 2],
    pub(super) bodies: Vec<Body>,
    pub(super) agents: Vec<Agent>,
    pub(super) proximity: Proximity,
    pub(super) events: Vec<Event>,
    /// Scratch: this tick's damage, and how far each body is pushed by others.
    pub(super) hurts: Vec<Hurt>,
    pub(super) pushes: Vec<Vec3>,
    digest: Digest,
}

impl World {
    pub(super) fn new(arena: Arena, seed: u64, leg: Leg) -> Self {
        let count = 2 * arena.rules().team_size as usize;
        let mut world = Self {
            seed,
            leg,
            tick: 0,
            bases: Team::BOTH.map(|team| arena.sites().bases[leg.base_of(team).index()]),
            reaction_ticks: Team::BOTH
                .map(|team| ticks(arena.rules().reaction + arena.bot(team).hesitation)),
            tallies: Default::default(),
            bodies: Vec::with_capacity(count),
            agents: Vec::with_capacity(count),
            proximity: Proximity::default(),
            events: Vec::new(),
            hurts: Vec::new(),
            pushes: vec![Vec3::ZERO; count],
            digest: Digest::default(),
            arena,
        };
        for team in Team::BOTH {
            for id in world.members(team) {
                let dice = world.dice(team, Some(id), Stream::Body);
                let progress = Progress::default();
                world.agents.push(Agent {
                    dice,
                    contacts: Vec::new(),
                    hit_from: None,
                    blow_lands_at: None,
                    progress,
                });
                let body = world.fresh_body(id, team);
                world.bodies.push(body);
            }
        }
        world.perceive();
        world
    }

    pub(crate) fn members(&self, team: Team) -> impl Iterator<Item = AgentId> + use<> {
        let size = self.arena.rules().team_size;
        (team.index() as u32 * size..).take(size as usize).map(AgentId)
    }

    /// The random numbers of one agent, or of a whole team. No two share a stream.
    pub(crate) fn dice(&self, team: Team, agent: Option<AgentId>, stream: Stream) -> Dice {
        let member =
            agent.map_or(u64::MAX, |agent| u64::from(agent.0 % self.arena.rules().team_size));
        Dice::new(&[
            self.seed,
            u64::from(self.leg != Leg::First),
            team.index() as u64,
            member,
            stream as u64,
        ])
    }

    pub(super) fn advance(&mut self, commands: &[Command]) {
        self.events.clear();
        self.turn(commands);
        self.attack(commands);
        self.walk(commands);
        self.tick += 1;
        self.resupply();
        self.take_damage();
        self.perceive();
        if self.tick.is_multiple_of(TICKS_PER_SECOND) {
            self.digest = self.digest_with_bodies();
        }
    }

    pub(super) fn result(&self) -> MatchResult {
        MatchResult::new(self.seed, self.leg, self.digest_with_bodies(), self.tallies)
    }

    fn digest_with_bodies(&self) -> Digest {
        let mut digest = self.digest;
        for body in &self.bodies {
            digest.add_vector(body.position);
            digest.add_vector(body.facing);
            digest.add(u64::from(body.health.to_bits()) << 32 | u64::from(body.rounds));
        }
        self.tallies.iter().for_each(|tally| digest.add(u64::from(tally.score)));
        digest
    }
}

/// Bodies and minds draw apart, so that replacing a bot leaves its rifle's luck alone.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Body,
    Mind,
}
