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

mod error;
mod file;
mod formats;
mod generate;
mod ground;
mod level;
mod mark;
mod mesh;
mod sites;
mod tiles;
mod typing;

pub use error::{LevelError, Problem};
pub use file::{Packed, read_bytes, read_text};
pub use formats::costs::{costs_to_csv, parse_costs, read_costs};
pub use formats::scenario::{Scenario, ScenarioQuery};
pub use generate::Kind;
pub use ground::{Ground, GroundSearch};
pub use level::Level;
pub use mark::Mark;
pub use mesh::{Import, Up};
pub use sites::Sites;
pub use tiles::Tiles;
pub use typing::{DecimalMarks, toml_cause};
