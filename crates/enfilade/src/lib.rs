//! x
pub use enfilade_level as level;
pub use enfilade_nav as nav;
