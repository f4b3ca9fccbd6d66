//! A file for each comparison.

mod bake;
mod carve;
mod crowd;
mod paths;
mod table;
mod timing;

/// Each section's name, and what measures and prints it.
pub const SECTIONS: [(&str, fn()); 6] = [
    ("bake", bake::run),
    ("rotations", bake::rotations),
    ("carve", carve::run),
    ("paths", paths::run),
    ("crowd", crowd::run),
    ("growth", crowd::growth),
];
