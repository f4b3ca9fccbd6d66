//! Enfilade's text format: one character for each square metre.

use enfilade_nav::Terrain;

use super::{numbered_lines, rows};
use crate::{Level, LevelError, Mark};

const ALLOWED: &str = ". # = ~ % B O D + * and 1 to 9";

const TERRAINS: [(char, Terrain); 5] = [
    ('.', Terrain::Floor),
    ('#', Terrain::Wall),
    ('=', Terrain::LowCover),
    ('~', Terrain::Water),
    ('%', Terrain::Smoke),
];

const MARKS: [(char, Mark); 5] = [
    ('B', Mark::BlueBase),
    ('O', Mark::OrangeBase),
    ('+', Mark::HealthKit),
    ('*', Mark::PowerUp),
    ('D', Mark::Door),
];

pub(crate) fn parse(text: &str) -> Result<Level, LevelError> {
    let lines = numbered_lines(text).skip_while(|(_, line)| line.is_empty());
    let width = lines.clone().next().map_or(0, |(_, row)| row.chars().count());
    let mut marks = Vec::new();
    let grid = rows::parse(lines, width, ALLOWED, |cell, character| {
        meaning_in(&TERRAINS, character).or_else(|| {
            let number = character.to_digit(10).filter(|&number| number > 0);
            let destination = number.map(|number| Mark::Destination(number as u8));
            marks.push((cell, destination.or(meaning_in(&MARKS, character))?));
            Some(Terrain::Floor)
        })
    })?;
    Ok(Level::new(grid, marks))
}

pub(crate) fn write(level: &Level) -> String {
    let grid = level.grid();
    let mut marks = level.marks().iter().peekable();
    let mut text = String::new();
    for cell in grid.cells() {
        let character = match marks.next_if(|(at, _)| *at == cell) {
            Some(&(_, Mark::Destination(number))) => char::from_digit(u32::from(number), 10),
            Some(&(_, mark)) => character_in(&MARKS, mark),
            None => character_in(&TERRAINS, grid.terrain(cell)),
        };
        text.push(character.unwrap_or('#'));
        if cell.column as usize + 1 == grid.width() {
            text.push('\n');
        }
    }
    text
}

fn meaning_in<T: Copy>(legend: &[(char, T)], character: char) -> Option<T> {
    legend.iter().find(|entry| entry.0 == character).map(|entry| entry.1)
}

fn character_in<T: PartialEq>(legend: &[(char, T)], meaning: T) -> Option<char> {
    legend.iter().find(|entry| entry.1 == meaning).map(|entry| entry.0)
}
