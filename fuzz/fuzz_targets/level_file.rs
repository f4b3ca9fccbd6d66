//! A level's `.toml`.
#![no_main]

use enfilade_fuzz::read_from_editor;

const TILED: &[u8] = include_bytes!("../../crates/enfilade-level/tests/samples/yard.tmj");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A few bytes may rightly take minutes to bake.
    if !bytes.windows(5).any(|part| part == b"depot") {
        read_from_editor(&[("a.toml", bytes), ("yard.tmj", TILED)]);
    }
});
