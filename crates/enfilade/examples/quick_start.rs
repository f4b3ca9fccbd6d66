//! A game's whole job in one object: report, ask, move and explain.
//!
//! `cargo run --example quick_start`. Each binding's quick start prints the same lines.

use std::error::Error;
use std::fmt::Write;

use enfilade::game::{Answer, Purpose, Question, Report, TeamSettings, World};
use enfilade::level::Level;
use enfilade::nav::Vec3;

const FRAME: f32 = 1.0 / 32.0;

fn play() -> Result<String, Box<dyn Error>> {
    let (mut out, mut answer) = (String::new(), Answer::default());
    let at = |x, z| Vec3::new(x, 0.0, z);
    let (guard, player) = (at(49.0, 7.0), at(42.0, 49.0));

    let mut world = World::new(Level::open("hybrid")?)?;
    let team = world.add_team(TeamSettings::default())?;
    world.report(team, Report::Death { at: at(43.0, 33.0) })?;
    world.report(team, Report::Death { at: at(42.0, 47.0) })?;

    world.ask(team, Question::new(Purpose::Route, guard, player), &mut answer)?;
    let (count, length, cost) = (answer.points().len(), answer.length(), answer.cost());
    writeln!(out, "route: {count} points, {length:.6} m, cost {cost:.6}")?;

    world.ask(team, Question::new(Purpose::Cover, at(50.0, 42.0), player), &mut answer)?;
    let cover = answer.position().ok_or("there is no cover")?;
    writeln!(out, "cover: {:.3} {:.3}, cost {:.6}", cover.x, cover.z, answer.cost())?;

    // This one waits for its share of each frame.
    world.set_budget(1000);
    let ticket = world.submit(team, Question::new(Purpose::Flank, guard, player))?;
    let mut frames = 0;
    while !world.collect(ticket, &mut answer)? {
        world.update(FRAME)?;
        frames += 1;
    }
    writeln!(out, "flank: after {frames} frames, cost {:.6}", answer.cost())?;
    writeln!(out, "{}", world.explain(&answer)?)?;

    let agent = world.add_agent(guard, world.agent_settings())?;
    world.follow(agent, answer.points())?;
    (0..320).try_for_each(|_| world.update(FRAME))?;
    let position = world.agent(agent)?.position();
    writeln!(out, "agent: {:.3} {:.3} after 10 s", position.x, position.z)?;
    Ok(out)
}

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", play()?);
    Ok(())
}

#[test]
fn it_prints_what_the_bindings_are_held_to() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../bindings/quick-start.txt");
    assert_eq!(play().unwrap(), std::fs::read_to_string(file).unwrap());
}
