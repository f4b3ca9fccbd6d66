//! What does my game call? A [`World`] puts the parts together: report what happens, ask for routes, cover and
//! flanks under a budget, move a crowd, and read why. Every binding wraps it.
//!
//! ```
//! use enfilade_game::{Answer, Purpose, Question, Report, TeamSettings, World};
//! use enfilade_level::Level;
//! use enfilade_nav::Vec3;
//!
//! let mut world = World::new(Level::open("hybrid")?)?;
//! let guards = world.add_team(TeamSettings::default())?;
//! world.report(guards, Report::Death { at: Vec3::new(43.0, 0.0, 33.0) })?;
//!
//! let (here, player) = (Vec3::new(49.0, 0.0, 7.0), Vec3::new(42.0, 0.0, 49.0));
//! let ticket = world.submit(guards, Question::new(Purpose::Flank, here, player))?;
//! let mut answer = Answer::default();
//! while !world.collect(ticket, &mut answer)? {
//!     world.update(1.0 / 60.0)?;
//! }
//! println!("{}", world.explain(&answer)?);
//!
//! let guard = world.add_agent(here, world.agent_settings())?;
//! world.follow(guard, answer.points())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod asking;
mod bodies;
mod danger;
mod error;
mod explain;
mod links;
mod obstacles;
mod probing;
mod question;
mod replacing;
mod routing;
mod solver;
mod surface;
mod team;
mod tiles;
mod view;
mod walkers;
mod world;

pub use asking::Ticket;
pub use error::GameError;
pub use explain::Explanation;
pub use obstacles::ObstacleId;
pub use probing::GroundRay;
pub use question::{Answer, AnswerStatus, Purpose, Question};
pub use team::{Report, TeamId, TeamSettings};
pub use walkers::AgentId;
pub use world::World;
