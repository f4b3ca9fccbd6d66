use enfilade_mesh::{
    AreaCosts, Leaps, Link, MeshError, NavMesh, Obstacle, PathFinder, PathRequest,
};
use enfilade_nav::{Status, Vec3};

use crate::scenes::{Scene, area, at, floor, two_storeys};

/// The length by both searches, which must agree.
fn length(mesh: &NavMesh, request: PathRequest) -> Option<f64> {
    let mut finder = PathFinder::new();
    let (fast, shortest) =
        (finder.fast(mesh, &request).unwrap().clone(), finder.shortest(mesh, &request).unwrap());
    assert!(
        fast.status() == shortest.status() && (fast.length() - shortest.length()).abs() < 1e-3,
        "{fast:?} {shortest:?}"
    );
    (fast.status() == Status::Complete).then(|| fast.length())
}

/// Two floors of 10 m, `gap` metres apart along x.
fn banks(gap: f32) -> Scene {
    floor(10.0).ramp(at(10.0 + gap, 0.0, 0.0), at(20.0 + gap, 0.0, 10.0))
}

#[test]
fn a_link_is_taken_in_its_directions_by_those_who_may() {
    let (mut mesh, [west, east]) = (banks(10.0).bake(), [at(4.0, 0.0, 2.0), at(26.0, 0.0, 2.0)]);
    let [start, landing] = [at(8.0, 0.0, 5.0), at(22.0, 0.0, 5.0)];
    let (there, back) = (PathRequest::new(west, east), PathRequest::new(east, west));
    let link = mesh.add_link(Link::one_way(start, landing).area(area(3))).unwrap();
    assert_eq!([there, back].map(|request| length(&mesh, request)), [Some(24.0), None]);
    assert_eq!(length(&mesh, there.costs(&AreaCosts::FREE.forbid(area(3)))), None);
    let mut finder = PathFinder::new();
    for find in [PathFinder::fast, PathFinder::shortest] {
        let corners = find(&mut finder, &mesh, &there).unwrap().corners().iter();
        let corners: Vec<_> = corners.map(|corner| (corner.spot.position(), corner.link)).collect();
        assert_eq!(corners, [(west, None), (start, Some(link)), (landing, None), (east, None)]);
    }
    let barrel = mesh.carve(Obstacle::cylinder(landing, 0.5, 1.0).unwrap());
    assert_eq!(length(&mesh, there), None);
    mesh.uncarve(barrel).unwrap();
    assert_eq!(length(&mesh, there), Some(24.0));
    mesh.remove_link(link).unwrap();
    assert_eq!((length(&mesh, there), mesh.remove_link(link)), (None, Err(MeshError::Removed)));
    mesh.add_link(Link::two_way(start, landing)).unwrap();
    assert_eq!([there, back].map(|request| length(&mesh, request)), [Some(24.0); 2]);
    assert_eq!(
        mesh.add_link(Link::one_way(start, at(15.0, 0.0, 5.0))),
        Err(MeshError::OffMesh(at(15.0, 0.0, 5.0)))
    );
}

#[test]
fn a_toll_decides_between_a_ladder_and_the_ramp() {
    let (below, above) = (at(25.0, 0.0, 20.0), at(25.0, 3.0, 20.0));
    for (toll, is_climbed) in [(20.0, true), (50.0, false)] {
        let mut mesh = two_storeys().bake();
        mesh.add_link(Link::two_way(below, above).toll(toll)).unwrap();
        let path = PathFinder::new().fast(&mesh, &PathRequest::new(below, above)).unwrap().clone();
        assert_eq!(path.points().eq([below, above]), is_climbed);
        assert_eq!(path.cost() == 23.0, is_climbed);
    }
}

fn leaps(
    scene: &Scene,
    drop_height: f32,
    jump_distance: f32,
    from: Vec3,
    to: Vec3,
) -> [Option<f64>; 2] {
    let mut mesh = scene.bake();
    mesh.generate_links(&scene.geometry(), Leaps::new(drop_height, jump_distance)).unwrap();
    [PathRequest::new(from, to), PathRequest::new(to, from)].map(|request| {
        let path = PathFinder::new().shortest(&mesh, &request).unwrap().clone();
        (path.status() == Status::Complete).then(|| path.length())
    })
}

#[test]
fn drops_go_down_only_and_not_over_a_railing() {
    let tower = floor(30.0).block(at(10.0, 0.0, 10.0), at(20.0, 3.0, 20.0));
    let (top, foot) = (at(15.0, 3.0, 15.0), at(25.0, 0.0, 15.0));
    assert!(matches!(leaps(&tower, 3.5, 0.0, top, foot), [Some(..13.0), None]));
    assert_eq!(leaps(&tower, 2.5, 5.0, top, foot), [None, None]);
    let rails = [
        (10.0, 10.0, 10.1, 20.0),
        (19.9, 10.0, 20.0, 20.0),
        (10.0, 10.0, 20.0, 10.1),
        (10.0, 19.9, 20.0, 20.0),
    ];
    let railed = rails.into_iter().fold(tower, |scene, (x, z, far_x, far_z)| {
        scene.block(at(x, 4.2, z), at(far_x, 4.3, far_z))
    });
    assert_eq!(leaps(&railed, 3.5, 0.0, top, foot), [None, None]);
}

#[test]
fn jumps_cross_gaps_within_reach_and_no_wall() {
    let (west, east) = (at(5.0, 0.0, 5.0), at(18.0, 0.0, 5.0));
    assert!(matches!(leaps(&banks(3.0), 0.0, 3.0, west, east), [Some(..14.0), Some(..14.0)]));
    assert_eq!(leaps(&banks(3.0), 9.0, 2.0, west, east), [None, None]);
    assert_eq!(
        leaps(&banks(3.0).block(at(11.0, 0.0, -1.0), at(11.1, 3.0, 11.0)), 0.0, 3.0, west, east),
        [None, None]
    );
}
