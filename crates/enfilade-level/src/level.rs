//! A level, whatever it was read from.

use std::io::ErrorKind;
use std::path::Path;

use enfilade_nav::{Cell, Grid, Place};

use crate::file::{decode, read_bytes};
use crate::formats::{moving_ai, text};
use crate::{Kind, LevelError, Problem, Sites, generate, sites};

/// Something that a designer put on a floor cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// The blue base, or one cell of it.
    BlueBase,
    /// The orange base, or one cell of it.
    OrangeBase,
    /// A place that bots walk to, numbered from 1 to 9.
    Destination(u8),
    /// A health kit.
    HealthKit,
    /// A power-up.
    PowerUp,
    /// A door, open at the start.
    Door,
}

/// The ground, and what is marked on it.
#[derive(Clone, Debug)]
pub struct Level {
    name: String,
    grid: Grid,
    marks: Vec<(Cell, Mark)>,
}

impl Level {
    /// Opens `field`, `maze`, `hybrid`, `gen:KIND:SEED`, or else the file of that name.
    pub fn open(name: impl AsRef<Path>) -> Result<Self, LevelError> {
        let path = name.as_ref();
        if let Some(level) = Self::made_here(&path.to_string_lossy()) {
            return level;
        }
        Self::read(path).map_err(|error| match &error.problem {
            Problem::Unreadable(cause) if cause.kind() == ErrorKind::NotFound => {
                LevelError { problem: Problem::NoSuchLevel, ..error }
            }
            _ => error,
        })
    }

    /// The built-in or generated level that `name` means, or `None` if it would mean a file.
    pub fn made_here(name: &str) -> Option<Result<Self, LevelError>> {
        let generated = |recipe: &str| {
            let parsed = recipe
                .split_once(':')
                .and_then(|(kind, seed)| Kind::named(kind).zip(seed.parse().ok()));
            let expected = "gen:KIND:SEED, with field, maze or hybrid and a whole number";
            let (kind, seed) = parsed.ok_or_else(|| Problem::expected(expected, name))?;
            Self::generate(kind, seed)
        };
        Kind::named(name).map(Self::built_in).or_else(|| name.strip_prefix("gen:").map(generated))
    }

    /// Reads a file in the text format or Moving AI's `.map` format.
    pub fn read(path: &Path) -> Result<Self, LevelError> {
        Self::from_bytes(path, &read_bytes(path)?)
    }

    /// Reads the content of a file called `name`, without opening anything.
    pub fn from_bytes(name: &Path, bytes: &[u8]) -> Result<Self, LevelError> {
        let level = Self::from_text(&decode(bytes)).map_err(|error| error.in_file(name))?;
        Ok(level.named(name.to_string_lossy()))
    }

    /// Parses the text format, or Moving AI's if the text has its header.
    pub fn from_text(text: &str) -> Result<Self, LevelError> {
        if text.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("version")) {
            Err(Problem::Scenario.into())
        } else if moving_ai::has_header(text) {
            moving_ai::parse(text).map(Self::from)
        } else {
            text::parse(text)
        }
    }

    /// The drawn level of this kind.
    pub fn built_in(kind: Kind) -> Result<Self, LevelError> {
        let drawing = match kind {
            Kind::Field => include_str!("../levels/field.txt"),
            Kind::Maze => include_str!("../levels/maze.txt"),
            Kind::Hybrid => include_str!("../levels/hybrid.txt"),
        };
        Ok(text::parse(drawing)?.named(kind.name()))
    }

    /// A point-symmetric level of 100 × 100 cells. The same seed always gives the same level.
    pub fn generate(kind: Kind, seed: u64) -> Result<Self, LevelError> {
        Ok(text::parse(&generate::draw(kind, seed))?.named(format!("gen:{}:{seed}", kind.name())))
    }

    pub(crate) fn new(grid: Grid, marks: Vec<(Cell, Mark)>) -> Self {
        Self { name: "level".to_owned(), grid, marks }
    }

    /// The same level under another name.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// What the level is called in messages: its name, its recipe or its file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The ground.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Every mark, row by row.
    pub fn marks(&self) -> &[(Cell, Mark)] {
        &self.marks
    }

    /// The bases and destinations, checked to reach each other. Those that the level lacks are
    /// placed far apart.
    pub fn sites(&self) -> Result<Sites, LevelError> {
        sites::find(self).map_err(|problem| LevelError::from(problem).in_file(&self.name))
    }

    /// The place at `cell`, or an error that calls it `what` if nobody can stand there.
    pub fn standing_place(&self, what: &'static str, cell: Cell) -> Result<Place, Problem> {
        let (width, height) = (self.grid.width(), self.grid.height());
        let place = self.grid.place(cell).ok_or(Problem::Outside { what, cell, width, height })?;
        if self.grid.terrain(cell).is_walkable() {
            Ok(place)
        } else {
            Err(Problem::Blocked { what, cell })
        }
    }

    /// The level in the text format.
    pub fn to_text(&self) -> String {
        text::write(self)
    }
}

impl From<Grid> for Level {
    fn from(grid: Grid) -> Self {
        Self::new(grid, Vec::new())
    }
}
