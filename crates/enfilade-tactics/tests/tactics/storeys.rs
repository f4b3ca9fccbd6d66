//! The same tactics on the depot's lattice. Its mezzanine is 4 m up, along the north wall from z = −20 to −13.

use enfilade_level::{Ground, Level};
use enfilade_nav::{Follower, Graph, Place, Places, RouteRequest, Router, Vec3};
use enfilade_tactics::{
    Cover, CoverTable, EyeHeights, LinesOfFire, Picker, RegionKind, Regions, Situation, Stance,
    TacticalMap, VisibilityTable, Weights,
};

fn depot() -> Ground {
    Level::open("depot").unwrap().ground().clone()
}

fn places(ground: &Ground) -> impl Iterator<Item = (Place, Vec3)> {
    (0..ground.place_count() as u32).map(|place| (Place(place), ground.position(Place(place))))
}

fn wary(ground: &Ground) -> TacticalMap {
    TacticalMap::new(ground, Weights { deaths: 50.0, ..Weights::default() }).unwrap()
}

#[test]
fn a_death_marks_its_own_storey_only() {
    let ground = depot();
    for y in [0.0, 4.0] {
        let (mut map, death) = (wary(&ground), Vec3::new(-1.0, y, -15.0));
        map.report_death(&ground, death);
        let marked = places(&ground).filter(|&(place, _)| map.costs().get(place) > 0.0);
        let heights: Vec<f32> = marked.map(|(_, position)| position.y).collect();
        assert!(
            heights.len() > 25 && heights.iter().all(|height| (height - y).abs() < 0.3),
            "{heights:?}"
        );
    }
}

#[test]
fn a_walked_track_keeps_out_of_the_danger_that_its_route_avoided() {
    let ground = depot();
    // From the yard to the far mezzanine, with a death half way along the shortest route.
    let (from, to) = (Vec3::new(-34.0, 0.0, -1.0), Vec3::new(8.0, 4.0, 16.0));
    let walk = |map: &TacticalMap| {
        let (mut router, mut follower) = (Router::for_level(&ground), Follower::new(0.15));
        let request = RouteRequest::new(from, to).radius(0.4).costs(map.costs());
        follower.follow(router.route(&ground, &request).unwrap().points());
        let step =
            |&at: &Vec3| Some(ground.slide(at, (follower.advance(at, 0.25)? - at).flat(), 0.4));
        let track: Vec<Vec3> = std::iter::successors(Some(from), step).take(2000).collect();
        assert!(track[track.len() - 1].is_within(0.2, to));
        track
    };
    let (mut map, shortest) = (wary(&ground), walk(&wary(&ground)));
    let death = ground.position(ground.place_at(shortest[shortest.len() / 2]).unwrap());
    map.report_death(&ground, death);
    let is_in_danger =
        |at: &Vec3| <[f32; 3]>::from(*at - death).iter().all(|part| part.abs() < 3.0);
    assert!(shortest.iter().any(is_in_danger) && !walk(&map).iter().any(is_in_danger));
}

#[test]
fn fire_from_the_catwalk_reaches_the_floor_but_not_the_ground_beneath() {
    let ground = depot();
    let mut map = wary(&ground);
    let mut fire = LinesOfFire::new(&mut map, 1.0, 16.0, EyeHeights::default()).unwrap();
    fire.update(&ground, &mut map, [Vec3::new(1.0, 4.0, -10.0)]);
    let threat = |x, y, z| map.costs().get(ground.place_at(Vec3::new(x, y, z)).unwrap());
    assert_eq!(
        [threat(10.0, 0.0, -10.0), threat(0.0, 4.0, -3.0), threat(1.0, 0.0, -10.0)],
        [1.0, 1.0, 0.0]
    );
}

#[test]
fn barriers_containers_and_railings_give_cover() {
    let ground = depot();
    let table = CoverTable::new(&ground);
    // The nearest place to each obstacle's face, which lies to its north or south.
    let cover = |x, y, z, way: f32| {
        let toward = Vec3::new(0.0, 0.0, way);
        let edge = ground.slide(Vec3::new(x, y, z), toward * 5.0, 0.4);
        let place = ground.place_at(edge).unwrap();
        [toward, -toward].map(|threat| table.cover(place, threat))
    };
    assert_eq!(cover(-12.0, 0.0, 4.0, -1.0), [Cover::Low, Cover::None]);
    assert_eq!(cover(-10.0, 0.0, -2.0, -1.0), [Cover::Full, Cover::None]);
    assert_eq!(cover(-16.0, 4.0, -17.0, 1.0), [Cover::Low, Cover::None]);
    assert_eq!(cover(-16.0, 0.0, -17.0, 1.0), [Cover::None; 2]);
}

#[test]
fn position_queries_answer_a_threat_on_another_storey() {
    let (ground, heights) = (depot(), EyeHeights::default());
    let (threats, agent) = ([Vec3::new(1.0, 4.0, -10.0)], Vec3::new(10.0, 0.0, -10.0));
    let is_seen = |at: Vec3, stance| {
        ground.sees(threats[0].raised(heights.of(Stance::Standing)), at.raised(heights.of(stance)))
    };
    assert!(is_seen(agent, Stance::Crouching));
    let situation = Situation::new(&ground, agent).threats(&threats);
    let cover = Picker::default().find_cover(&situation).unwrap();
    assert!(!is_seen(cover.position, cover.stance) && cover.position.y < 2.0);
    let firing = Picker::default().find_firing_position(&situation).unwrap();
    assert!(is_seen(firing.position, Stance::Standing));
}

#[test]
fn the_visibility_table_hides_nobody_from_a_watcher_upstairs() {
    let (ground, heights) = (depot(), EyeHeights::default());
    let table = VisibilityTable::new(&ground, heights, 8.0);
    let mut hidden = 0;
    for (_, watcher) in places(&ground).filter(|(_, at)| at.y > 3.0).step_by(7) {
        for (place, at) in places(&ground).filter(|(_, at)| at.is_within(8.0, watcher)) {
            if table.hides(&ground, place, Stance::Standing, watcher) {
                let eye = heights.of(Stance::Standing);
                assert!(!ground.sees(watcher.raised(eye), at.raised(eye)), "{watcher} sees {at}");
                hidden += 1;
            }
        }
    }
    assert!(hidden > 100);
}

#[test]
fn terrain_layers_and_regions_know_a_catwalk_from_a_yard() {
    let ground = depot();
    let mut map = wary(&ground);
    map.measure_terrain(&ground);
    let [catwalk, yard] = [Vec3::new(1.0, 4.0, 0.0), Vec3::new(-33.0, 0.0, -3.0)]
        .map(|at| ground.place_at(at).unwrap());
    let value = |layer, place| map.layer(layer).unwrap().get(place);
    assert!(value("narrow", catwalk) >= 10.0 && value("narrow", yard) == 0.0);
    assert!(value("stealth", catwalk) < value("stealth", yard));
    let regions = Regions::new(&ground);
    let kind = |place| regions.regions()[regions.region_of(place).unwrap()].kind;
    assert_eq!([kind(catwalk), kind(yard)], [RegionKind::Corridor, RegionKind::Room]);
}
