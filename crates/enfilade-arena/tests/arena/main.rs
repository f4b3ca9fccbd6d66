//! The rules, the bots and the settings, through the public API.

mod baselines;
mod duel;
mod rules;
mod settings;
mod soak;
