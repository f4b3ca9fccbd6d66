//! Random settings, tables and replays read as what was written, and damaged ones never cause a panic.
//!
//! The level crate has the same tests for its own formats.

#[path = "../../../enfilade-level/tests/properties/damage.rs"]
mod damage;
mod replays;
mod settings;
mod tables;

use std::path::PathBuf;

use tempfile::TempDir;

/// A file in a folder that lasts as long as the first value does.
fn file_with(name: &str, content: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, content).unwrap();
    (folder, path)
}

/// Two bases, and room to walk between them.
fn arena() -> enfilade::arena::Arena {
    use enfilade::arena::{Arena, Bot, Rules};
    let level = enfilade::level::Level::from_text("B.........\n....#.....\n.........O").unwrap();
    let rules = Rules::default().with_toml("match = { minutes = 0.02, team_size = 1 }").unwrap();
    Arena::new(level, rules, [Bot::default(), Bot::default()]).unwrap()
}
