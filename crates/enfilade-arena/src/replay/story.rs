//! The events of a match, and what each bot thought. Every entry starts with the first tick that shows it.

use enfilade_nav::{Places, RouteRequest, Router, Vec3};
use serde_json::{Value, json};

use super::{point, rounded};
use crate::arena::Ground;
use crate::{AgentId, Arena, Body, Event, Match, Weapon};

#[derive(Default)]
pub(super) struct Story {
    shots: Vec<Value>,
    kills: Vec<Value>,
    sightings: Vec<Value>,
    minds: Vec<Mind>,
    before: Vec<Body>,
    router: Router<<Ground as Places>::Search>,
}

#[derive(Clone, Default)]
struct Mind {
    changes: Vec<Value>,
    routes: Vec<Value>,
    sees: Vec<Value>,
    in_view: Vec<u32>,
}

impl Story {
    pub(super) fn new(game: &Match) -> Self {
        let mind = |body: &Body| Mind {
            changes: game
                .thoughts(body.id)
                .map(|thoughts| json!([0, thoughts.state.to_string(), "the match began"]))
                .into_iter()
                .collect(),
            ..Mind::default()
        };
        Self { minds: game.bodies().iter().map(mind).collect(), ..Self::default() }
    }

    pub(super) fn step(&mut self, game: &mut Match, arena: &Arena) {
        game.bodies().clone_into(&mut self.before);
        game.step();
        let tick = game.tick();
        // The middle of the place that a layer marks, which a rounded position might miss.
        let marked = |at| {
            point(arena.ground().place_at(at).map_or(at, |place| arena.ground().position(place)))
        };
        for &event in game.events() {
            match event {
                Event::Shot { shooter, from, direction, victim } => {
                    let eye =
                        from.raised(arena.rules().eye_height(self.before[shooter.index()].stance));
                    let to_victim =
                        |victim: AgentId| from.distance(self.before[victim.index()].position);
                    let reach = victim.map_or_else(
                        || arena.ground().sight_distance(eye, direction, arena.rules().rifle_range),
                        to_victim,
                    );
                    self.shots.push(json!([
                        tick,
                        shooter.0,
                        victim.map(|victim| victim.0),
                        point(from),
                        point(from + direction * reach)
                    ]));
                }
                Event::Kill { killer, victim, weapon, from, at, .. } => {
                    let weapon = if weapon == Weapon::Melee { "melee" } else { "rifle" };
                    self.kills.push(json!([
                        tick,
                        killer.0,
                        victim.0,
                        point(from),
                        point(at),
                        weapon,
                        marked(at)
                    ]));
                }
                Event::Sighting { watcher, enemy, at } => {
                    self.sightings.push(json!([tick, watcher.0, enemy.0, marked(at)]))
                }
                Event::Stuck { .. } => {}
            }
        }
        (0..self.minds.len()).for_each(|agent| self.note_thoughts(game, arena, self.before[agent]));
    }

    fn note_thoughts(&mut self, game: &Match, arena: &Arena, body: Body) {
        let (Some(thoughts), Some(view)) = (game.thoughts(body.id), game.observe(body.id)) else {
            return;
        };
        let (mind, tick) = (&mut self.minds[body.id.index()], game.tick());
        if !view.enemies().map(|enemy| enemy.id.0).eq(mind.in_view.iter().copied()) {
            mind.in_view = view.enemies().map(|enemy| enemy.id.0).collect();
            mind.sees.push(json!([tick, mind.in_view]));
        }
        // A bot plans a route only as it enters a state.
        let Some(transition) =
            thoughts.transition.filter(|transition| transition.time + 1 == u64::from(tick))
        else {
            return;
        };
        mind.changes.push(json!([tick, transition.to.to_string(), transition.reason]));
        let Some(&goal) = thoughts.route.last() else { return };
        let describe = |points: &[Vec3]| {
            let cost = game.tactical_map(body.team).explain(arena.ground(), points);
            let layers: Value =
                cost.layers.into_iter().map(|(name, cost)| (name, rounded(cost))).collect();
            json!({ "points": points.iter().copied().map(point).collect::<Value>(), "length": rounded(cost.length), "layers": layers })
        };
        let shortest = self.router.route(
            arena.ground(),
            &RouteRequest::new(body.position, goal).radius(arena.rules().body_radius),
        );
        let taken = [&[body.position], thoughts.route].concat();
        mind.routes.push(json!([
            tick,
            describe(&taken),
            describe(shortest.map_or(&taken, |route| route.points()))
        ]));
    }

    pub(super) fn events(&self) -> Value {
        json!({ "shots": self.shots, "kills": self.kills, "sightings": self.sightings })
    }

    pub(super) fn minds(&self) -> Value {
        self.minds
            .iter()
            .map(
                |mind| json!({ "changes": mind.changes, "routes": mind.routes, "sees": mind.sees }),
            )
            .collect()
    }
}
