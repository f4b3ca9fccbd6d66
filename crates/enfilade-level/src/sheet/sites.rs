//! Makes the marks that were painted on a canvas into ones that a level can have.

use std::collections::VecDeque;

use enfilade_nav::{Cell, Terrain};

use super::account::Account;
use super::{Canvas, Region};
use crate::{LevelProblem, Mark};

/// More players' starts than this say nothing of where two bases are.
pub(super) const MOST_STARTS: usize = 2;

pub(super) const UNNUMBERED: Mark = Mark::Destination(0);

/// Cells of one site that are further apart than this many metres were hardly meant as one.
const WIDEST_SITE: usize = 24;

pub(super) struct Start {
    pub(super) cell: Cell,
    pub(super) number: u8,
    pub(super) name: String,
}

/// The destinations that are not among `marks`, the lowest last.
pub(super) fn free_numbers(marks: impl Iterator<Item = Mark>) -> Vec<Mark> {
    let mut free: Vec<Mark> = (1..=9).rev().map(Mark::Destination).collect();
    marks.for_each(|mark| free.retain(|&free| free != mark));
    free
}

/// `painted` has a cell of each marked object. A base that others hide is refused, and the rest are warned of.
pub(super) fn check_none_hidden(
    painted: &[(Mark, usize)],
    canvas: &Canvas,
    account: &mut Account,
) -> Result<(), LevelProblem> {
    let mut looked_for = Vec::new();
    for &(mark, at) in painted {
        let Some(other) = canvas.marks[at].filter(|&other| other != mark) else { continue };
        // Any of a site's cells will do.
        if mark.is_site() {
            let is_known = looked_for.contains(&mark);
            looked_for.extend(Some(mark).filter(|_| !is_known));
            if is_known || canvas.marks.contains(&Some(mark)) {
                continue;
            }
        }
        let problem = LevelProblem::SharedCell {
            what: mark.noun(),
            other: other.noun(),
            cell: canvas.cell(at),
        };
        if mark.is_base() {
            return Err(problem);
        }
        account.warn(format!("{problem}, or it is left out"));
    }
    Ok(())
}

/// Opens the walls that doors are in, numbers the destinations, and refuses a site that is wholly blocked.
pub(super) fn settle(canvas: &mut Canvas, account: &mut Account) -> Result<(), LevelProblem> {
    number_destinations(canvas, account);
    let mut kinds = Vec::new();
    for (mark, terrain) in canvas.marks.iter().zip(&mut canvas.terrain) {
        match *mark {
            Some(Mark::Door) => *terrain = Terrain::Floor,
            Some(mark) if !kinds.contains(&mark) => kinds.push(mark),
            _ => {}
        }
    }
    let canvas = &*canvas;
    for mark in kinds {
        let cells = |is_open: bool| {
            let all = canvas.marks.iter().enumerate().filter(move |each| *each.1 == Some(mark));
            all.filter(move |each| canvas.terrain[each.0].is_walkable() == is_open)
                .map(|each| canvas.cell(each.0))
        };
        let what = mark.noun();
        match (Region::around(cells(true)), cells(false).next()) {
            (_, Some(cell)) if mark.is_item() => {
                account.warn(format!("a {what} is on the blocked cell {cell}, and is left out"))
            }
            (None, Some(cell)) => return Err(LevelProblem::Blocked { what, cell }),
            (Some(region), _)
                if mark.is_site() && region.size.iter().any(|&side| side > WIDEST_SITE) =>
            {
                let [first, last] = region.ends();
                account.warn(format!("the {what} is marked from {first} to {last}, and is taken to be at the middlemost of those cells"));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Gives each patch of unnumbered destination the next free number, row by row.
fn number_destinations(canvas: &mut Canvas, account: &mut Account) {
    let (mut free, mut left_out) = (free_numbers(canvas.marks.iter().flatten().copied()), 0);
    for first in 0..canvas.marks.len() {
        if canvas.marks[first] != Some(UNNUMBERED) {
            continue;
        }
        let mark = free.pop();
        left_out += usize::from(mark.is_none());
        canvas.marks[first] = mark;
        let mut front = VecDeque::from([canvas.cell(first)]);
        while let Some(Cell { column, row }) = front.pop_front() {
            for step in 0..9 {
                let next = Cell::new(column + step % 3 - 1, row + step / 3 - 1);
                if let Some(at) =
                    canvas.index(next).filter(|&at| canvas.marks[at] == Some(UNNUMBERED))
                {
                    canvas.marks[at] = mark;
                    front.push_back(next);
                }
            }
        }
    }
    if left_out > 0 {
        account
            .warn(format!("a level has nine destinations at most; {left_out} more are left out"));
    }
}

/// Where no base is marked, the players' starts are the bases, in the order of their numbers.
pub(super) fn bases_from(mut starts: Vec<Start>, canvas: &mut Canvas, account: &mut Account) {
    let bases = [Mark::BlueBase, Mark::OrangeBase];
    let Some(first) = starts.first() else { return };
    match bases.map(|base| canvas.marks.contains(&Some(base))) {
        [true, true] => return,
        [false, false] if starts.len() <= MOST_STARTS => {}
        _ => return account.warn(format!(
            "starts such as {} are not taken for bases; call two of them blue_base and orange_base",
            first.name
        )),
    }
    starts.sort_by_key(|start| start.number);
    for (start, base) in starts.iter().zip(bases) {
        match canvas.put(start.cell, base) {
            Ok(()) => account.note(format!("{}: {}", base.noun(), start.name)),
            Err(problem) => {
                account.warn(format!("{} is not taken for a base: {problem}", start.name))
            }
        }
    }
}
