//! Recast, Detour and polyanya, wrapped so that Enfilade can be measured and checked beside them.

pub mod any_angle;
pub mod cases;
pub mod crowds;
pub mod levels;
pub mod pairs;
pub mod recast;
