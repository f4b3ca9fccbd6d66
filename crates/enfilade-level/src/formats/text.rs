//! Enfilade's text format: one character for each square metre.

use enfilade_nav::{Grid, Terrain, Vec3};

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
            marks.push((cell.centre(), mark_of(character)?));
            Some(Terrain::Floor)
        })
    })?;
    Ok(Level::of_grid(grid, marks))
}

pub(crate) fn write(grid: &Grid, marks: &[(Vec3, Mark)]) -> String {
    let mut marks = marks.iter().peekable();
    let mut text = String::new();
    for cell in grid.cells() {
        let character = match marks.next_if(|(at, _)| *at == cell.centre()) {
            Some(&(_, mark)) => character_of(mark),
            None => character_in(&TERRAINS, grid.terrain(cell)),
        };
        text.push(character.unwrap_or('#'));
        if cell.column as usize + 1 == grid.width() {
            text.push('\n');
        }
    }
    text
}

pub(crate) fn mark_of(character: char) -> Option<Mark> {
    let number = character.to_digit(10).filter(|&number| number > 0);
    number.map(|number| Mark::Destination(number as u8)).or(meaning_in(&MARKS, character))
}

pub(crate) fn character_of(mark: Mark) -> Option<char> {
    match mark {
        Mark::Destination(number) => char::from_digit(u32::from(number), 10),
        mark => character_in(&MARKS, mark),
    }
}

fn meaning_in<T: Copy>(legend: &[(char, T)], character: char) -> Option<T> {
    legend.iter().find(|entry| entry.0 == character).map(|entry| entry.1)
}

fn character_in<T: PartialEq>(legend: &[(char, T)], meaning: T) -> Option<char> {
    legend.iter().find(|entry| entry.1 == meaning).map(|entry| entry.0)
}
