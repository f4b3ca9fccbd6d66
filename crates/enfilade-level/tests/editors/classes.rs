//! Properties that come from a project's classes, from their members, and from collision shapes.

use enfilade_level::{Import, Level, LevelError};
use serde_json::{Value, json};

use crate::writing::{tmj, tmx, xml_layer};
use crate::{drawn, open, open_saved, options, refusal};

fn class(name: &str, usages: &[&str], member: Value) -> Value {
    json!({ "name": name, "type": "class", "useAs": usages, "members": [member] })
}

fn project() -> String {
    let solid = |value: bool| json!({ "name": "solid", "type": "bool", "value": value });
    let nested = |name: &str, class: &str, value: Value| json!({ "name": name, "type": "class", "propertyType": class, "value": value });
    json!({ "folders": ["."], "propertyTypes": [
        { "name": "Side", "type": "enum", "values": ["blue", "red"] },
        class("Boulder", &["object", "tile", "layer"], solid(true)),
        class("Stone", &["tileset", "wangset", "wangcolor"], solid(true)),
        class("Rug", &["object"], solid(false)),
        class("Barrel", &["object"], solid(true)),
        class("Body", &["property"], solid(true)),
        class("Physics", &["property"], nested("body", "Body", json!({}))),
        class("Crate", &["tile"], nested("physics", "Physics", json!({}))),
        class("Ghost", &["tile"], nested("physics", "Physics", json!({ "body": { "solid": false } }))),
        class("Spawn", &["object"], json!({ "name": "team", "type": "string", "propertyType": "Side", "value": "red" })),
        class("Loop", &["tile", "property"], nested("again", "Loop", json!({}))),
    ] })
    .to_string()
}

fn property(name: &str, value: &str) -> String {
    format!("<properties><property name='{name}' value='{value}'/></properties>")
}

/// A row of three cells whose last is a wall.
fn row(content: &str) -> String {
    tmx([3, 1], "", &format!("{content}{}", xml_layer("Walls", "..9")))
}

fn read(content: &str) -> Result<Level, LevelError> {
    open(&[("game.tiled-project", &project()), ("a.tmx", &row(content))], &Import::default())
}

fn tileset(tile: &str) -> String {
    format!("<tileset firstgid='1'><tile id='0' {tile}</tile></tileset>")
}

fn on_layer(tile: &str) -> String {
    tileset(tile) + &xml_layer("Art", "1..")
}

#[test]
fn a_tile_has_its_classs_defaults_at_any_depth_unless_it_overrides_them() {
    let member = |inner: &str| {
        format!(
            "<properties><property name='physics' type='class' propertytype='Physics'>{inner}</property></properties>"
        )
    };
    let body = |value| {
        format!(
            "<properties><property name='body'>{}</property></properties>",
            property("solid", value)
        )
    };
    for (tile, expected) in [
        ("type='Boulder'>".to_owned(), "#.#"),
        (format!("type='Boulder'>{}", property("solid", "false")), "..#"),
        ("class='Crate'>".to_owned(), "#.#"),
        ("type='Ghost'>".to_owned(), "..#"),
        ("type='Barrel'>".to_owned(), "..#"),
        (format!(">{}", member("")), "#.#"),
        (format!("type='Crate'>{}", member(&body("false"))), "..#"),
        (format!("type='Ghost'>{}", member(&body("true"))), "#.#"),
    ] {
        assert_eq!(drawn(read(&on_layer(&tile))), expected, "{tile}");
    }
    assert!(refusal(read(&on_layer("type='Loop'>"))).contains("limit of 64 levels"));

    let physics = json!([{ "name": "physics", "type": "class", "propertytype": "Physics", "value": { "body": { "solid": true } } }]);
    let tiles = json!([{ "id": 0, "type": "Ghost", "properties": physics }, { "id": 1, "type": "Ghost" }, { "id": 2, "type": "Crate" }]);
    let layers = json!([{ "type": "tilelayer", "data": [1, 2, 3] }]);
    let map = tmj([3, 1], layers, json!([{ "firstgid": 1, "tiles": tiles }])).to_string();
    let files = [("a.tmj", &map[..]), ("game.tiled-project", &project())];
    assert_eq!(drawn(open(&files, &Import::default())), "#.#");
}

#[test]
fn objects_and_layers_have_defaults_too_which_yield_to_a_tiles_properties() {
    let object =
        |object: &str| format!("<objectgroup><object x='8' y='8' {object}</object></objectgroup>");
    let placed = |tile: &str, class: &str| {
        format!(
            "{}<objectgroup><object gid='1' y='16' type='{class}'/></objectgroup>",
            tileset(tile)
        )
    };
    for (content, expected) in [
        (object("type='Boulder'>"), "#.#"),
        (object("type='Spawn'>"), "O.#"),
        (object(&format!("type='Spawn'>{}", property("team", "blue"))), "B.#"),
        (placed("type='Barrel'>", ""), "#.#"),
        (placed("type='Boulder'>", "Rug"), "..#"),
        (placed(&format!(">{}", property("solid", "true")), "Rug"), "#.#"),
        (placed(&format!(">{}", property("solid", "false")), "Barrel"), "..#"),
        (xml_layer("Art", ".1.").replace("<layer", "<layer class='Boulder'"), ".##"),
    ] {
        assert_eq!(drawn(read(&content)), expected, "{content}");
    }
}

#[test]
fn the_project_is_the_nearest_above_the_map_and_a_damaged_one_is_a_warning() {
    let (map, project) = (row(&on_layer("type='Boulder'>")), project());
    let files = [("maps/caves/a.tmx", &map[..]), ("game.tiled-project", &project)];
    let level = open_saved(&files);
    assert_eq!(
        level.as_ref().unwrap().notes()[0],
        "classes: with the defaults in game.tiled-project"
    );
    assert_eq!(drawn(level), "#.#");
    assert_eq!(drawn(open_saved(&[files[0], files[1], ("maps/b.tiled-project", "{}")])), "..#");
    let level = open_saved(&[files[0], ("game.tiled-project", &project[..40])]).unwrap();
    assert!(level.warnings()[0].starts_with("its project \"game.tiled-project\" cannot be read"));
}

#[test]
fn a_collision_shape_is_a_wall_unless_its_own_names_say_otherwise() {
    let shapes = |shapes: &[&str]| {
        let shape =
            |(at, rest)| format!("<object x='{}' width='16' height='16' {rest}</object>", 16 * at);
        let shapes: String = shapes.iter().enumerate().map(shape).collect();
        format!("><image width='32' height='16'/><objectgroup>{shapes}</objectgroup>")
    };
    let open_shape = format!(">{}", property("collides", "false"));
    for (list, expected) in [
        (&["name='base'>"][..], "#.#"),
        (&[&open_shape], "..#"),
        (&["type='water'>"], "~.#"),
        (&[">", "class='cover'>"], "#.#"),
        (&["type='Rug'>"], "..#"),
    ] {
        assert_eq!(drawn(read(&on_layer(&shapes(list)))), expected, "{list:?}");
    }
    let object = "<objectgroup><object gid='1' y='16'/></objectgroup>";
    assert_eq!(drawn(read(&(tileset(&shapes(&[&open_shape, ">"])) + object))), ".##");
    let map = row(&on_layer(&shapes(&["type='Hedge'>"])));
    assert_eq!(drawn(open(&[("a.tmx", &map)], &options(&[], &[("Hedge", "smoke")]))), "%.#");
}

#[test]
fn a_tile_has_the_properties_of_its_tileset_and_terrains_unless_it_overrides_them() {
    let open_tile = format!("<tile id='1'>{}</tile>", property("solid", "false"));
    let tiles = "<wangtile tileid='0' wangid='0,1,0,1,0,1,0,1'/><wangtile tileid='1' wangid='0,1,0,1,0,1,0,1'/>";
    for [tileset, set, terrain] in [["Stone", "", ""], ["", "Stone", ""], ["", "", "Stone"]] {
        let content = format!(
            "<tileset firstgid='1' class='{tileset}'>{open_tile}<wangsets><wangset class='{set}' type='corner'>
            <wangcolor name='Cliff' class='{terrain}'/>{tiles}</wangset></wangsets></tileset>"
        );
        assert_eq!(drawn(read(&(content + &xml_layer("Art", "12.")))), "#.#");
    }
}
