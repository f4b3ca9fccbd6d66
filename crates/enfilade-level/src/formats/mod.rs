//! One reader for each kind of file.

pub(crate) mod costs;
pub(crate) mod gltf;
pub(crate) mod moving_ai;
pub(crate) mod obj;
mod rows;
pub(crate) mod scenario;
pub(crate) mod text;

use std::path::Path;

/// What a level's file is.
pub(crate) enum Format {
    Baked,
    Gltf,
    Obj,
    Text,
}

impl Format {
    /// Binary files are known by their first bytes, and the rest by their names.
    pub(crate) fn of(name: &Path, bytes: &[u8]) -> Self {
        let extension = name.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            _ if bytes.starts_with(crate::mesh::MAGIC) => Self::Baked,
            _ if bytes.starts_with(gltf::GLB_MAGIC) => Self::Gltf,
            Some("navmesh") => Self::Baked,
            Some("gltf" | "glb") => Self::Gltf,
            Some("obj") => Self::Obj,
            _ => Self::Text,
        }
    }
}

/// Lines without their trailing space, numbered from 1 as an editor does.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    // A lone carriage return ends a line too, as in a spreadsheet's "Macintosh" export.
    (1..).zip(
        text.trim_end().lines().flat_map(|line| line.trim_end().split('\r')).map(str::trim_end),
    )
}
