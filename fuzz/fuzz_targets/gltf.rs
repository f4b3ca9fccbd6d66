//! glTF, as JSON and binary.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| enfilade_fuzz::read_unbaked("level.gltf", bytes));
