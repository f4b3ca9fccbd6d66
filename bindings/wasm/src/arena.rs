//! One match between built-in bots.

use enfilade::arena::{Arena, Bot, Leg, Rules, Team};
use wasm_bindgen::prelude::*;

use crate::level::Level;
use crate::options::object;

object!(MatchOptions {
    blue: String,
    orange: String,
    mode: Option<String>,
    rules: Option<String>,
    seed: Option<f64>,
    minutes: Option<f64>,
    swap: Option<bool>,
});

#[wasm_bindgen(getter_with_clone)]
pub struct Outcome {
    pub blue: u32,
    pub orange: u32,
    pub hash: String,
    pub warnings: Vec<String>,
}

#[wasm_bindgen]
pub fn play_match(level: &Level, options: &MatchOptions) -> Result<Outcome, JsError> {
    let mode = options.mode().map(|name| name.parse()).transpose()?;
    let mut rules = Rules::for_mode(mode.unwrap_or_default());
    rules = rules.with_set(options.rules().as_deref().unwrap_or(Rules::SETS[0]))?;
    if let Some(minutes) = options.minutes() {
        rules.set("match.minutes", &minutes.to_string())?;
    }
    let bots = [Bot::parse(&options.blue())?, Bot::parse(&options.orange())?];
    let leg = if options.swap() == Some(true) { Leg::Swapped } else { Leg::First };
    let seed = options.seed().map_or(1, |seed| seed as u64);
    let arena = Arena::new(level.0.clone(), rules, bots)?;
    let result = arena.play(seed, leg);
    let warnings = [level.0.warnings(), &arena.warnings()].concat();
    let [blue, orange] = Team::BOTH.map(|team| result.tally(team).score);
    Ok(Outcome { blue, orange, hash: result.hash.to_string(), warnings })
}
