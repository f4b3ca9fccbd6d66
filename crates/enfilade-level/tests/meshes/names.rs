//! Markers, Godot's import suffixes and hidden nodes.

use enfilade_level::{Level, Mark};
use enfilade_nav::Vec3;
use serde_json::{Value, json};

use crate::writing::{gltf, panel};
use crate::{FLOOR, assert_refused, floor_area, read, read_with};

/// Mesh 0 is a floor of 200 m², and mesh 1 is a shelf of 40 m².
fn file(nodes: Value) -> String {
    gltf(&[vec![panel(0.0, 20.0, 0.0)], vec![panel(2.0, 6.0, 1.0)]], nodes, false)
}

fn shelf(name: &str) -> String {
    format!("{name}\nv 2 1 0\nv 2 1 10\nv 6 1 10\nv 6 1 0\nf -4 -3 -2 -1\n")
}

fn marks(level: &Level) -> Vec<Mark> {
    level.marks().iter().map(|mark| mark.1).collect()
}

#[test]
fn what_godot_drops_is_not_solid() {
    let dropped = [
        "a-noimp",
        "a_NoImp.001",
        "a$noimp b",
        "a-noimp_Cube.002",
        "a-occonly",
        "a-navmesh",
        "a_navmesh 2",
    ];
    let kept = [
        "a-col",
        "a-convcol",
        "a-colonly",
        "a-convcolonly",
        "a-occ",
        "a-rigid",
        "a-vehicle",
        "a-wheel",
        "noimp",
        "a-noimport",
    ];
    for (names, area) in [(&dropped[..], 200.0), (&kept, 240.0)] {
        for name in names {
            let gltf = read("a.gltf", file(json!([{ "mesh": 0 }, { "mesh": 1, "name": name }])));
            let obj = read("a.obj", format!("{FLOOR}o {}", shelf(&format!("{name}\ng part"))));
            for level in [gltf.unwrap(), obj.unwrap()] {
                assert_eq!(floor_area(&level), area, "{name}");
                assert_eq!(level.notes() == [format!("not solid: {name:?}")], area == 200.0);
            }
        }
    }
    assert_refused(
        read("a.gltf", file(json!([{ "mesh": 0, "name": "a-noimp" }]))),
        &["left out", "a-noimp"],
    );
}

#[test]
fn children_are_left_out_with_a_marker_or_a_dropped_or_hidden_node() {
    let visible = |visible: bool| json!({ "KHR_node_visibility": { "visible": visible } });
    for (name, extensions, child, area) in [
        ("blue_base", json!({}), "Model", 200.0),
        ("a-noimp", json!({}), "b-col", 200.0),
        ("a-navmesh", json!({}), "b", 240.0),
        ("a", visible(false), "b", 200.0),
        ("a", visible(false), "b-colonly", 240.0),
        ("a", visible(true), "b", 240.0),
    ] {
        let nodes = json!([
            { "mesh": 0 },
            { "name": name, "extensions": extensions, "children": [2] },
            { "extensions": visible(true), "children": [3, 4] },
            { "name": child, "mesh": 1 },
            { "name": "health_kit" },
        ]);
        let level = read("a.gltf", file(nodes)).unwrap();
        assert_eq!(floor_area(&level), area, "{name} {child}");
        assert_eq!(marks(&level).last(), Some(&Mark::HealthKit));
    }
}

#[test]
fn a_navmesh_node_is_the_level_if_it_is_asked_for_or_is_all_that_there_is() {
    let nodes = [
        json!({ "mesh": 1, "name": "a-navmesh" }),
        json!({ "mesh": 0 }),
        json!({ "name": "blue_base" }),
    ];
    let asked = read_with("a.gltf", file(json!(nodes)), |it| it.is_navmesh = true).unwrap();
    assert_eq!((floor_area(&asked), marks(&asked)), (40.0, vec![Mark::BlueBase]));
    assert_eq!(floor_area(&read("a.gltf", file(json!(nodes[..1]))).unwrap()), 40.0);
}

#[test]
fn a_marker_is_found_under_each_name_that_blender_gives_it() {
    for (name, mark) in [
        ("o blue_base_Cube.001", Mark::BlueBase),
        ("o Blue_Base.002_Flag", Mark::BlueBase),
        ("o orange_base_orange_base.001", Mark::OrangeBase),
        ("o orange_base-noimp_Cone", Mark::OrangeBase),
        ("g destination_3_Icosphere.004", Mark::Destination(3)),
        ("o destination_2_destination_1", Mark::Destination(2)),
        ("g health_kit_Cylinder_Red_Paint", Mark::HealthKit),
        ("g power_up_Cube\nv 2 1 0\nf -1 -1 -1\ng power_up_Cube_Gold", Mark::PowerUp),
    ] {
        let level = read("a.obj", format!("{FLOOR}{}", shelf(name))).unwrap();
        assert_eq!(level.marks(), [(Vec3::new(4.0, 1.0, 5.0), mark)], "{name}");
        assert_eq!(floor_area(&level), 200.0);
    }
    let ring = shelf("o blue_base_Circle").replace("\nf ", "\nl ");
    assert_eq!(
        read("a.obj", format!("{FLOOR}{ring}")).unwrap().marks(),
        [(Vec3::new(4.0, 1.0, 5.0), Mark::BlueBase)]
    );
}

#[test]
fn a_name_that_only_starts_like_a_marker_is_solid_and_is_warned_of_if_that_marker_is_missing() {
    let text = format!("{FLOOR}{}", shelf("o blue_base_wall_Cube.001"));
    let is_warned = |level: &Level| {
        level.warnings().iter().any(|it| it.contains("not taken for the blue base"))
    };
    let level = read("a.obj", &text).unwrap();
    assert!(floor_area(&level) == 240.0 && is_warned(&level));
    assert!(!is_warned(&read("a.obj", text + &shelf("o blue_base")).unwrap()));
}
