//! A small game with its own loop. Four guards patrol a warehouse, and a scripted player runs, jumps, hides, peeks and throws grenades.
//!
//! `cargo run --release --example squad [FILE.replay]` plays 20 runs of two minutes, and records the first.

mod ai;
mod audit;
mod player;

use std::error::Error;
use std::sync::Arc;

use audit::Audit;
use enfilade::game::{GameError, Profile, World};
use enfilade::level::Level;
use enfilade::nav::Vec3;
use enfilade::tactics::Stance;
use player::Player;

const PLAYER: u32 = 0;
const GUARDS: [u32; 4] = [1, 2, 3, 4];

const FRAME: f32 = 1.0 / 60.0;
const FRAMES: u32 = 120 * 60;

/// Frames between a guard's shots.
const RATE_OF_FIRE: u32 = 12;

/// What the game has to tell its AI.
#[derive(Clone, Copy)]
enum Happening {
    PlayerMoved(Vec3),
    PlayerTook(Stance),
    Noise { at: Vec3, carries: f32 },
    Grenade { at: Vec3, radius: f32, fuse: f32 },
    Rounds { guard: u32, rounds: u32 },
    Hit { guard: u32, from: Vec3, health: f32 },
}

fn play(world: &mut World, seed: u64, audit: &mut Audit) -> Result<(), Box<dyn Error>> {
    let (sites, profile) =
        (world.level().sites()?, Profile::open("veteran:difficulty=normal,attackers=2")?);
    let mut round = sites.destinations.clone();
    round.rotate_left(seed as usize % sites.destinations.len());
    let team = ai::post_guards(world, &profile, &round)?;
    let (mut player, mut rounds) =
        (Player::new(world, sites.bases[seed as usize % 2], seed)?, [profile.magazine; 4]);
    let mut happenings = Vec::new();
    for frame in 0..FRAMES {
        player.play(world, &mut happenings)?;
        for (guard, rounds) in GUARDS.into_iter().zip(&mut rounds) {
            *rounds = use_rifle(world, guard, *rounds, frame)?;
            happenings.push(Happening::Rounds { guard, rounds: *rounds });
        }
        happenings.iter().try_for_each(|&happening| ai::tell(world, team, happening))?;
        world.update(FRAME)?;
        audit.watch(world, frame, &happenings)?;
        happenings.clear();
    }
    Ok(())
}

/// The rounds that a guard has left. A real game would also animate its stance and its aim here.
fn use_rifle(world: &World, guard: u32, rounds: u32, frame: u32) -> Result<u32, GameError> {
    let member = world.member(guard)?;
    Ok(match member.intent() {
        intent if intent.reload => member.profile().magazine,
        intent if intent.fire.is_some() && frame.is_multiple_of(RATE_OF_FIRE) => rounds - 1,
        _ => rounds,
    })
}

/// What 20 runs showed, and the recording of the first.
fn runs() -> Result<(Audit, Vec<u8>), Box<dyn Error>> {
    let level = Arc::new(Level::open("depot")?);
    let (mut audit, mut first) = (Audit::default(), World::new(level.clone())?);
    first.start_recording();
    play(&mut first, 0, &mut audit)?;
    (1..20).try_for_each(|seed| play(&mut World::new(level.clone())?, seed, &mut audit))?;
    Ok((audit, first.replay()?))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (audit, replay) = runs()?;
    println!("{audit}");
    std::env::args_os().nth(1).map(|file| std::fs::write(file, replay)).transpose()?;
    Ok(())
}

#[test]
fn the_guards_do_everything_and_nothing_silly() {
    let audit = runs().unwrap().0;
    let states =
        ["patrolling", "investigating", "peeking", "hiding", "flanking", "evading", "searching"];
    assert!(states.iter().all(|state| audit.frames.contains_key(state)), "{audit}");
    assert!(audit.stuck == 0 && audit.u_turns_a_minute() < 1.0, "{audit}");
    assert!(10 * audit.caught < audit.threatened, "{audit}");
    assert!(include_str!("ai.rs").lines().count() < 40);
}
