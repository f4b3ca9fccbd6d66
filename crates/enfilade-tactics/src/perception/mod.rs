//! What an agent and its team know of their enemies.

mod blackboard;
mod cone;
mod eyes;
mod hearing;
mod memory;
mod occupancy;

pub use blackboard::Blackboard;
pub(crate) use blackboard::is_free_for;
pub use cone::ViewCone;
pub use eyes::{Eyes, Figure};
pub use hearing::{Heard, Hearing};
pub use memory::{Contact, Memory};
pub use occupancy::OccupancyMap;
