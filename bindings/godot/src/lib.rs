//! Enfilade as a GDExtension.
//!
//! A world node owns a [`Sim`](sim::Sim). At each physics frame it lets every [`Part`](part::Part) report to that, updates it,
//! lets every part read the result, and only then emits signals. So a script may do anything in a signal's handler.
//!
//! A 2D scene is treated as a 3D one that lies on the ground, and each node's two classes come from one macro.

#[macro_use]
mod part;

mod baking;
mod body;
mod editor;
mod export;
mod host;
mod level;
mod lines;
mod nodes;
mod profile;
mod scene;
mod signals;
mod sim;
mod space;
mod stage;
mod ticker;

#[allow(unsafe_code, reason = "the engine calls it")]
mod entry {
    use godot::init::{ExtensionLibrary, gdextension};

    struct Enfilade;

    // SAFETY: this is the library's one entry point, and it calls the engine only from the main thread.
    #[gdextension]
    unsafe impl ExtensionLibrary for Enfilade {}
}
