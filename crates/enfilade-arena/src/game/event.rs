//! What can happen in a tick.

use enfilade_nav::Vec3;

use super::AgentId;

/// What a kill was made with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Weapon {
    /// A shot.
    Rifle,
    /// A blow.
    Melee,
}

/// Something that happened. Positions are on the ground, as they were before anybody moved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment describes its fields")]
pub enum Event {
    /// `shooter` fired `from` a position along the unit vector `direction`, and may have hurt a `victim`.
    Shot { shooter: AgentId, from: Vec3, direction: Vec3, victim: Option<AgentId> },
    /// `killer`, standing at `from`, killed `victim` `at` a position. `in_base` if either was in a base.
    Kill { killer: AgentId, victim: AgentId, weapon: Weapon, from: Vec3, at: Vec3, in_base: bool },
    /// `watcher` noticed `enemy` `at` its new position.
    Sighting { watcher: AgentId, enemy: AgentId, at: Vec3 },
    /// `agent` wanted to move for 10 seconds and stayed within a metre of `at`.
    Stuck { agent: AgentId, at: Vec3 },
}
