//! A table of extra costs, with a line for each row of a grid.

use std::path::Path;

use enfilade_nav::{Cell, Costs, Grid};

use super::numbered_lines;
use crate::error::excerpt;
use crate::{LevelError, Problem, read_text};

/// Reads a CSV file of extra costs for `grid`. See [`parse_costs`].
pub fn read_costs(path: &Path, grid: &Grid) -> Result<Costs, LevelError> {
    parse_costs(&read_text(path)?, grid).map_err(|error| error.in_file(path))
}

/// Parses one extra cost for each cell of `grid`, parted by commas, semicolons or tabs.
///
/// With semicolons or tabs, a comma is a decimal mark, as spreadsheets write it in much of the world.
pub fn parse_costs(text: &str, grid: &Grid) -> Result<Costs, LevelError> {
    let (width, height) = (grid.width(), grid.height());
    let lines =
        numbered_lines(text).filter(|(_, line)| !line.chars().all(|mark| ",;\t ".contains(mark)));
    let first = lines.clone().next().map_or("", |(_, line)| line);
    let separator =
        [';', '\t'].into_iter().find(|&separator| first.contains(separator)).unwrap_or(',');

    let mut values = Vec::with_capacity(width * height);
    for (row, (line, fields)) in lines.clone().take(height).enumerate() {
        let fields = fields.strip_suffix(separator).unwrap_or(fields).split(separator);
        for (column, field) in fields.clone().take(width).enumerate() {
            let cell = Cell::new(column as i32, row as i32);
            let refused = || Problem::BadCost { cell, text: excerpt(field.trim()) }.on_line(line);
            values.push(parse_cost(field).ok_or_else(refused)?);
        }
        let found = fields.count();
        if found != width {
            return Err(
                Problem::CostCount { what: "columns", found, expected: width }.on_line(line)
            );
        }
    }
    let found = lines.count();
    if found != height {
        return Err(Problem::CostCount { what: "rows", found, expected: height }.into());
    }
    Costs::from_values(values)
        .map_err(|error| Problem::expected("costs", &error.to_string()).into())
}

/// One value for each cell of `grid`, as text that [`parse_costs`] reads.
pub fn costs_to_csv(values: &[f32], grid: &Grid) -> String {
    let line = |row: &[f32]| row.iter().map(f32::to_string).collect::<Vec<_>>().join(",") + "\n";
    values.chunks(grid.width()).map(line).collect()
}

fn parse_cost(field: &str) -> Option<f32> {
    let number = field.trim().trim_matches('"');
    let cost = number.parse().or_else(|_| number.replace(',', ".").parse()).ok()?;
    (0.0..=Costs::MAX).contains(&cost).then_some(cost)
}
