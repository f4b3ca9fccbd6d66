//! The parts of LDtk's JSON that say where things are.

use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project<'a> {
    #[serde(default)]
    pub(super) defs: Definitions,
    pub(super) world_layout: Option<String>,
    #[serde(borrow)]
    pub(super) levels: Vec<Room<'a>>,
    #[serde(borrow, default)]
    pub(super) worlds: Vec<World<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World<'a> {
    pub(super) identifier: String,
    pub(super) world_layout: Option<String>,
    #[serde(borrow)]
    pub(super) levels: Vec<Room<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub(super) layers: Vec<LayerDefinition>,
    pub(super) tilesets: Vec<Tileset>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub(super) identifier: String,
    #[serde(default)]
    pub(super) int_grid_values: Vec<Value>,
    #[serde(default)]
    pub(super) int_grid_values_groups: Vec<ValueGroup>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Value {
    pub(super) value: u32,
    pub(super) identifier: Option<String>,
    pub(super) group_uid: Option<i64>,
}

#[derive(Deserialize)]
pub(super) struct ValueGroup {
    pub(super) uid: i64,
    pub(super) identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Tileset {
    pub(super) uid: i64,
    pub(super) identifier: String,
    #[serde(default)]
    pub(super) enum_tags: Vec<EnumTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub(super) enum_value_id: String,
    pub(super) tile_ids: Vec<u32>,
}

/// What LDtk calls a level.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Room<'a> {
    pub(super) identifier: String,
    #[serde(default)]
    pub(super) world_x: i32,
    #[serde(default)]
    pub(super) world_y: i32,
    #[serde(default)]
    pub(super) world_depth: i32,
    pub(super) px_wid: u32,
    pub(super) px_hei: u32,
    pub(super) external_rel_path: Option<String>,
    #[serde(borrow)]
    pub(super) layer_instances: Option<Vec<Layer<'a>>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer<'a> {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__type")]
    pub(super) kind: String,
    #[serde(rename = "__cWid")]
    pub(super) columns: u32,
    #[serde(rename = "__cHei")]
    pub(super) rows: u32,
    #[serde(rename = "__gridSize")]
    pub(super) grid_size: std::num::NonZeroU32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub(super) offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub(super) offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset: Option<i64>,
    #[serde(borrow)]
    pub(super) int_grid_csv: Option<&'a RawValue>,
    #[serde(default)]
    pub(super) grid_tiles: Vec<Tile>,
    #[serde(borrow, default)]
    pub(super) entity_instances: Vec<Entity<'a>>,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub(super) px: [i32; 2],
    #[serde(rename = "t", default)]
    pub(super) id: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity<'a> {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__pivot", default)]
    pub(super) pivot: [f32; 2],
    #[serde(rename = "__tags", borrow)]
    pub(super) tags: Option<&'a RawValue>,
    pub(super) px: [i32; 2],
    pub(super) width: Option<u32>,
    pub(super) height: Option<u32>,
    #[serde(borrow, default)]
    pub(super) field_instances: Vec<Field<'a>>,
}

#[derive(Deserialize)]
pub(super) struct Field<'a> {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__value", borrow)]
    pub(super) value: &'a RawValue,
}
