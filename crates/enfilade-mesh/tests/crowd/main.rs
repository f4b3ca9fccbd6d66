//! Crowds, on floors made of rectangles, so that where a body may be is known without the mesh.

mod allocations;
mod avoiding;
mod changes;
mod following;
mod links;
mod refusals;
mod stage;
