use enfilade_mesh::*;
use enfilade_nav::Vec3;

use crate::stage::*;

fn block(base: Vec3, width: f32, depth: f32) -> Obstacle {
    Obstacle::cuboid(base, Vec3::new(width, 2.0, depth), 0.0).unwrap()
}

#[test]
fn it_goes_round_what_is_carved_across_its_path() {
    let mut stage = Stage::new(&HALL);
    let agent = stage.send(at(2.0, 15.0), at(28.0, 15.0), walker());
    stage.wait(1.0);
    stage.mesh.carve(block(at(15.0, 15.0), 2.0, 10.0));
    let track = stage.track(agent, AgentStatus::Arrived, 10.0);
    assert!(track.iter().all(|it| (it.x - 15.0).abs() > 1.0 || (it.z - 15.0).abs() > 5.5));
}

#[test]
fn a_partial_path_is_finished_when_the_door_opens() {
    let mut stage = Stage::new(&PASSAGE);
    let door = stage.mesh.carve(block(at(15.0, 6.0), 0.2, 3.0));
    let agent = stage.send(at(3.0, 3.0), at(27.0, 6.0), walker());
    stage.track(agent, AgentStatus::Unreachable, 6.0);
    assert!(stage.agent(agent).is_path_partial());
    assert!((stage.agent(agent).position().x - 14.3).abs() < 0.1);
    drop(stage.mesh.uncarve(door).unwrap());
    stage.all_arrive(6.0);
    assert!(stage.agent(agent).position().is_within(0.1, at(27.0, 6.0)));
}

#[test]
fn a_destination_that_is_buried_is_unreachable() {
    let mut stage = Stage::new(&HALL);
    let agent = stage.send(at(2.0, 15.0), at(20.0, 15.0), walker());
    stage.mesh.carve(block(at(20.0, 15.0), 8.0, 8.0));
    stage.track(agent, AgentStatus::Unreachable, 10.0);
}

#[test]
fn a_small_carve_moves_it_aside_and_a_large_one_strands_it() {
    let mut stage = Stage::new(&HALL);
    let agent = stage.send(at(15.0, 15.0), at(28.0, 15.0), walker());
    stage.mesh.carve(block(at(15.0, 15.0), 1.0, 1.0));
    stage.step();
    assert_eq!(stage.agent(agent).status(), AgentStatus::Moving);
    let rubble = stage.mesh.carve(block(at(15.0, 15.0), 12.0, 12.0));
    stage.wait(1.0);
    assert_eq!(stage.agent(agent).status(), AgentStatus::OffMesh);
    drop(stage.mesh.uncarve(rubble).unwrap());
    stage.all_arrive(6.0);
}

#[test]
fn planning_on_every_tick_does_not_dither_between_equal_routes() {
    let mut stage = Stage::new(&HALL);
    stage.mesh.carve(block(at(15.0, 15.0), 2.0, 16.0));
    let agent = stage.send(at(2.0, 15.0), at(28.0, 15.0), walker());
    for tick in 0..330 {
        // Each of these cuts the polygons of one route, and leaves its length alone.
        let z = if tick % 2 == 0 { 2.0 } else { 28.0 };
        let litter = stage.mesh.carve(block(at(10.0, z), 0.5, 0.5));
        stage.step();
        drop(stage.mesh.uncarve(litter).unwrap());
    }
    assert_eq!(stage.agent(agent).status(), AgentStatus::Arrived);
}

#[test]
fn searches_take_turns_within_the_budget_while_the_mesh_keeps_changing() {
    let mut stage = Stage::new(&PASSAGE);
    stage.crowd.set_search_budget(0);
    for rank in 0..8_u8 {
        stage.send(at(2.0, 1.0 + 1.4 * f32::from(rank)), at(27.0, 6.0), walker());
    }
    for waiting in (0..8).rev() {
        let litter = stage.mesh.carve(block(at(29.0, 1.0), 0.5, 0.5));
        stage.step();
        drop(stage.mesh.uncarve(litter).unwrap());
        assert_eq!(stage.count(AgentStatus::Waiting), waiting);
    }
}

#[test]
fn it_crosses_a_bridge_that_a_rebake_adds() {
    let level = |slabs: &[[f32; 2]]| {
        let corners = |&[west, east]: &[f32; 2]| {
            [at(west, 0.0), at(west, 12.0), at(east, 12.0), at(east, 0.0)]
        };
        let halves = |slab: u32| [[0, 1, 2], [0, 2, 3]].map(|half| half.map(|it| 4 * slab + it));
        let triangles = (0..slabs.len() as u32).flat_map(halves).collect();
        Geometry::new(slabs.iter().flat_map(corners).collect(), triangles).unwrap()
    };
    let (apart, joined) = (level(&[[0.0, 12.0], [18.0, 30.0]]), level(&[[0.0, 30.0]]));
    let mut mesh = Baker::new(&apart, BakeSettings::default()).bake().unwrap();
    let mut crowd = Crowd::new();
    let agent = crowd.add(&mesh, at(3.0, 6.0), walker()).unwrap();
    crowd.set_destination(&mesh, agent, at(27.0, 6.0)).unwrap();
    let mut status_after_a_while = |mesh: &NavMesh| {
        (0..200).for_each(|_| crowd.update(mesh, TICK).unwrap());
        crowd.agent(agent).unwrap().status()
    };
    assert_eq!(status_after_a_while(&mesh), AgentStatus::Unreachable);
    let baker = Baker::new(&joined, BakeSettings::default());
    baker.rebake(&mut mesh, at(12.0, 0.0), at(18.0, 12.0)).unwrap();
    assert_eq!(status_after_a_while(&mesh), AgentStatus::Arrived);
}
