//! From settled costs to a path, and the choice among equal ones.

use super::Problem;
use super::pile::{index_of, pack};
use super::units::WAITING;
use crate::grid::{STEPS, directions, neighbour};
use crate::{Cell, Graph, Grid, Place};

/// Fills `path` with the cheapest way from `start` to `end`; false if the costs do not lead back.
///
/// Among equal ways it keeps nearest to the straight line, and then to its right. Neither depends
/// on the compass, so a level that is turned gives the same path, turned.
pub(super) fn trace(
    problem: &Problem,
    best: &[u32],
    start: Cell,
    end: Cell,
    path: &mut Vec<Place>,
) -> bool {
    let line = (end.column - start.column, end.row - start.row);
    let mut cell = end;
    loop {
        let index = index_of(pack(cell), problem.width);
        path.push(Place(index as u32));
        if cell == start {
            path.reverse();
            return true;
        }
        let (cost, extra) = (best[index] | WAITING, problem.extra_at(index));
        let mut leading_here = 0;
        for direction in directions(problem.moves[index]) {
            let before = neighbour(index, direction, problem.width);
            let step = problem.units.step(direction, extra + problem.extra_at(before));
            leading_here |= u8::from((best[before] | WAITING) + step <= cost) << direction;
        }
        let earlier = directions(leading_here).map(|direction| cell.offset(STEPS[direction]));
        match earlier.min_by_key(|&before| straying(line, start, before)) {
            Some(before) => cell = before,
            None => return false,
        }
    }
}

/// Orders cells by how far they lie from a line through `origin`, then by side, then along it.
#[inline]
fn straying(line: (i32, i32), origin: Cell, cell: Cell) -> i64 {
    let (across, down) = (cell.column - origin.column, cell.row - origin.row);
    let (aside, along) = (line.0 * down - line.1 * across, line.0 * across + line.1 * down);
    (i64::from(2 * aside.abs() + i32::from(aside < 0)) << 32) + i64::from(along)
}

/// Fills `ends` with the cells nearest to `goal` that can be reached from `start`, without a flood.
pub(super) fn nearest_reachable(grid: &Grid, start: Place, goal: Cell, ends: &mut Vec<Place>) {
    let mut least = i32::MAX;
    for ring in 1..Grid::MAX_SIDE as i32 {
        if ring * ring > least {
            break;
        }
        for along in -ring..ring {
            let squared = ring * ring + along * along;
            for offset in [(along, -ring), (ring, along), (-along, ring), (-ring, -along)] {
                let Some(place) = grid.place(goal.offset(offset)) else { continue };
                if squared <= least && grid.may_connect(start, place) {
                    if squared < least {
                        least = squared;
                        ends.clear();
                    }
                    ends.push(place);
                }
            }
        }
    }
    let from = grid.cell(start);
    let line = (goal.column - from.column, goal.row - from.row);
    ends.sort_unstable_by_key(|&end| straying(line, from, grid.cell(end)));
}
