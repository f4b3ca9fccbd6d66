//! Rules and bots, as named settings that files and the command line can change.

mod bot;
mod error;
mod file;
mod number;
mod rules;

pub use bot::{Bot, BotKind};
pub use error::{SettingError, SettingProblem};
pub use rules::Rules;
