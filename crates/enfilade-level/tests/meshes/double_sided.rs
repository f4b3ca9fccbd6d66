//! Faces that are drawn from both sides.

use enfilade_level::{Level, Up};
use serde_json::json;

use crate::writing::{Quad, block, gltf, panel, reversed};
use crate::{floor_area, read, read_with};

fn file(objects: &[Vec<Quad>], is_double_sided: bool) -> String {
    gltf(objects, (0..objects.len()).map(|mesh| json!({ "mesh": mesh })).collect(), is_double_sided)
}

fn level(objects: &[Vec<Quad>], is_double_sided: bool) -> Level {
    read("a.gltf", file(objects, is_double_sided)).unwrap()
}

#[test]
fn a_reversed_panel_is_floor_alone_or_within_a_mesh() {
    let panels = [panel(0.0, 10.0, 0.0), panel(10.0, 20.0, 0.0), panel(20.0, 30.0, 0.0)];
    let whole = level(&[panels.to_vec()], false).navmesh().unwrap().area();
    for turned in [[false, true, false], [true, false, true], [true; 3]] {
        let quads: Vec<Quad> = panels
            .iter()
            .zip(turned)
            .map(|(&quad, turn)| if turn { reversed(quad) } else { quad })
            .collect();
        for objects in [vec![quads.clone()], quads.iter().map(|&quad| vec![quad]).collect()] {
            let level = level(&objects, true);
            assert_eq!(level.navmesh().unwrap().islands().len(), 1);
            assert_eq!(level.navmesh().unwrap().area(), whole);
            assert_eq!(level.geometry().unwrap().triangles().len(), 6);
        }
    }
    let one_sided = level(&[vec![panels[0], reversed(panels[1]), panels[2]]], false);
    assert_eq!(one_sided.navmesh().unwrap().islands().len(), 2);
}

#[test]
fn down_is_judged_after_the_axes_are_turned() {
    let upright = reversed(panel(0.0, 20.0, 0.0)).map(|[x, y, z]| [x, -z, y]);
    let file = file(&[vec![upright]], true);
    crate::assert_refused(read("a.gltf", &file), &["--up z"]);
    assert_eq!(floor_area(&read_with("a.gltf", &file, |it| it.up = Some(Up::Z)).unwrap()), 200.0);
}

#[test]
fn solids_and_rooms_are_left_as_they_are() {
    let solid = block(0.0, 10.0, [3.0, 8.0]);
    let stacked =
        [solid.clone(), block(0.0, 10.0, [8.0, 12.0]), block(10.0, 20.0, [3.0, 8.0])].concat();
    let room: Vec<Quad> = solid.iter().copied().map(reversed).collect();
    for object in [&solid[..], &solid[..5], &stacked, &room, &room[..5]] {
        let objects = [vec![panel(-30.0, 30.0, 0.0)], object.to_vec()];
        assert_eq!(level(&objects, true).geometry(), level(&objects, false).geometry());
    }
}

#[test]
fn the_reversed_top_of_a_solid_is_floor_and_its_underside_is_not() {
    let solid = block(0.0, 20.0, [0.0, 5.0]);
    let mut damaged = solid.clone();
    damaged[0] = reversed(damaged[0]);
    let [damaged, solid] = [damaged, solid].map(|quads| level(&[quads], true));
    assert_eq!(floor_area(&damaged), 0.0);
    assert_eq!(damaged.navmesh().unwrap().area(), solid.navmesh().unwrap().area());
}
