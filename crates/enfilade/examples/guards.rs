//! Three guards in a game's own loop: one pins the player, and two go round.
//!
//! `cargo run --example guards`. `docs/guides/flanking.md` walks through it.

use std::error::Error;

use enfilade::game::{Answer, Purpose, Question, Report, TeamSettings, World};
use enfilade::level::Level;
use enfilade::nav::{Cell, Vec3};

const YARD: &str = "\
........................................
........................................
..........##########....######..........
..........##########....######..........
........................................
........................................
..............=.........................
..............=...........=.............
..........................=.............
..............=...........=.............
..............=.........................
........................................
........................................
..........##########....######..........
..........##########....######..........
........................................
........................................";

const FRAME: f32 = 1.0 / 30.0;
const EYE_HEIGHT: f32 = 1.6;
const PLAYER: u32 = 0;

/// Plays for 15 seconds, and draws where everybody went.
fn play() -> Result<String, Box<dyn Error>> {
    let mut map: Vec<Vec<char>> = YARD.lines().map(|row| row.chars().collect()).collect();
    let mut draw = |at: Vec3, mark| map[at.z.round() as usize][at.x.round() as usize] = mark;
    let (player, facing) = (Cell::new(27, 8).centre(), Vec3::new(-1.0, 0.0, 0.0));
    let mut answer = Answer::default();

    let mut world = World::new(Level::from_text(YARD)?)?;
    let team = world.add_team(TeamSettings::default())?;
    let mut guards = Vec::new();
    for (row, purpose) in [(7, Purpose::Flank), (8, Purpose::Flank), (9, Purpose::FiringPosition)] {
        let agent = world.add_agent(Cell::new(9, row).centre(), world.agent_settings())?;
        guards.push((agent, purpose));
    }

    for frame in 0..450 {
        for (number, &(agent, purpose)) in (0..).zip(&guards) {
            let at = world.agent(agent)?.position();
            draw(at, char::from(b'a' + number));

            if world.can_see(at.raised(EYE_HEIGHT), player.raised(EYE_HEIGHT))? {
                world.report(team, Report::Sighting { enemy: PLAYER, at: player })?;
            }

            let is_its_turn = frame % 60 == u32::from(number);
            if is_its_turn && let Some(contact) = world.contacts(team)?.first() {
                let mut question = Question::new(purpose, at, contact.position);
                question.facing = facing;
                question.member = Some(number.into());
                world.ask(team, question, &mut answer)?;
                if answer.position().is_some() {
                    world.follow(agent, answer.points())?;
                }
            }
        }
        world.update(FRAME)?;
    }

    draw(player, '@');
    for (mark, &(agent, _)) in ('A'..).zip(&guards) {
        draw(world.agent(agent)?.position(), mark);
    }
    Ok(map.iter().flat_map(|row| row.iter().chain(&['\n'])).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", play()?);
    Ok(())
}

#[test]
fn the_guide_shows_this_code_and_what_it_prints() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/guides/flanking.md");
    let guide = std::fs::read_to_string(file).unwrap().replace("\r\n", "\n");
    assert!(guide.contains(&play().unwrap()));

    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for block in guide.split("```rust\n").skip(1) {
        let code = block.split_once("```").unwrap().0;
        assert!(words(include_str!("guards.rs")).contains(&words(code)), "{code}");
    }
}
