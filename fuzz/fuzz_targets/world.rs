//! Saved worlds. The input is what follows the header, and gets the right checksum.
#![no_main]

use std::sync::{Arc, LazyLock};

use enfilade::game::{
    ActorSettings, Answer, DebugOptions, Purpose, Question, Report, Sound, World,
};
use enfilade::level::{Import, Level};
use enfilade::mesh::{Geometry, Link};
use enfilade::nav::Vec3;
use enfilade::tactics::PositionQuery;
use enfilade_fuzz::{check, mutate_with};

fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// A grid and a mesh, each with a fight on it that has some of everything.
static FIGHTS: LazyLock<[(Arc<Level>, Vec<u8>); 2]> = LazyLock::new(|| {
    let floor = vec![at(0.0, 0.0), at(0.0, 12.0), at(12.0, 12.0), at(12.0, 0.0)];
    let mesh = Level::from_geometry(
        &Geometry::new(floor, vec![[0, 1, 2], [0, 2, 3]]).unwrap(),
        &Import::default(),
    );
    [Level::from_text(&["............"; 12].join("\n")), mesh].map(|level| {
        let mut world = World::new(level.unwrap()).unwrap();
        let (team, mut actor) =
            (world.add_team(Default::default()).unwrap(), ActorSettings::default());
        let agent = world.add_agent(at(2.0, 2.0), world.agent_settings()).unwrap();
        (actor.team, actor.agent) = (Some(team), Some(agent));
        world.set_actor(1, actor).and(world.set_actor(2, ActorSettings::default())).unwrap();
        world.move_actor(2, at(9.0, 3.0)).and(world.add_body(0.9, 0.0)).unwrap();
        world.add_obstacle(at(6.0, 6.0), Vec3::new(1.0, 2.0, 3.0), 0.3).unwrap();
        world.add_link(Link::one_way(at(4.0, 6.0), at(8.0, 6.0))).unwrap();
        world
            .add_hazard(team, at(3.0, 9.0), 1.0, 9.0)
            .and(world.add_smoke(at(9.0, 9.0), 1.0, 9.0))
            .unwrap();
        world.report(team, Report::Death { at: at(1.0, 1.0) }).unwrap();
        world.follow(agent, &[at(2.0, 2.0), at(4.0, 6.0), at(8.0, 6.0), at(10.0, 10.0)]).unwrap();
        let query = world.add_query(PositionQuery::flank(6.0)).unwrap();
        let mut question = Question::custom(query, at(2.0, 2.0), at(9.0, 3.0));
        question.member = Some(1);
        world
            .submit(team, question)
            .and(world.submit(team, Question::new(Purpose::Search, at(1.0, 1.0), at(10.0, 10.0))))
            .unwrap();
        (0..5).for_each(|_| world.update(0.1).unwrap());
        world.submit(team, question).unwrap();
        world.make_sound(Sound::new(at(5.0, 1.0), 9.0)).unwrap();
        (world.level().clone(), world.to_bytes())
    })
});

/// The mark and the format version.
const HEADER: usize = 18;

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    for (level, saved) in &*FIGHTS {
        check(World::from_bytes(level.clone(), body));
        let mut bytes = [&saved[..HEADER], body].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        let Some(mut world) = check(World::from_bytes(level.clone(), &bytes)) else { continue };
        (0..12).for_each(|_| _ = check(world.update(0.25)));
        let mut answer = Answer::default();
        for ticket in world.tickets().collect::<Vec<_>>() {
            check(world.collect(ticket, &mut answer));
            check(world.explain(&answer));
            check(world.check(&answer, at(2.0, 2.0), None));
        }
        check(world.debug_lines(&DebugOptions::default(), &mut Vec::new()));
        world.to_bytes();
    }
});

// The fights are its seeds, so that none has to be stored.
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let saved = &FIGHTS[seed as usize / 256 % 2].1;
    let restart = |_: &[u8]| (seed % 256 == 1).then(|| saved[HEADER..saved.len() - 4].to_vec());
    mutate_with(restart, (data, size, most, seed))
});
