//! What a team is told, and what it knows.

use enfilade::game::{Report, TeamId, TeamSettings};
use wasm_bindgen::prelude::*;

use crate::options::{Point, object, overrule};
use crate::world::World;

object!(TeamOptions {
    deaths: Option<f32>,
    enemies: Option<f32>,
    exposure: Option<f32>,
    narrow: Option<f32>,
    stealth: Option<f32>,
    fire: Option<f32>,
    fire_range as fireRange: Option<f32>,
    half_life as halfLife: Option<f32>,
    contact_half_life as contactHalfLife: Option<f32>,
});

pub fn id(team: f64) -> TeamId {
    TeamId(team as u64)
}

#[wasm_bindgen]
impl World {
    pub fn add_team(&mut self, options: &TeamOptions) -> Result<f64, JsError> {
        let mut settings = TeamSettings::default();
        overrule!(settings by options: deaths, enemies, exposure, narrow, stealth);
        overrule!(settings by options: fire, fire_range, half_life, contact_half_life);
        Ok(self.0.add_team(settings)?.0 as f64)
    }

    pub fn report_death(&mut self, team: f64, at: &Point) -> Result<(), JsError> {
        Ok(self.0.report(id(team), Report::Death { at: at.read() })?)
    }

    pub fn report_sighting(&mut self, team: f64, enemy: u32, at: &Point) -> Result<(), JsError> {
        Ok(self.0.report(id(team), Report::Sighting { enemy, at: at.read() })?)
    }

    pub fn report_noise(&mut self, team: f64, at: &Point, loudness: f32) -> Result<(), JsError> {
        Ok(self.0.report(id(team), Report::Noise { at: at.read(), loudness })?)
    }

    pub fn report_kill(&mut self, team: f64, enemy: u32) -> Result<(), JsError> {
        Ok(self.0.report(id(team), Report::Kill { enemy })?)
    }

    /// Six numbers each: the enemy or −1, x, y, z, age and confidence.
    pub fn contacts(&self, team: f64) -> Result<Vec<f64>, JsError> {
        let rows = self.0.contacts(id(team))?.iter().flat_map(|contact| {
            let [x, y, z] = <[f32; 3]>::from(contact.position).map(f64::from);
            let enemy = contact.enemy.map_or(-1.0, f64::from);
            [enemy, x, y, z, contact.age.into(), contact.confidence.into()]
        });
        Ok(rows.collect())
    }

    pub fn release(&mut self, team: f64, member: u32) -> Result<(), JsError> {
        Ok(self.0.release(id(team), member)?)
    }

    pub fn set_layer(
        &mut self,
        team: f64,
        name: &str,
        weight: f32,
        values: Vec<f32>,
    ) -> Result<(), JsError> {
        Ok(self.0.set_layer(id(team), name, weight, values)?)
    }

    pub fn layer(&self, team: f64, name: &str) -> Result<Vec<f32>, JsError> {
        Ok(self.0.layer(id(team), name)?.collect())
    }
}
