//! The textbook searches, beside [`AStar`](super::AStar).

mod ida;
mod nearest;
mod states;
mod sweep;

pub use ida::Ida;
pub use nearest::NearestGoal;
pub use states::{StateGraph, StateSpace};
pub use sweep::Sweep;
