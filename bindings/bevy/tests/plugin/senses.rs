use bevy_app::Update;
use bevy_ecs::prelude::*;
use bevy_enfilade::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;

use crate::game::{Game, at, standing};

/// It stands in the west room, facing east.
fn sentry(game: &mut Game, senses: impl Bundle) -> (Entity, Entity) {
    let team = game.spawn(Team::default());
    (game.spawn((senses, standing(2.0, 5.0).looking_to(Vec3::X, Vec3::Y), MemberOf(team))), team)
}

#[test]
fn eyes_notice_after_their_reaction_time_and_the_team_remembers() {
    let mut game = Game::in_rooms();
    let (observer, team) = sentry(&mut game, Eyes::new(30.0, 120.0, 0.5));
    let player = game.spawn((Target::default(), standing(6.0, 5.0)));
    game.frames(16);
    assert!(game.take::<Sighted>().is_empty() && game.contacts(team).is_empty());
    game.frames(10);
    let [sighted] = game.take::<Sighted>()[..] else { panic!() };
    assert_eq!((sighted.observer, sighted.target, sighted.at), (observer, player, at(6.0, 5.0)));

    game.entity(player).insert(standing(9.0, 5.0));
    game.seconds(1);
    let [lost] = game.take::<LostSight>()[..] else { panic!() };
    assert_eq!((lost.observer, lost.target), (observer, player));
    let [contact] = game.contacts(team)[..] else { panic!() };
    assert_eq!((contact.entity, contact.position), (Some(player), at(6.0, 5.0)));
    assert!(contact.age >= 1.0 && contact.confidence < 0.9);
}

#[test]
fn eyes_miss_teammates_and_what_is_outside_their_cone() {
    let mut game = Game::in_rooms();
    let (observer, team) = sentry(&mut game, (Eyes::new(3.0, 90.0, 0.0), Target::default()));
    game.spawn((Target::default(), standing(4.0, 5.0), MemberOf(team)));
    game.spawn((Target::default(), standing(f32::NAN, 5.0)));
    for (x, z) in [(1.0, 5.0), (3.0, 3.0), (6.0, 5.0)] {
        game.spawn((Target::default(), standing(x, z)));
    }
    game.seconds(1);
    assert!(game.take::<Sighted>().is_empty());

    game.entity(observer).insert(Eyes::new(30.0, 360.0, 0.0));
    game.frames(1);
    assert_eq!(game.take::<Sighted>().len(), 3);
}

#[test]
fn low_cover_hides_a_crouching_target_from_eyes_on_a_child() {
    let mut game = Game::on(Level::from_text(".....=.").unwrap());
    let body = game.spawn(Transform::default().looking_to(Vec3::X, Vec3::Y));
    game.spawn((Eyes::default(), ChildOf(body)));
    let player = game.spawn((Target::new(0.5), standing(6.0, 0.0)));
    game.seconds(1);
    assert!(game.take::<Sighted>().is_empty());
    game.entity(player).insert(Target::default());
    game.seconds(1);
    assert_eq!(game.take::<Sighted>().len(), 1);
}

#[test]
fn a_despawned_target_is_lost_and_forgotten() {
    let mut game = Game::in_rooms();
    let (_, team) = sentry(&mut game, Eyes::default());
    let player = game.spawn((Target::default(), standing(6.0, 5.0)));
    game.seconds(1);
    assert_eq!(game.contacts(team).len(), 1);
    game.entity(player).despawn();
    game.frames(1);
    assert_eq!(game.take::<LostSight>().len(), 1);
    assert!(game.contacts(team).is_empty());
}

#[test]
fn a_sound_goes_round_by_the_doorway() {
    let mut game = Game::in_rooms();
    let (listener, team) = sentry(&mut game, Ears);
    // It is 7 m away through the wall, and about 12 on foot.
    let muzzle = Vec3::new(9.0, 1.5, 5.0);
    game.write(Sound::new(muzzle, 9.0));
    game.frames(1);
    assert!(game.take::<Heard>().is_empty());

    game.write(Sound::new(muzzle, 24.0));
    game.frames(2);
    let [heard] = game.take::<Heard>()[..] else { panic!() };
    assert_eq!(heard.listener, listener);
    assert!((heard.loudness - 0.5).abs() < 0.1, "{heard:?}");
    assert!(heard.seems_at.distance(at(7.0, 1.0)) < 1.5, "{heard:?}");
    let [contact] = game.contacts(team)[..] else { panic!() };
    assert_eq!((contact.entity, contact.position), (None, heard.seems_at));
}

#[test]
fn a_team_ignores_its_own_sounds() {
    let mut game = Game::in_rooms();
    let (_, team) = sentry(&mut game, Ears);
    let (enemy, _) = sentry(&mut game, Ears);
    let friend = game.spawn(MemberOf(team));
    game.write(Sound::new(at(4.0, 5.0), 10.0).by(friend));
    game.frames(1);
    assert_eq!(game.take::<Heard>().iter().map(|it| it.listener).collect::<Vec<_>>(), [enemy]);
}

#[test]
fn a_bad_sound_fails() {
    let mut game = Game::in_rooms();
    sentry(&mut game, Ears);
    for (point, range) in [(Vec3::NAN, 5.0), (at(4.0, 5.0), f32::NAN), (at(4.0, 5.0), -1.0)] {
        game.write(Sound::new(point, range));
        game.frames(1);
        game.expect_failure(None, "sound's");
    }
}

#[test]
fn one_that_is_blinded_loses_its_target_and_notices_it_anew() {
    let mut game = Game::in_rooms();
    let (observer, _) = sentry(&mut game, Eyes::default());
    game.spawn((Target::default(), standing(6.0, 5.0)));
    game.seconds(1);
    game.entity(observer).remove::<Eyes>();
    game.frames(2);
    assert_eq!((game.take::<Sighted>().len(), game.take::<LostSight>().len()), (1, 1));
    game.entity(observer).insert(Eyes::default());
    game.frames(2);
    assert!(game.take::<Sighted>().is_empty());
    game.seconds(1);
    assert_eq!(game.take::<Sighted>().len(), 1);
}

/// The quick start of the manual.
#[test]
fn a_guard_flanks_the_player_on_sight() {
    fn flank(mut commands: Commands, mut sightings: MessageReader<Sighted>) {
        for seen in sightings.read() {
            commands.entity(seen.observer).insert(Ask::flank(seen.at).reserving().and_go());
        }
    }

    let mut game = Game::on(Level::open("hybrid").unwrap());
    game.0.add_systems(Update, flank.after(EnfiladeSystems));
    let guards = game.spawn(Team::default());
    let guard = (standing(42.0, 53.0), Agent::default(), Eyes::default(), MemberOf(guards));
    let guard = game.spawn(guard);
    game.spawn((standing(42.0, 49.0), Agent::default(), Paused, Target::default()));
    game.seconds(1);
    let [first, ..] = &game.take::<Answered>()[..] else { panic!() };
    assert_eq!(game.get::<Destination>(guard).end(), first.answer.position());
    assert!(game.position(guard).distance(at(42.0, 53.0)) > 1.0);
}
