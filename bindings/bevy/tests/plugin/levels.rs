use bevy_enfilade::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;

use crate::game::{Game, ROOMS, at, standing};

#[test]
fn entities_wait_for_a_level() {
    let mut game = Game::with(EnfiladePlugin::default());
    let team = game.spawn(Team::default());
    let ask = Ask::route(at(12.0, 5.0)).and_go();
    let guard =
        game.spawn((Agent::default(), Eyes::default(), standing(2.0, 5.0), MemberOf(team), ask));
    game.write(Report::Death { team, at: at(3.0, 3.0) });
    game.write(Sound::new(at(3.0, 3.0), 10.0));
    game.frames(10);
    assert!(game.take::<LevelReady>().is_empty());
    assert!(game.tactics(move |mut tactics| {
        matches!(tactics.ask(team, Vec3::ONE, ask), Err(EnfiladeError::NoLevel))
    }));

    game.load(Level::from_text(ROOMS).unwrap());
    game.seconds(7);
    assert_eq!(game.take::<LevelReady>().len(), 1);
    assert!(game.position(guard).distance(at(12.0, 5.0)) < 0.1);
}

#[test]
fn a_new_level_takes_over_agents_obstacles_and_questions_but_not_memories() {
    let mut game = Game::in_rooms();
    game.0.insert_resource(Budget(0));
    let team = game.spawn(Team::default());
    let route = Destination::along([at(2.0, 5.0), at(7.0, 1.0), at(12.0, 5.0)]);
    let agent = game.spawn((Agent::default(), standing(2.0, 5.0), route));
    game.spawn((MemberOf(team), standing(2.0, 6.0), Ask::route(at(12.0, 6.0))));
    game.spawn((Obstacle::new(Vec3::new(1.0, 2.0, 1.0)), standing(4.0, 1.0)));
    game.write(Report::Noise { team, at: at(3.0, 3.0), loudness: 1.0 });
    game.frames(2);
    assert_eq!(game.contacts(team).len(), 1);

    game.0.insert_resource(Budget::default());
    game.load(Level::from_text(&ROOMS.replace(".#.", "...")).unwrap());
    for _ in 0..150 {
        game.frames(1);
        assert!(game.position(agent).z > 4.5);
    }
    assert_eq!(game.take::<LevelReady>().len(), 2);
    assert_eq!(game.take::<Arrived>().len(), 1);
    assert_eq!(game.take::<Answered>()[0].answer.length(), 10.0);
    assert!(game.contacts(team).is_empty());
    let (eye, target) = (Vec3::new(2.0, 1.6, 1.0), Vec3::new(6.0, 1.6, 1.0));
    assert!(!game.tactics(move |tactics| tactics.can_see(eye, target).unwrap()));
}

#[test]
fn removing_the_level_stops_everything() {
    let mut game = Game::in_rooms();
    let agent = game.spawn((Agent::default(), standing(2.0, 5.0), Destination::at(at(12.0, 5.0))));
    game.seconds(1);
    game.0.world_mut().remove_resource::<ActiveLevel>();
    let before = game.position(agent);
    game.seconds(1);
    assert_eq!(game.position(agent), before);
    assert!(game.tactics(|tactics| tactics.world().is_err()));
}

#[test]
fn a_mesh_carries_agents_and_sounds_between_its_storeys() {
    let level = Level::open("depot").unwrap();
    let point = |point| Vec3::from_array(<[f32; 3]>::from(point));
    let sites = level.sites().unwrap();
    let upstairs = sites.destinations.iter().copied().map(point).find(|site| site.y > 3.0).unwrap();
    let start = Transform::from_translation(point(sites.bases[0]));

    let mut game = Game::on(level);
    let team = game.spawn(Team::default());
    let guard =
        game.spawn((Agent::default(), Ears, start, MemberOf(team), Ask::route(upstairs).and_go()));
    game.write(Sound::new(upstairs + 1.5 * Vec3::Y, 200.0));
    game.seconds(40);
    assert_eq!(game.take::<Heard>().len(), 1);
    assert!(game.position(guard).distance(upstairs) < 0.2);
}
