//! What do many matches show? Tournaments, and statistics that can be trusted.
//!
//! ```
//! use enfilade_arena::{Arena, Bot, Rules};
//! use enfilade_lab::{Tournament, Verdict};
//! use enfilade_level::Level;
//!
//! let bots = [Bot::open("soldier")?, Bot::open("soldier:aim_error=0.2")?];
//! let arena = Arena::new(Level::open("field")?, Rules::default(), bots)?;
//! let result = Tournament::new(10).play(&arena)?;
//! assert_eq!(result.verdict, Verdict::Blue);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod share;
mod tournament;

pub use share::{Interval, Share};
pub use tournament::{LabError, Tournament, TournamentResult, Verdict};
