//! The cover table and the view cone.

use enfilade_level::Level;
use enfilade_nav::{Places, Vec3};
use enfilade_tactics::{Cover, CoverTable, ViewCone};

use crate::at;

const YARD: &str = ".........\n.........\n....#....\n.........\n....=....\n.........\n....~....\n.........\n.........";

#[test]
fn cover_has_a_height_and_a_side() {
    let level = Level::from_text(YARD).unwrap();
    let table = CoverTable::new(level.grid().unwrap());
    let cover = |point, threat| table.cover(level.grid().unwrap().place_at(point).unwrap(), threat);
    assert_eq!(
        [2, 4, 6].map(|row| cover(at(3, row), at(10, 1))),
        [Cover::Full, Cover::Low, Cover::None]
    );
    for way in (0..9).map(|way| at(way % 3 - 1, way / 3 - 1)).filter(|&way| way != Vec3::ZERO) {
        assert_eq!(cover(at(4, 2) - way, way), Cover::Full, "{way}");
        assert_ne!(cover(at(4, 2) - way, way.right()), Cover::Full, "{way}");
    }
}

#[test]
fn the_nearest_cover_is_high_enough_in_range_and_accepted() {
    let level = Level::from_text(YARD).unwrap();
    let (grid, east) = (level.grid().unwrap(), at(1, 0));
    let table = CoverTable::new(grid);
    let nearest = |radius, least, refused| {
        table
            .nearest(grid, at(2, 5), radius, (east, least), |_, spot| spot != refused)
            .map(|place| grid.position(place))
    };
    assert_eq!(nearest(5.0, Cover::Low, at(0, 0)), Some(at(3, 4)));
    assert_eq!(nearest(5.0, Cover::Low, at(3, 4)), Some(at(3, 2)));
    assert_eq!(nearest(5.0, Cover::Full, at(0, 0)), Some(at(3, 2)));
    assert_eq!(nearest(3.0, Cover::Full, at(0, 0)), None);
}

#[test]
fn the_cone_has_a_range_an_angle_and_needs_a_clear_line() {
    let (cone, east) = (ViewCone::new(15.0, 90.0), at(1, 0));
    let inside = [at(15, 0), at(16, 0), at(10, 9), at(9, -10), at(-1, 0)]
        .map(|target| cone.contains(Vec3::ZERO, east, target));
    assert_eq!(inside, [true, false, true, false, false]);
    assert!(ViewCone::new(15.0, 360.0).contains(Vec3::ZERO, east, at(-3, 0)));

    let level = Level::from_text(YARD).unwrap();
    let sees = |row| {
        cone.sees(level.grid().unwrap(), at(0, row).raised(1.6), east, at(8, row).raised(1.6))
    };
    assert_eq!([2, 4].map(sees), [false, true]);
}
