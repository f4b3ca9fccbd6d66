//! A level of square cells, each a metre wide.

mod body;
mod four_way;
mod line;
mod places;
mod reach;
mod sight;
mod view;

use std::fmt;

use crate::components::Components;
use crate::{ChangeLog, Place, Vec3};
pub use four_way::FourWay;

/// The eight moves as (columns, rows). Bit `i` of a cell's move byte allows `STEPS[i]`.
///
/// The order is that of the kernel's vector lanes: the row above, west, the row below, east.
pub(crate) const STEPS: [(i32, i32); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0)];

/// The bits of the four moves that are not diagonal.
const STRAIGHT: u8 = 0b1010_1010;

/// What fills a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
#[non_exhaustive]
pub enum Terrain {
    /// Open ground.
    #[default]
    Floor,
    /// Blocks sight, not walking.
    Smoke,
    /// Blocks walking and sight.
    Wall,
    /// Blocks walking, and sight below [`Terrain::LOW_COVER_HEIGHT`].
    LowCover,
    /// Blocks walking, not sight.
    Water,
}

impl Terrain {
    /// The height of low cover in metres.
    pub const LOW_COVER_HEIGHT: f32 = 1.0;

    /// Whether a body can stand here.
    #[inline]
    pub fn is_walkable(self) -> bool {
        matches!(self, Self::Floor | Self::Smoke)
    }

    /// Whether it stops a line of sight that passes `height` metres up.
    #[inline]
    pub(crate) fn hides(self, height: f64) -> bool {
        match self {
            Self::Wall | Self::Smoke => true,
            Self::LowCover => height < f64::from(Self::LOW_COVER_HEIGHT),
            Self::Floor | Self::Water => false,
        }
    }
}

/// A cell's column and row, counted from 0 at the top left. It may lie outside a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// On a square grid, the cell centre's x.
    pub column: i32,
    /// On a square grid, the cell centre's z.
    pub row: i32,
}

impl Cell {
    /// The cell at `column` and `row`.
    #[inline]
    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }

    /// The square cell under `position`.
    #[inline]
    pub fn at(position: Vec3) -> Self {
        Self::new(nearest_whole(position.x), nearest_whole(position.z))
    }

    /// The point on the ground at the middle of this square cell.
    #[inline]
    pub fn centre(self) -> Vec3 {
        Vec3::new(self.column as f32, 0.0, self.row as f32)
    }

    #[inline]
    pub(crate) fn offset(self, (columns, rows): (i32, i32)) -> Self {
        Self::new(self.column + columns, self.row + rows)
    }

    /// Every cell of a level, row by row.
    pub(crate) fn all(width: usize, height: usize) -> impl DoubleEndedIterator<Item = Self> {
        let (width, height) = (width as i32, height as i32);
        (0..height).flat_map(move |row| (0..width).map(move |column| Self::new(column, row)))
    }

    #[inline]
    pub(crate) fn place_in(self, width: usize, height: usize) -> Option<Place> {
        let (column, row) = (self.column as usize, self.row as usize);
        (column < width && row < height).then(|| Place((row * width + column) as u32))
    }

    #[inline]
    pub(crate) fn numbered(place: Place, width: usize) -> Self {
        Self::new((place.0 % width as u32) as i32, (place.0 / width as u32) as i32)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.column, self.row)
    }
}

/// Rounds halves up, without the library call that `floor` is on baseline x86-64. NaN lands far outside.
#[inline]
fn nearest_whole(value: f32) -> i32 {
    const BIAS: i32 = 1 << 28;
    (f64::from(value) + (f64::from(BIAS) + 0.5)).max(0.0).min(f64::from(2 * BIAS)) as i32 - BIAS
}

/// Why a grid could not be made or changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum GridError {
    #[error("a grid of {width} × {height} cells is empty")]
    Empty { width: usize, height: usize },
    #[error("a grid of {width} × {height} cells is past the limit of {0} × {0}", Grid::MAX_SIDE)]
    TooLarge { width: usize, height: usize },
    #[error("a grid of {width} × {height} cells cannot be made from {given} values")]
    WrongCount { width: usize, height: usize, given: usize },
    #[error("cell {0} is outside the grid")]
    Outside(Cell),
}

/// A level of square cells. Moves are 8-connected and never cut a corner; the outside is wall.
///
/// The cell in column `c` and row `r` is centred on `(c, 0, r)`, and is place `r × width + c`.
///
/// ```
/// use enfilade_nav::{Cell, Grid, Terrain};
///
/// let mut corridor = Grid::new(5, 1)?;
/// corridor.set_terrain(Cell::new(2, 0), Terrain::Wall)?;
/// assert_eq!((corridor.walkable_count(), corridor.island_count()), (4, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grid {
    width: usize,
    height: usize,
    terrain: Vec<Terrain>,
    moves: Vec<u8>,
    components: Components,
    changes: ChangeLog,
}

impl Grid {
    /// The most cells along either side.
    pub const MAX_SIDE: usize = 4096;

    /// A grid of open floor.
    pub fn new(width: usize, height: usize) -> Result<Self, GridError> {
        Self::check_size(width, height)?;
        Self::from_terrain(width, height, vec![Terrain::Floor; width * height])
    }

    /// A grid from its cells, row by row.
    pub fn from_terrain(
        width: usize,
        height: usize,
        terrain: Vec<Terrain>,
    ) -> Result<Self, GridError> {
        Self::check_count(width, height, terrain.len())?;
        Ok(Self::build(width, height, terrain))
    }

    pub(crate) fn check_count(width: usize, height: usize, given: usize) -> Result<(), GridError> {
        Self::check_size(width, height)?;
        if given == width * height {
            Ok(())
        } else {
            Err(GridError::WrongCount { width, height, given })
        }
    }

    /// Refuses a size that no grid can have, before anything is allocated for it.
    pub fn check_size(width: usize, height: usize) -> Result<(), GridError> {
        if width.max(height) > Self::MAX_SIDE {
            Err(GridError::TooLarge { width, height })
        } else if width.min(height) == 0 {
            Err(GridError::Empty { width, height })
        } else {
            Ok(())
        }
    }

    fn build(width: usize, height: usize, terrain: Vec<Terrain>) -> Self {
        let changes = ChangeLog::new(terrain.iter().map(|&kind| kind as u32).chain([width as u32]));
        let (moves, components) = Default::default();
        let mut grid = Self { width, height, terrain, moves, components, changes };
        grid.moves = grid.cells().map(|cell| grid.legal_moves(cell)).collect();
        grid.components =
            Components::label(&grid.terrain, |at| straight_neighbours(at, grid.moves[at], width));
        grid
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Cell::all(self.width, self.height)
    }

    /// The place that `cell` is, unless it is outside.
    #[inline]
    pub fn place(&self, cell: Cell) -> Option<Place> {
        cell.place_in(self.width, self.height)
    }

    /// The cell that `place` is.
    #[inline]
    pub fn cell(&self, place: Place) -> Cell {
        Cell::numbered(place, self.width)
    }

    /// What fills `cell`.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.place(cell).map_or(Terrain::Wall, |place| self.terrain[place.index()])
    }

    /// Changes a cell, as when a door shuts. Moves and islands follow at once.
    pub fn set_terrain(&mut self, cell: Cell, terrain: Terrain) -> Result<(), GridError> {
        let place = self.place(cell).ok_or(GridError::Outside(cell))?;
        let before = std::mem::replace(&mut self.terrain[place.index()], terrain);
        if before == terrain {
            return Ok(());
        }
        self.changes.record(place, terrain as u32);
        if before.is_walkable() == terrain.is_walkable() {
            return Ok(());
        }
        let moves_before = self.moves[place.index()];
        self.moves[place.index()] = self.legal_moves(cell);
        for neighbour in STEPS.map(|step| cell.offset(step)) {
            if let Some(place) = self.place(neighbour) {
                self.moves[place.index()] = self.legal_moves(neighbour);
                self.changes.record(place, terrain as u32);
            }
        }
        let joined = |at: usize| straight_neighbours(at, self.moves[at], self.width);
        if terrain.is_walkable() {
            self.components.open(place, joined);
        } else {
            let parted = || straight_neighbours(place.index(), moves_before, self.width);
            self.components.close(place, parted, joined);
        }
        Ok(())
    }

    /// How many cells can be walked on.
    pub fn walkable_count(&self) -> usize {
        self.components.sizes().sum()
    }

    /// How many islands there are: walkable parts that no way joins.
    pub fn island_count(&self) -> usize {
        self.components.sizes().count()
    }

    /// How many cells can be reached from `place`, itself included; 0 if it is closed.
    pub fn island_size(&self, place: Place) -> usize {
        self.components.size_around(place)
    }

    /// Each cell's legal moves, a bit for each of [`STEPS`].
    #[inline]
    pub(crate) fn move_bytes(&self) -> &[u8] {
        &self.moves
    }

    fn legal_moves(&self, cell: Cell) -> u8 {
        if !self.terrain(cell).is_walkable() {
            return 0;
        }
        let [north_west, north, north_east, west, south_west, south, south_east, east] =
            STEPS.map(|step| self.terrain(cell.offset(step)).is_walkable());
        let legal = [
            north_west & north & west,
            north,
            north_east & north & east,
            west,
            south_west & south & west,
            south,
            south_east & south & east,
            east,
        ];
        legal.iter().rev().fold(0, |bits, &allowed| bits << 1 | u8::from(allowed))
    }
}

/// Diagonals never cut a corner, so they join nothing that the four straight moves do not.
fn straight_neighbours(cell: usize, moves: u8, width: usize) -> impl Iterator<Item = usize> {
    directions(moves & STRAIGHT).map(move |direction| neighbour(cell, direction, width))
}

/// The positions of the set bits of a move byte.
#[inline]
pub(crate) fn directions(mut moves: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let direction = (moves != 0).then(|| moves.trailing_zeros() as usize & 7);
        moves &= moves.wrapping_sub(1);
        direction
    })
}

/// The index one move away. The move must be legal.
#[inline]
pub(crate) fn neighbour(index: usize, direction: usize, width: usize) -> usize {
    let (columns, rows) = STEPS[direction];
    index.wrapping_add_signed(rows as isize * width as isize + columns as isize)
}
