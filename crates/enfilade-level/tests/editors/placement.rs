//! Where Tiled draws tiles and objects, and so which cells they block.

use enfilade_level::{Import, Level, LevelError, Mark};
use enfilade_nav::Cell;
use serde_json::json;

use crate::writing::{tmj, tmx, xml_layer};
use crate::{drawn, open, options};

fn read(size: [usize; 2], content: &str) -> Result<Level, LevelError> {
    open(&[("a.tmx", &tmx(size, "", content))], &Import::default())
}

fn tileset(side: u32, attributes: &str, content: &str) -> String {
    format!(
        "<tileset firstgid='1' tilewidth='{side}' tileheight='{side}' {attributes}>{content}</tileset>"
    )
}

fn offset([x, y]: [i32; 2]) -> String {
    format!("<tileoffset x='{x}' y='{y}'/>")
}

fn wall(object: &str) -> String {
    format!("<objectgroup name='Walls'><object {object}</object></objectgroup>")
}

#[test]
fn an_object_stays_on_its_hexagon_far_across_a_map_of_odd_sizes() {
    // A tile's length along the staggered axis, its straight edge, and the pixels from one line to the next.
    for (length, edge, pitch) in [(33, 17, 25), (33, 16, 24), (32, 17, 24), (21, 9, 15)] {
        for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
            let ordered = |[line, along]: [i32; 2]| {
                if axis == "x" { [line, along] } else { [along, line] }
            };
            let [width, height] = ordered([length, 27]);
            let attributes = format!(
                "orientation='hexagonal' tilewidth='{width}' tileheight='{height}' hexsidelength='{edge}' staggeraxis='{axis}' staggerindex='{index}'"
            );
            for line in [58, 59] {
                let shift = if (line % 2 == 1) == (index == "odd") { 13 } else { 0 };
                let [x, y] = ordered([pitch * line + length / 2, 26 * 50 + 13 + shift]);
                let base = format!(
                    "<objectgroup><object name='blue_base' x='{x}' y='{y}'/></objectgroup>"
                );
                let text = tmx([64, 64], &attributes, &base);
                let level = open(&[("a.tmx", &text)], &options(&["none"], &[])).unwrap();
                let [column, row] = ordered([line, 50]);
                let centre = level.tiles().unwrap().centre(Cell::new(column, row));
                assert_eq!(level.marks(), [(centre, Mark::BlueBase)], "{attributes}");
            }
        }
    }
}

#[test]
fn a_tile_object_moves_by_its_tilesets_offset_which_scales_and_turns_but_does_not_flip() {
    for (object, expected) in [
        ("gid='1' x='0' y='32'", ".#.. .... .... ...."),
        ("gid='3221225473' x='0' y='32'", ".#.. .... .... ...."),
        ("gid='1' x='0' y='64' width='32' height='32'", "..## ..## .... ...."),
        ("gid='1' x='0' y='0' rotation='90'", ".... .#.. .... ...."),
    ] {
        let content = tileset(16, "", &offset([16, -16])) + &wall(&format!("{object}>"));
        assert_eq!(drawn(read([4, 4], &content)), expected, "{object}");
    }
    let layers = json!([{ "type": "objectgroup", "name": "Walls", "objects": [{ "gid": 1, "x": 0, "y": 32 }] }]);
    let text = tmj([2, 2], layers, json!([{ "firstgid": 1, "tileoffset": { "x": 16, "y": -16 } }]));
    assert_eq!(drawn(open(&[("a.tmj", &text.to_string())], &Import::default())), ".# ..");
}

#[test]
fn on_an_isometric_map_only_a_sideways_offset_moves_a_tile_object() {
    for (by, expected) in [([0, 8], "... .#. ..."), ([32, 0], "..# ... ...")] {
        let content = tileset(32, "", &offset(by)) + &wall("gid='1' x='32' y='32'>");
        let text = tmx([3, 3], "orientation='isometric' tilewidth='32' tileheight='16'", &content);
        assert_eq!(drawn(open(&[("a.tmx", &text)], &Import::default())), expected);
    }
}

#[test]
fn a_layers_tile_blocks_the_nearest_cell_under_its_picture() {
    let layer = xml_layer("Walls", "... .#. ...");
    for (side, attributes, by, expected) in [
        (16, "", [16, -16], "..# ... ..."),
        (16, "", [-9, 7], "... #.. ..."),
        (16, "", [8, -8], "... .#. ..."),
        (16, "", [900, 0], "... ... ..."),
        (48, "", [-16, 0], "... .#. ..."),
        (64, "tilerendersize='grid'", [0, 64], "... ... .#."),
    ] {
        let level = read([3, 3], &(tileset(side, attributes, &offset(by)) + &layer));
        assert_eq!(drawn(level), expected, "{side} {by:?}");
    }
    let moved_back = layer.replace("<layer", "<layer offsetx='9'");
    let level = read([3, 3], &(tileset(16, "", &offset([-8, 0])) + &moved_back));
    assert_eq!(drawn(level), "... .#. ...");
}

#[test]
fn a_large_tile_that_is_drawn_within_its_cell_gets_no_warning() {
    let trunk = "<tile id='0'><objectgroup><object x='16' y='32' width='16' height='16'/></objectgroup></tile>";
    for (attributes, content, warnings) in [
        ("", String::new(), 1),
        ("tilerendersize='grid'", String::new(), 0),
        ("", trunk.to_owned(), 1),
        ("", offset([-16, 0]) + trunk, 0),
    ] {
        let level = read([2, 1], &(tileset(48, attributes, &content) + &xml_layer("Walls", "#.")));
        assert_eq!(level.as_ref().unwrap().warnings().len(), warnings, "{attributes} {content}");
        assert_eq!(drawn(level), "#.");
    }
}

#[test]
fn a_picture_that_keeps_its_aspect_blocks_only_the_middle_of_its_object() {
    let object = wall("gid='1' x='0' y='16' width='48' height='16'>");
    for (mode, expected) in [("stretch", "###"), ("preserve-aspect-fit", ".#.")] {
        let content = tileset(32, &format!("fillmode='{mode}'"), "") + &object;
        assert_eq!(drawn(read([3, 1], &content)), expected);
    }
}

#[test]
fn a_tile_that_is_part_of_an_atlas_has_that_parts_size() {
    let tile = "<tile id='0' x='96' y='32' width='48' height='32'><image width='256' height='256'/>
        <objectgroup><object x='16' width='32' height='32'/></objectgroup></tile>";
    let xml = tmx([4, 3], "", &(tileset(48, "", tile) + &wall("gid='1' x='0' y='32'>")));
    let tile = json!({ "id": 0, "x": 96, "y": 32, "width": 48, "height": 32, "imagewidth": 256, "imageheight": 256,
        "objectgroup": { "objects": [{ "x": 16, "width": 32, "height": 32 }] } });
    let layers = json!([{ "type": "objectgroup", "objects": [{ "gid": 1, "x": 0, "y": 32, "width": 48, "height": 32 }] }]);
    let json = tmj([4, 3], layers, json!([{ "firstgid": 1, "tiles": [tile] }])).to_string();
    for file in [("a.tmx", &xml[..]), ("a.tmj", &json)] {
        assert_eq!(drawn(open(&[file], &Import::default())), ".##. .##. ....");
    }
}

#[test]
fn a_capsule_has_round_ends_and_straight_sides() {
    let lying = ".########. ########## ########## .########.";
    assert_eq!(drawn(read([10, 4], &wall("width='160' height='64'><capsule/>"))), lying);
    let capsule = json!({ "capsule": true, "y": 64, "width": 64, "height": 160, "rotation": -90 });
    let layers = json!([{ "type": "objectgroup", "name": "Walls", "objects": [capsule] }]);
    let turned = tmj([10, 4], layers, json!([])).to_string();
    assert_eq!(drawn(open(&[("a.tmj", &turned)], &Import::default())), lying);
}

#[test]
fn an_object_stays_on_its_diamond_far_across_a_staggered_map_of_odd_sizes() {
    for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
        let attributes = format!(
            "orientation='staggered' tilewidth='33' tileheight='33' staggeraxis='{axis}' staggerindex='{index}'"
        );
        let level = |content: String| {
            drawn(open(&[("a.tmx", &tmx([40, 40], &attributes, &content))], &Import::default()))
        };
        let shift = if index == "odd" { 16 } else { 0 };
        let [line, along] = [16 * 37 + 16, 32 * 37 + 16 + shift];
        let [x, y] = if axis == "x" { [line, along] } else { [along, line] };
        let mut rows = vec![".".repeat(40); 40];
        rows[37].replace_range(37..38, "#");
        assert_eq!(
            level(wall(&format!("x='{x}' y='{y}'>"))),
            level(xml_layer("Walls", &rows.join(" "))),
            "{attributes}"
        );
    }
}

#[test]
fn a_tile_objects_shapes_follow_its_alignment_and_flips_as_well_as_its_offset() {
    let corner = "<tile id='0'><objectgroup><object width='16' height='16'/></objectgroup></tile>";
    for (alignment, flips, expected) in [
        ("topleft", 0_u32, ".... .... ...#"),
        ("center", 0, ".... ..#. ...."),
        ("bottomright", 0, ".#.. .... ...."),
        ("bottomright", 0b10, "..#. .... ...."),
        ("bottomright", 0b01, ".... .#.. ...."),
    ] {
        let set =
            tileset(32, &format!("objectalignment='{alignment}'"), &(offset([16, 0]) + corner));
        let object = wall(&format!("gid='{}' x='32' y='32'>", flips << 30 | 1));
        assert_eq!(drawn(read([4, 3], &(set + &object))), expected, "{alignment} {flips}");
    }
}
