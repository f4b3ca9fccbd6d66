//! What was wrong with a file, and where.

use std::fmt;
use std::path::{Path, PathBuf};

use enfilade_mesh::{BakeError, GeometryError};
use enfilade_nav::{Cell, Costs, Grid, GridError, Vec3};

use crate::file::MAX_FILE_BYTES;

/// A problem with a level or a file that goes with one, and its place.
#[derive(Debug)]
#[non_exhaustive]
pub struct LevelError {
    /// The file, if the text came from one.
    pub file: Option<PathBuf>,
    /// The line, counted from 1.
    pub line: Option<usize>,
    /// The cause.
    pub problem: Problem,
}

/// The cause of a [`LevelError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum Problem {
    #[error("cannot be read: {0}")]
    Unreadable(std::io::Error),
    #[error(
        "no such file; a level is field, maze, hybrid, depot, gen:KIND:SEED, or a .txt, .map, .tmx, .tmj, .ldtk, .png, .obj, .gltf, .glb, .navmesh or .toml file"
    )]
    NoSuchLevel,
    #[error("the file is past the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    FileTooLarge,
    #[error("the level is empty; write a line for each row, with . for floor and # for wall")]
    Empty,
    #[error(
        "the level has more than {0} {side}, the limit being {0} × {0} cells; crop it or scale it down",
        Grid::MAX_SIDE
    )]
    TooLarge { side: &'static str },
    #[error(transparent)]
    Grid(#[from] GridError),
    #[error("row {row} has {found} cells, not {expected}; make every row the same length")]
    Ragged { row: usize, found: usize, expected: usize },
    #[error(
        "the header gives a height of {expected}, but there are {found} rows; mend the one that is wrong"
    )]
    RowCount { found: usize, expected: usize },
    #[error("cell {cell} is {character:?}, which means nothing here; use one of {allowed}")]
    UnknownCharacter { cell: Cell, character: char, allowed: &'static str },
    #[error("expected {expected}, found {found:?}")]
    Expected { expected: &'static str, found: String },
    #[error("the cost of cell {cell} is {text:?}; a cost is a number from 0 to {:e}", Costs::MAX)]
    BadCost { cell: Cell, text: String },
    #[error(
        "the cost of cell {cell} is {text:?}, which may be thousands or decimals; save it without thousands separators"
    )]
    AmbiguousCost { cell: Cell, text: String },
    #[error("there are {found} {what}, but the level has {expected}; give one cost for each cell")]
    CostCount { what: &'static str, found: usize, expected: usize },
    #[error("the {what} {cell} is outside the level, which is {width} × {height} cells")]
    Outside { what: &'static str, cell: Cell, width: usize, height: usize },
    #[error("the {what} {cell} is on a blocked cell; choose one that can be walked on")]
    Blocked { what: &'static str, cell: Cell },
    #[error(
        "the {what} at {site} cannot be reached from the base at {base}; open a way between them"
    )]
    CutOff { what: &'static str, site: String, base: String },
    #[error(
        "there is no room for two bases; the level needs at least two walkable places side by side"
    )]
    NoRoom,
    #[error("its queries are for a map of {} × {} cells, but the level is {} × {}", .expected.0, .expected.1, .found.0, .found.1)]
    WrongMap { expected: (usize, usize), found: (usize, usize) },
    #[error("this is a scenario, not a level; name its map")]
    Scenario,
    #[error("its map {0:?} is not beside it; put it there, or name the level")]
    MapNotFound(String),
    #[error("this is a mesh, and only a grid will do here; name a .txt or .map level")]
    NotAGrid,
    #[error("its cells are hexagons, and only square ones will do here")]
    NotSquares,
    #[error(transparent)]
    Geometry(#[from] GeometryError),
    #[error(transparent)]
    Bake(#[from] BakeError),
    #[error("{0} (--scale, --cell)")]
    Outsize(BakeError),
    #[error("{0}; export it again")]
    Malformed(String),
    #[error("its buffer {uri:?} cannot be read: {cause}; put it beside the file, or export a .glb")]
    MissingBuffer { uri: String, cause: String },
    #[error("its meshes are compressed with {0}; export it without compression")]
    Compressed(&'static str),
    #[error("its parts are nested past the limit of {0} levels; flatten them")]
    TooDeep(usize),
    #[error("the scale is {0}; it must be a number above 0, such as 0.01 for centimetres")]
    BadScale(f32),
    #[error(
        "it is {span:.0} units across, so it seems not to be in metres; give --scale 0.01 for centimetres, or --scale 1 if it is that large"
    )]
    NotMetres { span: f32 },
    #[error("its floors seem to face along z; give --up z, or --up y if y is up after all")]
    ZIsUp,
    #[error(
        "its floors face downward; give --flip to turn every face over, or --up y if they are ceilings"
    )]
    FacesDown,
    #[error(
        "nothing is walkable for an agent of radius {radius} and height {height} in this level of {:.1} × {:.1} m; try a smaller agent (--radius, --height) or --cell, --scale if it is not in metres, or --up z",
        .size.x, .size.z
    )]
    NothingWalkable { radius: f32, height: f32, size: Vec3 },
    #[error(
        "the {what} at {position} is not on walkable ground; move it onto a floor, clear of walls"
    )]
    OffTheMesh { what: &'static str, position: Vec3 },
    #[error(
        "it is already baked, for an agent of radius {}, height {} and climb {}; to scale it, turn it or bake it otherwise, give those options to `enfilade bake` on its source", .0.radius, .0.height, .0.climb
    )]
    AlreadyBaked(enfilade_mesh::AgentSize),
    #[error("a match takes a mesh with up to {} km² of ground; crop the level", crate::Level::MAX_MATCH_AREA / 1e6)]
    TooMuchGround,
    #[error("the file has format {0}, which needs a newer Enfilade")]
    Newer(u32),
    #[error("the baked level is damaged or cut off; copy it again, or bake it again")]
    Damaged,
    #[error("{question}:{}", listed(.choices))]
    Unclear { question: String, choices: Vec<Choice> },
    #[error("it is past the limit of {0}")]
    TooMany(&'static str),
    #[error("{0}; {1}")]
    Oversize(GridError, String),
    #[error("this is {0}")]
    NotALevel(&'static str),
    #[error("this is not a level's .toml: {0}")]
    NotALevelFile(String),
    #[error("it has no tiles and no objects; draw the level first")]
    NothingDrawn,
    #[error("the file {name:?} that it names cannot be read: {cause}; put it there")]
    MissingFile { name: String, cause: String },
    #[error("--{option} cannot be used here, since {why}; leave it out")]
    NotForThisFile { option: &'static str, why: &'static str },
    #[error("its {0} lies outside the map; move it onto the floor")]
    OffTheMap(String),
    #[error("the {what} {cell} is on the {other}; choose a cell of its own")]
    SharedCell { what: &'static str, other: &'static str, cell: Cell },
}

/// One answer to [`Problem::Unclear`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The field of [`Import`](crate::Import) that takes it: `walls`, which takes several, or `room`.
    pub option: &'static str,
    /// What to put there.
    pub value: String,
    /// What that is in the file.
    pub about: String,
}

impl Choice {
    pub(crate) fn new(option: &'static str, value: &str, about: String) -> Self {
        Self { option, value: value.chars().take(200).collect(), about }
    }

    /// As a flag that a shell would pass on unchanged.
    fn flag(&self) -> String {
        let value = self.value.replace(char::is_control, "?");
        let joint = if value.starts_with('-') { '=' } else { ' ' };
        if value.chars().all(|letter| letter.is_alphanumeric() || "_-:./".contains(letter)) {
            format!("--{}{joint}{value}", self.option)
        } else {
            format!("--{}{joint}'{}'", self.option, value.replace('\'', r"'\''"))
        }
    }
}

fn listed(choices: &[Choice]) -> String {
    let flags: Vec<String> = choices.iter().map(Choice::flag).collect();
    let width = flags.iter().map(|flag| flag.chars().count()).max().unwrap_or(0).min(40);
    let line = |(flag, choice): (&String, &Choice)| format!("\n  {flag:<width$}  {}", choice.about);
    let mut lines: String = flags.iter().zip(choices).map(line).collect();
    if choices.iter().any(|choice| choice.option == "walls") {
        lines += "\nGive several if need be, or a range of ids such as 14-20. For water or cover, give --legend NAME=water. A level's .toml can keep these.";
    }
    lines
}

impl Problem {
    pub(crate) const HEXES_UNSCALED: Self =
        Self::NotForThisFile { option: "scale", why: "hexagons are always 1 m apart" };

    pub(crate) fn with_mend_for_size(self, mend: String) -> Self {
        if let Self::Grid(cause @ GridError::TooLarge { .. }) = self {
            Self::Oversize(cause, mend)
        } else {
            self
        }
    }

    pub(crate) fn on_line(self, line: usize) -> LevelError {
        LevelError { line: Some(line), ..self.into() }
    }

    pub(crate) fn expected(expected: &'static str, found: &str) -> Self {
        Self::Expected { expected, found: excerpt(found) }
    }
}

/// The start of a user's text, short enough to quote.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(60).collect()
}

impl From<Problem> for LevelError {
    fn from(problem: Problem) -> Self {
        Self { file: None, line: None, problem }
    }
}

impl LevelError {
    pub(crate) fn in_file(self, file: impl AsRef<Path>) -> Self {
        Self { file: Some(file.as_ref().to_owned()), ..self }
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{}, line {line}: ", file.display())?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        self.problem.fmt(f)
    }
}

impl std::error::Error for LevelError {}
