//! A world's frames, sight and obstacles.

use enfilade::game::{self, ObstacleId};
use enfilade::nav::Places;
use wasm_bindgen::prelude::*;

use crate::level::Level;
use crate::options::{Point, coordinates};

#[wasm_bindgen]
pub struct World(pub(crate) game::World);

#[wasm_bindgen]
impl World {
    #[wasm_bindgen(constructor)]
    pub fn new(level: &Level) -> Result<Self, JsError> {
        Ok(Self(game::World::new(level.0.clone())?))
    }

    pub fn update(&mut self, seconds: f32) -> Result<(), JsError> {
        Ok(self.0.update(seconds)?)
    }

    pub fn set_budget(&mut self, steps: usize) {
        self.0.set_budget(steps);
    }

    pub fn can_see(&self, eye: &Point, target: &Point) -> Result<bool, JsError> {
        Ok(self.0.can_see(eye.read(), target.read())?)
    }

    pub fn places(&self) -> Vec<f32> {
        let ground = self.0.ground();
        coordinates(ground.places().map(|place| ground.position(place)))
    }

    pub fn add_obstacle(&mut self, base: &Point, size: &Point, yaw: f32) -> Result<f64, JsError> {
        Ok(self.0.add_obstacle(base.read(), size.read(), yaw)?.0 as f64)
    }

    pub fn remove_obstacle(&mut self, obstacle: f64) -> Result<(), JsError> {
        Ok(self.0.remove_obstacle(ObstacleId(obstacle as u64))?)
    }
}
