//! What is in this file? Every level format, read into one validated [`Level`], and level generators.
//!
//! ```
//! use enfilade_level::Level;
//!
//! let level = Level::from_text("B....\n.###.\n....O")?;
//! assert_eq!(level.grid()?.walkable_count(), 12);
//!
//! let generated = Level::open("gen:maze:7")?;
//! assert_eq!(generated.sites()?.destinations.len(), 4);
//! # Ok::<(), enfilade_level::LevelError>(())
//! ```

mod areas;
mod error;
mod file;
mod formats;
mod generate;
mod ground;
mod import;
mod level;
mod mark;
mod meaning;
mod mesh;
mod open;
mod picture;
mod sheet;
mod sites;
mod source;
mod tiles;
mod typing;

pub use areas::Area;
pub use error::{Choice, LevelError, Problem};
pub use file::{Packed, read_bytes, read_text};
pub use formats::costs::{costs_to_csv, parse_costs, read_costs};
pub use formats::scenario::{Scenario, ScenarioQuery};
pub use generate::Kind;
pub use ground::{Ground, GroundSearch};
pub use import::{Import, Up};
pub use level::Level;
pub use mark::Mark;
pub use meaning::Meaning;
pub use sites::Sites;
pub use tiles::Tiles;
pub use typing::{DecimalMarks, toml_cause};
