use bevy_app::Update;
use bevy_ecs::prelude::*;
use bevy_enfilade::*;
use bevy_math::Vec3;

use crate::game::{Game, at, standing};

const PLAYER: Vec3 = Vec3::new(42.0, 0.0, 49.0);
const NEAR: Vec3 = Vec3::new(50.0, 0.0, 42.0);

fn hybrid() -> (Game, Entity) {
    let mut game = Game::on(Level::open("hybrid").unwrap());
    let team = game.spawn(Team::default());
    game.frames(1);
    (game, team)
}

fn frames_to_answer(game: &mut Game) -> (u32, Answered) {
    let answered = (1..1000).find_map(|frames| {
        game.frames(1);
        game.take::<Answered>().pop().map(|answered| (frames, answered))
    });
    answered.unwrap()
}

#[test]
fn a_component_gets_the_answer_that_asking_at_once_does() {
    let (mut game, team) = hybrid();
    let guard = game.spawn((MemberOf(team), standing(NEAR.x, NEAR.z)));
    let asks = [Ask::route, Ask::cover, Ask::flank, Ask::firing_position, Ask::retreat];
    for (ask, &purpose) in asks.iter().zip(Purpose::ALL) {
        game.entity(guard).insert(ask(PLAYER));
        let (_, answered) = frames_to_answer(&mut game);
        assert_eq!((answered.entity, answered.purpose), (guard, purpose));
        assert_eq!(answered.answer, game.ask(guard, NEAR, Ask::new(purpose, PLAYER)));
        assert!(!game.entity(guard).contains::<Ask>());
        assert!(!game.entity(guard).contains::<Destination>());
    }
}

#[test]
fn each_option_changes_the_answer() {
    let (mut game, team) = hybrid();
    let mut points = |ask| game.ask(team, at(49.0, 7.0), ask).points().collect::<Vec<_>>();
    let (flank, route) = (Ask::flank(PLAYER), Ask::route(PLAYER));
    assert_ne!(points(flank), points(flank.facing(Vec3::Z)));
    assert_ne!(points(flank), points(flank.range(5.0)));
    assert_ne!(points(route), points(route.radius(0.05)));

    let mut game = Game::on(Level::from_text("...#.").unwrap());
    let team = game.spawn(Team::default());
    let agent = game.spawn((Agent::default(), MemberOf(team)));
    game.frames(1);
    let ask = Ask::route(at(4.0, 0.0)).and_go();
    assert_eq!(game.ask(agent, Vec3::ZERO, ask).status(), AnswerStatus::Unreachable);
    assert!(!game.entity(agent).contains::<Destination>());
    assert_eq!(game.ask(agent, Vec3::ZERO, ask.partial()).status(), AnswerStatus::Partial);
    assert_eq!(game.get::<Destination>(agent).end(), Some(at(2.0, 0.0)));
}

#[test]
fn a_question_that_is_dropped_takes_none_of_the_budget() {
    let (mut game, team) = hybrid();
    game.0.insert_resource(Budget(20));
    let asker = (MemberOf(team), standing(49.0, 7.0), Ask::route(PLAYER));
    game.spawn(asker);
    let (alone, _) = frames_to_answer(&mut game);
    assert!(alone > 2);

    let [despawned, cancelled] = [(); 2].map(|()| game.spawn(asker));
    game.frames(1);
    game.entity(despawned).despawn();
    game.entity(cancelled).remove::<Ask>();
    let last = game.spawn(asker);
    let (frames, answered) = frames_to_answer(&mut game);
    assert_eq!((frames, answered.entity), (alone, last));
}

#[test]
fn the_same_question_keeps_its_progress_and_another_replaces_it() {
    let (mut game, team) = hybrid();
    game.0.insert_resource(Budget(20));
    let guard = game.spawn((MemberOf(team), standing(49.0, 7.0), Ask::route(NEAR)));
    game.frames(1);
    let nag = move |mut commands: Commands| {
        commands.entity(guard).insert(Ask::route(PLAYER));
    };
    game.0.add_systems(Update, nag.before(EnfiladeSystems));
    assert_eq!(frames_to_answer(&mut game).1.answer.position(), Some(PLAYER));
}

#[test]
fn a_question_that_is_refused_fails_once_and_is_removed() {
    let (mut game, team) = hybrid();
    let nobody = game.spawn(());
    for (team, ask, words) in [
        (team, Ask::route(at(-9.0, 0.0)), "not on ground"),
        (team, Ask::cover(Vec3::NAN), "finite"),
        (team, Ask::cover(PLAYER).range(-1.0), "range"),
        (nobody, Ask::cover(PLAYER), "`Team`"),
    ] {
        let guard = game.spawn((MemberOf(team), standing(49.0, 7.0), ask));
        game.frames(3);
        game.expect_failure(guard, words);
        assert!(!game.entity(guard).contains::<Ask>());
    }
}

#[test]
fn a_position_is_reserved_until_its_holder_is_released_leaves_or_is_despawned() {
    let endings: [fn(&mut Game, Entity); 3] = [
        |game, holder| game.tactics(move |mut tactics| tactics.release(holder)),
        |game, holder| {
            game.entity(holder).remove::<MemberOf>();
        },
        |game, holder| game.entity(holder).despawn(),
    ];
    for end in endings {
        let (mut game, team) = hybrid();
        let ask = Ask::cover(PLAYER).reserving();
        let holder = game.spawn((MemberOf(team), standing(NEAR.x, NEAR.z), ask));
        let best = frames_to_answer(&mut game).1.answer.position();
        let other = game.spawn(MemberOf(team));
        game.frames(3);
        assert_ne!(game.ask(other, NEAR, ask).position(), best);
        end(&mut game, holder);
        game.tactics(move |mut tactics| tactics.release(other));
        game.frames(1);
        assert_eq!(game.ask(other, NEAR, ask).position(), best);
    }
}
