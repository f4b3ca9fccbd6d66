use bevy_app::{FixedUpdate, Update};
use bevy_ecs::prelude::*;
use bevy_enfilade::*;
use bevy_math::Vec3;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

use crate::game::{FRAMES_A_SECOND, Game, ROOMS, at, standing};

fn walker(game: &mut Game, to: Vec3) -> Entity {
    game.spawn((Agent::default(), standing(2.0, 5.0), Destination::at(to)))
}

fn crowd_size(game: &mut Game) -> usize {
    game.tactics(|tactics| tactics.world().unwrap().agents().count())
}

#[test]
fn an_agent_walks_through_the_doorway_and_arrives_once() {
    let mut game = Game::in_rooms();
    let agent = walker(&mut game, at(12.0, 5.0));
    game.seconds(1);
    let state = game.get::<AgentState>(agent);
    assert_eq!(state.status, AgentStatus::Moving);
    assert!(game.get::<Transform>(agent).forward().dot(state.velocity.normalize()) > 0.99);
    assert!(game.take::<Arrived>().is_empty());

    for _ in 0..250 {
        game.entity(agent).insert(Destination::at(at(12.0, 5.0)));
        game.frames(1);
    }
    assert!(game.position(agent).distance(at(12.0, 5.0)) < 0.1);
    assert_eq!(game.take::<Arrived>().iter().map(|it| it.entity).collect::<Vec<_>>(), [agent]);

    game.entity(agent).insert(Destination::at(at(10.0, 5.0)));
    game.seconds(3);
    assert_eq!(game.take::<Arrived>().len(), 1);
}

#[test]
fn a_route_is_walked_by_its_points_and_arrives_only_at_the_last() {
    let mut game = Game::in_rooms();
    let route = Destination::along([at(1.0, 6.0), at(3.0, 1.0), at(5.0, 6.0)]);
    let agent = game.spawn((Agent::default(), standing(1.0, 6.0), route));
    let mut least_z = f32::INFINITY;
    for _ in 0..250 {
        game.frames(1);
        least_z = least_z.min(game.position(agent).z);
        if !game.take::<Arrived>().is_empty() {
            break;
        }
    }
    assert!(least_z < 2.0, "{least_z}");
    assert!(game.position(agent).distance(at(5.0, 6.0)) < 0.1);
}

#[test]
fn removing_the_destination_stops_it() {
    let mut game = Game::in_rooms();
    let agent = walker(&mut game, at(12.0, 5.0));
    game.frames(16);
    game.entity(agent).remove::<Destination>();
    game.seconds(5);
    assert_eq!(game.get::<AgentState>(agent).status, AgentStatus::Idle);
    assert!(game.position(agent).x < 6.0);
}

#[test]
fn the_game_keeps_the_rotation_of_one_that_stands_or_has_no_turn_rate() {
    let mut game = Game::in_rooms();
    let pose = |x| standing(x, 2.0).looking_to(Vec3::NEG_X, Vec3::Y);
    let sentry = game.spawn((Agent::default(), pose(2.0)));
    let settings = AgentSettings::default().turn_rate(0.0);
    let strafer = game.spawn((Agent::new(settings), pose(5.0), Destination::at(at(5.0, 6.0))));
    game.seconds(1);
    assert_eq!(game.get::<Transform>(sentry), pose(2.0));
    assert!(game.position(strafer).z > 3.0);
    assert_eq!(game.get::<Transform>(strafer).rotation, pose(5.0).rotation);
}

#[test]
fn moving_the_transform_warps_it_but_not_off_the_ground() {
    let mut game = Game::in_rooms();
    let agent = game.spawn((Agent::default(), standing(2.0, 5.0)));
    game.frames(1);
    game.entity(agent).insert(standing(12.0, 5.0));
    game.frames(2);
    assert_eq!(game.position(agent), at(12.0, 5.0));

    game.entity(agent).insert(standing(90.0, 5.0));
    game.frames(2);
    assert_eq!(game.position(agent), at(12.0, 5.0));
    game.expect_failure(agent, "not on ground");
}

#[test]
fn a_paused_agent_is_the_games_to_move_and_others_go_round_it() {
    let mut game = Game::in_rooms();
    let player = game.spawn((Agent::default(), Paused, standing(12.0, 5.0)));
    game.frames(1);
    let jumping = Transform::from_xyz(3.5, 0.7, 4.0);
    game.entity(player).insert((jumping, Destination::at(at(3.0, 1.0))));
    let other = game.spawn((Agent::default(), standing(1.0, 4.0), Destination::at(at(6.0, 4.0))));
    for _ in 0..150 {
        game.frames(1);
        assert!(game.position(other).distance(at(3.5, 4.0)) > 0.7);
    }
    assert_eq!(game.take::<Arrived>().len(), 1);
    assert_eq!(game.get::<Transform>(player), jumping);

    game.entity(player).remove::<Paused>();
    game.seconds(3);
    assert!(game.position(player).distance(at(3.0, 1.0)) < 0.1);
}

#[test]
fn settings_can_change_on_the_way() {
    let mut game = Game::in_rooms();
    let agent = walker(&mut game, at(12.0, 5.0));
    game.frames(16);
    game.entity(agent).insert(Agent::new(AgentSettings::default().speed(0.5)));
    game.seconds(1);
    assert!((game.get::<AgentState>(agent).velocity.length() - 0.5).abs() < 0.01);

    game.entity(agent).insert(Agent::new(AgentSettings::default().speed(-1.0)));
    game.frames(3);
    game.expect_failure(agent, "speed");
}

#[test]
fn one_that_is_off_the_ground_fails_once_and_joins_when_it_is_moved() {
    let mut game = Game::in_rooms();
    let agent = game.spawn((Agent::default(), standing(90.0, 5.0), Destination::at(at(4.0, 5.0))));
    game.frames(5);
    game.expect_failure(agent, "not on ground");
    assert_eq!(game.get::<AgentState>(agent).status, AgentStatus::OffMesh);

    game.entity(agent).insert(standing(2.0, 5.0));
    game.seconds(3);
    assert_eq!(game.take::<Arrived>().len(), 1);
}

#[test]
fn a_bad_destination_fails_once_and_is_never_arrived_at() {
    for (point, words) in [(at(90.0, 5.0), "not on ground"), (Vec3::NAN, "finite")] {
        let mut game = Game::in_rooms();
        let agent = walker(&mut game, at(5.0, 5.0));
        game.frames(2);
        // The same one is tried again when it is inserted again.
        for _ in 0..2 {
            game.entity(agent).insert(Destination::at(point));
            game.seconds(3);
            game.expect_failure(agent, words);
        }
        assert!(game.take::<Arrived>().is_empty());
    }
}

#[test]
fn one_that_is_despawned_while_the_plugin_is_stopped_still_leaves_the_crowd() {
    #[derive(Resource)]
    struct InMenu;

    let mut game = Game::in_rooms();
    game.0.configure_sets(Update, EnfiladeSystems.run_if(not(resource_exists::<InMenu>)));
    let [first, second, third] = [3.0, 4.0, 5.0].map(|x| walker(&mut game, at(x, 2.0)));
    game.frames(1);
    assert_eq!(crowd_size(&mut game), 3);

    game.0.insert_resource(InMenu);
    game.entity(first).despawn();
    game.entity(second).remove::<Agent>();
    let before = game.position(third);
    game.frames(10);
    assert_eq!(game.position(third), before);
    game.0.world_mut().remove_resource::<InMenu>();
    game.frames(1);
    assert_eq!(crowd_size(&mut game), 1);
}

#[test]
fn it_runs_in_the_fixed_schedule() {
    let mut game = Game::with(EnfiladePlugin::in_schedule(FixedUpdate));
    game.load(Level::from_text(ROOMS).unwrap());
    let agent = walker(&mut game, at(12.0, 5.0));
    game.0.insert_resource(Time::<Fixed>::from_hz(8.0));
    game.seconds(1);
    let moves = (0..FRAMES_A_SECOND).filter(|_| {
        let before = game.position(agent);
        game.frames(1);
        game.position(agent) != before
    });
    assert_eq!(moves.count(), 8);
    game.seconds(5);
    assert_eq!(game.take::<Arrived>().len(), 1);
}
