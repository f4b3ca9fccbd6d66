//! Rules and bots, as named settings that files and the command line can change.

mod bot;
mod error;
mod file;
mod kind;
mod mode;
mod number;
mod rules;
mod schema;
mod tactic;
mod words;

pub use bot::Bot;
pub use error::{SettingError, SettingProblem};
pub use kind::BotKind;
pub use mode::{FlagScoring, Mode};
pub use rules::Rules;
pub(crate) use tactic::Tactic;
