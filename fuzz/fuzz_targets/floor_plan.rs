//! PNG pictures. The decoder checks no checksums in a build for fuzzing.
#![no_main]

use enfilade_fuzz::read_from_editor;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| read_from_editor(&[("a.png", bytes)]));
