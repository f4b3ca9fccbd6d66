//! Searches that keep something about the level between queries. Each notices when that is stale.

mod abstraction;
mod cache;
mod clusters;
mod hpa;
mod jump;
mod jump_rows;
mod table;

pub use abstraction::Abstraction;
pub use cache::PathCache;
pub use hpa::Hpa;
pub use jump::JumpSearch;
pub use table::PathTable;
