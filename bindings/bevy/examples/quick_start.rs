//! A game's whole job, with no window and a fixed time step: report, ask, move and explain.
//!
//! `cargo run -p bevy_enfilade --example bevy_quick_start`. Each binding's quick start prints the same lines.

use std::fmt::Write;
use std::time::Duration;

use bevy_app::{App, Startup, Update};
use bevy_ecs::prelude::*;
use bevy_enfilade::{
    ActiveLevel, Agent, Answered, Ask, Budget, EnfiladePlugin, EnfiladeSystems, Failed, Level,
    LevelReady, MemberOf, Report, Tactics, Team,
};
use bevy_math::Vec3;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

const FRAME: Duration = Duration::from_micros(31_250);
const GUARD: Vec3 = Vec3::new(49.0, 0.0, 7.0);
const PLAYER: Vec3 = Vec3::new(42.0, 0.0, 49.0);

#[derive(Resource, Default)]
struct Log {
    text: String,
    /// Frames since the guard last asked or was answered.
    frames: u32,
    is_over: bool,
}

fn set_up(mut commands: Commands, mut reports: MessageWriter<Report>) -> Result {
    commands.insert_resource(ActiveLevel::new(Level::open("hybrid")?));
    let team = commands.spawn(Team::default()).id();
    commands.spawn((Agent::default(), Transform::from_translation(GUARD), MemberOf(team)));
    reports.write(Report::Death { team, at: Vec3::new(43.0, 0.0, 33.0) });
    reports.write(Report::Death { team, at: Vec3::new(42.0, 0.0, 47.0) });
    Ok(())
}

fn ask(
    mut commands: Commands,
    mut tactics: Tactics,
    guard: Single<Entity, With<Agent>>,
    mut log: ResMut<Log>,
) -> Result {
    let route = tactics.ask(*guard, GUARD, Ask::route(PLAYER))?;
    let (count, length, cost) = (route.points().len(), route.length(), route.cost());
    writeln!(log.text, "route: {count} points, {length:.6} m, cost {cost:.6}")?;

    let cover = tactics.ask(*guard, Vec3::new(50.0, 0.0, 42.0), Ask::cover(PLAYER))?;
    let at = cover.position().ok_or("there is no cover")?;
    writeln!(log.text, "cover: {:.3} {:.3}, cost {:.6}", at.x, at.z, cover.cost())?;

    // This one waits for its share of each frame, and then the guard sets off.
    commands.entity(*guard).insert(Ask::flank(PLAYER).and_go());
    log.frames = 0;
    Ok(())
}

fn explain(mut answers: MessageReader<Answered>, tactics: Tactics, mut log: ResMut<Log>) -> Result {
    for Answered { answer, .. } in answers.read() {
        let frames = std::mem::take(&mut log.frames);
        writeln!(log.text, "flank: after {frames} frames, cost {:.6}", answer.cost())?;
        writeln!(log.text, "{}", tactics.explain(answer)?)?;
    }
    Ok(())
}

fn watch(guard: Single<&Transform, With<Agent>>, mut log: ResMut<Log>) -> Result {
    log.frames += 1;
    if FRAME * log.frames == Duration::from_secs(10) {
        let at = guard.translation;
        writeln!(log.text, "agent: {:.3} {:.3} after 10 s", at.x, at.z)?;
        log.is_over = true;
    }
    Ok(())
}

fn stop_at_failure(mut failures: MessageReader<Failed>) -> Result {
    failures.read().next().map_or(Ok(()), |failed| Err(failed.error.clone().into()))
}

fn play() -> String {
    let game = (stop_at_failure, watch, ask.run_if(on_message::<LevelReady>), explain);
    let mut app = App::new();
    app.add_plugins((TimePlugin, EnfiladePlugin::default()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
        .insert_resource(Budget(1000))
        .init_resource::<Log>()
        .add_systems(Startup, set_up)
        .add_systems(Update, game.chain().after(EnfiladeSystems));
    while !app.world().resource::<Log>().is_over {
        app.update();
    }
    app.world().resource::<Log>().text.clone()
}

fn main() {
    print!("{}", play());
}

#[test]
fn it_prints_what_every_binding_does() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../quick-start.txt");
    assert_eq!(play(), std::fs::read_to_string(file).unwrap());
}
