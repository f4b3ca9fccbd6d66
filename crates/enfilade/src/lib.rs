//! Tactical AI for games. This is the one crate that a game depends on.
//!
//! | module | question | feature |
//! |---|---|---|
//! | [`nav`] | How do I get there? | always |
//! | [`tactics`] | Where is it safe? | always |
//! | [`mind`] | What do I do? | always |
//! | `mesh` | Where can a body go among triangles? | `mesh` |
//! | `level` | What is in this file? | `level` |
//! | `game` | What does my game call? | `game` |
//! | `arena` | What happens in one match? | `arena` |
//! | `lab` | What do many matches show? | `lab` |
//!
//! All features are on by default. So is `toml`, which reads minds and position queries from text.
//! Without them the crate does no I/O, reads no clock, and starts a thread only when asked.
#![cfg_attr(feature = "level", doc = concat!("\n```\n", include_str!("../examples/avoid_a_death.rs"), "```"))]

#[cfg(feature = "arena")]
pub use enfilade_arena as arena;
#[cfg(feature = "game")]
pub use enfilade_game as game;
#[cfg(feature = "lab")]
pub use enfilade_lab as lab;
#[cfg(feature = "level")]
pub use enfilade_level as level;
#[cfg(feature = "mesh")]
pub use enfilade_mesh as mesh;
pub use enfilade_mind as mind;
pub use enfilade_nav as nav;
pub use enfilade_tactics as tactics;
