//! A route on its level, in characters.

use enfilade::level::Level;
use enfilade::nav::{Cell, Places, Vec3};

/// A level up to this many columns and rows is drawn whole; of a larger one, the route's surroundings.
const WHOLE: (i32, i32) = (100, 40);

/// Nothing is drawn if it would take more columns or rows than this.
const MOST: (i32, i32) = (120, 100);

/// Cells shown round the route.
const MARGIN: i32 = 4;

/// The lines of the drawing, with `S` and `G` at the ends and `o` along `points`.
pub fn route(level: &Level, [start, goal]: [Vec3; 2], points: &[Vec3]) -> Vec<String> {
    let (Ok(grid), Ok(text)) = (level.grid(), level.to_text()) else { return Vec::new() };
    let size = (grid.width() as i32, grid.height() as i32);
    let cells = || points.iter().chain([&start, &goal]).map(|&point| Cell::at(point));
    let margin = if size.0 <= WHOLE.0 && size.1 <= WHOLE.1 { WHOLE.0 } else { MARGIN };
    let span = |along: fn(Cell) -> i32, size: i32| {
        let (least, most) =
            cells().map(along).fold((size, 0), |(least, most), at| (least.min(at), most.max(at)));
        (least - margin).max(0) as usize..(most + margin + 1).min(size) as usize
    };
    let (columns, rows) = (span(|cell| cell.column, size.0), span(|cell| cell.row, size.1));
    if columns.len() > MOST.0 as usize || rows.len() > MOST.1 as usize {
        return Vec::new();
    }

    let mut canvas = text.into_bytes();
    let mut paint = |cell: Cell, character| {
        canvas[(cell.row * (size.0 + 1) + cell.column) as usize] = character
    };
    for leg in points.windows(2) {
        grid.trace(leg[0], leg[1], |place, _| paint(grid.cell(place), b'o'));
    }
    paint(Cell::at(goal), b'G');
    paint(Cell::at(start), b'S');
    let lines = canvas.chunks(size.0 as usize + 1).take(rows.end).skip(rows.start);
    let mut drawing: Vec<String> =
        lines.map(|line| String::from_utf8_lossy(&line[columns.clone()]).into_owned()).collect();
    if (columns.len(), rows.len()) != (grid.width(), grid.height()) {
        drawing.insert(
            0,
            format!(
                "columns {} to {}, rows {} to {}",
                columns.start,
                columns.end - 1,
                rows.start,
                rows.end - 1
            ),
        );
    }
    drawing.push(String::new());
    drawing
}

/// A line for each point of a route that cannot be drawn, unless they are too many to read.
pub fn corners(level: &Level, points: &[Vec3]) -> Vec<String> {
    if points.is_empty() || points.len() > WHOLE.1 as usize {
        return Vec::new();
    }
    points.iter().map(|&point| level.point_text(point)).chain([String::new()]).collect()
}
