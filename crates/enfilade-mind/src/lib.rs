//! What do I do? Decision making over a game's own types, with no geometry.

mod machine;

pub use machine::{Behaviour, Change, StateMachine, Transition};
