//! A level of hexagons.

use crate::{Cell, ChangeLog, Graph, Grid, GridError, Place, Vec3};

/// Metres between two rows of hexagons whose middles are a metre apart.
const ROW_PITCH: f32 = 0.866_025_4;

/// Hexagons that point up the page, a metre apart. Odd rows lie half a cell to the right.
///
/// The cell in column `c` and row `r` is place `r × width + c`.
#[derive(Clone, Debug)]
pub struct HexGrid {
    width: usize,
    is_open: Vec<bool>,
    changes: ChangeLog,
}

impl HexGrid {
    /// A grid whose cells are open wherever `is_open` says.
    pub fn new(
        width: usize,
        height: usize,
        is_open: impl FnMut(Cell) -> bool,
    ) -> Result<Self, GridError> {
        Grid::check_size(width, height)?;
        let cells = (0..height as i32)
            .flat_map(|row| (0..width as i32).map(move |column| Cell::new(column, row)));
        let is_open: Vec<bool> = cells.map(is_open).collect();
        Ok(Self {
            width,
            changes: ChangeLog::new(is_open.iter().map(|&open| open.into()).chain([width as u32])),
            is_open,
        })
    }

    /// The place that `cell` is, unless it is outside.
    pub fn place(&self, cell: Cell) -> Option<Place> {
        let (column, row) = (cell.column as usize, cell.row as usize);
        (column < self.width && row < self.is_open.len() / self.width)
            .then(|| Place((row * self.width + column) as u32))
    }

    /// The cell that `place` is.
    pub fn cell(&self, place: Place) -> Cell {
        Cell::new((place.index() % self.width) as i32, (place.index() / self.width) as i32)
    }

    /// The middle of `place`.
    pub fn position(&self, place: Place) -> Vec3 {
        centre(self.cell(place))
    }

    /// The hexagon under `position`.
    pub fn place_at(&self, position: Vec3) -> Option<Place> {
        let above = Cell::at(Vec3::new(0.0, 0.0, position.z / ROW_PITCH - 0.5)).row;
        let nearest_in =
            |row: i32| Cell::new(Cell::at(position - centre(Cell::new(0, row))).column, row);
        let cells = [above, above + 1].map(nearest_in);
        self.place(
            cells
                .into_iter()
                .min_by_key(|&cell| (centre(cell) - position.flat()).length_squared().to_bits())?,
        )
    }

    /// Opens or closes a cell.
    pub fn set_open(&mut self, cell: Cell, is_open: bool) -> Result<(), GridError> {
        let place = self.place(cell).ok_or(GridError::Outside(cell))?;
        if std::mem::replace(&mut self.is_open[place.index()], is_open) != is_open {
            for touched in around(cell).into_iter().chain([cell]) {
                if let Some(place) = self.place(touched) {
                    self.changes.record(place, is_open.into());
                }
            }
        }
        Ok(())
    }
}

fn centre(cell: Cell) -> Vec3 {
    Vec3::new(cell.column as f32 + 0.5 * (cell.row & 1) as f32, 0.0, cell.row as f32 * ROW_PITCH)
}

fn around(cell: Cell) -> [Cell; 6] {
    let shift = cell.row & 1;
    [(-1, 0), (1, 0), (shift - 1, -1), (shift, -1), (shift - 1, 1), (shift, 1)]
        .map(|step| cell.offset(step))
}

impl Graph for HexGrid {
    fn place_count(&self) -> usize {
        self.is_open.len()
    }

    fn moves(&self, from: Place, mut visit: impl FnMut(Place, f64)) {
        if self.is_open(from) {
            let places = around(self.cell(from)).into_iter().filter_map(|cell| self.place(cell));
            places.filter(|&place| self.is_open(place)).for_each(|place| visit(place, 1.0));
        }
    }

    fn estimate(&self, from: Place, to: Place) -> f64 {
        let [from, to] = [from, to]
            .map(|place| self.cell(place))
            .map(|cell| (i64::from(cell.column - cell.row / 2), i64::from(cell.row)));
        let (along, down) = (to.0 - from.0, to.1 - from.1);
        along.abs().max(down.abs()).max((along + down).abs()) as f64
    }

    fn is_open(&self, place: Place) -> bool {
        self.is_open.get(place.index()) == Some(&true)
    }

    fn changes(&self) -> &ChangeLog {
        &self.changes
    }
}
