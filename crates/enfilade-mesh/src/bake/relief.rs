//! The heights under one polygon, taken from the cells of its own storey.

use super::outline::Vertex;
use super::sheets::{Sheet, Sheets};
use super::voxels::{Voxels, moved};
use crate::flat::{self, Bounds, Point, extent_between, floor};
use crate::navmesh::Relief;

/// Metres by which ground may vary and still be stored as level.
const LEVEL_ENOUGH: f32 = 0.005;

pub(super) fn under(voxels: &Voxels, sheets: &Sheets, sheet: &Sheet, corners: &[Vertex]) -> Relief {
    if let Some(height) = sheet.level {
        return Relief::Level(height);
    }
    // Whole numbers are the middles of cells.
    let outline: Vec<Point> =
        corners.iter().map(|&[x, z]| Point::new(f64::from(x) - 0.5, f64::from(z) - 0.5)).collect();
    let bounds = Bounds::of(outline.iter().copied());
    let first = [floor(bounds.low.x), floor(bounds.low.z)];
    let rows = first[1]..=floor(bounds.high.z) + 1;
    let width = (floor(bounds.high.x) + 2 - first[0]) as usize;
    let slot =
        |[column, row]: [i32; 2]| (row - first[1]) as usize * width + (column - first[0]) as usize;
    // The columns of each row that a height inside the polygon is blended from.
    let needed: Vec<_> = rows
        .clone()
        .map(|row| {
            let (low, high) = extent_between(&outline, f64::from(row) - 1.0, f64::from(row) + 1.0)
                .unwrap_or((bounds.low.x, bounds.high.x));
            floor(low).max(first[0])..(floor(high) + 2).min(first[0] + width as i32)
        })
        .collect();

    let is_needed = |[column, row]: [i32; 2]| {
        rows.contains(&row) && needed[(row - first[1]) as usize].contains(&column)
    };

    let mut reached = cells_inside(voxels, sheets, sheet, &outline, rows.clone());
    let mut heights = vec![f32::NAN; width * needed.len()];
    let fallback = nearest_height(voxels, sheet, &outline, &mut reached);
    reached.retain(|&(cell, _)| is_needed(cell));
    reached.iter().for_each(|&(cell, span)| heights[slot(cell)] = voxels.heights[span]);
    // Cells round the edge are found by stepping, since another storey of the same sheet may be as near.
    let mut next = 0;
    while let Some(&(from, span)) = reached.get(next) {
        next += 1;
        for way in 0..4 {
            let cell = moved(from, way);
            if is_needed(cell)
                && heights[slot(cell)].is_nan()
                && let Some(span) = voxels.step(from, span, way)
            {
                heights[slot(cell)] = voxels.heights[span];
                reached.push((cell, span));
            }
        }
    }
    let sample = reached.first().map_or(fallback, |&(_, span)| voxels.heights[span]);
    if reached.iter().all(|&(_, span)| (voxels.heights[span] - sample).abs() < LEVEL_ENOUGH) {
        return Relief::Level(sample);
    }
    fill_gaps(&mut heights, width);
    let step = f64::from(voxels.settings.cell);
    Relief::Samples {
        first: voxels.point(first) + Point::new(0.5, 0.5) * step,
        step,
        width,
        heights,
    }
}

type Member = ([i32; 2], usize);

fn cells_inside(
    voxels: &Voxels,
    sheets: &Sheets,
    sheet: &Sheet,
    outline: &[Point],
    rows: impl Iterator<Item = i32>,
) -> Vec<Member> {
    let mut inside = Vec::new();
    for row in rows {
        let Some((low, high)) = extent_between(outline, row.into(), row.into()) else { continue };
        inside.extend((floor(low) + 1..=floor(high)).filter_map(|column| {
            let span = voxels
                .spans_at([column, row])
                .find(|&span| sheets.numbers[span] == sheet.number)?;
            Some(([column, row], span))
        }));
    }
    inside
}

/// A polygon too thin to hold a cell's middle starts from the sheet's nearest cell, whose height this is.
fn nearest_height(
    voxels: &Voxels,
    sheet: &Sheet,
    outline: &[Point],
    inside: &mut Vec<Member>,
) -> f32 {
    if inside.is_empty() {
        let middle = flat::middle(outline);
        let gap = |&&([x, z], _): &&Member| middle.distance(Point::new(x.into(), z.into()));
        inside.extend(sheet.members.iter().min_by(|a, b| gap(a).total_cmp(&gap(b))));
    }
    inside.first().map_or(0.0, |&(_, span)| voxels.heights[span])
}

/// Gives each cell with no ground the height beside it in its row, and each empty row the next one's.
fn fill_gaps(heights: &mut [f32], width: usize) {
    for row in heights.chunks_mut(width) {
        let mut last = row.iter().copied().find(|height| !height.is_nan()).unwrap_or(f32::NAN);
        for height in row {
            last = if height.is_nan() { last } else { *height };
            *height = last;
        }
    }
    let mut last = heights.iter().position(|height| !height.is_nan()).unwrap_or(0);
    for start in (0..heights.len()).step_by(width) {
        if heights[start].is_nan() {
            heights.copy_within(last..last + width, start);
        }
        last = start;
    }
}
