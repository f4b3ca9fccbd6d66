//! Small glTF files, from lists of quadrilaterals.

use base64::Engine;
use serde_json::{Value, json};

pub type Quad = [[f32; 3]; 4];

/// A level panel that faces up, from `left` to `right` and 10 m deep.
pub fn panel(left: f32, right: f32, y: f32) -> Quad {
    [[left, y, 0.0], [left, y, 10.0], [right, y, 10.0], [right, y, 0.0]]
}

pub fn reversed([a, b, c, d]: Quad) -> Quad {
    [a, d, c, b]
}

/// The top, the bottom and then the sides of a box that is 10 m deep, facing outward.
pub fn block(left: f32, right: f32, [low, high]: [f32; 2]) -> Vec<Quad> {
    let (top, bottom) = (panel(left, right, high), panel(left, right, low));
    let side = |at: usize| [top[at], bottom[at], bottom[(at + 1) % 4], top[(at + 1) % 4]];
    [top, reversed(bottom)].into_iter().chain((0..4).map(side)).collect()
}

/// A file with these `nodes`, and one material for all its `meshes`. Each quadrilateral is a primitive.
pub fn gltf(meshes: &[Vec<Quad>], nodes: Value, is_double_sided: bool) -> String {
    let quads = meshes.concat();
    let bytes: Vec<u8> = quads.iter().flatten().flatten().flat_map(|it| it.to_le_bytes()).collect();
    let accessor = |at: usize| json!({ "bufferView": 0, "byteOffset": 48 * at, "componentType": 5126, "count": 4, "type": "VEC3" });
    let mut primitives =
        (0..).map(|at| json!({ "attributes": { "POSITION": at }, "mode": 6, "material": 0 }));
    let meshes = meshes
        .iter()
        .map(|mesh| json!({ "primitives": Vec::from_iter(primitives.by_ref().take(mesh.len())) }));
    let data = base64::engine::general_purpose::STANDARD.encode(&bytes);
    json!({
        "nodes": nodes,
        "meshes": Vec::from_iter(meshes),
        "materials": [{ "doubleSided": is_double_sided }],
        "accessors": Vec::from_iter((0..quads.len()).map(accessor)),
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "byteLength": bytes.len(), "uri": format!("data:;base64,{data}") }],
    })
    .to_string()
}
