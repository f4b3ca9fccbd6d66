//! Ready behaviours. Each says where to go, and keeps to its answer until a new route is worth finding.

mod chase;
mod flee;
mod patrol;
mod wander;

pub use chase::Chase;
pub use flee::Flee;
pub use patrol::Patrol;
pub use wander::Wander;
