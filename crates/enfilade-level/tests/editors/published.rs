//! The editors' own samples. The expected counts are from decoding them with Python's standard library.

use enfilade_level::{Import, Level};

use crate::{choices, options};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data/editors/");

fn size_and_walls(name: &str, import: &Import) -> [usize; 3] {
    let level = Level::open_with(format!("{FOLDER}{name}"), import).unwrap();
    let tiles = level.tiles().unwrap();
    [tiles.width(), tiles.height(), tiles.width() * tiles.height() - tiles.walkable_count()]
}

#[test]
#[ignore = "reads ../shared/data"]
fn the_ldtk_sample_loads_as_it_is() {
    let (name, mut import) = ("Typical_TopDown_example.ldtk", Import::default());
    assert_eq!(size_and_walls(name, &import), [64, 16, 363]);
    import.room = Some("World_Level_1".to_owned());
    assert_eq!(size_and_walls(name, &import), [16, 16, 90]);
}

#[test]
#[ignore = "reads ../shared/data"]
fn the_tiled_samples_ask_and_then_load_with_each_choice() {
    for (name, walls, expected) in [
        ("orthogonal-outside.tmx", "Fringe", [45, 31, 190]),
        ("hexagonal-mini.tmx", "14", [20, 20, 94]),
    ] {
        let choices = choices(Level::open(format!("{FOLDER}{name}")));
        assert!(choices.iter().any(|choice| choice == walls));
        for choice in choices {
            let found = size_and_walls(name, &options(&[&choice], &[]));
            assert_eq!(found[2] == 0, choice == "none", "{choice}");
        }
        assert_eq!(size_and_walls(name, &options(&[walls], &[])), expected);
    }
}
