//! Navigation, held to brute force.

mod avoiding;
mod bodies;
mod changing;
mod cooperating;
mod following;
mod graphs;
mod oracle;
mod roaming;
mod searching;
mod sight;
mod smoothing;
