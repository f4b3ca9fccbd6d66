//! LDtk's projects, and their levels' own files.
#![no_main]

use enfilade_fuzz::read_from_editor;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read_from_editor(&[("a.ldtk", bytes), ("a.ldtkl", bytes)]);
});
