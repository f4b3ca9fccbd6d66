//! Help for whoever plays from outside: a bot in another language, or a learner.

mod environment;
mod features;
mod pilot;

pub use environment::{ActionError, Environment};
pub use pilot::Pilots;
