//! Tiled's maps, tilesets and templates, as XML and JSON.
#![no_main]

use enfilade_fuzz::read_from_editor;

const MAP: &[u8] = include_bytes!("../../crates/enfilade-level/tests/samples/yard.tmx");
const TILESET: &[u8] = include_bytes!("../../crates/enfilade-level/tests/samples/yard.tsx");
const TEMPLATE: &[u8] = include_bytes!("../../crates/enfilade-level/tests/samples/kit.tx");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let has = |word: &[u8]| bytes.windows(word.len()).any(|part| part == word);
    let [map, tileset, template] = if has(b"<map") || has(b"layers") {
        [bytes, TILESET, TEMPLATE]
    } else {
        [MAP, bytes, bytes]
    };
    read_from_editor(&[("a.tmx", map), ("yard.tsx", tileset), ("kit.tx", template)]);
});
