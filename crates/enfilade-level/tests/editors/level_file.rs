use enfilade_level::{Import, Mark};
use enfilade_nav::Vec3;

use crate::writing::{tmx, xml_layer};
use crate::{drawn, open, options, refusal, scaled};

#[test]
fn it_adds_what_its_level_lacks_and_flags_overrule_it() {
    let map = tmx(
        [4, 1],
        "",
        &(xml_layer("Art", "1234")
            + "<objectgroup><object name='blue base' x='56'/></objectgroup>"),
    );
    let text = "\u{feff}file = 'maps\\a b.tmx'\r\nwalls = [1]\r\nblue_base = [2, 0]\r\n[legend]\r\n2-3 = 'water'\r\n3 = 'floor'  \r\n\r\n";
    let files = [("a b.tmx", &map[..]), ("Level.TOML", text)];
    let level = open(&files, &Import::default());
    assert_eq!(
        level.as_ref().unwrap().notes(),
        ["wall: id 1 (1 tile)", "water: id 2 (1 tile)", "floor: id 3 (1 tile)"]
    );
    assert_eq!(drawn(level), "#~B.");
    assert_eq!(drawn(open(&files, &options(&["none"], &[("2", "smoke")]))), ".%B.");
    assert_eq!(drawn(open(&files, &options(&["2"], &[]))), ".#B.");

    let files = [
        ("a.toml", "file = 'a.txt'\nscale = 2\ndestinations = [[3, 1], [0, 0]]\npower_ups = []"),
        ("a.txt", "*5"),
    ];
    assert_eq!(drawn(open(&files, &Import::default())), "2... ...1");
    assert!(refusal(open(&files, &scaled(1.0))).contains("from under the file's points"));
}

#[test]
fn it_marks_and_bakes_a_mesh() {
    let floor = "v 0 0 0\nv 0 3000 0\nv 3000 3000 0\nv 3000 0 0\nf 4 3 2 1";
    let text = "file = 'a.obj'\nscale = 0.01\nup = 'z'\nradius = 0.3\norange_base = [5, 0, -7]";
    let level = open(&[("a.toml", text), ("a.obj", floor)], &Import::default()).unwrap();
    assert_eq!(level.navmesh().unwrap().agent().radius, 0.3);
    assert_eq!(level.marks(), [(Vec3::new(5.0, 0.0, -7.0), Mark::OrangeBase)]);
    assert!(level.sites().unwrap().bases[1].is_within(1.0, level.marks()[0].0));
}

#[test]
fn each_mistake_is_named() {
    for (text, expected) in [
        ("File = 'a.txt'", "line 1: this is not a level's .toml: unknown field `File`"),
        ("file = 'a.txt'\nscale = 0,5", "line 2"),
        ("file = 'b.txt'", "the file \"b.txt\" that it names cannot be read"),
        ("file = 'a.toml'", "names another .toml"),
        ("file = 'a.txt'\nformat = 2\nnew = 1", "format 2, which needs a newer"),
        ("file = 'a.txt'\nwalls = 'Trees'", "--walls cannot be used here"),
        ("file = 'maze'\nroom = 'Hall'", "--room cannot be used here"),
        ("file = 'a.txt'\n[legend]\n1 = 'wal'", "line 3: expected wall, water"),
        ("file = 'a.txt'\n\nblue_base = [1, 0]", "line 3: the blue base 1,0 is on a blocked cell"),
        ("file = 'a.txt'\nblue_base = [0, 0]", "the blue base 0,0 is on the orange base"),
        ("file = 'a.txt'\nblue_base = [2.5, 0]", "whole cells"),
        ("file = 'a.txt'\npower_ups = [[3, 1]]", "the power-up 3,1 is outside"),
        ("file = 'a.txt'\nscale = -1", "the scale is -1"),
    ] {
        let message = refusal(open(&[("a.toml", text), ("a.txt", "O#.")], &Import::default()));
        assert!(message.contains(expected), "{message}");
    }
}
