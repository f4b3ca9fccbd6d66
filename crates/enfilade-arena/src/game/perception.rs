//! Who is near whom, and who sees whom.

use enfilade_nav::{Places, Vec3};

use super::{AgentId, Body, Event, World, ticks};

/// Bodies within this many metres may touch in the next tick, and are worth steering round.
const NEAR: f32 = 3.0;

/// Metres that a body may move before all pairs are looked through again.
const LEEWAY: f32 = 2.0;

/// An enemy in view.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub(super) enemy: AgentId,
    /// The tick at which the watcher reacts, if the enemy stays in view.
    pub(super) noticed_at: u32,
    pub(super) seen_at: u32,
}

/// The bodies that are near each other.
#[derive(Clone, Debug, Default)]
pub(super) struct Proximity {
    pub(super) pairs: Vec<(AgentId, AgentId)>,
    /// The only pairs that can be near or in sight, until somebody leaves its anchor by `LEEWAY`.
    candidates: Vec<(AgentId, AgentId)>,
    anchors: Vec<Vec3>,
}

impl Proximity {
    fn refresh_candidates(&mut self, bodies: &[Body], sight_reach: f32) {
        let has_stayed = |(body, &anchor): (&Body, &Vec3)| body.position.is_within(LEEWAY, anchor);
        if self.anchors.len() == bodies.len() && bodies.iter().zip(&self.anchors).all(has_stayed) {
            return;
        }
        self.anchors.clear();
        self.anchors.extend(bodies.iter().map(|body| body.position));
        self.candidates.clear();
        for (rank, a) in bodies.iter().enumerate() {
            for b in &bodies[rank + 1..] {
                let reach = if a.team == b.team { NEAR } else { sight_reach.max(NEAR) };
                if a.position.is_within(reach + 2.0 * LEEWAY, b.position) {
                    self.candidates.push((a.id, b.id));
                }
            }
        }
    }
}

impl World {
    /// Whether the line between two bodies' eyes is clear.
    #[inline]
    pub(super) fn in_line(&self, a: &Body, b: &Body) -> bool {
        let eye = |body: &Body| body.position.raised(self.arena.rules().eye_height(body.stance));
        self.ground.sees(eye(a), eye(b))
    }

    pub(super) fn perceive(&mut self) {
        if self.waves.is_some() {
            return self.perceive_in_survival();
        }
        let reach = self.arena.physics().sight_reach;
        self.proximity.refresh_candidates(&self.bodies, reach);
        self.proximity.pairs.clear();
        for candidate in 0..self.proximity.candidates.len() {
            let (a, b) = self.proximity.candidates[candidate];
            let (first, second) = (&self.bodies[a.index()], &self.bodies[b.index()]);
            let squared = (second.position - first.position).length_squared();
            if !(first.is_alive() && second.is_alive()) {
                continue;
            }
            if squared <= NEAR * NEAR
                && self.arena.rules().is_level_with(first.position, second.position)
            {
                self.proximity.pairs.push((a, b));
            }
            if first.team != second.team && squared <= reach * reach {
                self.look_between(a.index(), b.index());
            }
        }
        for agent in self.agents.iter_mut().filter(|agent| !agent.contacts.is_empty()) {
            agent.contacts.retain(|contact| contact.seen_at == self.tick);
        }
    }

    /// One line of sight serves both, since it is symmetric.
    fn look_between(&mut self, a: usize, b: usize) {
        let looks = [(a, b), (b, a)]
            .map(|(watcher, enemy)| self.has_in_cone(watcher, enemy).then_some((watcher, enemy)));
        if looks != [None, None] && self.in_line(&self.bodies[a], &self.bodies[b]) {
            for (watcher, enemy) in looks.into_iter().flatten() {
                self.keep_in_view(watcher, enemy);
            }
        }
    }

    #[inline]
    fn has_in_cone(&self, watcher: usize, enemy: usize) -> bool {
        let (physics, body, enemy) =
            (self.arena.physics(), &self.bodies[watcher], &self.bodies[enemy]);
        let is_kept =
            |contact: &Contact| contact.enemy == enemy.id && contact.noticed_at < self.tick;
        let cone = if self.agents[watcher].contacts.iter().any(is_kept) {
            physics.kept_sight
        } else {
            physics.sight
        };
        cone.contains(body.position, body.facing, enemy.position)
    }

    fn keep_in_view(&mut self, watcher: usize, enemy: usize) {
        let (body, enemy) = (&self.bodies[watcher], &self.bodies[enemy]);
        let reaction = if self.is_neutral(body.id) {
            ticks(self.arena.rules().reaction)
        } else {
            self.reaction_ticks[body.team.index()]
        };
        let contacts = &mut self.agents[watcher].contacts;
        let known =
            contacts.iter().position(|contact| contact.enemy == enemy.id).unwrap_or_else(|| {
                let noticed_at = self.tick + reaction;
                contacts.push(Contact { enemy: enemy.id, noticed_at, seen_at: self.tick });
                contacts.len() - 1
            });
        contacts[known].seen_at = self.tick;
        if contacts[known].noticed_at == self.tick {
            self.events.push(Event::Sighting {
                watcher: body.id,
                enemy: enemy.id,
                at: enemy.position,
            });
        }
    }
}
