//! Navmeshes, held to brute force and to closed forms.

mod baking;
mod carving;
mod importing;
mod lattice;
mod links;
mod oracle;
mod paths;
mod scenes;
mod storing;
mod surface;
