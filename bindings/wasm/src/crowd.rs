//! A world's agents.

use enfilade::game::AgentId;
use enfilade::mesh::{Agent, AgentSettings};
use wasm_bindgen::prelude::*;

use crate::options::{Point, coordinates, object, overrule, points};
use crate::world::World;

object!(AgentOptions {
    radius: Option<f32>,
    height: Option<f32>,
    speed: Option<f32>,
    acceleration: Option<f32>,
    turn_rate as turnRate: Option<f32>,
    stopping_distance as stoppingDistance: Option<f32>,
    auto_braking as autoBraking: Option<bool>,
    priority: Option<u8>,
});

impl AgentOptions {
    fn over(&self, mut settings: AgentSettings) -> AgentSettings {
        overrule!(settings by self: radius, height, speed, acceleration, turn_rate);
        overrule!(settings by self: stopping_distance, auto_braking, priority);
        settings
    }
}

fn id(agent: f64) -> AgentId {
    AgentId(agent as u64)
}

#[wasm_bindgen]
impl World {
    pub fn add_agent(&mut self, at: &Point, options: &AgentOptions) -> Result<f64, JsError> {
        Ok(self.0.add_agent(at.read(), options.over(self.0.agent_settings()))?.0 as f64)
    }

    pub fn configure(&mut self, agent: f64, options: &AgentOptions) -> Result<(), JsError> {
        Ok(self.0.set_agent_settings(id(agent), options.over(self.0.agent_settings()))?)
    }

    pub fn remove_agent(&mut self, agent: f64) -> Result<(), JsError> {
        Ok(self.0.remove_agent(id(agent))?)
    }

    pub fn follow(&mut self, agent: f64, route: &[f32]) -> Result<(), JsError> {
        Ok(self.0.follow(id(agent), &points(route))?)
    }

    pub fn warp(&mut self, agent: f64, to: &Point) -> Result<(), JsError> {
        Ok(self.0.warp(id(agent), to.read())?)
    }

    pub fn set_paused(&mut self, agent: f64, paused: bool) -> Result<(), JsError> {
        Ok(self.0.set_paused(id(agent), paused)?)
    }

    pub fn status(&self, agent: f64) -> Result<String, JsError> {
        Ok(self.0.agent(id(agent))?.status().name().to_owned())
    }

    /// Its position, velocity and facing.
    pub fn motion(&self, agent: f64) -> Result<Vec<f32>, JsError> {
        let agent = self.0.agent(id(agent))?;
        Ok(coordinates([agent.position(), agent.velocity(), agent.facing()]))
    }

    pub fn agent_ids(&self) -> Vec<f64> {
        self.0.agents().map(|(id, _)| id.0 as f64).collect()
    }

    /// Every position, then every velocity, and then every facing.
    pub fn motions(&self) -> Vec<f32> {
        let parts = [Agent::position, Agent::velocity, Agent::facing];
        coordinates(parts.iter().flat_map(|part| self.0.agents().map(move |it| part(it.1))))
    }
}
