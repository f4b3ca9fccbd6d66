use enfilade_level::{Level, Mark};
use enfilade_nav::{Graph, Place, Places, Vec3};

use crate::{FLOOR, assert_refused, read, read_with};

#[test]
fn a_baked_level_comes_back_whole() {
    let level = Level::open("depot").unwrap();
    let again = read("any name", level.to_bytes()).unwrap();
    assert_eq!((again.geometry(), again.marks()), (level.geometry(), level.marks()));
    assert_eq!(again.to_bytes(), level.to_bytes());
    let places = |level: &Level| -> Vec<Vec3> {
        (0..level.ground().place_count() as u32)
            .map(|place| level.ground().position(Place(place)))
            .collect()
    };
    assert_eq!(places(&again), places(&level));
}

#[test]
fn a_damaged_or_newer_file_is_refused() {
    let whole = read("floor.obj", FLOOR).unwrap().to_bytes();
    for length in 0..whole.len() {
        assert_refused(read("cut.navmesh", &whole[..length]), &["bake it again"]);
    }
    let with_byte_changed = |at: usize| {
        let mut bytes = whole.clone();
        bytes[at] ^= 0x10;
        read("changed.navmesh", bytes)
    };
    assert_refused(with_byte_changed(whole.len() / 2), &["damaged"]);
    assert_refused(with_byte_changed(Level::BAKED_MAGIC.len()), &["newer"]);
    assert_refused(
        read_with("floor.navmesh", &whole, |import| import.radius = Some(1.0)),
        &["already baked"],
    );
    let slim = read_with("floor.obj", FLOOR, |import| {
        (import.radius, import.cell) = (Some(0.3), Some(0.15))
    })
    .unwrap()
    .to_bytes();
    let reopen = |radius| read_with("slim.navmesh", &slim, |import| import.radius = radius);
    assert!(reopen(None).is_ok() && reopen(Some(0.3)).is_ok());
    assert_refused(reopen(Some(0.6)), &["already baked", "radius 0.3"]);
}

#[test]
fn the_depot_is_the_same_after_half_a_turn() {
    let level = Level::open("depot").unwrap();
    let (sites, ground) = (level.sites().unwrap(), level.ground());
    assert!(!sites.placed_bases && !sites.placed_destinations);
    let turned = |at: Vec3| Vec3::new(-at.x, at.y, -at.z);
    let [first, second, third, fourth] = sites.destinations[..] else { panic!("{sites:?}") };
    for (site, twin) in [(sites.bases[0], sites.bases[1]), (first, fourth), (second, third)] {
        assert!(turned(site).is_within(0.01, twin), "{site} and {twin}");
    }
    assert!(first.y > 3.0 && second.y < 1.0);
    let base = ground.place_at(sites.bases[0]).unwrap();
    let items =
        level.marks().iter().filter(|(_, mark)| matches!(mark, Mark::HealthKit | Mark::PowerUp));
    assert_eq!(
        items.filter(|&&(at, _)| ground.may_connect(base, level.place_near(at).unwrap())).count(),
        4
    );
}
