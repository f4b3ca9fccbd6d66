//! OBJ, taken as an engine's navmesh so that its polygons are sewn too.
#![no_main]

use enfilade::level::{Import, Level};
use enfilade_fuzz::check;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut import = Import::default();
    import.is_navmesh = true;
    check(Level::from_bytes_with("level.obj".as_ref(), bytes, &import));
});
