//! Routes that a plain search by cost does not give.

mod detours;
mod fire;
mod limited;
mod two_level;

pub use detours::Detours;
pub use fire::LinesOfFire;
pub use limited::LimitedDamage;
pub use two_level::TwoLevelRouter;
