//! glTF, as JSON and binary.
#![no_main]

use enfilade::level::{Import, Level, LevelError, LevelProblem};
use enfilade_fuzz::check;

/// Stops at a scale of 0, since a few bytes may rightly take minutes to bake.
fn read_unbaked(bytes: &[u8]) -> Result<Level, LevelError> {
    let mut import = Import::default();
    import.scale = Some(0.0);
    Level::from_bytes_with("level.gltf".as_ref(), bytes, &import)
}

libfuzzer_sys::fuzz_target!(
    // If the scale were refused first, no input would reach the reader.
    init: assert!(matches!(read_unbaked(b"{").unwrap_err().problem, LevelProblem::Malformed(_))),
    |bytes: &[u8]| { check(read_unbaked(bytes)); }
);
