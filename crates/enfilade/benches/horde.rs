//! Simulated time over CPU time, for 1,000 zombies after one survivor on a changing 256 × 256 level.
//!
//! `cargo bench --bench horde`. Bites do no harm and the survivor never fires, so all stay in the chase.

use std::error::Error;
use std::time::Duration;

use cpu_time::ThreadTime;
use enfilade::arena::{Arena, Bot, Event, Leg, Mode, Rules};
use enfilade::level::Level;
use enfilade::nav::{Cell, Dice, Grid, Places, Terrain};

const SIDE: usize = 256;
const RULES: &str = "match.minutes = 3\nzombie.damage = 0\nwave = { first = 1000, most = 1000, pause = 0 }\nupheaval.interval = 1";

/// A name, the survivor's mind, and how far away the zombies appear. From near by, they leave it no way out.
const SCENES: [(&str, &str, f32); 2] = [
    (
        "runs",
        "mind.reactive_selector = [{ while = 'enemy_distance < 7', do = 'flee' }, 'patrol']",
        140.0,
    ),
    ("is mobbed", "mind.do = 'stand'", 20.0),
];

/// Open ground with 500 stretches of wall.
fn level() -> Result<Level, Box<dyn Error>> {
    let (mut grid, mut dice) = (Grid::new(SIDE, SIDE)?, Dice::new(&[1]));
    for wall in 0..500 {
        let [column, row] = [(); 2].map(|()| dice.below(SIDE - 10) as i32);
        for step in 0..10 {
            grid.set_terrain(
                Cell::new(column + step * (wall % 2), row + step * (1 - wall % 2)),
                Terrain::Wall,
            )?;
        }
    }
    let mut text = Level::from(grid).to_text()?;
    text.replace_range((SIDE + 2) * SIDE / 2..=(SIDE + 2) * SIDE / 2, "B");
    Ok(Level::from_text(&text)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("survivor   × real time   chasing   cells changed   metres run   in a wall");
    for (name, mind, distance) in SCENES {
        let mut rules = Rules::for_mode(Mode::Survival).with_toml(RULES)?;
        rules.wave_distance = distance;
        let bots = [Bot::default().with_toml(mind)?, Bot::open("zombie")?];
        let mut game = Arena::new(level()?, rules, bots)?.start(1, Leg::First);
        let (mut spent, mut chasing, mut changes, mut metres, mut in_a_wall) =
            (Duration::ZERO, 0, 0, 0.0, 0);
        while !game.is_over() {
            let (from, clock) = (game.bodies()[0].position, ThreadTime::now());
            game.step();
            spent += clock.elapsed();
            let is_chasing = |state| ["searching", "attacking"].contains(&state);
            chasing += game
                .bodies()
                .iter()
                .filter(|body| {
                    game.thoughts(body.id).is_some_and(|thoughts| is_chasing(thoughts.state))
                })
                .count();
            changes +=
                game.events().iter().filter(|event| matches!(event, Event::Ground { .. })).count();
            metres += from.distance(game.bodies()[0].position);
            in_a_wall += game
                .bodies()
                .iter()
                .filter(|body| {
                    body.is_alive() && !game.ground().fits(body.position, body.position, 0.39)
                })
                .count();
        }
        let (speed, chasing) =
            (f64::from(game.seconds()) / spent.as_secs_f64(), chasing / game.tick() as usize);
        println!("{name:<10}{speed:>12.0}{chasing:>10}{changes:>16}{metres:>13.0}{in_a_wall:>12}");
    }
    Ok(())
}
