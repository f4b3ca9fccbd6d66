use enfilade_level::{Import, Level, LevelError};
use serde_json::{Value, json};

use crate::writing::{int_grid, ldtk, ldtk_level};
use crate::{choices, drawn, open, options, refusal};

fn read(project: &Value, import: &Import) -> Result<Level, LevelError> {
    open(&[("a.ldtk", &project.to_string())], import)
}

fn room(name: &str) -> Import<'static> {
    let mut import = Import::default();
    import.room = Some(name.to_owned());
    import
}

fn two_rooms(second: [i32; 2]) -> [Value; 2] {
    [("Hall", [-32, 0], "#. .."), ("Cellar", second, "..#")]
        .map(|(name, at, drawing)| ldtk_level(name, at, &[int_grid("Collisions", drawing, 16)]))
}

#[test]
fn rooms_that_touch_are_joined_and_others_are_asked_about() {
    let touching = ldtk(&two_rooms([0, 16]));
    assert_eq!(drawn(read(&touching, &Import::default())), "#.### ....#");
    assert_eq!(drawn(read(&touching, &room("cellar"))), "..#");
    assert_eq!(choices(read(&touching, &room("Attic"))), ["Hall", "Cellar"]);

    let mut linear = touching;
    linear["worldLayout"] = "LinearHorizontal".into();
    for project in [linear, ldtk(&two_rooms([16, 16])), ldtk(&two_rooms([0, 32]))] {
        assert_eq!(choices(read(&project, &Import::default())), ["Hall", "Cellar"]);
        assert_eq!(drawn(read(&project, &room("Hall"))), "#. ..");
    }

    let mut worlds = ldtk(&[]);
    let yard = ldtk_level("Yard", [0, 0], &[int_grid("Walls", ".#", 16)]);
    worlds["worlds"] = json!([{ "identifier": "House", "worldLayout": "GridVania", "levels": two_rooms([0, 16]) }, { "identifier": "Out", "levels": [yard] }]);
    assert_eq!(choices(read(&worlds, &Import::default())), ["House", "Hall", "Cellar", "Yard"]);
    assert_eq!(drawn(read(&worlds, &room("House"))), "#.### ....#");
}

#[test]
fn a_world_with_several_depths_is_asked_about_and_each_depth_is_joined() {
    let at = |depth: i32, room: Option<&str>| {
        let mut import = Import::default();
        (import.depth, import.room) = (Some(depth), room.map(str::to_owned));
        import
    };
    let mut crypt = ldtk_level("Crypt", [0, 0], &[int_grid("Walls", ".#", 16)]);
    crypt["worldDepth"] = (-1).into();
    let rooms = [&two_rooms([0, 16])[..], &[crypt]].concat();
    let project = ldtk(&rooms);
    let asked = || read(&project, &Import::default());
    assert_eq!(choices(asked()), ["-1", "0", "Hall", "Cellar", "Crypt"]);
    assert!(refusal(asked()).contains("--depth=-1 "));
    assert!(asked().unwrap_err().to_string().contains("depth = -1 "));
    assert_eq!(drawn(read(&project, &at(0, None))), "#.### ....#");
    assert_eq!(drawn(read(&project, &at(-1, None))), ".#");
    assert_eq!(drawn(read(&project, &room("Crypt"))), ".#");
    assert_eq!(choices(read(&project, &at(2, None))), ["-1", "0"]);
    assert_eq!(choices(read(&project, &at(0, Some("Crypt")))), ["Hall", "Cellar"]);

    let mut worlds = ldtk(&[]);
    worlds["worlds"] = json!(
        ["East", "West"]
            .map(|name| json!({ "identifier": name, "worldLayout": "Free", "levels": rooms }))
    );
    assert_eq!(choices(read(&worlds, &Import::default()))[..2], ["East", "West"]);
    assert_eq!(choices(read(&worlds, &room("West")))[..2], ["-1", "0"]);
    assert_eq!(drawn(read(&worlds, &at(0, Some("West")))), "#.### ....#");

    let files = [
        ("a.toml", "file = 'a.ldtk'\ndepth = -1\nblue_base = [0, 0]"),
        ("a.ldtk", &project.to_string()),
    ];
    assert_eq!(drawn(open(&files, &Import::default())), "B#");
    assert!(refusal(open(&files, &at(0, None))).contains("--depth cannot be used"));
    assert!(refusal(open(&[("a.txt", "..")], &at(0, None))).contains("--depth cannot be used"));
}

#[test]
fn a_room_in_a_file_of_its_own_is_opened_only_if_it_is_chosen() {
    let rooms = two_rooms([0, 16]);
    let mut project = ldtk(&rooms);
    for (at, name) in ["a/Hall.ldtkl", "a/Cellar.ldtkl"].into_iter().enumerate() {
        (project["levels"][at]["layerInstances"], project["levels"][at]["externalRelPath"]) =
            (Value::Null, name.into());
    }
    let [hall, cellar] = rooms.map(|room| room.to_string());
    let files =
        [("Hall.ldtkl", &hall[..]), ("a.json", &project.to_string()), ("Cellar.ldtkl", &cellar)];
    assert_eq!(drawn(open(&files, &Import::default())), "#.### ....#");
    assert_eq!(drawn(open(&files[..2], &room("Hall"))), "#. ..");
    assert_eq!(drawn(open(&files[..1], &Import::default())), "#. ..");
    assert!(refusal(open(&files[..2], &Import::default())).contains("\"a/Cellar.ldtkl\""));
}

#[test]
fn values_mean_what_they_or_their_groups_are_called() {
    let mut project = ldtk(&[ldtk_level("A", [0, 0], &[int_grid("IntGrid", "1234.", 8)])]);
    assert_eq!(
        choices(read(&project, &Import::default())),
        ["IntGrid", "1", "2", "3", "4", "none"]
    );
    assert_eq!(drawn(read(&project, &options(&["2", "IntGrid:4"], &[]))), ".#.#.");
    let values = json!([{ "value": 1, "identifier": "Water" }, { "value": 2, "identifier": "rock", "groupUid": 7 }, { "value": 3, "identifier": "rug" }, { "value": 4, "identifier": null }]);
    project["defs"]["layers"] = json!([{ "identifier": "IntGrid", "intGridValues": values, "intGridValuesGroups": [{ "uid": 7, "identifier": "solid" }] }]);
    assert_eq!(drawn(read(&project, &Import::default())), "~#...");
    assert_eq!(drawn(read(&project, &options(&["empty"], &[("rug", "smoke")]))), "~.%.#");
}

#[test]
fn layers_of_other_grids_tiles_and_entities_land_where_they_are_drawn() {
    let layer = |kind: &str, key: &str, content: Value| json!({ "__identifier": kind, "__type": kind, "__cWid": 3, "__cHei": 1, "__gridSize": 16, "__tilesetDefUid": 4, key: content });
    let entity = |name: &str, px: [i32; 2], pivot: [f32; 2], width: u32, value: Value| json!({ "__identifier": name, "px": px, "__pivot": pivot, "width": width, "height": 8, "fieldInstances": [{ "__identifier": "kind", "__value": value }] });
    let entities = json!([
        entity("Spawn", [20, 16], [0.5, 1.0], 8, "Blue".into()),
        entity("Item", [28, 12], [0.5, 0.5], 20, "Health".into()),
        entity("Door", [16, 0], [0.0, 0.0], 16, Value::Null)
    ]);
    let layers = [
        layer("Entities", "entityInstances", entities),
        layer("AutoLayer", "autoLayerTiles", json!([{ "px": [0, 0], "t": 9 }])),
        layer("Tiles", "gridTiles", json!([{ "px": [32, 0], "t": 9 }, { "px": [16, 0], "t": 2 }])),
        int_grid("Water", "#..", 16),
        int_grid("Walls", "..#... ......", 8),
    ];
    let mut project = ldtk(&[ldtk_level("A", [0, 0], &layers)]);
    project["defs"]["tilesets"] = json!([{ "uid": 4, "identifier": "Props", "enumTags": [{ "enumValueId": "Cover", "tileIds": [9] }] }]);
    assert_eq!(drawn(read(&project, &Import::default())), "~~DD== ~~B+==");
}

#[test]
fn a_size_that_lies_is_refused() {
    let project = ldtk(&[ldtk_level("A", [0, 0], &[int_grid("Walls", "#. ..", 16)])]);
    for (pointer, value, expected) in [
        ("/levels/0/pxWid", json!(4_000_000_000_u32), "limit of 4096 × 4096"),
        (
            "/levels/0/layerInstances/0/__cWid",
            json!(4_000_000_000_u32),
            "has 4 values, but its size is 4000000000 × 2",
        ),
        ("/levels/0/layerInstances/0/__gridSize", json!(0), "not LDtk's JSON"),
        ("/levels/0/layerInstances/0/intGridCsv/1", json!("x"), "has the value"),
    ] {
        let mut project = project.clone();
        *project.pointer_mut(pointer).unwrap() = value;
        let message = refusal(read(&project, &Import::default()));
        assert!(message.contains(expected), "{message}");
    }
}
