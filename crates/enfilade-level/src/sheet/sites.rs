//! Makes the marks that were painted on a canvas into ones that a level can have.

use enfilade_nav::{Cell, Terrain};

use super::Canvas;
use crate::{Mark, Problem};

/// More players' starts than this say nothing of where two bases are.
pub(super) const MOST_STARTS: usize = 2;

const UNNUMBERED: Option<Mark> = Some(Mark::Destination(0));

pub(super) struct Start {
    pub(super) cell: Cell,
    pub(super) name: String,
}

/// Opens the walls that doors are in, numbers the destinations, and refuses a site that is wholly blocked.
/// The answer is the warnings.
pub(super) fn settle(canvas: &mut Canvas) -> Result<Vec<String>, Problem> {
    let mut warnings = number_destinations(canvas).into_iter().collect::<Vec<_>>();
    // Each mark, its first blocked cell, and whether it has an open one.
    let mut seen: Vec<(Mark, Option<usize>, bool)> = Vec::new();
    for (at, (mark, terrain)) in canvas.marks.iter().zip(&mut canvas.terrain).enumerate() {
        match *mark {
            None => {}
            Some(Mark::Door) => *terrain = Terrain::Floor,
            Some(mark) => {
                let (blocked, is_open) =
                    (Some(at).filter(|_| !terrain.is_walkable()), terrain.is_walkable());
                match seen.iter_mut().find(|seen| seen.0 == mark) {
                    Some(seen) => *seen = (mark, seen.1.or(blocked), seen.2 || is_open),
                    None => seen.push((mark, blocked, is_open)),
                }
            }
        }
    }
    for (mark, blocked, has_open_cell) in seen {
        let Some(cell) = blocked.map(|at| canvas.cell(at)) else { continue };
        if mark.is_item() {
            warnings
                .push(format!("a {} is on the blocked cell {cell}, and is left out", mark.noun()));
        } else if !has_open_cell {
            return Err(Problem::Blocked { what: mark.noun(), cell });
        }
    }
    Ok(warnings)
}

/// Gives each patch of unnumbered destination the next free number, row by row.
fn number_destinations(canvas: &mut Canvas) -> Option<String> {
    let mut free: Vec<Mark> = (1..=9).rev().map(Mark::Destination).collect();
    canvas.marks.iter().flatten().for_each(|mark| free.retain(|free| free != mark));
    let mut left_out = 0;
    for first in 0..canvas.marks.len() {
        if canvas.marks[first] != UNNUMBERED {
            continue;
        }
        let mark = free.pop();
        left_out += usize::from(mark.is_none());
        canvas.marks[first] = mark;
        let mut front = std::collections::VecDeque::from([canvas.cell(first)]);
        while let Some(Cell { column, row }) = front.pop_front() {
            for step in 0..9 {
                let next = Cell::new(column + step % 3 - 1, row + step / 3 - 1);
                if let Some(at) = canvas.index(next).filter(|&at| canvas.marks[at] == UNNUMBERED) {
                    canvas.marks[at] = mark;
                    front.push_back(next);
                }
            }
        }
    }
    (left_out > 0)
        .then(|| format!("a level has nine destinations at most; {left_out} more are left out"))
}

/// Where no base is marked, the players' starts are the bases. The answer is the notes.
pub(super) fn bases_from(starts: &[Start], canvas: &mut Canvas) -> Vec<String> {
    let bases = [Mark::BlueBase, Mark::OrangeBase];
    if starts.len() > MOST_STARTS || canvas.marks.iter().flatten().any(|mark| bases.contains(mark))
    {
        return Vec::new();
    }
    let put = |(start, base): (&Start, Mark)| {
        canvas.put(start.cell, base).ok().map(|()| format!("{}: {}", base.noun(), start.name))
    };
    starts.iter().zip(bases).filter_map(put).collect()
}
