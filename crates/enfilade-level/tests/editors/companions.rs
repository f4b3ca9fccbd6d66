//! Finding the tilesets that a map and its templates name.

use enfilade_level::Import;

use crate::writing::{tmx, xml_layer};
use crate::{drawn, open, open_saved};

const POND: (&str, &str) = ("sea/set.tsx", "<tileset><tile id='1' type='water'/></tileset>");
const SMOKE: (&str, &str) = ("air/set.tsx", "<tileset><tile id='1' type='smoke'/></tileset>");

/// A tile with id 2, an object from a template, and a wall.
fn map(tilesets: &[&str]) -> String {
    let entry = |(at, source)| format!("<tileset firstgid='{}' source='{source}'/>", 1 + 4 * at);
    let tilesets: String = tilesets.iter().enumerate().map(entry).collect();
    let object = "<objectgroup><object template='../air/fog.tx' x='16' y='16'/></objectgroup>";
    tmx([3, 1], "", &(tilesets + &xml_layer("Art", "2..") + &xml_layer("Walls", "..9") + object))
}

#[test]
fn a_template_uses_the_tileset_at_its_own_path_even_if_the_map_does_not_list_it() {
    for source in ["set.tsx", "..\\air\\.\\set.tsx"] {
        let template = format!(
            "<template><tileset firstgid='1' source='{source}'/><object gid='2'/></template>"
        );
        for tilesets in [&["../sea/set.tsx", "../air/set.tsx"][..], &["../sea/set.tsx"]] {
            let files =
                [("maps/a.tmx", &map(tilesets)[..]), POND, SMOKE, ("air/fog.tx", &template)];
            assert_eq!(drawn(open_saved(&files)), "~%#");
            assert_eq!(drawn(open(&files, &Import::default())), "~%#");
        }
    }
}

#[test]
fn given_files_of_one_name_and_no_folders_are_not_guessed_between() {
    let files = [("a.tmx", &map(&["sea/set.tsx"])[..]), ("set.tsx", SMOKE.1), ("set.tsx", POND.1)];
    let level = open(&files, &Import::default());
    assert!(level.as_ref().unwrap().warnings()[0].contains("several files of that name"));
    assert_eq!(drawn(level), "..#");
}
